import type { BoardData } from "../engine/board/types.js";
import { message, TacticianError } from "../engine/message.js";
import { SceneFrame, viewedLevel } from "./scene/frame.js";
import { readTerrain, readWalls } from "./scene/obstacles.js";

/** The viewed scene as a board, and the way between its cells and the canvas. */
export type SceneMap = SceneFrame & { readonly board: BoardData };

let cached: { scene: Scene.Implementation; level?: string; map: Promise<SceneMap> } | undefined;

/** The same object until the scene changes, which keeps the engine's geometry cached. */
export async function viewedMap(): Promise<SceneMap> {
  const { scene } = canvas;
  if (!canvas.ready || !scene) throw new TacticianError(message("Table.noScene"));
  const level = viewedLevel()?.id;
  if (cached?.scene !== scene || cached.level !== level) cached = { scene, level, map: readMap(scene) };
  const reading = cached;
  const map = await reading.map;
  // A door may have closed while the walls were being read.
  return cached === reading ? map : viewedMap();
}

export function dropMap(): void {
  cached = undefined;
}

async function readMap(scene: Scene.Implementation): Promise<SceneMap> {
  const frame = new SceneFrame();
  const board = { ...frame.emptyBoard, ...(await readWalls(scene, frame)), terrain: await readTerrain(scene, frame) };
  return Object.assign(frame, { board });
}
