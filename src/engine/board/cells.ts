import { cellCentres, type Geometry, middleX, middleY } from "./geometry.js";
import { HexGrid } from "./hex-grid.js";
import { SquareGrid } from "./square-grid.js";
import type { BoardData, Body, GridPosition, Point } from "./types.js";

const OFF_MAP = -1;

/** The cells of one map, whatever is on them. A cell is the number `y * width + x`. */
export class Cells {
  readonly data: BoardData;
  readonly geometry: Geometry;
  readonly cellCount: number;
  /** To the neighbours: first the sides, then the diagonals. */
  readonly directions: readonly Point[];

  constructor(data: BoardData) {
    const { grid } = data;
    this.data = data;
    this.cellCount = data.width * data.height;
    this.geometry = grid.kind === "hex" ? new HexGrid(grid) : new SquareGrid(grid.diagonals);
    this.directions = [...this.geometry.sides, ...this.geometry.diagonals];
  }

  contains(x: number, y: number): boolean {
    return x >= 0 && y >= 0 && x < this.data.width && y < this.data.height;
  }

  /** `| 0` has the engine keep it as an integer, though a `Point` holds its whole numbers as fractions. */
  indexOf(x: number, y: number): number {
    return (y * this.data.width + x) | 0;
  }

  positionOf(cell: number, z = 0): GridPosition {
    return { x: (cell % this.data.width) | 0, y: Math.floor(cell / this.data.width) | 0, z };
  }

  /** The cell that holds a point, or `OFF_MAP`. */
  cellAt(point: Point): number {
    const { x, y } = this.geometry.cellAt(point);
    return this.contains(x, y) ? this.indexOf(x, y) : OFF_MAP;
  }

  centreOf(body: Body): Point {
    return { x: middleX(this.geometry, body), y: middleY(this.geometry, body) };
  }

  /** Those of the creature's cells that are on the map. */
  cellsOf({ position: { x, y }, span }: Body): number[] {
    if (span === 1) return this.contains(x, y) ? [this.indexOf(x, y)] : [];
    return cellCentres(this.geometry, x, y, span)
      .map((centre) => this.cellAt(centre))
      .filter((cell) => cell !== OFF_MAP);
  }
}
