export interface Box {
  x: number;
  y: number;
  width: number;
  height: number;
}

const CELL = 2;

/** Which parts of the frame are still free. A grid, so that a test costs the same however much has been placed. */
export class Room {
  private readonly columns: number;
  private readonly cells: Uint8Array;

  constructor(private readonly frame: Box) {
    this.columns = Math.ceil(frame.width / CELL) + 1;
    this.cells = new Uint8Array(this.columns * (Math.ceil(frame.height / CELL) + 1));
  }

  /** Whether it is wholly within the frame, and nothing is there. */
  has(box: Box): boolean {
    const corner = { x: box.x + box.width, y: box.y + box.height };
    if (!holds(this.frame, box) || !holds(this.frame, corner)) return false;
    return this.everyRow(box, (row) => !row.includes(1));
  }

  take(box: Box): void {
    this.everyRow(box, (row) => Boolean(row.fill(1)));
  }

  private everyRow({ x, y, width, height }: Box, visit: (row: Uint8Array) => boolean): boolean {
    const cell = (at: number, most: number): number => Math.floor(clamp(at, 0, most) / CELL);
    const { frame, columns, cells } = this;
    const [left, right] = [cell(x - frame.x, frame.width), cell(x + width - frame.x, frame.width)];
    const last = cell(y + height - frame.y, frame.height);
    for (let row = cell(y - frame.y, frame.height); row <= last; row++) {
      if (!visit(cells.subarray(row * columns + left, row * columns + right + 1))) return false;
    }
    return true;
  }
}

export function holds(box: Box, { x, y }: { x: number; y: number }): boolean {
  return x >= box.x && y >= box.y && x <= box.x + box.width && y <= box.y + box.height;
}

export function padded({ x, y, width, height }: Box, by: number): Box {
  return { x: x - by, y: y - by, width: width + 2 * by, height: height + 2 * by };
}

export function clamp(value: number, least: number, most: number): number {
  return Math.max(least, Math.min(most, value));
}
