import type { Surroundings } from "./surroundings.js";
import { middleX, middleY } from "./geometry.js";
import type { Body, Wall } from "./types.js";
import type { WallIndex } from "./wall-index.js";

/** Cell widths beyond a creature's space within which a door can change its steps, by way of a doorway off the grid. */
const STEP_MARGIN = 3;
/** With more changed doors, looking through them for each pair of creatures costs more than it saves. */
const MOST_FOR_SIGHT = 24;

/** Where a board is the same as the root of its family, which then answers from its caches. */
export class Inheritance<Root extends Surroundings> {
  readonly #changed: readonly Wall[];
  /** The bounds of each changed door. */
  readonly #boxes: readonly { left: number; right: number; top: number; bottom: number }[];

  constructor(
    readonly root: Root,
    changed: readonly Wall[],
  ) {
    this.#changed = changed;
    this.#boxes = changed.map(({ from, to }) => ({
      left: Math.min(from.x, to.x),
      right: Math.max(from.x, to.x),
      top: Math.min(from.y, to.y),
      bottom: Math.max(from.y, to.y),
    }));
  }

  walls(): WallIndex {
    const wereOpen = new Set(this.root.data.openDoors);
    return this.root.walls.changed(
      this.#changed.filter((door) => !wereOpen.has(door)),
      this.#changed.filter((door) => wereOpen.has(door)),
    );
  }

  /** The root, if no changed door bears on a creature's space or on the steps from it. */
  around(cell: number, span: number): Root | undefined {
    const { x, y } = this.root.centreOf({ position: this.root.positionOf(cell), span });
    const margin = span / 2 + STEP_MARGIN;
    return this.#isUntouched(x - margin, y - margin, x + margin, y + margin) ? this.root : undefined;
  }

  isSameBetween(a: Body, b: Body): boolean {
    if (this.#boxes.length > MOST_FOR_SIGHT) return false;
    const { geometry } = this.root;
    const ax = middleX(geometry, a);
    const ay = middleY(geometry, a);
    const bx = middleX(geometry, b);
    const by = middleY(geometry, b);
    const margin = Math.max(a.span, b.span) / 2 + 1;
    return this.#isUntouched(
      Math.min(ax, bx) - margin,
      Math.min(ay, by) - margin,
      Math.max(ax, bx) + margin,
      Math.max(ay, by) + margin,
    );
  }

  #isUntouched(left: number, top: number, right: number, bottom: number): boolean {
    for (const box of this.#boxes)
      if (box.left <= right && box.right >= left && box.top <= bottom && box.bottom >= top) return false;
    return true;
  }
}
