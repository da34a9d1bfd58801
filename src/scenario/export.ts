import type { CombatProfile } from "../engine/model/profile.js";
import { type Combatant, type Orders, type SimulationState, withPlaces } from "../engine/model/state.js";
import { terrainAmong } from "../engine/rules/movement/terrain.js";
import type { TurnBudget } from "../engine/model/turn.js";
import { scenarioBudgetOf } from "./budget.js";
import { type Scenario, SCENARIO_VERSION, type ScenarioToken } from "./format.js";
import { lightKeysOf } from "./lighting.js";
import { cellOf, mapKeysOf } from "./map.js";
import { ownWallsOf } from "../engine/rules/movement/barriers.js";

const LINE_WIDTH = 120;
/** JSON has no word for infinity, but every parser reads this number as it. */
const ENDLESS = "1e999";

/** A table's orders can name a token that has left the fight; a scenario's cannot. */
function ordersAmong(ids: ReadonlySet<string | undefined>, orders: Orders): ScenarioToken["orders"] {
  const present = (id: string | undefined): string | undefined => (ids.has(id) ? id : undefined);
  return {
    ...withPlaces(orders, cellOf),
    attack: present(orders.attack),
    spare: orders.spare?.filter((id) => ids.has(id)),
    guard: present(orders.guard),
  };
}

/** A scenario that needs no actor file. Equal stat blocks are written once. `budget` is for a turn that has begun. */
export function scenarioFromState(state: SimulationState, turnId: string, budget?: TurnBudget): Scenario {
  const profiles = new Map<string, { key: string; profile: CombatProfile }>();
  const keyOf = (profile: CombatProfile): string => {
    const content = JSON.stringify(profile);
    const entry = profiles.get(content) ?? { key: `${profiles.size + 1}: ${profile.name}`, profile };
    profiles.set(content, entry);
    return entry.key;
  };
  const ids = new Set(state.combatants.map(({ id }) => id));
  const tokenOf = ({ profile, position, lastSeenAt, temperament, orders, ...facts }: Combatant): ScenarioToken => ({
    ...facts,
    profile: keyOf(profile),
    at: cellOf(position),
    lastSeenAt: lastSeenAt && cellOf(lastSeenAt),
    temperament: temperament ?? "auto",
    orders: orders && ordersAmong(ids, orders),
  });

  const tokens = state.combatants.map(tokenOf);
  return {
    version: SCENARIO_VERSION,
    rules: state.rules,
    options: state.options,
    round: state.round,
    ...mapKeysOf({ ...state.board, walls: ownWallsOf(state.board), terrain: terrainAmong(state) }),
    ...lightKeysOf(state.lighting, state.board.width),
    tokens,
    turn: turnId,
    ...(budget && { budget: scenarioBudgetOf(budget, ids) }),
    profiles: Object.fromEntries([...profiles.values()].map(({ key, profile }) => [key, profile])),
  };
}

function print(value: unknown, indent: string, rowByRow = false): string {
  if (value === Infinity) return ENDLESS;
  if (typeof value !== "object" || value === null) return JSON.stringify(value);
  const inner = `${indent}  `;
  const parts = Array.isArray(value)
    ? value.map((item) => print(item, inner))
    : Object.entries(value)
        .filter(([, entry]) => entry !== undefined)
        .map(([key, entry]) => `${JSON.stringify(key)}: ${print(entry, inner, key === "map")}`);
  const [open, close] = Array.isArray(value) ? "[]" : "{}";
  const line = `${open}${parts.join(", ")}${close}`;
  if (!rowByRow && inner.length + line.length <= LINE_WIDTH && !line.includes("\n")) return line;
  return `${open}\n${inner}${parts.join(`,\n${inner}`)}\n${indent}${close}`;
}

/** The text of a scenario file. Unlike `JSON.stringify` it keeps an endless range or cost, and stays readable. */
export function printScenario(scenario: Scenario): string {
  return `${print(scenario, "")}\n`;
}
