import type { VNode } from "preact";
import { badgesOf, type Entry } from "../../src/views/entries";
import { usePage } from "../run";
import { Tag } from "./toolkit";

export function Badges({ entry }: { entry: Entry }): VNode {
  const { state } = usePage();
  return (
    <>
      {badgesOf(state, entry).map((badge) => (
        <Tag key={badge}>{badge}</Tag>
      ))}
    </>
  );
}
