import type { VNode } from "preact";
import { useId, useRef } from "preact/hooks";
import { type Contender, contenderName } from "../../../src/views/contest/boards";
import { Differ } from "../../parts/differ";
import { Icon } from "../../parts/icon";
import { Button } from "../../parts/toolkit";
import { useKept } from "../../storage";
import "./line.css";
import type { Cell, Row } from "./rows";

interface Props {
  row: Row;
  contenders: Contender[];
  current: string | undefined;
  storageKey: string;
}

/**
 * A row of the matrix, and beneath it the evidence of the cell that is open. Each row opens on its own:
 * if one closed another, the cell that was pressed would jump from under the pointer.
 */
export function Line({ row, contenders, current, storageKey }: Props): VNode {
  const [openId, setOpenId] = useKept<string | null>(storageKey, null);
  const open = contenders.find(({ node }) => node.id === openId);
  const evidenceId = useId();
  const opener = useRef<HTMLButtonElement>(null);
  const close = (): void => {
    opener.current?.focus();
    setOpenId(null);
  };
  const closeOnEscape = ({ key }: KeyboardEvent): void => {
    if (key === "Escape" && open) close();
  };
  const titleOf = (contender: Contender): string => `${contenderName(contender)}, ${row.title}`;
  return (
    <tbody data-row={row.key} onKeyDown={closeOnEscape}>
      <tr>
        <th scope="row">
          <span class="criterion">
            <span>{row.title}</span> <span class="muted">{row.aside}</span>
          </span>
        </th>
        {contenders.map((contender) => {
          const { id } = contender.node;
          const cell = row.cell(contender);
          const isOpen = contender === open;
          return (
            <td key={id} data-current={id === current}>
              <button
                type="button"
                class="cell"
                ref={isOpen ? opener : undefined}
                data-flagged={!!(cell.disputed || cell.warning)}
                aria-expanded={isOpen}
                aria-controls={isOpen ? evidenceId : undefined}
                onClick={() => setOpenId(isOpen ? null : id)}
              >
                <span class="spoken">{`${titleOf(contender)}: ${inWords(cell)}`}</span>
                <Figures {...cell} />
              </button>
            </td>
          );
        })}
      </tr>
      {open && (
        <tr>
          <td class="opened" colSpan={contenders.length + 1}>
            <div id={evidenceId} class="stack" role="group" aria-label={`Evidence: ${titleOf(open)}`}>
              <div class="opened-head">
                <strong>{titleOf(open)}</strong>
                <Button appearance="icon" label="Close the evidence" onClick={close}>
                  <Icon name="close" />
                </Button>
              </div>
              {row.evidence(open.node.id)}
            </div>
          </td>
        </tr>
      )}
    </tbody>
  );
}

function Figures({ marks, total, disputed, warning }: Cell): VNode {
  return (
    <span class="figures" aria-hidden="true">
      <span class="seats">
        {marks.map((mark, seat) => (
          <span key={seat}>{mark ?? "–"}</span>
        ))}
      </span>
      {total && <strong>{total}</strong>}
      {disputed && <Differ />}
      {warning && (
        <span class="differ">
          <Icon name="warning" tone="warning" />
          {warning}
        </span>
      )}
    </span>
  );
}

function inWords({ marks, spoken, total, disputed, warning }: Cell): string {
  const figures = spoken ?? marks.map((mark) => mark ?? "none").join(", ");
  return [figures, total, disputed && "judges differ", warning?.toLowerCase()].filter(Boolean).join("; ");
}
