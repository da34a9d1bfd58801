import { LIMITS } from "./limits.js";

/** Values are kept in pages of 2 ** PAGE_BITS cells, so that memory follows the fight and not the map. */
export const PAGE_BITS = 6;
export const PAGE_MASK = (1 << PAGE_BITS) - 1;

export function pageTable<Page>(cells: number): (Page | undefined)[] {
  return new Array<Page | undefined>((cells >> PAGE_BITS) + 1);
}

/** One number for a creature's span and its height, which must not be negative. */
export function spaceKey(span: number, z: number): number {
  return span + z * LIMITS.span;
}

/** A cache by top-left cell and span that starts afresh when it is full, and then refills with what is in use. */
export class SpaceMemo<Value> {
  readonly #cells: number;
  readonly #capacity: number;
  #tables: ((Value | undefined)[] | undefined)[][] = [];
  #size = 0;

  constructor(cells: number, capacity: number) {
    this.#cells = cells;
    this.#capacity = capacity;
  }

  get(cell: number, span: number): Value | undefined {
    return this.#tables[span]?.[cell >> PAGE_BITS]?.[cell & PAGE_MASK];
  }

  keep(cell: number, span: number, value: Value): Value {
    if (this.#size++ >= this.#capacity) this.clear();
    const table = (this.#tables[span] ??= pageTable(this.#cells));
    const page = (table[cell >> PAGE_BITS] ??= new Array<Value | undefined>(PAGE_MASK + 1));
    return (page[cell & PAGE_MASK] = value);
  }

  clear(): void {
    this.#tables = [];
    this.#size = 0;
  }
}
