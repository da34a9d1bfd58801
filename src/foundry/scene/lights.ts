/** A scene's light, from its documents alone: the canvas knows only the scene that is viewed. */
import { numberAt } from "../../dnd5e/perform/documents.js";
import { valueAt } from "../../dnd5e/read/fields.js";
import { boardOf } from "../../engine/board/board.js";
import { type Glow, type Lamp, type Lighting, lightingOf, type LightLevel } from "../../engine/board/lighting.js";
import type { BoardData, Point } from "../../engine/board/types.js";
import { entryIn } from "../../engine/maps.js";
import type { TokenDoc } from "../host/host.js";
import { isOnLevel, reachesLevel } from "../host/levels.js";
import { placeOf } from "../host/movement.js";
import { behaviorsOf } from "../host/regions.js";
import type { SceneFrame } from "./frame.js";
import { visitCells } from "./obstacles.js";
import { sceneSettingsOf } from "./scene-settings.js";
import { readSpellLights } from "./spell-lights.js";

type Patches = NonNullable<Lighting["patches"]>;

/** From this darkness level on, global light is dim unless it is set to bright. */
const DUSK = 0.5;
const FULL_CIRCLE = 360;
/** Degrees from east to the south, where a light with no rotation points. */
const SOUTH = 90;
const BRIGHTEN = 1;
const DARKEN = 2;

function darknessOf(scene: Scene.Implementation): number {
  return numberAt(scene, "environment.darknessLevel") ?? 0;
}

/** A light is on only within its range of darkness levels. */
function isOn(config: unknown, darkness: number): boolean {
  return darkness >= (numberAt(config, "darkness.min") ?? 0) && darkness <= (numberAt(config, "darkness.max") ?? 1);
}

function levelAt(scene: Scene.Implementation, darkness: number): LightLevel {
  if (!scene.tokenVision) return "bright";
  const global = valueAt(scene, "environment.globalLight");
  if (!valueAt(global, "enabled") || !isOn(global, darkness)) return "dark";
  return valueAt(global, "bright") || darkness < DUSK ? "bright" : "dim";
}

/** The light where no lamp shines, as the scene's own documents have it. */
export function lightOfScene(scene: Scene.Implementation): LightLevel {
  return levelAt(scene, darknessOf(scene));
}

/** Regions that adjust the darkness level, as a roof does on a map by day. The darkest is listed last, and so counts. */
async function readPatches(frame: SceneFrame): Promise<Patches> {
  const { scene } = frame;
  const darkness = darknessOf(scene);
  const cells: Record<LightLevel, number[]> = { bright: [], dim: [], dark: [] };
  for (const region of scene.regions) {
    const { system } = behaviorsOf(region).find(({ type }) => type === "adjustDarknessLevel") ?? {};
    if (!system || !reachesLevel(region, frame.level)) continue;
    const [mode, by] = [numberAt(system, "mode"), numberAt(system, "modifier") ?? 0];
    const local = mode === BRIGHTEN ? darkness * (1 - by) : mode === DARKEN ? 1 - (1 - darkness) * (1 - by) : by;
    const level = levelAt(scene, local);
    if (level !== lightOfScene(scene)) await visitCells(region, frame, (cell) => cells[level].push(cell));
  }
  return (["bright", "dim", "dark"] as const).flatMap((level) =>
    cells[level].length > 0 ? { level, cells: cells[level] } : [],
  );
}

function glowOf(config: unknown, rotation: number, { scene, emptyBoard }: SceneFrame): Glow | undefined {
  const feet = (radius: string): number =>
    Number(((Math.max(0, numberAt(config, radius) ?? 0) / scene.grid.distance) * emptyBoard.cellFeet).toFixed(2));
  const [bright, dim] = [feet("bright"), feet("dim")];
  if (bright + dim === 0 || !isOn(config, darknessOf(scene))) return undefined;
  const [angle = 0, priority] = [numberAt(config, "angle"), numberAt(config, "priority")];
  return {
    bright,
    dim,
    ...(valueAt(config, "negative") === true && { darkness: true }),
    ...(!!priority && { priority }),
    ...(angle > 0 && angle < FULL_CIRCLE && { beam: { angle, direction: rotation + SOUTH } }),
  };
}

export function glowOfToken(token: TokenDoc, frame: SceneFrame): Glow | undefined {
  return glowOf(token.light, token.rotation, frame);
}

/** Lights are often left at elevation 0 on a floor that lies higher, so none is taken to be under the floor. */
function lampAt(glow: Glow, place: Point, elevation: number, frame: SceneFrame): Lamp {
  const { geometry } = boardOf(frame.emptyBoard);
  const point = frame.toBoard(place);
  const { x, y } = geometry.cellAt(point);
  const centre = geometry.centreOfCell(x, y);
  // Adding 0 turns -0 into 0.
  const [dx, dy] = [point.x - centre.x, point.y - centre.y].map((length) => Number(length.toFixed(4)) + 0);
  const z = Math.max(0, Math.round((elevation - frame.floor) / frame.scene.grid.distance));
  return { ...glow, position: { x, y, z }, offset: { x: dx!, y: dy! } };
}

function readLamps(frame: SceneFrame, isCarried: (token: TokenDoc) => boolean): Lamp[] {
  const lamps = readSpellLights(frame).map((spell) => lampAt(spell.glow, spell, spell.elevation, frame));
  for (const light of frame.scene.lights) {
    const glow = !light.hidden && reachesLevel(light, frame.level) && glowOf(light.config, light.rotation, frame);
    if (glow) lamps.push(lampAt(light.walls ? glow : { ...glow, throughWalls: true }, light, light.elevation, frame));
  }
  for (const token of frame.scene.tokens) {
    const glow = !token.hidden && !isCarried(token) && isOnLevel(token, frame.level) && glowOfToken(token, frame);
    if (glow) lamps.push(lampAt(glow, token.getCenterPoint(placeOf(token)), placeOf(token).elevation, frame));
  }
  return lamps;
}

/** Kept for as long as the map's reading is. */
const patchesByMap = new WeakMap<BoardData, Promise<Patches>>();

/** The light of a token that is not in the state, and so is not `isCarried`, counts as a lamp. */
export async function readLighting(
  frame: SceneFrame,
  isCarried: (token: TokenDoc) => boolean,
): Promise<Lighting | undefined> {
  const { light, sunlight } = sceneSettingsOf(frame.scene);
  const chosen = light ?? (sunlight ? "bright" : undefined);
  const ambient = chosen ?? lightOfScene(frame.scene);
  const patches = chosen ? [] : await entryIn(patchesByMap, frame.emptyBoard, () => readPatches(frame));
  const lamps = readLamps(frame, isCarried);
  const needsLamps = ambient !== "bright" || patches.length > 0;
  // On a bright map only darkness counts, and the light that outshines it.
  const counted = needsLamps ? lamps : lamps.filter(({ darkness, priority }) => darkness ?? priority);
  return lightingOf({ ambient, patches, lamps: counted });
}
