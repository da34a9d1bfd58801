/** What a scene cannot tell, and the GM sets for it. */
import * as v from "valibot";
import { valueAt } from "../../dnd5e/read/fields.js";
import { LIGHT_LEVELS } from "../../engine/board/lighting.js";
import { type Message, message, TacticianError } from "../../engine/message.js";
import type { TableOptions } from "../../engine/model/state.js";
import { isNewer, readFlag, writeFlag } from "../host/flags.js";
import { MAX_CEILING, tableOptions } from "../settings.js";
import { LANDSCAPES } from "../../engine/model/vocabulary.js";

const VERSION = 1;

const FIELDS = {
  /** Wherever no lamp shines. */
  light: v.picklist(LIGHT_LEVELS),
  sunlight: v.boolean(),
  underwater: v.boolean(),
  landscape: v.picklist(LANDSCAPES),
  /** Feet above the floor. */
  ceiling: v.pipe(v.number(), v.minValue(0), v.maxValue(MAX_CEILING)),
  /** An elevation, in the scene's units. */
  floor: v.pipe(v.number(), v.finite()),
  /** Walls that can be seen through stop no shots. */
  shootThrough: v.boolean(),
};
const NAMES = Object.keys(FIELDS) as (keyof typeof FIELDS)[];

/** What is missing follows from the scene's documents and the world's settings. */
export type SceneSettings = { readonly [Name in keyof typeof FIELDS]?: v.InferOutput<(typeof FIELDS)[Name]> };

function firstFault(values: unknown): keyof SceneSettings | undefined {
  return NAMES.find((name) => !v.is(v.nullish(FIELDS[name]), valueAt(values, name)));
}

/** One bad or cleared field reads as missing, and spoils no other. */
export function sceneSettingsOf(scene: Scene.Implementation): SceneSettings {
  const flag = readFlag(scene, "scene");
  if (valueAt(flag, "version") !== VERSION) return {};
  const sound = NAMES.filter((name) => v.is(FIELDS[name], valueAt(flag, name)));
  return Object.fromEntries(sound.map((name) => [name, valueAt(flag, name)]));
}

/** Why what the GM set for the scene cannot be told. */
export function sceneProblem(scene: Scene.Implementation): Message | undefined {
  const { name } = scene;
  const flag = readFlag(scene, "scene");
  if (isNewer(flag, VERSION)) return message("Table.flags.newer", { name });
  const isSound = flag == null || (valueAt(flag, "version") === VERSION && !firstFault(flag));
  return isSound ? undefined : message("Scene.damaged", { name });
}

/** Changes the fields that are given; `undefined` clears one. */
export async function setSceneSettings(scene: Scene.Implementation, change: SceneSettings): Promise<void> {
  const fault = firstFault(change);
  if (fault) throw new TacticianError(message("Scene.badValue", { name: message(`Scene.${fault}`) }));
  const settings = { ...sceneSettingsOf(scene), ...change };
  const fields = Object.fromEntries(NAMES.map((name) => [name, settings[name] ?? null]));
  await writeFlag(scene, "scene", { version: VERSION, ...fields });
}

export function optionsOn(scene: Scene.Implementation): TableOptions {
  const world = tableOptions();
  const { sunlight = world.sunlight, underwater, landscape } = sceneSettingsOf(scene);
  return { ...world, sunlight, ...(underwater && { underwater }), ...(landscape && { landscape }) };
}
