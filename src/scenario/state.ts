import { readActor } from "../dnd5e/read/actor.js";
import { boardOf } from "../engine/board/board.js";
import type { BoardData } from "../engine/board/types.js";
import { message, TacticianError } from "../engine/message.js";
import type { Action } from "../engine/model/action.js";
import { combatantOf } from "../engine/rules/creature/creature.js";
import { statsOf } from "../engine/rules/creature/effective-stats.js";
import { type Combatant, DEFAULT_OPTIONS, type SimulationState } from "../engine/model/state.js";
import { underSpell } from "./concentration.js";
import type { Scenario, ScenarioToken, ScenarioTrigger } from "./format.js";
import { onTheFloor } from "./heights.js";
import { lightingFromKeys } from "./lighting.js";
import { boardFromMapKeys } from "./map.js";
import { checkHasItem, combatantFromToken, type StatBlock } from "./tokens.js";
import type { TriggerEvent } from "../engine/model/event.js";
import { damageIn } from "../engine/model/parts.js";
import { withBarriers } from "../engine/rules/movement/barriers.js";

/** Gives the live or revived actor that a token's `actor` names. */
export type LoadActor = (path: string) => unknown;

function statBlockReader({ rules, profiles }: Scenario, loadActor?: LoadActor): (token: ScenarioToken) => StatBlock {
  const read = new Map<string, StatBlock>();
  return ({ id, actor = "", profile: key }) => {
    const inline = key === undefined ? undefined : profiles?.[key];
    if (inline) return { profile: inline };
    let block = read.get(actor);
    if (!block) {
      const loaded = loadActor?.(actor);
      if (loaded === undefined) throw new TacticianError(message("Scenario.unknownActor", { id, actor }));
      const { profile, vitals, statuses, items } = readActor(loaded, { rules });
      read.set(actor, (block = { profile, vitals, statuses, itemIds: items.map((item) => item.id) }));
    }
    return block;
  };
}

function checkWhollyOnMap(data: BoardData, combatant: Combatant): void {
  const { id, position, span } = combatant;
  const board = boardOf(data);
  if (board.cellsOf(combatant).length === board.geometry.footprint(span).offsets.length) return;
  throw new TacticianError(message("Scenario.partlyOffMap", { id, x: position.x, y: position.y, span }));
}

/** For a scenario from `parseScenario`. `loadActor` is needed only where a token names an `actor`. */
export function stateFromScenario(scenario: Scenario, loadActor?: LoadActor): SimulationState {
  const { rules, tokens, round = 1 } = scenario;
  const board = boardFromMapKeys(scenario);
  const statBlockOf = statBlockReader(scenario, loadActor);
  let combatants = tokens.map((token) => combatantFromToken(token, statBlockOf(token), rules));

  tokens.forEach((token, n) => {
    const { concentration } = token;
    const combatant = combatants[n]!;
    // A token that states its span was saved from a table, where a creature may squeeze against the map's edge.
    if (token.span === undefined) checkWhollyOnMap(board, combatant);
    if (!concentration) return;
    checkHasItem(combatant, statBlockOf(token), concentration.spell, rules);
    combatants = combatants.map((bearer) => underSpell(bearer, combatant, concentration));
  });
  const standing = onTheFloor(scenario, combatants);
  const lighting = lightingFromKeys(scenario, board.width, combatants[0]!.position.z - standing[0]!.position.z);
  return withBarriers({
    rules,
    options: { ...DEFAULT_OPTIONS, ...scenario.options },
    board,
    ...(lighting && { lighting }),
    combatants: standing,
    round,
  });
}

/** `undefined` for an item other than a spell that could not be read: it does something, but nobody knows what. */
function triggeringAction(state: SimulationState, trigger: ScenarioTrigger, target?: Combatant): Action | undefined {
  const { action: item } = trigger;
  if (item === undefined) return undefined;
  const actor = combatantOf(state, trigger.by);
  const { actions, ignored, unread } = actor.profile;
  const ways = actions.filter(({ id, key }) => id === item || key === item);
  const feet = target ? boardOf(state.board).distance(actor, target) : 0;
  const reaches = ({ targeting }: Action): boolean =>
    targeting.type === "creatures" && feet <= (targeting.longRange ?? targeting.range);
  if (ways.length > 0) return ways.find(reaches) ?? ways[0];
  const stub = (name: string, spellLevel?: number): Action => ({
    key: item,
    id: item,
    name,
    cost: "action",
    targeting: { type: "self" },
    impacts: [],
    spellLevel,
  });
  const unknown = unread.find(({ id }) => id === item);
  if (unknown) return unknown.spellLevel === undefined ? undefined : stub(unknown.name, unknown.spellLevel);
  if (ignored.includes(item)) return stub(item, trigger.event === "spell-cast" ? 0 : undefined);
  const items = [...new Set(actions.map(({ id }) => id))];
  throw new TacticianError(message("Scenario.unknownItem", { id: actor.id, item, items }));
}

export function triggerFromScenario(scenario: Scenario, state: SimulationState): TriggerEvent | undefined {
  const { trigger, turn } = scenario;
  if (!trigger) return undefined;
  const targets = trigger.targets ?? (trigger.event === "spell-cast" ? [] : [turn]);
  const target = targets[0] === undefined ? undefined : combatantOf(state, targets[0]);
  const action = triggeringAction(state, trigger, target);
  const dealt = action?.impacts.flatMap(damageIn).map(({ type }) => type);
  return {
    ...trigger,
    action,
    targets,
    ac: trigger.event === "attacked" && target ? statsOf(target).ac : undefined,
    damageTypes: trigger.damageTypes ?? dealt,
  };
}
