import type { BoardData } from "../../engine/board/types.js";
import { message, TacticianError } from "../../engine/message.js";
import { SceneFrame } from "./frame.js";
import { withLiveDoors } from "./doors.js";
import { floorOf } from "./floor.js";
import { readLedges, readStairs, readTerrain, readWalls, readWater } from "./obstacles.js";
import { type Level, viewedLevel } from "../host/levels.js";

/** One level of a scene as a board, and the way between its cells and the canvas. */
export type SceneMap = SceneFrame & { readonly board: BoardData };

/** By scene and level. */
const readings = new Map<
  string,
  { readonly scene: Scene.Implementation; readonly floor: number; readonly map: Promise<SceneMap> }
>();

/**
 * The same object until the scene or its floor changes, which keeps the engine's geometry cached. Neither the scene nor
 * the level need be viewed. A door that swings changes only its `board`, and only near that door.
 */
export async function mapOf(scene: Scene.Implementation, level: Level | undefined): Promise<SceneMap> {
  const floor = floorOf(scene, level);
  const key = `${scene.id} ${level?.id}`;
  let reading = readings.get(key);
  if (reading?.scene !== scene || reading.floor !== floor)
    readings.set(key, (reading = { scene, floor, map: readMap(scene, level) }));
  const map = await reading.map;
  // A wall may have changed while the others were being read.
  if (readings.get(key) !== reading) return mapOf(scene, level);
  return Object.assign(map, { board: withLiveDoors(map.board) });
}

export async function viewedMap(): Promise<SceneMap> {
  const { scene } = canvas;
  if (!canvas.ready || !scene) throw new TacticianError(message("Table.noScene"));
  const map = await mapOf(scene, viewedLevel());
  return canvas.scene === scene ? map : viewedMap();
}

export function dropMap(): void {
  readings.clear();
}

async function readMap(scene: Scene.Implementation, level: Level | undefined): Promise<SceneMap> {
  const frame = new SceneFrame(scene, level);
  const board = {
    ...frame.emptyBoard,
    ...(await readWalls(frame)),
    ...(await readStairs(frame)),
    ...(await readWater(frame)),
    ...(await readLedges(frame)),
    terrain: await readTerrain(frame),
  };
  return Object.assign(frame, { board });
}
