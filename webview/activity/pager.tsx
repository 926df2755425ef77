import type { VNode } from "preact";
import { Icon } from "../parts/icon";
import { Button } from "../parts/toolkit";
import "../scorecards/navigation.css";

/** Pages keep thousands of steps quick, and every row within reach of the keyboard and of Find. */
export const PAGE = 100;

interface Props {
  count: number;
  page: number;
  onTurn: (page: number) => void;
}

/** Turning goes round, so neither button ever loses the focus. */
export function Pager({ count, page, onTurn }: Props): VNode | null {
  const pages = Math.ceil(count / PAGE);
  if (pages < 2) return null;
  const number = (value: number): string => value.toLocaleString("en-US");
  return (
    <div class="stepper">
      <select
        aria-label="Steps shown"
        value={page}
        onChange={(event) => onTurn(Number(event.currentTarget.value))}
      >
        {Array.from({ length: pages }, (_, index) => (
          <option key={index} value={index}>
            {`${number(index * PAGE + 1)}–${number(Math.min(count, (index + 1) * PAGE))} of ${number(count)}`}
          </option>
        ))}
      </select>
      <Button appearance="icon" label="Earlier steps" onClick={() => onTurn((page + pages - 1) % pages)}>
        <Icon name="chevron-left" />
      </Button>
      <Button appearance="icon" label="Later steps" onClick={() => onTurn((page + 1) % pages)}>
        <Icon name="chevron-right" />
      </Button>
    </div>
  );
}
