/** Walking distances by Dijkstra's algorithm, resumed for each question so that only the part asked about is searched. */
import FlatQueue from "flatqueue";
import type { Board } from "./board.js";
import { TOLERANCE } from "./geometry.js";

export interface DistanceField {
  /** Feet from the nearest source; Infinity where there is no way within the limit. Creatures are not in the way. */
  feetTo(cell: number, limitFeet?: number): number;
}

/** Distances are kept in pages of 2 ** PAGE_BITS cells, so that memory follows the search and not the map. */
const PAGE_BITS = 6;
const PAGE_MASK = (1 << PAGE_BITS) - 1;

class StraightField implements DistanceField {
  readonly #board: Board;
  readonly #span: number;
  readonly #sources: readonly { x: number; y: number }[];

  constructor(board: Board, sources: readonly number[], span: number) {
    this.#board = board;
    this.#span = span;
    this.#sources = sources.map((cell) => board.positionOf(cell)).map(({ x, y }) => board.geometry.centreOfCell(x, y));
  }

  feetTo(cell: number, limitFeet = Infinity): number {
    const { geometry, data } = this.#board;
    const column = cell % data.width;
    const row = (cell - column) / data.width;
    const x = geometry.centreX(column, row);
    const y = geometry.centreY(column, row);
    let cells = Infinity;
    for (const source of this.#sources) cells = Math.min(cells, geometry.measure(x - source.x, y - source.y, 0));
    const feet = cells * data.cellFeet;
    return feet === 0 || (feet <= limitFeet + TOLERANCE && this.#board.fits(cell, this.#span)) ? feet : Infinity;
  }
}

class SearchedField implements DistanceField {
  readonly #board: Board;
  readonly #span: number;
  readonly #slowed: boolean;
  readonly #straightFeet: number;
  readonly #diagonalFeet: number;
  readonly #pages = new Map<number, number[]>();
  readonly #frontier = new FlatQueue<number>();

  constructor(board: Board, sources: readonly number[], span: number, slowed: boolean) {
    this.#board = board;
    this.#span = span;
    this.#slowed = slowed;
    this.#straightFeet = board.stepFeet(false, false, false);
    // Alternating diagonals are searched at their mean cost, and the total is rounded to whole cells.
    this.#diagonalFeet = (board.stepFeet(true, false, false) + board.stepFeet(true, false, true)) / 2;
    for (const source of sources) this.#offer(source, 0);
  }

  feetTo(cell: number, limitFeet = Infinity): number {
    const page = this.#pageOf(cell);
    const slot = cell & PAGE_MASK;
    // A cell where the creature cannot stand would otherwise be looked for across the whole map.
    if (page[slot] === Infinity && !this.#board.fits(cell, this.#span)) return Infinity;
    const horizon = limitFeet + (this.#board.alternates ? this.#straightFeet : TOLERANCE);
    for (;;) {
      const nearest = this.#frontier.peekValue();
      if (nearest === undefined || nearest >= page[slot]! || nearest > horizon) break;
      this.#expand(this.#frontier.pop()!, nearest);
    }
    const feet = this.#rounded(page[slot]!);
    return feet <= limitFeet + TOLERANCE ? feet : Infinity;
  }

  #rounded(feet: number): number {
    if (!this.#board.alternates) return feet;
    const firstIsCheap = this.#board.stepFeet(true, false, false) === this.#straightFeet;
    return (firstIsCheap ? Math.floor : Math.ceil)(feet / this.#straightFeet) * this.#straightFeet;
  }

  #expand(cell: number, feet: number): void {
    if (feet > this.#pageOf(cell)[cell & PAGE_MASK]!) return;
    for (const { to, diagonal } of this.#board.stepsFrom(cell, this.#span)) {
      const factor = this.#slowed ? this.#board.terrainFactor(to, this.#span) : 1;
      this.#offer(to, feet + (diagonal ? this.#diagonalFeet : this.#straightFeet) * factor);
    }
  }

  #offer(cell: number, feet: number): void {
    const page = this.#pageOf(cell);
    if (feet >= page[cell & PAGE_MASK]!) return;
    page[cell & PAGE_MASK] = feet;
    this.#frontier.push(cell, feet);
  }

  #pageOf(cell: number): number[] {
    let page = this.#pages.get(cell >> PAGE_BITS);
    if (!page) this.#pages.set(cell >> PAGE_BITS, (page = new Array<number>(PAGE_MASK + 1).fill(Infinity)));
    return page;
  }
}

/** `sources` and the cells asked about are top-left cells of a creature `span` cells across. */
export function distanceField(
  board: Board,
  sources: readonly number[],
  span: number,
  { flying = false }: { readonly flying?: boolean } = {},
): DistanceField {
  const slowed = !flying && board.data.terrain.length > 0;
  return board.isOpen && !slowed
    ? new StraightField(board, sources, span)
    : new SearchedField(board, sources, span, slowed);
}
