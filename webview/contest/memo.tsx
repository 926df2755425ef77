import type { VNode } from "preact";
import type { Memo } from "../../src/run/contest";
import { Excerpts } from "../parts/evidence";
import { Fields } from "../parts/fields";

export function MemoBody({ memo }: { memo: Pick<Memo, "fields" | "citations"> }): VNode {
  return (
    <>
      <Fields node={memo} />
      <Excerpts citations={memo.citations} />
    </>
  );
}
