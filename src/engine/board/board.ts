import { Cells } from "./cells.js";
import { creaturesGiveCover } from "./creature-cover.js";
import { lineageOf } from "./doors.js";
import { Doorways } from "./doorways.js";
import { standOpposite } from "./flanking.js";
import { cellCentres, NEIGHBOUR_FEET, TOLERANCE } from "./geometry.js";
import { Inheritance } from "./inheritance.js";
import { checkBoard } from "./limits.js";
import { SpaceMemo, spaceKey } from "./memo.js";
import { entriesOf, footprintFits, passagesFrom } from "./passages.js";
import { Relief } from "./relief.js";
import { Sightlines } from "./sightlines.js";
import { squeezedInto } from "./squeezing.js";
import type { Surroundings } from "./surroundings.js";
import type { BoardData, Body, Cover, Line, Point } from "./types.js";
import { WallIndex } from "./wall-index.js";

export interface Neighbour {
  readonly to: number;
  readonly diagonal: boolean;
}

const MAX_CACHED_SPACES = 40_000;

/** The geometry of one map. Everything is worked out when first asked for. */
export class Board extends Cells implements Surroundings {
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
  /** Some wall or ledge ends below the ceiling or above the floor, so height decides what it stops. */
  readonly hasHeights: boolean;
  readonly relief: Relief;
  readonly #exits: SpaceMemo<readonly number[]>;
  readonly #entries: SpaceMemo<readonly number[]>;
  readonly #stairs: ReadonlySet<number>;
  readonly #fitting: SpaceMemo<boolean>;
  /** For a board that differs from another only in its doors. */
  readonly #inheritance?: Inheritance<Board>;
  #wallIndex?: WallIndex;
  #doorways?: Doorways;
  #cachedSightlines?: Sightlines;
  #sightIsEffect?: boolean;

  constructor(data: BoardData) {
    super(data);
    const { grid, walls, openDoors = [] } = data;
    const lineage = lineageOf(data);
    const root = lineage.root === data ? undefined : boardOf(lineage.root);
    if (root) this.#inheritance = new Inheritance(root, lineage.changed);
    else checkBoard(data);
    this.#exits = new SpaceMemo(this.cellCount, MAX_CACHED_SPACES);
    this.#entries = new SpaceMemo(this.cellCount, MAX_CACHED_SPACES);
    this.#stairs = root ? root.#stairs : new Set(data.stairs);
    this.#fitting = new SpaceMemo(this.cellCount, MAX_CACHED_SPACES);
    this.relief = root?.relief ?? new Relief(this);
    this.neighbourFeet = Math.min(data.cellFeet, NEIGHBOUR_FEET);
    this.isOpen = walls.length === 0 && data.rock.length === 0 && this.relief.summit === 0;
    this.isPlain = this.isOpen && this.#stairs.size === 0;
    this.hasOneWaySteps = this.#stairs.size > 0 || walls.some(({ solid, blocksFrom }) => solid && blocksFrom);
    this.hasHeights =
      root?.hasHeights ??
      (this.relief.summit > 0 || [...walls, ...openDoors].some(({ top, bottom }) => (top ?? bottom) !== undefined));
    this.alternates = grid.kind === "square" && grid.diagonals.startsWith("alternating");
  }

  /** The height that counts against the walls. Below the floor, they stand as they do on it. */
  levelOf(z: number): number {
    return this.hasHeights && z > 0 ? z : 0;
  }

  isFloor(cell: number): boolean {
    return cell >= 0 && cell < this.cellCount && !this.relief.isRock(cell);
  }

  /** Whether a creature with this top-left cell is wholly on the floor, with no wall running through it. */
  fits(cell: number, span: number, z = 0): boolean {
    if (!this.isFloor(cell)) return false;
    if (span === 1) return true;
    const key = spaceKey(span, this.levelOf(z));
    return (
      this.#fitting.get(cell, key) ??
      this.#fitting.keep(
        cell,
        key,
        this.#inheritance?.around(cell, span)?.fits(cell, span, z) ?? footprintFits(this, cell, span, this.levelOf(z)),
      )
    );
  }

  /** The neighbouring cells that a creature can step to. It cannot cut a corner of a wall or of rock. */
  stepsFrom(cell: number, span: number, z = 0): readonly Neighbour[] {
    return this.exitsFrom(cell, span, z).map((exit) => ({ to: exit >> 1, diagonal: (exit & 1) === 1 }));
  }

  /** The same for the searches, each as one number: twice the cell, plus 1 for a diagonal. */
  exitsFrom(cell: number, span: number, z = 0): readonly number[] {
    const key = spaceKey(span, this.levelOf(z));
    return this.#exits.get(cell, key) ?? this.#exits.keep(cell, key, this.#findExits(cell, span, this.levelOf(z)));
  }

  /** The neighbouring cells from which a creature can step to this one, in the same form. */
  entriesTo(cell: number, span: number): readonly number[] {
    if (!this.hasOneWaySteps) return this.exitsFrom(cell, span);
    return this.#entries.get(cell, span) ?? this.#entries.keep(cell, span, entriesOf(this, cell, span));
  }

  /** The cells that share an edge with this one, and to which nothing solid bars the way. */
  openSidesOf(cell: number, z = 0): number[] {
    const exits = this.#stairs.size > 0 ? passagesFrom(this, cell, 1, this.levelOf(z)) : this.exitsFrom(cell, 1, z);
    return exits.filter((exit) => (exit & 1) === 0).map((exit) => exit >> 1);
  }

  isOnStairs(cell: number, span: number): boolean {
    if (this.#stairs.size === 0) return false;
    return this.cellsOf({ position: this.positionOf(cell), span }).some((each) => this.#stairs.has(each));
  }

  /** The centres of the cells that a creature really takes. One that squeezes has none beyond the walls around it. */
  centresOf({ position: { x, y, z }, span }: Body): Point[] {
    const centres = cellCentres(this.geometry, x, y, span);
    return span === 1 || this.isOpen || this.fits(this.indexOf(x, y), span, z)
      ? centres
      : squeezedInto(this, centres, z);
  }

  /** What entering costs on foot, as a multiple of the distance: that of the creature's worst cell. */
  terrainFactor(cell: number, span: number): number {
    return this.data.terrain.length === 0 ? 1 : this.relief.terrainFactor(cell, span);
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
    return this.#sightlines.connects(a, b, this.#sightIsEffect ? "solid" : "sight") && !this.relief.parts(a, b);
  }

  hasLineOfEffect(a: Body, b: Body): boolean {
    return this.isOpen || (this.#sightlines.connects(a, b, "solid") && !this.relief.parts(a, b));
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

  /** Whether nothing solid lies between two points, for creatures at these heights. */
  isClear(from: Point, to: Point, fromZ = 0, toZ = fromZ): boolean {
    return this.isOpen || !this.walls.blocks(from, to, "solid", this.levelOf(fromZ), this.levelOf(toZ));
  }

  /** Whether nothing that stops sight lies between two points. */
  isInView(from: Point, to: Point, fromZ = 0, toZ = fromZ): boolean {
    return this.isOpen || !this.walls.blocks(from, to, "sight", this.levelOf(fromZ), this.levelOf(toZ));
  }

  isWalkable(from: Point, to: Point, z: number): boolean {
    return this.isOpen || !this.walls.blocks(from, to, "step", this.levelOf(z));
  }

  reachesBody(from: Point, z: number, body: Body): boolean {
    return this.isOpen || this.#sightlines.reachesBody(from, z, body);
  }

  reachesPoint(body: Body, to: Point, z: number): boolean {
    return this.isOpen || this.#sightlines.reachesPoint(body, to, z);
  }

  /** False only when no wall or rock comes within `radius` cell widths of the point. */
  mayHaveWallNear(point: Point, radius: number): boolean {
    return !this.isOpen && this.walls.mayHaveWallNear(point, radius);
  }

  doorwaysNear(centre: Point): Line[] {
    return this.#inheritance?.root.doorwaysNear(centre) ?? (this.#doorways ??= new Doorways(this.data)).near(centre);
  }

  get walls(): WallIndex {
    const { data, geometry } = this;
    return (this.#wallIndex ??=
      this.#inheritance?.walls() ??
      new WallIndex([...data.walls, ...this.relief.faces()], geometry.centreOfCell(data.width, data.height), data));
  }

  get #sightlines(): Sightlines {
    return (this.#cachedSightlines ??= this.#newSightlines());
  }

  #newSightlines(): Sightlines {
    const inheritance = this.#inheritance;
    if (!inheritance) return new Sightlines(this);
    const inherited = inheritance.root.#sightlines;
    return new Sightlines(this, (a, b) => (inheritance.isSameBetween(a, b) ? inherited : undefined));
  }

  #isBeside(body: Body, target: Body): boolean {
    const level = Math.abs(body.position.z - target.position.z) <= 1;
    return level && this.geometry.gap(body, target) === 1 && this.hasLineOfEffect(body, target);
  }

  /** A creature that stands on stairs may cross them to get off. */
  #findExits(cell: number, span: number, z: number): readonly number[] {
    const root = this.#inheritance?.around(cell, span);
    if (root) return root.exitsFrom(cell, span, z);
    const passages = passagesFrom(this, cell, span, z);
    if (this.#stairs.size === 0 || this.isOnStairs(cell, span)) return passages;
    return passages.filter((exit) => !this.isOnStairs(exit >> 1, span));
  }
}

const boards = new WeakMap<BoardData, Board>();

/** The same `Board`, with all that it has worked out, for as long as the same data object is passed. */
export function boardOf(data: BoardData): Board {
  let board = boards.get(data);
  if (!board) boards.set(data, (board = new Board(data)));
  return board;
}
