/**
 * Doorways that lie off the grid. No line between two cell centres may pass such a one, though a token can be dragged
 * through it. Then the cells on its two sides are linked by a way that bends at its middle.
 */
import { addTo, entryIn } from "../maps.js";
import type { Surroundings } from "./surroundings.js";
import { doorsOf, middleOf } from "./doors.js";
import { shifted, TOLERANCE } from "./geometry.js";
import { distanceTo } from "./wall-index.js";
import type { BoardData, Line, Point, Wall } from "./types.js";

/** Cell widths. A narrower gap between two walls is a slit, and a wider one has room for an ordinary step. */
const NARROWEST_GAP = 0.7;
const WIDEST_GAP = 1.5;
/** Cell widths from a doorway's middle to the points just before and behind it. */
const THRESHOLD = 0.05;
/** Walls whose ends are this close, in cell widths, are joined. */
const JOINT = 0.1;
/** More free ends of walls in one place are rubble, and no doorway. */
const MOST_ENDS_IN_BUCKET = 8;
const BUCKET_CELLS = 2;

export interface Link {
  readonly to: number;
  /** The way runs through these points, on this side of the doorway and on that. */
  readonly via: readonly Point[];
}

/** Joins two whole numbers into one key. Places that share a key are this many rows apart. */
const KEY_ROW = 2 ** 20;

function bucketOf({ x, y }: Point): number {
  return Math.floor(x / BUCKET_CELLS) * KEY_ROW + Math.floor(y / BUCKET_CELLS);
}

/** What the point's bucket and the eight around it hold. */
function around<Item>(buckets: Map<number, Item[]>, point: Point): Item[] {
  const items: Item[] = [];
  const home = bucketOf(point);
  for (const dx of [0, -KEY_ROW, KEY_ROW])
    for (const dy of [0, -1, 1]) items.push(...(buckets.get(home + dx + dy) ?? []));
  return items;
}

/** The ends of walls at which no other wall or door goes on. */
function freeEndsOf(walls: readonly Wall[]): Point[] {
  const joints = new Map<number, Point[]>();
  for (const { from, to } of walls) {
    for (const end of [from, to]) addTo(joints, Math.round(end.x / JOINT) * KEY_ROW + Math.round(end.y / JOINT), end);
  }
  return [...joints.values()].filter((ends) => ends.length === 1).flat();
}

/** The doors and the gaps between walls of a family of boards, found by where they are. */
export class Doorways {
  readonly #buckets = new Map<number, Line[]>();

  constructor(data: BoardData) {
    const doors = doorsOf(data);
    const add = (doorway: Line): void => addTo(this.#buckets, bucketOf(middleOf(doorway)), doorway);
    doors.forEach(add);
    const ends = new Map<number, Point[]>();
    for (const end of freeEndsOf([...data.walls.filter(({ solid, door }) => solid && !door), ...doors]))
      addTo(ends, bucketOf(end), end);
    const earlier = new Map<number, Point[]>();
    for (const [bucket, found] of ends) {
      for (const to of found.length > MOST_ENDS_IN_BUCKET ? [] : found) {
        for (const from of around(earlier, to)) {
          const width = Math.hypot(to.x - from.x, to.y - from.y);
          if (width >= NARROWEST_GAP && width <= WIDEST_GAP) add({ from, to });
        }
        addTo(earlier, bucket, to);
      }
    }
  }

  /** All those that may link the cell with this centre. */
  near(centre: Point): Line[] {
    return around(this.#buckets, centre).filter((doorway) => {
      const { x, y } = middleOf(doorway);
      return Math.max(Math.abs(x - centre.x), Math.abs(y - centre.y)) <= 1.5 + TOLERANCE;
    });
  }
}

interface Side {
  readonly cell: number;
  readonly centre: Point;
  /** Cell widths from the doorway's line, with a sign for each side. */
  readonly offset: number;
  readonly approach: Point;
  readonly distance: number;
}

/** The cells around a doorway from which it can be walked up to, and those whose centres are in it, nearest first. */
function sidesOf(board: Surroundings, doorway: Line, z: number): Side[] {
  const { geometry } = board;
  const { from, to } = doorway;
  const middle = middleOf(doorway);
  const width = Math.hypot(to.x - from.x, to.y - from.y);
  const normal = { x: (from.y - to.y) / width, y: (to.x - from.x) / width };
  const home = geometry.cellAt(middle);
  const sides: Side[] = [];
  for (let y = home.y - 1; y <= home.y + 1; y++) {
    for (let x = home.x - 1; x <= home.x + 1; x++) {
      if (!board.contains(x, y) || !board.isFloor(board.indexOf(x, y))) continue;
      const centre = geometry.centreOfCell(x, y);
      const exact = (centre.x - middle.x) * normal.x + (centre.y - middle.y) * normal.y;
      const offset = Math.abs(exact) <= TOLERANCE ? 0 : exact;
      const approach = shifted(middle, normal, Math.sign(offset) * THRESHOLD);
      const distance = Math.hypot(centre.x - middle.x, centre.y - middle.y);
      const isReached =
        offset === 0 ? distance <= Math.max(width, 1) / 2 + TOLERANCE : isFreeBothWays(board, centre, approach, z);
      if (isReached) sides.push({ cell: board.indexOf(x, y), centre, offset, approach, distance });
    }
  }
  return sides.sort((a, b) => a.distance - b.distance);
}

function isFreeBothWays(board: Surroundings, a: Point, b: Point, z: number): boolean {
  return board.isWalkable(a, b, z) && board.isWalkable(b, a, z);
}

/** The ends of two walls can be far enough apart, and a third wall still run between them. */
function hasRoom(board: Surroundings, middle: Point): boolean {
  const room = NARROWEST_GAP / 2 - TOLERANCE;
  return board.walls.near(middle, room).every((wall) => !wall.stopsSteps || distanceTo(wall, middle) >= room);
}

/** The cells that lead through the doorway, from one side to the other. None, if it is shut or an ordinary step does. */
function chainThrough(board: Surroundings, doorway: Line, z: number): Side[] {
  const { geometry } = board;
  if (!("door" in doorway) && !hasRoom(board, middleOf(doorway))) return [];
  const sides = sidesOf(board, doorway, z);
  const [before, behind] = [1, -1].map((sign) => sides.filter(({ offset }) => offset * sign > 0)) as [Side[], Side[]];
  if (!before[0] || !behind[0] || !isFreeBothWays(board, before[0].approach, behind[0].approach, z)) return [];
  const directions = [...geometry.sides, ...geometry.diagonals];
  const touch = (a: Side, b: Side): boolean =>
    directions.some((step) => board.cellAt(shifted(a.centre, step)) === b.cell);
  const pairs = before.flatMap((a) => behind.filter((b) => touch(a, b)).map((b) => [a, b]));
  const triples = sides
    .filter(({ offset }) => offset === 0)
    .flatMap((inside) => {
      const [a, b] = [before, behind].map((cells) => cells.find((cell) => touch(cell, inside)));
      return a && b ? [[a, inside, b]] : [];
    });
  const chains = [...pairs, ...triples];
  const isOrdinary = (chain: Side[]): boolean =>
    chain.slice(1).every(({ centre }, index) => isFreeBothWays(board, chain[index]!.centre, centre, z));
  const length = (chain: Side[]): number => chain.reduce((sum, { distance }) => sum + distance, 0);
  return chains.some(isOrdinary) ? [] : (chains.sort((a, b) => length(a) - length(b))[0] ?? []);
}

/** By doorway and height. Every cell around a doorway asks for the same one. */
const chainsByBoard = new WeakMap<Surroundings, Map<Line, Side[][]>>();

/** The ways from a cell through the doorways near it. A cell that is `inside` one has no other ways. */
export function linksFrom(
  board: Surroundings,
  doorways: readonly Line[],
  cell: number,
  z: number,
): { links: Link[]; inside: boolean } {
  const links: Link[] = [];
  const known = entryIn(chainsByBoard, board, () => new Map());
  let inside = false;
  for (const doorway of doorways) {
    const chain = (entryIn(known, doorway, () => [])[z] ??= chainThrough(board, doorway, z));
    const index = chain.findIndex((side) => side.cell === cell);
    const here = chain[index];
    if (!here) continue;
    inside ||= here.offset === 0;
    for (const next of [chain[index - 1], chain[index + 1]])
      if (next) links.push({ to: next.cell, via: [here.approach, next.approach] });
  }
  return { links, inside };
}
