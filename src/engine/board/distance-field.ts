/** Walking distances by Dijkstra's algorithm, resumed for each question so that only the part asked about is searched. */
import FlatQueue from "flatqueue";
import { entryIn } from "../maps.js";
import type { Board } from "./board.js";
import { TOLERANCE } from "./geometry.js";
import { PAGE_BITS, PAGE_MASK, pageTable } from "./memo.js";

export interface DistanceField {
  /** Feet from the nearest source, or towards it; Infinity where there is no way within the limit. Creatures are not in the way. */
  feetTo(cell: number, limitFeet?: number): number;
}

/** Fields are kept from turn to turn, as most creatures have not moved. This many entries are about 10 MB. */
const MAX_KEPT_ENTRIES = 1_200_000;

interface KeptFields {
  readonly fields: Map<string, DistanceField>;
  /** Distances and page slots that they hold between them. */
  entries: number;
}

/** What a cell in the water and one out of it cost a traveller, as multiples of the distance. */
export interface WaterFactors {
  readonly wet: number;
  readonly dry: number;
}

export interface Travel {
  readonly flying?: boolean;
  readonly towards?: boolean;
  /** Left out where water makes no difference. */
  readonly water?: WaterFactors;
}

interface FieldOptions {
  readonly slowed: boolean;
  readonly water?: WaterFactors;
  /** The search runs from the sources against the way that is walked. */
  readonly towards: boolean;
}

const keptByBoard = new WeakMap<Board, KeptFields>();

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
  readonly #water?: WaterFactors;
  readonly #towards: boolean;
  readonly #straightFeet: number;
  readonly #diagonalFeet: number;
  readonly #kept: KeptFields;
  readonly #pages: (number[] | undefined)[];
  readonly #frontier = new FlatQueue<number>();

  constructor(
    board: Board,
    sources: readonly number[],
    span: number,
    { slowed, water, towards }: FieldOptions,
    kept: KeptFields,
  ) {
    this.#board = board;
    this.#span = span;
    this.#slowed = slowed;
    this.#water = water;
    this.#towards = towards;
    this.#kept = kept;
    this.#pages = pageTable(board.cellCount);
    kept.entries += this.#pages.length;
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
    const board = this.#board;
    for (const exit of this.#towards ? board.entriesTo(cell, this.#span) : board.exitsFrom(cell, this.#span)) {
      const to = exit >> 1;
      const entered = this.#towards ? cell : to;
      let factor = this.#slowed ? board.terrainFactor(entered, this.#span) : 1;
      if (this.#water) factor += (board.relief.isWater(entered, this.#span) ? this.#water.wet : this.#water.dry) - 1;
      this.#offer(to, feet + (exit & 1 ? this.#diagonalFeet : this.#straightFeet) * factor);
    }
  }

  #offer(cell: number, feet: number): void {
    const page = this.#pageOf(cell);
    if (feet >= page[cell & PAGE_MASK]!) return;
    page[cell & PAGE_MASK] = feet;
    this.#frontier.push(cell, feet);
  }

  #pageOf(cell: number): number[] {
    return this.#pages[cell >> PAGE_BITS] ?? this.#addPage(cell);
  }

  #addPage(cell: number): number[] {
    this.#kept.entries += PAGE_MASK + 1;
    return (this.#pages[cell >> PAGE_BITS] = new Array<number>(PAGE_MASK + 1).fill(Infinity));
  }
}

/**
 * `sources` and the cells asked about are top-left cells of a creature `span` cells across.
 * It walks away from the sources, unless it goes `towards` them.
 */
export function distanceField(
  board: Board,
  sources: readonly number[],
  span: number,
  { flying = false, towards = false, water }: Travel = {},
): DistanceField {
  const slowed = !flying && board.data.terrain.length > 0;
  if (board.isPlain && !slowed && !water) return new StraightField(board, sources, span);

  let kept = keptByBoard.get(board);
  if (!kept || kept.entries > MAX_KEPT_ENTRIES) keptByBoard.set(board, (kept = { fields: new Map(), entries: 0 }));
  // Where both ways are the same, one field serves them.
  const travel = { slowed, water, towards: towards && (slowed || !!water || board.hasOneWaySteps) };
  const key = `${span} ${slowed} ${water?.wet} ${water?.dry} ${travel.towards} ${sources.join()}`;
  return entryIn(kept.fields, key, () => new SearchedField(board, sources, span, travel, kept));
}
