/** Between a scenario's map keys and the engine's board, in both directions. */
import { boardFromRows, DIFFICULT_FACTOR, openBoard, symbolsOf } from "../engine/board/notation.js";
import type { BoardData, GridPosition, Wall } from "../engine/board/types.js";
import type { Cell, Pair, Patch, Scenario, ScenarioWall } from "./format.js";

type MapKeys = Pick<
  Scenario,
  | "grid"
  | "cellFeet"
  | "ceiling"
  | "size"
  | "map"
  | "walls"
  | "terrain"
  | "stairs"
  | "water"
  | "ledges"
  | "shootThrough"
>;

export function positionOf([x, y, z = 0]: Cell): GridPosition {
  return { x, y, z };
}

export function cellOf({ x, y, z }: GridPosition): Cell {
  return z === 0 ? [x, y] : [x, y, z];
}

function wallOf({
  from,
  to,
  solid = true,
  sight = "blocked",
  blocksFrom,
  door,
  secret,
  top,
  bottom,
}: ScenarioWall): Wall {
  const point = ([x, y]: Pair): Wall["from"] => ({ x, y });
  return {
    from: point(from),
    to: point(to),
    solid,
    sight,
    ...(blocksFrom && { blocksFrom }),
    ...((door ?? secret) && { door: door === "locked" ? door : "closed" }),
    ...(secret && { secret }),
    ...(top !== undefined && { top }),
    ...(bottom !== undefined && { bottom }),
  };
}

function scenarioWallOf({ from, to, solid, sight, blocksFrom, door, secret, top, bottom }: Wall): ScenarioWall {
  return {
    from: [from.x, from.y],
    to: [to.x, to.y],
    solid: solid ? undefined : false,
    sight: sight === "blocked" ? undefined : sight,
    blocksFrom,
    door,
    secret,
    top,
    bottom,
  };
}

function cellsOfPatch({ at: [x, y], size: [across, down] = [1, 1] }: Patch, width: number): number[] {
  return Array.from({ length: across * down }, (_, n) => (y + Math.floor(n / across)) * width + x + (n % across));
}

/** Cells that follow each other in a row, and are alike otherwise, become one patch. */
function patchesOf<Facts extends object>(cells: readonly ({ readonly cell: number } & Facts)[], width: number) {
  const runs: { cell: number; across: number; facts: Omit<{ cell: number } & Facts, "cell"> }[] = [];
  for (const { cell, ...facts } of cells) {
    const run = runs.at(-1);
    const follows = run && cell === run.cell + run.across && cell % width > 0;
    if (follows && JSON.stringify(run.facts) === JSON.stringify(facts)) run.across++;
    else runs.push({ cell, across: 1, facts });
  }
  return runs.map(({ cell, across, facts }) => ({
    at: [cell % width, Math.floor(cell / width)] as const,
    ...(across > 1 && { size: [across, 1] as const }),
    ...facts,
  }));
}

export function boardFromMapKeys({
  map,
  size = [0, 0],
  walls = [],
  terrain = [],
  stairs,
  water,
  ledges,
  shootThrough,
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
    ...(water && { water: water.flatMap((patch) => cellsOfPatch(patch, plain.width)) }),
    ...(ledges && {
      ledges: ledges.flatMap(({ at, size, ...ledge }) =>
        cellsOfPatch({ at, size }, plain.width).map((cell) => ({ cell, ...ledge })),
      ),
    }),
    ...(shootThrough && { shootThrough }),
  };
}

export function mapKeysOf(board: BoardData): MapKeys {
  const { grid, cellFeet, ceiling, width, height, rock, stairs, water, ledges, shootThrough, openDoors = [] } = board;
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
    ...(water && {
      water: patchesOf(
        water.map((cell) => ({ cell })),
        width,
      ),
    }),
    ...(ledges && { ledges: patchesOf(ledges, width) }),
    ...(shootThrough && { shootThrough }),
  };
}
