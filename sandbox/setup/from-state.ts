/** Lays a position of the engine out as a table. */
import { changesFor } from "../../src/dnd5e/perform/effects/effect-changes.js";
import { effectFlag } from "../../src/dnd5e/perform/effects/effect-flag.js";
import { CORRECTIONS_VERSION } from "../../src/dnd5e/read/corrections.js";
import { DIAGONAL_RULES, type BoardData } from "../../src/engine/board/types.js";
import type { Combatant, SimulationState } from "../../src/engine/model/state.js";
import type { TurnBudget } from "../../src/engine/model/turn.js";
import type { ScenarioWall } from "../../src/scenario/format.js";
import { lightKeysOf } from "../../src/scenario/lighting.js";
import { mapKeysOf } from "../../src/scenario/map.js";
import { GRID_TYPES } from "../host/canvas/grid.js";
import { DOOR_STATES, DOOR_TYPES, SENSE_TYPES, WALL_DIRECTIONS } from "../host/documents/wall.js";
import { expandObject, getProperty, mergeObject, type Source } from "../host/source.js";
import { rebuildActor } from "./rebuild-actor.js";
import { MODULE_ID, type TableSpec, type TokenSpec, type WallSpec } from "./table-spec.js";

const TACTICS_VERSION = 1;
const RECORD_VERSION = 1;
const HEX_TYPES = {
  rows: { odd: GRID_TYPES.HEXODDR, even: GRID_TYPES.HEXEVENR },
  columns: { odd: GRID_TYPES.HEXODDQ, even: GRID_TYPES.HEXEVENQ },
};
const SIGHTS = { open: SENSE_TYPES.NONE, limited: SENSE_TYPES.LIMITED, blocked: SENSE_TYPES.NORMAL };
const DIRECTIONS = { both: WALL_DIRECTIONS.BOTH, left: WALL_DIRECTIONS.LEFT, right: WALL_DIRECTIONS.RIGHT };
const DOORS = { open: DOOR_STATES.OPEN, closed: DOOR_STATES.CLOSED, locked: DOOR_STATES.LOCKED };

/** A combatant's own id may be a UUID, which cannot be the id of a document. */
export function tokenIdOf({ combatants }: SimulationState, id: string): string {
  return `token${combatants.findIndex((combatant) => combatant.id === id)}`;
}

function uuidOf(state: SimulationState, id: string | undefined): string | undefined {
  return id === undefined ? undefined : `Scene.scene.Token.${tokenIdOf(state, id)}`;
}

function gridOf({ grid, cellFeet: distance }: BoardData): TableSpec["grid"] {
  if (grid.kind === "hex") return { type: HEX_TYPES[grid.staggered][grid.shifted], distance };
  return { diagonals: DIAGONAL_RULES.indexOf(grid.diagonals), distance };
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
}: ScenarioWall): WallSpec {
  const move = solid ? SENSE_TYPES.NORMAL : SENSE_TYPES.NONE;
  const dir = DIRECTIONS[blocksFrom ?? "both"];
  return {
    from,
    to,
    move,
    sight: SIGHTS[sight],
    dir,
    ...(door && { door: secret ? DOOR_TYPES.SECRET : DOOR_TYPES.DOOR, ds: DOORS[door] }),
    ...((top ?? bottom) !== undefined && { flags: { "wall-height": { top, bottom } } }),
  };
}

function itemsOf(recording: Source): Source[] {
  return getProperty(recording, "items.$collection") as Source[];
}

function setResource(recording: Source, key: string, left: number, max: number): void {
  const [kind, itemId, activityId] = key.split(".");
  const item = itemsOf(recording).find(({ id }) => id === itemId)?.system as Source | undefined;
  const activity = (getProperty(item, "activities.$collection") as Source[] | undefined)?.find(
    ({ id }) => id === activityId,
  );
  // Slots count what is left, and everything else what is spent.
  const slots = getProperty(recording, `system.spells.${key}`);
  const uses = getProperty(recording, `system.resources.${key}`) ?? (activity ?? item)?.uses;
  if (kind === "quantity") Object.assign(item ?? {}, { quantity: left });
  else if (slots) Object.assign(slots, { value: left });
  else Object.assign(uses ?? {}, { value: left, spent: max - left });
}

/** A copy of the recording with what the creature has left. */
function wornDown(fresh: Source, creature: Combatant): Source {
  const { profile, temporaryHp, maxHp, deathSaves, unavailable } = creature;
  const recording = structuredClone(fresh);
  for (const [key, { max }] of Object.entries(profile.resources))
    setResource(recording, key, creature.resources[key] ?? max, max);
  const changes = {
    "system.attributes.hp": { temp: temporaryHp, tempmax: maxHp - profile.maxHp },
    "system.attributes.death": { success: deathSaves?.successes ?? 0, failure: deathSaves?.failures ?? 0 },
    ...(unavailable && {
      [`flags.${MODULE_ID}.corrections`]: { version: CORRECTIONS_VERSION, forbidden: unavailable },
    }),
  };
  return mergeObject(recording, expandObject(changes));
}

function effectsOf(state: SimulationState, { effects, concentratingOn }: Combatant, recording: Source): Source[] {
  const sources: Source[] = effects.map((effect) => ({
    name: effect.name || effect.id,
    statuses: effect.conditions ?? [],
    changes: changesFor(effect),
    flags: effectFlag({ ...effect, source: undefined, sourceId: uuidOf(state, effect.sourceId) }),
  }));
  const spell = itemsOf(recording).find(({ identifier }) => identifier === concentratingOn);
  if (spell)
    sources.push({ name: spell.name, statuses: ["concentrating"], flags: { dnd5e: { item: { id: spell.id } } } });
  return sources.map((source, index) => ({ ...source, _id: `effect${index}` }));
}

function tokenOf(state: SimulationState, creature: Combatant, recording: Source): TokenSpec {
  const { id, name, side, span, hp, hidden, light, position, temperament, orders, usesSecretDoors } = creature;
  const named = orders && {
    ...orders,
    attack: uuidOf(state, orders.attack),
    guard: uuidOf(state, orders.guard),
    spare: orders.spare?.map((spared) => uuidOf(state, spared)),
  };
  return {
    ...{ name, side, span, hp, hidden, light },
    id: tokenIdOf(state, id),
    actor: wornDown(recording, creature),
    at: [position.x, position.y, position.z],
    linked: true,
    owner: creature.profile.character ? "player" : undefined,
    statuses: creature.dead ? ["dead"] : [],
    effects: effectsOf(state, creature, recording),
    flags: {
      [MODULE_ID]: { tactics: { version: TACTICS_VERSION, temperament, orders: named, secretDoors: usesSecretDoors } },
    },
  };
}

export interface Sources {
  /** The recordings of prepared actors, by combatant. Any other gets an actor made from its profile. */
  readonly recordings?: ReadonlyMap<string, Source>;
  /** What is left of the turn, once it has begun. */
  readonly budget?: TurnBudget;
}

/** The module's record of a fight in the middle of a turn. */
function recordOf(state: SimulationState, turnId: string, budget: TurnBudget): Source {
  const { round, combatants } = state;
  const ids = combatants.map(({ id }) => tokenIdOf(state, id));
  const current = tokenIdOf(state, turnId);
  const done = budget.done.map((action) => ({ ...action, targets: action.targets.map((id) => uuidOf(state, id)) }));
  const ledgers = combatants.map(
    ({ id, reactionUsed, marks, lastSeenAt }) => [uuidOf(state, id)!, { reactionUsed, marks, lastSeenAt }] as const,
  );
  const json = JSON.stringify({
    round,
    begun: ids.slice(0, ids.indexOf(current) + 1),
    started: true,
    budgets: [{ turn: `${round}:${current}`, left: { ...budget, done } }],
    ledgers: Object.fromEntries(ledgers),
  });
  return { version: RECORD_VERSION, json };
}

/** `inexact` names what could not be rebuilt from a profile. */
export function tableFromState(
  state: SimulationState,
  turnId: string,
  sources: Sources = {},
): { spec: TableSpec; inexact: string[] } {
  const { board, rules, round, options, combatants } = state;
  const { map, size, terrain, stairs, water, ledges, walls = [] } = mapKeysOf(board);
  const inexact = new Set<string>();
  const tokens = combatants.map((creature) => {
    const given = sources.recordings?.get(creature.id);
    if (given) return tokenOf(state, creature, given);
    const rebuilt = rebuildActor(creature.profile, rules);
    for (const part of rebuilt.inexact) inexact.add(`${creature.profile.name} (${part})`);
    return tokenOf(state, creature, rebuilt.recording);
  });
  const { underwater, landscape, ...worldOptions } = options;
  const { shootThrough } = board;
  const settings = Object.entries({ ...worldOptions, ceiling: board.ceiling * board.cellFeet });
  const spec = {
    tokens,
    rules,
    terrain,
    stairs,
    water,
    ledges,
    map,
    size,
    walls: walls.map(wallOf),
    ...lightKeysOf(state.lighting, board.width),
    ...((underwater || landscape || shootThrough) && { sceneSettings: { underwater, landscape, shootThrough } }),
    grid: gridOf(board),
    turn: { round, id: tokenIdOf(state, turnId) },
    ...(sources.budget?.kind === "turn" && {
      combatFlags: { [MODULE_ID]: { record: recordOf(state, turnId, sources.budget) } },
    }),
    settings: Object.fromEntries(settings.map(([key, value]) => [`${MODULE_ID}.${key}`, value])),
  };
  return { spec, inexact: [...inexact] };
}
