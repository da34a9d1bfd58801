/** A scene as Foundry's Export Data saves it. The file holds no actors, so the bestiary's creatures fight on it. */
import * as v from "valibot";
import { checkCombatantCount, checkMapSize, checkWallCount } from "../../src/engine/board/limits.js";
import { checkLampCount } from "../../src/engine/board/lighting.js";
import { message, TacticianError } from "../../src/engine/message.js";
import { BESTIARY } from "../bestiary/index.js";
import { createGrid, GRID_TYPES } from "../host/canvas/grid.js";
import { DEFAULT_GRID } from "../host/documents/scene.js";
import { DISPOSITIONS } from "../host/documents/dispositions.js";
import { DOOR_STATES, DOOR_TYPES, SENSE_TYPES } from "../host/documents/wall.js";
import type { Source } from "../host/source.js";
import { openPlaces } from "./open-places.js";
import type { TableSpec, TokenSpec } from "./table-spec.js";

/** The fight on a scene that lacks a side. */
const PARTY = ["fighter", "rogue", "cleric", "wizard"];
const BAND = ["bugbear", "goblin", "goblin", "goblin"];
const TORCH = { bright: 20, dim: 40 };
/** Foundry's own least. */
const LEAST_GRID_PIXELS = 20;

const number = v.pipe(v.number(), v.finite());
const positive = v.pipe(number, v.gtValue(0));
const either = <Schema extends v.GenericSchema>(schema: Schema) =>
  v.pipe(
    v.nullish(schema),
    v.transform((value) => value ?? undefined),
  );
const maybe = <Schema extends v.GenericSchema>(schema: Schema) => v.optional(either(schema));
const listOf = <Schema extends v.GenericSchema>(schema: Schema) => v.nullish(v.array(schema), []);
const range = maybe(v.object({ min: maybe(number), max: maybe(number) }));
const sense = maybe(v.picklist(Object.values(SENSE_TYPES)));
const light = v.looseObject({ bright: maybe(number), dim: maybe(number), angle: maybe(number), darkness: range });

const shape = v.variant("type", [
  v.looseObject({ type: v.literal("rectangle"), x: number, y: number, width: number, height: number }),
  v.looseObject({ type: v.literal("ellipse"), x: number, y: number, radiusX: number, radiusY: number }),
  v.looseObject({ type: v.literal("circle"), x: number, y: number, radius: number }),
  v.looseObject({ type: v.literal("polygon"), points: v.array(number) }),
]);

const exportSchema = v.object({
  name: maybe(v.string()),
  width: positive,
  height: positive,
  padding: v.nullish(v.pipe(number, v.minValue(0), v.maxValue(0.5)), 0.25),
  grid: v.object({
    type: v.nullish(v.picklist<number[]>(Object.values(GRID_TYPES)), DEFAULT_GRID.type),
    size: v.nullish(v.pipe(number, v.minValue(LEAST_GRID_PIXELS)), DEFAULT_GRID.size),
    distance: v.nullish(positive, DEFAULT_GRID.distance),
    units: v.nullish(v.string(), DEFAULT_GRID.units),
  }),
  tokenVision: v.nullish(v.boolean(), true),
  environment: maybe(
    v.object({
      darknessLevel: maybe(number),
      globalLight: maybe(v.object({ enabled: maybe(v.boolean()), bright: maybe(v.boolean()), darkness: range })),
    }),
  ),
  // Where Foundry 10 and 11 keep the environment.
  darkness: maybe(number),
  globalLight: maybe(v.boolean()),
  globalLightThreshold: maybe(number),
  walls: listOf(
    v.looseObject({
      c: v.strictTuple([number, number, number, number]),
      move: sense,
      sight: sense,
      door: maybe(v.picklist(Object.values(DOOR_TYPES))),
      ds: maybe(v.picklist(Object.values(DOOR_STATES))),
    }),
  ),
  lights: listOf(v.looseObject({ x: number, y: number, config: light })),
  regions: listOf(v.looseObject({ shapes: listOf(shape), behaviors: listOf(v.looseObject({ type: v.string() })) })),
  tokens: listOf(
    v.object({
      name: v.nullish(v.string(), ""),
      x: number,
      y: number,
      elevation: maybe(number),
      rotation: maybe(number),
      hidden: maybe(v.boolean()),
      disposition: v.nullish(number, DISPOSITIONS.HOSTILE),
      light: maybe(light),
    }),
  ),
  flags: maybe(v.record(v.string(), v.unknown())),
});
type Exported = v.InferOutput<typeof exportSchema>;

/** A scenario has neither a width nor a height. */
export function isExportedScene(json: unknown): boolean {
  return typeof json === "object" && json !== null && "width" in json && "height" in json && !("rules" in json);
}

function checked(json: unknown): Exported {
  const { grid, walls, lights } = json as Source;
  if (typeof grid === "number") throw new TacticianError(message("Sandbox.oldScene"));
  if (Array.isArray(walls)) checkWallCount(walls.length);
  if (Array.isArray(lights)) checkLampCount(lights.length);
  const result = v.safeParse(exportSchema, json, { abortEarly: true });
  if (!result.success) {
    const [issue] = result.issues;
    throw new TacticianError(message("Sandbox.badScene", { place: v.getDotPath(issue) ?? "", found: issue.received }));
  }
  const { width, height, grid: cell, tokens } = result.output;
  checkMapSize(Math.ceil(width / cell.size), Math.ceil(height / cell.size));
  checkCombatantCount(tokens.length);
  return result.output;
}

/** A token is played by the creature of its name, or else by a goblin or a fighter. */
function castOf(tokens: Exported["tokens"]): TokenSpec[] {
  return tokens.map(({ name, disposition, hidden, ...fields }, index) => {
    const side = disposition === DISPOSITIONS.HOSTILE ? "monsters" : disposition > 0 ? "party" : "neutral";
    const named = name.toLowerCase().split(/\W+/);
    const actor = named.find((word) => Object.hasOwn(BESTIARY, word)) ?? (side === "party" ? "fighter" : "goblin");
    const owner = side === "party" ? "player" : undefined;
    return { id: `token${index}`, actor, at: [0, 0], name: name || undefined, side, hidden, owner, fields };
  });
}

function newcomers(scene: Exported, cast: readonly TokenSpec[]): TokenSpec[] {
  const sides = (["monsters", "party"] as const).filter((side) => !cast.some((token) => token.side === side));
  if (sides.length === 0) return [];
  const grid = createGrid(scene.grid, () => 0);
  const places = openPlaces(scene, grid, scene.tokens, PARTY.length);
  const torch = Object.fromEntries(Object.entries(TORCH).map(([key, feet]) => [key, (feet / 5) * grid.distance]));
  return PARTY.flatMap((hero, index) =>
    sides.flatMap((side): TokenSpec[] => {
      const place = places[side][index];
      if (!place) return [];
      const id = `${side}${index}`;
      if (side === "monsters") return [{ id, actor: BAND[index], at: [0, 0], fields: { ...place } }];
      return [{ id, actor: hero, at: [0, 0], owner: "player", fields: { ...place, light: index ? {} : torch } }];
    }),
  );
}

/** For what `isExportedScene`. Throws a `TacticianError` that names the first fault. */
export function tableFromExport(json: unknown): TableSpec {
  const exported = checked(json);
  const { darkness, globalLight: enabled, globalLightThreshold: max, tokens, ...scene } = exported;
  const environment = scene.environment ?? { darknessLevel: darkness, globalLight: { enabled, darkness: { max } } };
  const cast = castOf(tokens);
  const { name = "Scene", flags = {} } = scene;
  return {
    tokens: [...cast, ...newcomers(exported, cast)],
    size: [1, 1],
    scene: { ...scene, name, environment, flags: { ...flags, sandbox: {} } },
  };
}
