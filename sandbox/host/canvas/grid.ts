import type { Rectangle } from "../documents/region.js";

export interface Point {
  readonly x: number;
  readonly y: number;
}

/** A cell, by row `i` and column `j`, counted from the corner of the padding. */
export interface Offset {
  readonly i: number;
  readonly j: number;
}

export interface GridData {
  readonly type: number;
  readonly size: number;
  readonly distance: number;
  readonly units: string;
}

export const GRID_TYPES = { GRIDLESS: 0, SQUARE: 1, HEXODDR: 2, HEXEVENR: 3, HEXODDQ: 4, HEXEVENQ: 5 } as const;
export const GRID_DIAGONALS = {
  EQUIDISTANT: 0,
  EXACT: 1,
  APPROXIMATE: 2,
  RECTILINEAR: 3,
  ALTERNATING_1: 4,
  ALTERNATING_2: 5,
  ILLEGAL: 6,
} as const;

/** The length in cells of `count` diagonal steps, by the values of `GRID_DIAGONALS`. */
const DIAGONAL_CELLS: readonly ((count: number) => number)[] = [
  (count) => count,
  (count) => count * Math.SQRT2,
  (count) => count * 1.5,
  (count) => count * 2,
  (count) => Math.floor(count * 1.5),
  (count) => Math.ceil(count * 1.5),
  (count) => count * 2,
];

/** From corner to corner of a hexagon, in units of its width from side to side. */
const HEX_LENGTH = 2 / Math.sqrt(3);
/** Neighbouring rows of hexagons overlap by a quarter of their length. */
const HEX_PITCH = 0.75;

export abstract class Grid implements GridData {
  readonly type: number;
  readonly size: number;
  readonly distance: number;
  readonly units: string;

  constructor(data: GridData) {
    ({ type: this.type, size: this.size, distance: this.distance, units: this.units } = data);
  }

  get sizeX(): number {
    return this.size;
  }

  get sizeY(): number {
    return this.size;
  }

  get isGridless(): boolean {
    return this.type === GRID_TYPES.GRIDLESS;
  }

  get isSquare(): boolean {
    return this.type === GRID_TYPES.SQUARE;
  }

  get isHexagonal(): boolean {
    return this.type >= GRID_TYPES.HEXODDR;
  }

  abstract getOffset(place: Point | Offset): Offset;

  abstract getCenterPoint(place: Point | Offset): Point;

  /** The length in cells of a path through these points. */
  protected abstract cellsAlong(points: readonly Point[]): number;

  getTopLeftPoint(place: Point | Offset): Point {
    const { x, y } = this.getCenterPoint(place);
    return { x: x - this.sizeX / 2, y: y - this.sizeY / 2 };
  }

  /** The corners of a cell. */
  getVertices(place: Point | Offset): Point[] {
    const { x, y } = this.getTopLeftPoint(place);
    const [right, bottom] = [x + this.size, y + this.size];
    return [
      { x, y },
      { x: right, y },
      { x: right, y: bottom },
      { x, y: bottom },
    ];
  }

  getOffsetRange({ x, y, width, height }: Rectangle): [number, number, number, number] {
    const first = this.getOffset({ x, y });
    const last = this.getOffset({ x: x + width - 1, y: y + height - 1 });
    const margin = this.isHexagonal ? 1 : 0;
    return [first.i - margin, first.j - margin, last.i + 1 + margin, last.j + 1 + margin];
  }

  measurePath(places: readonly (Point | Offset)[]): { distance: number } {
    const points = places.map((place) => ("x" in place ? place : this.getCenterPoint(place)));
    return { distance: this.cellsAlong(points) * this.distance };
  }

  /** The cells whose centres lie inside a rectangle, or else the one under its middle. */
  offsetsUnder(area: Rectangle): Offset[] {
    const [top, left, bottom, right] = this.getOffsetRange(area);
    const middle = { x: area.x + area.width / 2, y: area.y + area.height / 2 };
    const offsets: Offset[] = [];
    for (let i = top; i < bottom; i++) {
      for (let j = left; j < right; j++) {
        const { x, y } = this.getCenterPoint({ i, j });
        // A pixel is spared, since positions are rounded.
        const inside = Math.abs(x - middle.x) < area.width / 2 - 1 && Math.abs(y - middle.y) < area.height / 2 - 1;
        if (inside) offsets.push({ i, j });
      }
    }
    return offsets.length > 0 ? offsets : [this.getOffset(middle)];
  }

  /** The margin around a scene, in whole cells. */
  paddingOf({ width, height, padding }: { width: number; height: number; padding: number }): Point {
    const period = this.period;
    return {
      x: Math.ceil((width * padding) / period.x) * period.x,
      y: Math.ceil((height * padding) / period.y) * period.y,
    };
  }

  /** The pixels after which the pattern repeats. */
  protected get period(): Point {
    return { x: this.size, y: this.size };
  }
}

class SquareGrid extends Grid {
  readonly #diagonals: () => number;

  constructor(data: GridData, diagonals: () => number) {
    super(data);
    this.#diagonals = diagonals;
  }

  get diagonals(): number {
    return this.#diagonals();
  }

  getOffset(place: Point | Offset): Offset {
    return "i" in place ? place : { i: Math.floor(place.y / this.size), j: Math.floor(place.x / this.size) };
  }

  getCenterPoint(place: Point | Offset): Point {
    const { i, j } = this.getOffset(place);
    return { x: (j + 0.5) * this.size, y: (i + 0.5) * this.size };
  }

  protected cellsAlong(points: readonly Point[]): number {
    let [straight, diagonal] = [0, 0];
    for (const [from, to] of legsOf(points.map((point) => this.getOffset(point)))) {
      const [rows, columns] = [Math.abs(to.i - from.i), Math.abs(to.j - from.j)];
      straight += Math.abs(rows - columns);
      diagonal += Math.min(rows, columns);
    }
    return straight + DIAGONAL_CELLS[this.diagonals]!(diagonal);
  }
}

/** Without a grid every pixel is a cell of its own. */
class GridlessGrid extends Grid {
  getOffset(place: Point | Offset): Offset {
    return "i" in place ? place : { i: Math.floor(place.y), j: Math.floor(place.x) };
  }

  getCenterPoint(place: Point | Offset): Point {
    return "i" in place ? { x: place.j, y: place.i } : place;
  }

  override getTopLeftPoint(place: Point | Offset): Point {
    return this.getCenterPoint(place);
  }

  override offsetsUnder(): Offset[] {
    return [];
  }

  protected cellsAlong(points: readonly Point[]): number {
    return legsOf(points).reduce((sum, [from, to]) => sum + Math.hypot(to.x - from.x, to.y - from.y), 0) / this.size;
  }
}

/** Worked out for staggered rows; staggered columns are the same with the axes swapped. */
class HexagonalGrid extends Grid {
  get columns(): boolean {
    return this.type >= GRID_TYPES.HEXODDQ;
  }

  get even(): boolean {
    return this.type === GRID_TYPES.HEXEVENR || this.type === GRID_TYPES.HEXEVENQ;
  }

  override get sizeX(): number {
    return this.columns ? this.size * HEX_LENGTH : this.size;
  }

  override get sizeY(): number {
    return this.columns ? this.size : this.size * HEX_LENGTH;
  }

  protected override get period(): Point {
    return this.#swapped({ x: this.size, y: 2 * HEX_PITCH * HEX_LENGTH * this.size });
  }

  getOffset(place: Point | Offset): Offset {
    if ("i" in place) return place;
    const { x, y } = this.#swapped(place);
    const lastLine = Math.floor(y / (this.size * HEX_LENGTH * HEX_PITCH));
    const [first, second] = [lastLine - 1, lastLine].map((line) => {
      const along = Math.floor(x / this.size - this.#shiftOf(line));
      const offset = this.columns ? { i: along, j: line } : { i: line, j: along };
      const centre = this.getCenterPoint(offset);
      return { offset, gap: Math.hypot(centre.x - place.x, centre.y - place.y) };
    });
    return first!.gap < second!.gap ? first!.offset : second!.offset;
  }

  getCenterPoint(place: Point | Offset): Point {
    const { i, j } = this.getOffset(place);
    const [line, along] = this.columns ? [j, i] : [i, j];
    return this.#swapped({
      x: (along + 0.5 + this.#shiftOf(line)) * this.size,
      y: (line * HEX_PITCH + 0.5) * HEX_LENGTH * this.size,
    });
  }

  override getVertices(place: Point | Offset): Point[] {
    const { x, y } = this.getCenterPoint(place);
    const radius = (this.size * HEX_LENGTH) / 2;
    return Array.from({ length: 6 }, (_, corner) => {
      const angle = ((corner + (this.columns ? 0 : 0.5)) * Math.PI) / 3;
      return { x: x + radius * Math.cos(angle), y: y + radius * Math.sin(angle) };
    });
  }

  protected cellsAlong(points: readonly Point[]): number {
    const centres = points.map((point) => this.#swapped(this.getCenterPoint(point)));
    return legsOf(centres).reduce((sum, [from, to]) => {
      const lines = Math.abs(to.y - from.y) / (this.size * HEX_LENGTH * HEX_PITCH);
      return sum + Math.round(Math.max(lines, lines / 2 + Math.abs(to.x - from.x) / this.size));
    }, 0);
  }

  #shiftOf(line: number): number {
    return (line % 2 === 0) === this.even ? 0.5 : 0;
  }

  #swapped({ x, y }: Point): Point {
    return this.columns ? { x: y, y: x } : { x, y };
  }
}

export function createGrid(data: GridData, diagonals: () => number): Grid {
  if (data.type === GRID_TYPES.SQUARE) return new SquareGrid(data, diagonals);
  return data.type === GRID_TYPES.GRIDLESS ? new GridlessGrid(data) : new HexagonalGrid(data);
}

/** Each entry of a path with the next. */
export function legsOf<Place>(path: readonly Place[]): [Place, Place][] {
  return path.slice(1).map((to, index) => [path[index]!, to]);
}
