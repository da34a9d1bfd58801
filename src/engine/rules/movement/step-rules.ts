/** The price of one step from a cell to its neighbour. The rules, the planner, the scripts and moves by hand all ask here. */
import type { Board } from "../../board/board.js";
import { entryIn } from "../../maps.js";
import type { Edition } from "../../model/vocabulary.js";
import { NO_FEARS, type CellCost, type Pace } from "./move-rules.js";

/** The ways that a step can go. A slope is added to `STRAIGHT` or `DIAGONAL`; a plumb step only changes the height. */
export const STRAIGHT = 0;
export const DIAGONAL = 1;
export const SLOPE = 2;
export const PLUMB = 4;
const HEADINGS = PLUMB + 1;

/** The heading of a step that leaves its column of the board. */
export function headingOf(diagonal: boolean, climbs: boolean): number {
  return (diagonal ? DIAGONAL : STRAIGHT) + (climbs ? SLOPE : 0);
}

/** Whether a step counts as a diagonal, for the alternating rules. */
export function isSlanted(heading: number): boolean {
  return heading !== STRAIGHT && heading !== PLUMB;
}

export function nearsFear(from: CellCost, to: CellCost): boolean {
  return to.fearDistances !== NO_FEARS && to.fearDistances.some((feet, index) => feet < from.fearDistances[index]!);
}

/** How a creature moves, as far as that changes what a step costs or provokes. */
export interface Gait {
  readonly crawling: boolean;
  readonly disengaged: boolean;
  /** By the rules of this edition, it is slowed by whom it drags. */
  readonly burdened?: Edition;
  /** A bit for each of the guards that it drags, and so never leaves behind. */
  readonly carried?: number;
}

/** How the step is made. That is mostly up to the cell that it enters, but one on to higher ground is climbed or dug. */
export function paceOf(from: CellCost, to: CellCost): Pace {
  if (to.height <= from.height) return to;
  return from.mode === "burrow" && to.factor < Infinity
    ? { mode: from.mode, speed: from.speed, factor: to.factor }
    : (to.upward ?? to);
}

/** A bit for each of the guards whose opportunity attack the step provokes. */
export function provokedBy(
  from: CellCost,
  to: CellCost,
  { disengaged, carried = 0 }: Pick<Gait, "disengaged" | "carried">,
): number {
  return disengaged ? 0 : from.watched & ~to.withinReach & ~carried;
}

const lengthsByBoard = new WeakMap<Board, readonly number[]>();

/** Feet for each heading after an even number of diagonals, and then for each after an odd number. */
function lengthsOn(board: Board): readonly number[] {
  return Array.from({ length: 2 * HEADINGS }, (_, index) => {
    const heading = index % HEADINGS;
    return board.stepFeet((heading & DIAGONAL) !== 0, heading >= SLOPE, index >= HEADINGS, heading !== PLUMB);
  });
}

export class StepPrices {
  readonly #lengths: readonly number[];
  readonly #surcharge: number;
  readonly #scale: number;
  readonly #cellFeet: number;

  constructor(board: Board, { crawling, burdened }: Omit<Gait, "disengaged">) {
    this.#lengths = entryIn(lengthsByBoard, board, () => lengthsOn(board));
    this.#surcharge = (crawling ? 1 : 0) + (burdened === "2024" ? 1 : 0);
    this.#scale = burdened === "2014" ? 2 : 1;
    this.#cellFeet = board.data.cellFeet;
  }

  /**
   * Feet of movement, after an `odd` or even number of diagonals. `Infinity` if the grid, a creature or fear forbids the step.
   * One that leads `through` something solid is difficult terrain, unless it is dug.
   */
  feet(from: CellCost, to: CellCost, heading: number, odd: boolean, through = false): number {
    if (nearsFear(from, to)) return Infinity;
    const { factor, mode } = paceOf(from, to);
    return this.#price(this.#lengthOf(heading, odd), through && mode !== "burrow" ? Math.max(factor, 2) : factor);
  }

  /** The same for a step that was made, allowed or not. A forbidden diagonal counts as two cells, and a barred cell as difficult. */
  feetMade({ factor }: Pace, heading: number, odd: boolean): number {
    const length = this.#lengthOf(heading, odd);
    return this.#price(length < Infinity ? length : 2 * this.#cellFeet, factor < Infinity ? factor : 2);
  }

  #lengthOf(heading: number, odd: boolean): number {
    return this.#lengths[odd ? heading + HEADINGS : heading]!;
  }

  #price(length: number, factor: number): number {
    return length * (factor + this.#surcharge) * this.#scale;
  }
}
