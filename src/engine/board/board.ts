import { creaturesGiveCover } from "./creature-cover.js";
import { standOpposite } from "./flanking.js";
import { cellCentres, type Geometry, middleX, middleY, NEIGHBOUR_FEET, shifted, TOLERANCE } from "./geometry.js";
import { HexGrid } from "./hex-grid.js";
import { checkBoard } from "./limits.js";
import { SpaceMemo } from "./memo.js";
import { rockFaces } from "./rock.js";
import { Sightlines } from "./sightlines.js";
import { SquareGrid } from "./square-grid.js";
import { squeezedInto } from "./squeezing.js";
import type { BoardData, Body, Cover, GridPosition, Point } from "./types.js";
import { barsStep, WallIndex } from "./wall-index.js";

export interface Neighbour {
  readonly to: number;
  readonly diagonal: boolean;
}

const OFF_MAP = -1;
const MAX_CACHED_SPACES = 40_000;

/** The geometry of one map. A cell is the number `y * width + x`. Everything is worked out when first asked for. */
export class Board {
  readonly data: BoardData;
  readonly geometry: Geometry;
  readonly cellCount: number;
  /** There is no wall and no rock. */
  readonly isOpen: boolean;
  /** Nothing makes a creature go round: the map is open, and has no stairs. */
  readonly isPlain: boolean;
  /** Some steps cannot be taken back. */
  readonly hasOneWaySteps: boolean;
  /** The cost of a diagonal depends on how many came before. */
  readonly alternates: boolean;
  /** Between creatures in neighbouring cells: the width of a cell, or 5 ft where that is less. */
  readonly neighbourFeet: number;
  /** To the neighbours: first the sides, then the diagonals. */
  readonly #directions: readonly Point[];
  readonly #exits: SpaceMemo<readonly number[]>;
  readonly #entries: SpaceMemo<readonly number[]>;
  readonly #stairs: ReadonlySet<number>;
  readonly #fitting: SpaceMemo<boolean>;
  readonly #factors: SpaceMemo<number>;
  #rock?: Uint8Array;
  #terrain?: Map<number, number>;
  #wallIndex?: WallIndex;
  #cachedSightlines?: Sightlines;
  #sightIsEffect?: boolean;

  constructor(data: BoardData) {
    checkBoard(data);
    const { grid } = data;
    this.data = data;
    this.cellCount = data.width * data.height;
    this.#exits = new SpaceMemo(this.cellCount, MAX_CACHED_SPACES);
    this.#entries = new SpaceMemo(this.cellCount, MAX_CACHED_SPACES);
    this.#stairs = new Set(data.stairs);
    this.#fitting = new SpaceMemo(this.cellCount, MAX_CACHED_SPACES);
    this.#factors = new SpaceMemo(this.cellCount, MAX_CACHED_SPACES);
    this.geometry = grid.kind === "hex" ? new HexGrid(grid) : new SquareGrid(grid.diagonals);
    this.#directions = [...this.geometry.sides, ...this.geometry.diagonals];
    this.neighbourFeet = Math.min(data.cellFeet, NEIGHBOUR_FEET);
    this.isOpen = data.walls.length === 0 && data.rock.length === 0;
    this.isPlain = this.isOpen && this.#stairs.size === 0;
    this.hasOneWaySteps = this.#stairs.size > 0 || data.walls.some(({ solid, blocksFrom }) => solid && blocksFrom);
    this.alternates = grid.kind === "square" && grid.diagonals.startsWith("alternating");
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

  isFloor(cell: number): boolean {
    return cell >= 0 && cell < this.cellCount && !this.#isRock(cell);
  }

  /** Whether a creature with this top-left cell is wholly on the floor, with no wall running through it. */
  fits(cell: number, span: number): boolean {
    if (!this.isFloor(cell)) return false;
    if (span === 1) return true;
    return this.#fitting.get(cell, span) ?? this.#fitting.keep(cell, span, this.#footprintFits(cell, span));
  }

  /** The neighbouring cells that a creature can step to. It cannot cut a corner of a wall or of rock. */
  stepsFrom(cell: number, span: number): readonly Neighbour[] {
    return this.exitsFrom(cell, span).map((exit) => ({ to: exit >> 1, diagonal: (exit & 1) === 1 }));
  }

  /** The same for the searches, each as one number: twice the cell, plus 1 for a diagonal. */
  exitsFrom(cell: number, span: number): readonly number[] {
    return this.#exits.get(cell, span) ?? this.#exits.keep(cell, span, this.#findExits(cell, span));
  }

  /** The neighbouring cells from which a creature can step to this one, in the same form. */
  entriesTo(cell: number, span: number): readonly number[] {
    if (!this.hasOneWaySteps) return this.exitsFrom(cell, span);
    return this.#entries.get(cell, span) ?? this.#entries.keep(cell, span, this.#findEntries(cell, span));
  }

  /** The cells that share an edge with this one, and to which nothing solid bars the way. */
  openSidesOf(cell: number): number[] {
    const exits = this.#stairs.size > 0 ? this.#findPassages(cell, 1) : this.exitsFrom(cell, 1);
    return exits.filter((exit) => (exit & 1) === 0).map((exit) => exit >> 1);
  }

  isOnStairs(cell: number, span: number): boolean {
    if (this.#stairs.size === 0) return false;
    return this.cellsOf({ position: this.positionOf(cell), span }).some((each) => this.#stairs.has(each));
  }

  /** The centres of the cells that a creature really takes. One that squeezes has none beyond the walls around it. */
  centresOf({ position: { x, y }, span }: Body): Point[] {
    const centres = cellCentres(this.geometry, x, y, span);
    return span === 1 || this.isOpen || this.fits(this.indexOf(x, y), span) ? centres : squeezedInto(this, centres);
  }

  /** What entering costs on foot, as a multiple of the distance: that of the creature's worst cell. */
  terrainFactor(cell: number, span: number): number {
    if (this.data.terrain.length === 0) return 1;
    if (span === 1) return this.#terrainAt(cell);
    return this.#factors.get(cell, span) ?? this.#factors.keep(cell, span, this.#worstTerrain(cell, span));
  }

  /**
   * One step, after an `odd` or even number of diagonals. A `vertical` step changes height by one cell, and one that is
   * not `level` goes straight up or down. Infinity where the grid forbids the step.
   */
  stepFeet(diagonal: boolean, vertical: boolean, odd: boolean, level = true): number {
    const axes = (level ? 1 + Number(diagonal) : 0) + Number(vertical);
    return this.geometry.stepLength(axes, odd) * this.data.cellFeet;
  }

  /** Feet between the nearest cells, for reach and range: 0 when the creatures overlap, and at most 5 for neighbours. */
  distance(a: Body, b: Body): number {
    const cells = this.geometry.distance(a, b);
    return cells === 1 ? this.neighbourFeet : cells * this.data.cellFeet;
  }

  /** The same for movement, where a step costs the whole width of a cell. */
  travelFeet(a: Body, b: Body): number {
    return this.geometry.distance(a, b) * this.data.cellFeet;
  }

  /** How many cells in a row a reach or range covers. */
  cellsWithin(feet: number): number {
    return Math.max(Math.floor(feet / this.data.cellFeet + TOLERANCE), Number(feet >= this.neighbourFeet));
  }

  overlaps(a: Body, b: Body): boolean {
    return a.position.z === b.position.z && this.geometry.gap(a, b) === 0;
  }

  canSee(a: Body, b: Body): boolean {
    if (this.isOpen) return true;
    this.#sightIsEffect ??= this.data.walls.every(({ solid, sight }) => sight === (solid ? "blocked" : "open"));
    return this.#sightlines.connects(a, b, this.#sightIsEffect ? "solid" : "sight");
  }

  hasLineOfEffect(a: Body, b: Body): boolean {
    return this.isOpen || this.#sightlines.connects(a, b, "solid");
  }

  /** The cover that `b` has against `a`. `creatures` may include both. */
  cover(a: Body, b: Body, creatures: readonly Body[]): Cover {
    if (!this.hasLineOfEffect(a, b)) return "total";
    const fromWalls = this.isOpen ? "none" : this.#sightlines.cover(a, b);
    return fromWalls === "none" && creaturesGiveCover(this.geometry, a, b, creatures) ? "half" : fromWalls;
  }

  /** Whether `a` and `b` are both next to the target, on opposite sides of it. */
  flanks(a: Body, b: Body, target: Body): boolean {
    if (!this.#isBeside(a, target) || !this.#isBeside(b, target)) return false;
    return standOpposite(this.geometry, this.data.grid.kind === "hex", a, b, target);
  }

  /** Whether nothing solid lies between two points. */
  isClear(from: Point, to: Point): boolean {
    return this.isOpen || !this.#walls.blocks(from, to, "solid");
  }

  /** Whether nothing that stops sight lies between two points. */
  isInView(from: Point, to: Point): boolean {
    return this.isOpen || !this.#walls.blocks(from, to, "sight");
  }

  reachesBody(from: Point, body: Body): boolean {
    return this.isOpen || this.#sightlines.reachesBody(from, body);
  }

  reachesPoint(body: Body, to: Point): boolean {
    return this.isOpen || this.#sightlines.reachesPoint(body, to);
  }

  /** False only when no wall or rock comes within `radius` cell widths of the point. */
  mayHaveWallNear(point: Point, radius: number): boolean {
    return !this.isOpen && this.#walls.mayHaveWallNear(point, radius);
  }

  get #walls(): WallIndex {
    if (this.#wallIndex) return this.#wallIndex;
    const { data, geometry } = this;
    const faces = rockFaces(data, geometry, (centre) => this.#isRock(this.cellAt(centre)));
    return (this.#wallIndex = new WallIndex([...data.walls, ...faces], geometry.centreOfCell(data.width, data.height)));
  }

  get #sightlines(): Sightlines {
    return (this.#cachedSightlines ??= new Sightlines(this.geometry, this.#walls, this.data, (body) =>
      this.centresOf(body),
    ));
  }

  #isRock(cell: number): boolean {
    if (this.data.rock.length === 0) return false;
    if (!this.#rock) {
      this.#rock = new Uint8Array(this.cellCount);
      for (const rock of this.data.rock) this.#rock[rock] = 1;
    }
    return this.#rock[cell] === 1;
  }

  #terrainAt(cell: number): number {
    if (!this.#terrain) {
      // Where patches overlap, the worst is set last.
      const patches = this.data.terrain.toSorted((a, b) => a.factor - b.factor);
      this.#terrain = new Map(patches.map((patch) => [patch.cell, patch.factor]));
    }
    return this.#terrain.get(cell) ?? 1;
  }

  #worstTerrain(cell: number, span: number): number {
    return Math.max(...this.cellsOf({ position: this.positionOf(cell), span }).map((each) => this.#terrainAt(each)));
  }

  #isBeside(body: Body, target: Body): boolean {
    const level = Math.abs(body.position.z - target.position.z) <= 1;
    return level && this.geometry.gap(body, target) === 1 && this.hasLineOfEffect(body, target);
  }

  #footprintFits(cell: number, span: number): boolean {
    const { x, y } = this.positionOf(cell);
    const centres = cellCentres(this.geometry, x, y, span);
    const cells = centres.map((centre) => this.cellAt(centre));
    if (!cells.every((each) => this.isFloor(each))) return false;
    if (this.data.walls.length === 0 || !this.mayHaveWallNear(centres[0]!, span)) return true;
    return centres.every((centre) =>
      this.geometry.sides.every((side) => {
        const neighbour = shifted(centre, side);
        return !cells.includes(this.cellAt(neighbour)) || this.isClear(centre, neighbour);
      }),
    );
  }

  /** A creature that stands on stairs may cross them to get off. */
  #findExits(cell: number, span: number): number[] {
    const passages = this.#findPassages(cell, span);
    if (this.#stairs.size === 0 || this.isOnStairs(cell, span)) return passages;
    return passages.filter((exit) => !this.isOnStairs(exit >> 1, span));
  }

  #findEntries(cell: number, span: number): number[] {
    const { x, y } = this.positionOf(cell);
    return this.#directions.flatMap((direction) => {
      const from = this.cellAt(shifted(this.geometry.centreOfCell(x, y), direction));
      const exit = this.fits(from, span) ? this.exitsFrom(from, span).find((each) => each >> 1 === cell) : undefined;
      return exit === undefined ? [] : 2 * from + (exit & 1);
    });
  }

  #findPassages(cell: number, span: number): number[] {
    const { x, y } = this.positionOf(cell);
    const anchor = this.geometry.centreOfCell(x, y);
    const walls = this.isOpen ? [] : this.#walls.near(anchor, span);
    const movers = walls.length > 0 ? cellCentres(this.geometry, x, y, span) : [];
    const exits: number[] = [];
    for (let index = 0; index < this.#directions.length; index++) {
      const direction = this.#directions[index]!;
      const to = this.cellAt(shifted(anchor, direction));
      if (this.fits(to, span) && !barsStep(walls, movers, direction))
        exits.push(2 * to + (index < this.geometry.sides.length ? 0 : 1));
    }
    return exits;
  }
}

const boards = new WeakMap<BoardData, Board>();

/** The same `Board`, with all that it has worked out, for as long as the same data object is passed. */
export function boardOf(data: BoardData): Board {
  let board = boards.get(data);
  if (!board) boards.set(data, (board = new Board(data)));
  return board;
}
