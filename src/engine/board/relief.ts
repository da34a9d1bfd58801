/** What the cells of a board are made of, whatever its walls and doors: rock, costly terrain, water and ledges. */

import type { Cells } from "./cells.js";
import { shifted } from "./geometry.js";
import { SpaceMemo } from "./memo.js";
import { addTo } from "../maps.js";
import { facesOf } from "./rock.js";
import type { Body, Point, Wall } from "./types.js";

const MAX_CACHED_SPACES = 40_000;
const NONE: readonly number[] = [];

export class Relief {
  readonly hasWater: boolean;
  /** Cells: the height of the highest ledge, or 0. */
  readonly summit: number = 0;
  readonly #board: Cells;
  readonly #factors: SpaceMemo<number>;
  /** By cell: the height of each ledge, and of the highest solid one. */
  readonly #surfaces = new Map<number, number[]>();
  readonly #solid = new Map<number, number>();
  readonly #hollowHeights = new Set<number>();
  #rock?: Uint8Array;
  #terrain?: Map<number, number>;
  #water?: Set<number>;

  constructor(board: Cells) {
    this.#board = board;
    this.#factors = new SpaceMemo(board.cellCount, MAX_CACHED_SPACES);
    this.hasWater = (board.data.water?.length ?? 0) > 0;
    for (const { cell, z, hollow } of board.data.ledges ?? []) {
      addTo(this.#surfaces, cell, z);
      if (hollow) this.#hollowHeights.add(z);
      else this.#solid.set(cell, Math.max(z, this.solidHeightAt(cell)));
      this.summit = Math.max(this.summit, z);
    }
  }

  isRock(cell: number): boolean {
    const { data, cellCount } = this.#board;
    if (data.rock.length === 0) return false;
    if (!this.#rock) {
      this.#rock = new Uint8Array(cellCount);
      for (const rock of data.rock) this.#rock[rock] = 1;
    }
    return this.#rock[cell] === 1;
  }

  /** Whether at least half of a creature with this top-left cell is over water. */
  isWater(cell: number, span: number): boolean {
    if (!this.hasWater) return false;
    const water = (this.#water ??= new Set(this.#board.data.water));
    if (span === 1) return water.has(cell);
    const cells = this.#cellsAt(cell, span);
    return 2 * cells.filter((each) => water.has(each)).length >= cells.length;
  }

  surfacesAt(cell: number): readonly number[] {
    return this.#surfaces.get(cell) ?? NONE;
  }

  solidHeightAt(cell: number): number {
    return this.#solid.get(cell) ?? 0;
  }

  terrainFactor(cell: number, span: number): number {
    if (span === 1) return this.#terrainAt(cell);
    const worst = (): number => Math.max(...this.#cellsAt(cell, span).map((each) => this.#terrainAt(each)));
    return this.#factors.get(cell, span) ?? this.#factors.keep(cell, span, worst());
  }

  /** Whether a hollow ledge lies between two creatures. One at its edge leans over. */
  parts(a: Body, b: Body): boolean {
    if (this.#hollowHeights.size === 0 || a.position.z === b.position.z) return false;
    const board = this.#board;
    const [low, high] = a.position.z < b.position.z ? [a, b] : [b, a];
    const [from, to] = [board.centreOf(low), board.centreOf(high)];
    const toHigh = { x: to.x - from.x, y: to.y - from.y };
    for (const z of this.#hollowHeights) {
      if (z <= low.position.z || z > high.position.z) continue;
      const cell = board.cellAt(shifted(from, toHigh, (z - low.position.z - 0.5) / (high.position.z - low.position.z)));
      const leans = board.cellsOf(high).includes(cell) && !this.surfacesAt(board.cellAt(from)).includes(z);
      if (!leans && this.surfacesAt(cell).includes(z)) return true;
    }
    return false;
  }

  /** The faces of the rock and of the solid ledges. */
  faces(): Wall[] {
    const board = this.#board;
    const { data, geometry } = board;
    const isRock = (centre: Point): boolean => this.isRock(board.cellAt(centre));
    const heightAt = (centre: Point): number => this.solidHeightAt(board.cellAt(centre));
    const byHeight = new Map<number, number[]>();
    for (const [cell, z] of this.#solid) addTo(byHeight, z, cell);
    const ledges = Array.from(byHeight, ([z, cells]) => ({
      cells,
      top: z * data.cellFeet,
      holds: (centre: Point) => heightAt(centre) === z,
      hides: (centre: Point) => heightAt(centre) >= z,
    }));
    return [{ cells: data.rock, holds: isRock, hides: isRock }, ...ledges].flatMap((mass) =>
      facesOf(data, geometry, mass),
    );
  }

  #cellsAt(cell: number, span: number): number[] {
    return this.#board.cellsOf({ position: this.#board.positionOf(cell), span });
  }

  #terrainAt(cell: number): number {
    if (!this.#terrain) {
      // Where patches overlap, the worst is set last.
      const patches = this.#board.data.terrain.toSorted((a, b) => a.factor - b.factor);
      this.#terrain = new Map(patches.map((patch) => [patch.cell, patch.factor]));
    }
    return this.#terrain.get(cell) ?? 1;
  }
}
