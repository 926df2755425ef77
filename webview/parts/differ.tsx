import type { VNode } from "preact";
import "./differ.css";
import { Icon } from "./icon";

export function Differ(): VNode {
  return (
    <span class="differ">
      <Icon name="arrow-swap" tone="warning" />
      Judges differ
    </span>
  );
}
