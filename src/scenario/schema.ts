import * as v from "valibot";
import { effectSchema } from "../engine/rules/mechanics/schemas.js";
import { LIGHT_LEVELS } from "../engine/board/lighting.js";
import { LIMITS } from "../engine/board/limits.js";
import { DIAGONAL_RULES, type Grid } from "../engine/board/types.js";
import { COSTS } from "../engine/model/action.js";
import { forPlaceOrders, LETHALITIES, SIDES, type TableOptions, TEMPERAMENTS } from "../engine/model/state.js";
import type { DoneAction } from "../engine/model/turn.js";
import { EDITIONS, glowEntries, LANDSCAPES } from "../engine/model/vocabulary.js";
import type {
  Cell,
  Pair,
  Patch,
  Scenario,
  ScenarioBudget,
  ScenarioLight,
  ScenarioToken,
  ScenarioTrigger,
  ScenarioWall,
} from "./format.js";
import { profile } from "./profile-schema.js";
import {
  amount,
  between,
  extent,
  flag,
  height,
  list,
  name,
  oneOf,
  record,
  type Schema,
  shape,
  signed,
  span,
  text,
  whole,
} from "../engine/model/shapes.js";
import { STATUSES } from "./statuses.js";
import { EVENTS } from "../engine/model/event.js";

const MAX_CEILING = 200;
/** Of one turn. Action Surge and Haste together give three. */
const MOST_ACTIONS = 5;
const CELL_FEET = between(0.1, 100_000);
const MOST_PATCHES = LIMITS.cells;
const LEAST_TERRAIN_FACTOR = 0.01;

function tuple<Tuple>(item: Schema<number>, least: number, most: number): Schema<Tuple> {
  return v.pipe(v.array(item), v.minLength(least), v.maxLength(most)) as Schema<unknown> as Schema<Tuple>;
}

const cell = tuple<Cell>(height, 2, 3);
const names = v.optional(list(name));
/** The identifier of an item. "Hold Person" stands for `hold-person`. */
const identifier = v.pipe(
  name,
  v.transform((typed) => (/\s/.test(typed) ? typed.toLowerCase().replace(/\s+/g, "-") : typed)),
);

const grid: Schema<Grid> = v.variant("kind", [
  v.strictObject({ kind: v.literal("square"), diagonals: v.optional(oneOf(DIAGONAL_RULES), "equidistant") }),
  v.strictObject({
    kind: v.literal("hex"),
    staggered: v.optional(oneOf(["rows", "columns"]), "rows"),
    shifted: v.optional(oneOf(["odd", "even"]), "odd"),
  }),
]);

const wall = shape<ScenarioWall>({
  from: tuple<Pair>(signed, 2, 2),
  to: tuple<Pair>(signed, 2, 2),
  solid: flag,
  sight: v.optional(oneOf(["open", "limited", "blocked"])),
  blocksFrom: v.optional(oneOf(["left", "right"])),
  door: v.optional(oneOf(["open", "closed", "locked"])),
  secret: flag,
  top: v.optional(signed),
  bottom: v.optional(signed),
});

const box = { at: tuple<Pair>(height, 2, 2), size: v.optional(tuple<Pair>(whole(1), 2, 2)) };
const ledge = shape<NonNullable<Scenario["ledges"]>[number]>({ ...box, z: whole(1, MAX_CEILING), hollow: flag });

const patch = shape<NonNullable<Scenario["terrain"]>[number]>({
  at: tuple<Pair>(height, 2, 2),
  factor: between(LEAST_TERRAIN_FACTOR, Infinity),
  spares: v.optional(list(v.pipe(name, v.toLowerCase()))),
});

const lamp = shape<ScenarioLight>({ ...glowEntries, at: cell, offset: v.optional(tuple<Pair>(between(-1, 1), 2, 2)) });

const lightPatch = record({ level: oneOf(LIGHT_LEVELS), cells: list(tuple<Pair>(height, 2, 2), MOST_PATCHES) });

const options = shape<Partial<TableOptions>>({
  flanking: flag,
  higherGround: flag,
  morale: flag,
  lethality: v.optional(oneOf(LETHALITIES)),
  sunlight: flag,
  underwater: flag,
  landscape: v.optional(oneOf(LANDSCAPES)),
  knowsPositions: flag,
});

const orders = shape<NonNullable<ScenarioToken["orders"]>>({
  attack: v.optional(name),
  spare: names,
  guard: v.optional(name),
  ...forPlaceOrders(() => v.optional(cell)),
});

const token = shape<ScenarioToken>({
  id: name,
  name: v.optional(text),
  actor: v.optional(name),
  profile: v.optional(text),
  side: oneOf(SIDES),
  at: cell,
  span: v.optional(span),
  hp: v.optional(amount),
  temporaryHp: v.optional(amount),
  maxHp: v.optional(amount),
  dead: flag,
  deathSaves: v.optional(v.strictObject({ successes: whole(0), failures: whole(0) })),
  statuses: v.optional(list(oneOf(STATUSES))),
  effects: v.optional(list(effectSchema)),
  slots: v.optional(v.record(v.picklist([..."123456789"]), whole(0))),
  resources: v.optional(v.record(text, extent)),
  unavailable: v.optional(list(identifier)),
  reactionUsed: flag,
  concentration: v.optional(v.strictObject({ spell: identifier, targets: names })),
  concentratingOn: v.optional(text),
  hidden: flag,
  light: v.optional(record(glowEntries)),
  lastSeenAt: v.optional(cell),
  marks: v.optional(list(text)),
  usesSecretDoors: flag,
  temperament: v.optional(oneOf([...TEMPERAMENTS, "auto"])),
  orders: v.optional(orders),
});

const doneAction = shape<DoneAction>({
  key: text,
  targets: v.optional(list(name), []),
  paid: oneOf([...COSTS, "routine", "haste"]),
  hit: flag,
  killed: flag,
});

const budget = shape<ScenarioBudget>({
  kind: v.optional(oneOf(["turn", "legendary", "lair"])),
  actions: v.optional(whole(0, MOST_ACTIONS)),
  bonus: flag,
  feetMoved: v.optional(extent),
  dashes: v.optional(whole(0, MOST_ACTIONS)),
  extraFeet: v.optional(amount),
  mustApproach: flag,
  oddDiagonal: flag,
  disengaged: flag,
  interacted: flag,
  done: v.optional(list(doneAction)),
  routineLength: v.optional(whole(0)),
  spentMarks: v.optional(list(text)),
  runUp: v.optional(cell),
});

const trigger = shape<ScenarioTrigger>({
  event: oneOf(EVENTS),
  by: name,
  action: v.optional(identifier),
  targets: names,
  total: v.optional(signed),
  critical: flag,
  amount: v.optional(amount),
  damageTypes: names,
});

export const scenarioSchema = shape<Scenario>({
  version: v.optional(whole(1)),
  about: v.optional(v.unknown()),
  rules: oneOf(EDITIONS),
  options: v.optional(options),
  round: v.optional(whole(1)),
  grid: v.optional(grid),
  cellFeet: v.optional(CELL_FEET),
  ceiling: v.optional(whole(0, MAX_CEILING)),
  size: v.optional(tuple<Pair>(whole(1), 2, 2)),
  map: v.optional(v.pipe(v.array(name), v.nonEmpty())),
  walls: v.optional(v.array(wall)),
  terrain: v.optional(list(patch, MOST_PATCHES)),
  stairs: v.optional(list(tuple<Pair>(height, 2, 2), MOST_PATCHES)),
  light: v.optional(oneOf(LIGHT_LEVELS)),
  lights: v.optional(v.array(lamp)),
  lightPatches: v.optional(list(lightPatch)),
  water: v.optional(list(shape<Patch>(box), MOST_PATCHES)),
  ledges: v.optional(list(ledge, MOST_PATCHES)),
  shootThrough: flag,
  tokens: v.pipe(v.array(token), v.nonEmpty()),
  turn: name,
  budget: v.optional(budget),
  trigger: v.optional(trigger),
  profiles: v.optional(v.record(text, profile)),
  expect: v.optional(v.unknown()),
});
