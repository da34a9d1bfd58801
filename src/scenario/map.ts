/** Between a scenario's map keys and the engine's board, in both directions. */
import { boardFromRows, DIFFICULT_FACTOR, openBoard, symbolsOf } from "../engine/board/notation.js";
import type { BoardData, GridPosition, Wall } from "../engine/board/types.js";
import type { Cell, Pair, Scenario, ScenarioWall } from "./format.js";

type MapKeys = Pick<Scenario, "grid" | "cellFeet" | "ceiling" | "size" | "map" | "walls" | "terrain" | "stairs">;

export function positionOf([x, y, z = 0]: Cell): GridPosition {
  return { x, y, z };
}

export function cellOf({ x, y, z }: GridPosition): Cell {
  return z === 0 ? [x, y] : [x, y, z];
}

function wallOf({ from, to, solid = true, sight = "blocked", blocksFrom, door, secret }: ScenarioWall): Wall {
  const point = ([x, y]: Pair): Wall["from"] => ({ x, y });
  return {
    from: point(from),
    to: point(to),
    solid,
    sight,
    ...(blocksFrom && { blocksFrom }),
    ...((door ?? secret) && { door: door === "locked" ? door : "closed" }),
    ...(secret && { secret }),
  };
}

function scenarioWallOf({ from, to, solid, sight, blocksFrom, door, secret }: Wall): ScenarioWall {
  return {
    from: [from.x, from.y],
    to: [to.x, to.y],
    solid: solid ? undefined : false,
    sight: sight === "blocked" ? undefined : sight,
    blocksFrom,
    door,
    secret,
  };
}

export function boardFromMapKeys({
  map,
  size = [0, 0],
  walls = [],
  terrain = [],
  stairs,
  ...scale
}: MapKeys): BoardData {
  const plain = map ? boardFromRows(map) : openBoard(...size);
  const patches = terrain.map(({ at: [x, y], ...patch }) => ({ cell: y * plain.width + x, ...patch }));
  const openDoors = walls.filter(({ door }) => door === "open").map(wallOf);
  return {
    ...plain,
    grid: scale.grid ?? plain.grid,
    cellFeet: scale.cellFeet ?? plain.cellFeet,
    ceiling: scale.ceiling ?? plain.ceiling,
    walls: walls.filter(({ door }) => door !== "open").map(wallOf),
    ...(openDoors.length > 0 && { openDoors }),
    terrain: [...plain.terrain, ...patches],
    ...(stairs && { stairs: stairs.map(([x, y]) => y * plain.width + x) }),
  };
}

export function mapKeysOf(board: BoardData): MapKeys {
  const { grid, cellFeet, ceiling, width, height, rock, stairs, openDoors = [] } = board;
  const pairOf = (cell: number): Pair => [cell % width, Math.floor(cell / width)];
  const walls = [
    ...board.walls.map(scenarioWallOf),
    ...openDoors.map((door) => ({ ...scenarioWallOf(door), door: "open" as const })),
  ];
  const hasSymbol = ({ factor, spares }: BoardData["terrain"][number]): boolean =>
    factor === DIFFICULT_FACTOR && !spares;
  const difficult = board.terrain.filter(hasSymbol);
  const rows = (): string[] => symbolsOf({ ...board, terrain: difficult }).map((row) => row.join(""));
  const terrain = board.terrain
    .filter((patch) => !hasSymbol(patch))
    .map(({ cell, ...patch }) => ({ at: pairOf(cell), ...patch }));
  return {
    grid,
    cellFeet,
    ceiling,
    ...(rock.length + difficult.length > 0 ? { map: rows() } : { size: [width, height] }),
    ...(walls.length > 0 && { walls }),
    ...(terrain.length > 0 && { terrain }),
    ...(stairs && { stairs: stairs.map(pairOf) }),
  };
}
