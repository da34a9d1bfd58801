import { boardOf } from "../../engine/board/board.js";
import { checkWallCount } from "../../engine/board/limits.js";
import { DIFFICULT_FACTOR } from "../../engine/board/notation.js";
import type { BoardData, Wall } from "../../engine/board/types.js";
import { sideOf } from "../flags.js";
import { inSlices } from "../waiting.js";
import { type SceneFrame, viewedLevel } from "./frame.js";

const DOOR_SECRET = 2;
const DOOR_OPEN = 1;
const DOOR_LOCKED = 2;
/** A proximity wall (30) is how Foundry draws a window. */
const SIGHT: Readonly<Record<number, Wall["sight"]>> = { 0: "open", 10: "limited", 30: "open" };
const SIDES: Readonly<Record<number, Wall["blocksFrom"]>> = { 1: "left", 2: "right" };

/** In Foundry 14, a wall or region that lists no level is on all of them. */
function reachesViewedLevel(placed: object): boolean {
  const { levels } = placed as { levels?: ReadonlySet<string> };
  const level = viewedLevel();
  return !level || !levels?.size || levels.has(level.id);
}

export async function readWalls(
  scene: Scene.Implementation,
  frame: SceneFrame,
): Promise<Pick<BoardData, "walls" | "openDoors">> {
  checkWallCount(scene.walls.size);
  const walls: Wall[] = [];
  const openDoors: Wall[] = [];
  await inSlices(scene.walls, (wall) => {
    if (!reachesViewedLevel(wall)) return;
    const [x0, y0, x1, y1] = wall.c;
    const solid = wall.move !== 0;
    const sight = SIGHT[wall.sight ?? 0] ?? "blocked";
    const blocksFrom = SIDES[wall.dir ?? 0];
    if (!solid && sight === "open" && !wall.door) return;
    const ends = { from: frame.toBoard({ x: x0, y: y0 }), to: frame.toBoard({ x: x1, y: y1 }) };
    // An open door keeps its other values.
    (wall.door && wall.ds === DOOR_OPEN ? openDoors : walls).push({
      ...ends,
      solid,
      sight,
      ...(blocksFrom && { blocksFrom }),
      ...(!!wall.door && { door: wall.ds === DOOR_LOCKED ? "locked" : "closed" }),
      ...(wall.door === DOOR_SECRET && { secret: true }),
    });
  });
  return { walls, ...(openDoors.length > 0 && { openDoors }) };
}

interface Behavior {
  readonly type: string;
  readonly disabled: boolean;
  readonly system: {
    readonly difficulties?: { readonly walk?: number | null };
    readonly ignoredDispositions?: Iterable<number>;
    readonly types?: Iterable<string>;
    readonly magical?: boolean;
  };
}

/** Terrain of several types is taken to slow even a creature that ignores them all, which at worst wastes movement. */
function sparedBy({ system: { ignoredDispositions = [], types = [], magical } }: Behavior): string[] {
  const sides = Array.from(ignoredDispositions, (disposition) => sideOf({ disposition }));
  return [...sides, "all", magical ? "magical" : "nonmagical", ...([...types].length === 1 ? types : [])];
}

/** dnd5e's difficult terrain does not stack with itself; core's movement cost does. */
export async function readTerrain(scene: Scene.Implementation, frame: SceneFrame): Promise<BoardData["terrain"]> {
  const difficult: { cell: number; spares: string[] }[] = [];
  const factors = new Map<number, number>();
  for (const region of scene.regions) {
    const behaviors = [...(region.behaviors as Iterable<unknown> as Iterable<Behavior>)].filter((it) => !it.disabled);
    const exemptions = behaviors.filter(({ type }) => type === "dnd5e.difficultTerrain").map(sparedBy);
    const factor = behaviors
      .filter(({ type }) => type === "modifyMovementCost")
      .reduce((product, { system }) => product * (system.difficulties?.walk ?? 1), 1);
    if ((exemptions.length === 0 && factor === 1) || !reachesViewedLevel(region)) continue;
    await visitCells(region, frame, (cell) => {
      for (const spares of exemptions) difficult.push({ cell, spares });
      factors.set(cell, (factors.get(cell) ?? 1) * factor);
    });
  }
  return [
    ...Array.from(factors, ([cell, factor]) => ({ cell, factor })),
    ...difficult.map((patch) => ({ ...patch, factor: factors.get(patch.cell)! * DIFFICULT_FACTOR })),
  ].filter(({ factor }) => factor > 1);
}

async function visitCells(
  region: RegionDocument.Implementation,
  frame: SceneFrame,
  visit: (cell: number) => void,
): Promise<void> {
  const { width, height } = frame.emptyBoard;
  const { geometry } = boardOf(frame.emptyBoard);
  const { bounds } = region;
  const first = geometry.cellAt(frame.toBoard(bounds));
  const last = geometry.cellAt(frame.toBoard({ x: bounds.x + bounds.width, y: bounds.y + bounds.height }));
  // One cell of margin covers staggered rows.
  const between = (from: number, to: number, limit: number): number[] =>
    Array.from({ length: limit }, (_, index) => index).slice(Math.max(0, from - 1), Math.max(0, to + 2));
  const columns = between(first.x, last.x, width);
  await inSlices(between(first.y, last.y, height), (y) => {
    for (const x of columns) {
      const centre = frame.toCanvas(geometry.centreOfCell(x, y));
      if (region.testPoint({ ...centre, elevation: frame.floor })) visit(y * width + x);
    }
  });
}
