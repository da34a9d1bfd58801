/** The steps that the walls of a board allow from a cell. An exit is one number: twice the cell, plus 1 for a diagonal. */
import type { Surroundings } from "./surroundings.js";
import { linksFrom } from "./doorways.js";
import { cellCentres, shifted } from "./geometry.js";
import type { Body, GridPosition, Point, Wall } from "./types.js";
import { barsStep, barsWay, distanceTo, standsAt } from "./wall-index.js";

/** Cell widths from a cell's centre, within which a wall can be held on to. */
const WITHIN_GRASP = 0.8;

function centreOf(board: Surroundings, cell: number): Point {
  const { x, y } = board.positionOf(cell);
  return board.geometry.centreOfCell(x, y);
}

export function footprintFits(board: Surroundings, cell: number, span: number, z: number): boolean {
  const { x, y } = board.positionOf(cell);
  const centres = cellCentres(board.geometry, x, y, span);
  const cells = centres.map((centre) => board.cellAt(centre));
  if (!cells.every((each) => board.isFloor(each))) return false;
  if ((board.data.walls.length === 0 && !board.hasHeights) || !board.mayHaveWallNear(centres[0]!, span)) return true;
  return centres.every((centre) =>
    board.geometry.sides.every((side) => {
      const neighbour = shifted(centre, side);
      return !cells.includes(board.cellAt(neighbour)) || board.isWalkable(centre, neighbour, z);
    }),
  );
}

export function passagesFrom(board: Surroundings, cell: number, span: number, z: number): number[] {
  const { geometry, directions } = board;
  const { x, y } = board.positionOf(cell);
  const anchor = geometry.centreOfCell(x, y);
  const walls = board.isOpen ? [] : board.walls.near(anchor, span);
  const movers = walls.length > 0 ? cellCentres(geometry, x, y, span) : [];
  const doorways = span === 1 && walls.length > 0 ? board.doorwaysNear(anchor) : [];
  const through = doorways.length > 0 ? linksFrom(board, doorways, cell, z) : undefined;
  const exits: number[] = [];
  for (let index = 0; index < directions.length; index++) {
    const direction = directions[index]!;
    const to = board.cellAt(shifted(anchor, direction));
    const isOrdinary = board.fits(to, span, z) && !through?.inside && !barsStep(walls, movers, direction, z);
    if (isOrdinary || through?.links.some((link) => link.to === to))
      exits.push(2 * to + (index < geometry.sides.length ? 0 : 1));
  }
  return exits;
}

export function entriesOf(board: Surroundings, cell: number, span: number): number[] {
  return board.directions.flatMap((direction) => {
    const from = board.cellAt(shifted(centreOf(board, cell), direction));
    const exit = board.fits(from, span) ? board.exitsFrom(from, span).find((each) => each >> 1 === cell) : undefined;
    return exit === undefined ? [] : 2 * from + (exit & 1);
  });
}

/** The points at which a step bends to pass a doorway off the grid. Most steps have none. */
export function bendsOf(board: Surroundings, from: GridPosition, to: GridPosition): readonly Point[] {
  if (board.isOpen) return [];
  const [cell, next] = [board.indexOf(from.x, from.y), board.indexOf(to.x, to.y)];
  const { links } = linksFrom(
    board,
    board.doorwaysNear(centreOf(board, cell)),
    cell,
    board.levelOf(Math.max(from.z, to.z)),
  );
  return links.find((link) => link.to === next)?.via ?? [];
}

/** The shut doors that stop a step which the `opened` board allows. */
export function doorsAcross(
  board: Surroundings,
  opened: Surroundings,
  { position, span }: Body,
  to: GridPosition,
): Wall[] {
  const z = board.levelOf(position.z);
  const [starts, ends] = [position, to].map(({ x, y }) => cellCentres(board.geometry, x, y, span)) as [
    Point[],
    Point[],
  ];
  const doors = board.walls.near(starts[0]!, span + 1).filter(({ wall }) => wall.door);
  const bends = span === 1 && doors.length > 0 ? bendsOf(opened, position, to) : [];
  const ways = starts.map((start, index) => [start, ...bends, ends[index]!]);
  // A door must not run through the creature's new space either.
  const across = span === 1 ? [] : ends.map((end) => [end, board.centreOf({ position: to, span })]);
  const barring = doors.filter((door) =>
    [...ways, ...across].some((points) =>
      points.slice(1).some((point, index) => barsWay(door, points[index]!, point, z)),
    ),
  );
  return [...new Set(barring.map(({ wall }) => wall))];
}

/** Cells: the height of the highest wall that a creature could hold on to where it is; 0 if there is none. */
export function wallBeside(board: Surroundings, { position: { x, y, z }, span }: Body, highest = Infinity): number {
  if (board.isOpen) return 0;
  const centres = cellCentres(board.geometry, x, y, span);
  let top = 0;
  for (const wall of board.walls.near(centres[0]!, span)) {
    // With its feet level with the top, it is just getting over.
    const isAtHand = wall.stopsSteps && wall.top <= highest && (standsAt(wall, z) || standsAt(wall, z - 1));
    if (isAtHand && centres.some((centre) => distanceTo(wall, centre) <= WITHIN_GRASP)) top = Math.max(top, wall.top);
  }
  return top;
}
