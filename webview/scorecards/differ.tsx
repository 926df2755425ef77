import type { VNode } from "preact";
import { Icon } from "../parts/icon";

export function Differ(): VNode {
  return (
    <span class="differ">
      <Icon name="arrow-swap" tone="warning" />
      Judges differ
    </span>
  );
}
