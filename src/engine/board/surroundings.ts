import type { Cells } from "./cells.js";
import type { Body, Line, Point } from "./types.js";
import type { WallIndex } from "./wall-index.js";

/** What the parts of a board may ask of the whole. `Board` describes each. */
export interface Surroundings extends Cells {
  readonly isOpen: boolean;
  readonly hasHeights: boolean;
  readonly walls: WallIndex;
  levelOf(z: number): number;
  isFloor(cell: number): boolean;
  fits(cell: number, span: number, z?: number): boolean;
  exitsFrom(cell: number, span: number, z?: number): readonly number[];
  centresOf(body: Body): Point[];
  isWalkable(from: Point, to: Point, z: number): boolean;
  mayHaveWallNear(point: Point, radius: number): boolean;
  doorwaysNear(centre: Point): Line[];
}
