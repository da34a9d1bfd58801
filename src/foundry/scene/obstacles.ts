import { boardOf } from "../../engine/board/board.js";
import { checkDoorCount, checkWallCount } from "../../engine/board/limits.js";
import { DIFFICULT_FACTOR } from "../../engine/board/notation.js";
import type { BoardData, Ledge, Wall } from "../../engine/board/types.js";
import { sideOf } from "../flags.js";
import { inSlices } from "../scheduling.js";
import type { SceneFrame } from "./frame.js";
import { noteDoor, stateOfDoor, type WallDoc } from "./doors.js";
import { groundOf, ledgeElevationOf } from "./marked-regions.js";
import { valueAt } from "../../dnd5e/read/fields.js";
import { balconiesOf, reachesLevel } from "../host/levels.js";
import { type Behavior, behaviorsOf } from "../host/regions.js";

const DOOR_SECRET = 2;
/** A proximity wall (30) is how Foundry draws a window. */
const SIGHT: Readonly<Record<number, Wall["sight"]>> = { 0: "open", 10: "limited", 30: "open" };
const SIDES: Readonly<Record<number, Wall["blocksFrom"]>> = { 1: "left", 2: "right" };

/** The flags of the Wall Height module, which are elevations in the scene's unit. */
function heightsOf({ flags }: WallDoc, frame: SceneFrame): Pick<Wall, "top" | "bottom"> {
  const [top, bottom] = ["top", "bottom"].map((end) => {
    const elevation = valueAt(flags, `wall-height.${end}`);
    return typeof elevation === "number" && Number.isFinite(elevation)
      ? frame.heightOf(elevation) * frame.emptyBoard.cellFeet
      : undefined;
  });
  return { ...(top !== undefined && { top }), ...(bottom !== undefined && bottom > 0 && { bottom }) };
}

export async function readWalls(frame: SceneFrame): Promise<Pick<BoardData, "walls" | "openDoors">> {
  checkWallCount(frame.scene.walls.size);
  const walls: Wall[] = [];
  const openDoors: Wall[] = [];
  await inSlices(frame.scene.walls, (wall) => {
    if (!reachesLevel(wall, frame.level)) return;
    const [x0, y0, x1, y1] = wall.c;
    const solid = wall.move !== 0;
    const sight = SIGHT[wall.sight ?? 0] ?? "blocked";
    const blocksFrom = SIDES[wall.dir ?? 0];
    if (!solid && sight === "open" && !wall.door) return;
    const ends = { from: frame.toBoard({ x: x0, y: y0 }), to: frame.toBoard({ x: x1, y: y1 }) };
    const heights = heightsOf(wall, frame);
    if ((heights.top ?? Infinity) <= Math.max(0, heights.bottom ?? 0)) return;
    const state = wall.door ? stateOfDoor(wall) : undefined;
    const read: Wall = {
      ...ends,
      solid,
      sight,
      ...(blocksFrom && { blocksFrom }),
      // An open door keeps its other values.
      ...(state && { door: state === "locked" ? state : "closed" }),
      ...(wall.door === DOOR_SECRET && { secret: true }),
      ...heights,
    };
    (state === "open" ? openDoors : walls).push(read);
    if (state) noteDoor(read, wall);
  });
  checkDoorCount(openDoors.length + walls.filter(({ door }) => door).length);
  return { walls, ...(openDoors.length > 0 && { openDoors }) };
}

/** Terrain of several types is taken to slow even a creature that ignores them all, which at worst wastes movement. */
function sparedBy({ system: { ignoredDispositions = [], types = [], magical } }: Behavior): string[] {
  const sides = Array.from(ignoredDispositions, (disposition) => sideOf({ disposition }));
  return [...sides, "all", magical ? "magical" : "nonmagical", ...([...types].length === 1 ? types : [])];
}

/** dnd5e's difficult terrain does not stack with itself; core's movement cost does. */
export async function readTerrain(frame: SceneFrame): Promise<BoardData["terrain"]> {
  const difficult: { cell: number; spares: string[] }[] = [];
  const factors = new Map<number, number>();
  for (const region of frame.scene.regions) {
    const behaviors = behaviorsOf(region);
    const exemptions = behaviors.filter(({ type }) => type === "dnd5e.difficultTerrain").map(sparedBy);
    const factor = behaviors
      .filter(({ type }) => type === "modifyMovementCost")
      .reduce((product, { system }) => product * (system.difficulties?.walk ?? 1), 1);
    if ((exemptions.length === 0 && factor === 1) || !reachesLevel(region, frame.level)) continue;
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

/** Regions that stop a walk to ask about another level, or that take the token away. */
export async function readStairs(frame: SceneFrame): Promise<Pick<BoardData, "stairs">> {
  const cells = new Set<number>();
  for (const region of frame.scene.regions) {
    const leadsAway = behaviorsOf(region).some(({ type }) => type === "changeLevel" || type === "teleportToken");
    if (leadsAway && reachesLevel(region, frame.level)) await visitCells(region, frame, (cell) => cells.add(cell));
  }
  return cells.size > 0 ? { stairs: [...cells] } : {};
}

export async function readWater(frame: SceneFrame): Promise<Pick<BoardData, "water">> {
  const cells = new Set<number>();
  for (const region of frame.scene.regions) {
    if (groundOf(region) === "water" && reachesLevel(region, frame.level))
      await visitCells(region, frame, (cell) => cells.add(cell), true);
  }
  return cells.size > 0 ? { water: [...cells] } : {};
}

/** The regions that the GM has marked as ledges are solid, and Foundry 14's surfaces are hollow. */
export async function readLedges(frame: SceneFrame): Promise<Pick<BoardData, "ledges">> {
  const marked = frame.scene.regions.contents.flatMap((region) => {
    const elevation = ledgeElevationOf(region);
    return elevation !== undefined && reachesLevel(region, frame.level) ? { region, elevation } : [];
  });
  const ledges: Ledge[] = [];
  for (const surface of [...marked, ...balconiesOf(frame.scene, frame.level)]) {
    const { region, elevation } = surface;
    const z = Math.round(frame.heightOf(elevation));
    const ledge = { z, ...(!marked.includes(surface) && { hollow: true }) };
    if (z > 0) await visitCells(region, frame, (cell) => ledges.push({ cell, ...ledge }), true);
  }
  return ledges.length > 0 ? { ledges } : {};
}

/** With `anyHeight`, only the outline of the region decides what is in it. */
export async function visitCells(
  region: RegionDocument.Implementation,
  frame: SceneFrame,
  visit: (cell: number) => void,
  anyHeight = false,
): Promise<void> {
  const { width, height } = frame.emptyBoard;
  const { geometry } = boardOf(frame.emptyBoard);
  const { bounds } = region;
  const first = geometry.cellAt(frame.toBoard(bounds));
  const last = geometry.cellAt(frame.toBoard({ x: bounds.x + bounds.width, y: bounds.y + bounds.height }));
  // One cell of margin covers staggered rows.
  const between = (from: number, to: number, limit: number): number[] => {
    const start = Math.max(0, from - 1);
    return Array.from({ length: Math.min(limit, to + 2) - start }, (_, index) => start + index);
  };
  const columns = between(first.x, last.x, width);
  await inSlices(between(first.y, last.y, height), (y) => {
    for (const x of columns) {
      const centre = frame.toCanvas(geometry.centreOfCell(x, y));
      const isInside = anyHeight
        ? region.polygonTree.testPoint(centre)
        : region.testPoint({ ...centre, elevation: frame.floor });
      if (isInside) visit(y * width + x);
    }
  });
}
