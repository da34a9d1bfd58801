/** Where to put two sides on a scene that came without them. */
import { boardOf, type Board } from "../../src/engine/board/board.js";
import { openBoard } from "../../src/engine/board/notation.js";
import type { Grid, Point } from "../host/canvas/grid.js";
import { DOOR_STATES, DOOR_TYPES, SENSE_TYPES } from "../host/documents/wall.js";

interface Walled {
  readonly width: number;
  readonly height: number;
  readonly padding: number;
  readonly walls: readonly { c: readonly number[]; move?: number; door?: number; ds?: number }[];
}

/** The cells that are passed over between the party and its enemies, nearest first. */
const CELLS_BETWEEN = 90;
/** Cell widths that a token keeps from the walls, so that it stays on their side when it is snapped to a hexagon. */
const ELBOW_ROOM = 0.55;

/** Nearest first. */
function cellsFrom(board: Board, start: number): number[] {
  const cells = new Set([start]);
  for (const cell of cells) for (const next of board.openSidesOf(cell)) cells.add(next);
  return [...cells];
}

/** The cell nearest the middle of the part that borders the most walls. The rock around a dungeon borders only the outer ones. */
function heartOf(board: Board): number {
  const { width, height } = board.data;
  const bordersWall = (cell: number): boolean => {
    const { x, y } = board.positionOf(cell);
    return board.openSidesOf(cell).length < [x > 0, y > 0, x < width - 1, y < height - 1].filter(Boolean).length;
  };
  const seen = new Set<number>();
  let [floor, mostWalls]: [number[], number] = [[], -1];
  for (let cell = 0; cell < board.cellCount; cell++) {
    if (seen.has(cell)) continue;
    const part = cellsFrom(board, cell);
    for (const each of part) seen.add(each);
    const walls = part.filter(bordersWall).length;
    if (walls > mostWalls) [floor, mostWalls] = [part, walls];
  }
  const offCentre = (cell: number): number => Math.hypot((cell % width) - width / 2, cell / width - height / 2);
  return floor.reduce((best, cell) => (offCentre(cell) < offCentre(best) ? cell : best));
}

/** The corners of up to `count` tokens a side, with a way between them all, and to the first of those who are there. */
export function openPlaces(
  scene: Walled,
  grid: Grid,
  present: readonly Point[],
  count: number,
): Record<"party" | "monsters", Point[]> {
  const { size } = grid;
  const origin = grid.paddingOf(scene);
  const pointAt = (x: number, y: number): Point => ({ x: (x - origin.x) / size, y: (y - origin.y) / size });
  const walls = scene.walls
    .filter(
      ({ move, door, ds }) => move !== SENSE_TYPES.NONE && (door !== DOOR_TYPES.DOOR || ds === DOOR_STATES.LOCKED),
    )
    .map(({ c }) => ({ from: pointAt(c[0]!, c[1]!), to: pointAt(c[2]!, c[3]!), solid: true, sight: "open" as const }));
  const [width, height] = [scene.width, scene.height].map((pixels) => Math.max(1, Math.floor(pixels / size)));
  const board = boardOf(openBoard(width!, height!, { walls }));
  const taken = present.map(({ x, y }) => board.cellAt(pointAt(x + size / 2, y + size / 2)));
  const start = taken.find((cell) => cell >= 0) ?? heartOf(board);
  const corners = new Map<string, Point>();
  for (const cell of cellsFrom(board, start)) {
    const centre = board.centreOf({ position: board.positionOf(cell), span: 1 });
    if (taken.includes(cell) || board.mayHaveWallNear(centre, ELBOW_ROOM)) continue;
    const { x, y } = { x: origin.x + centre.x * size, y: origin.y + centre.y * size };
    const corner = grid.isGridless ? { x: x - size / 2, y: y - size / 2 } : grid.getTopLeftPoint({ x, y });
    corners.set(`${corner.x} ${corner.y}`, { x: Math.round(corner.x), y: Math.round(corner.y) });
    if (corners.size === CELLS_BETWEEN) break;
  }
  const places = [...corners.values()];
  const far = places.at(-1) ?? origin;
  const rest = places.slice(Math.min(count, Math.ceil(places.length / 2)));
  const gap = ({ x, y }: Point): number => Math.hypot(x - far.x, y - far.y);
  const distant = rest.toSorted((a, b) => gap(a) - gap(b)).slice(0, count);
  const near = places.slice(0, places.length - rest.length);
  return { party: present.length > 0 ? distant : near, monsters: distant };
}
