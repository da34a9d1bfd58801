import { findCombatant } from "../creature/creature.js";
import type { Effect } from "../../model/effect.js";
import { perceives } from "../perception/perception.js";
import { hasFeature, type ActiveLayer } from "../creature/effective-stats.js";
import type { Combatant, SimulationState } from "../../model/state.js";
import { makesSave } from "./d20.js";
import { cure, endEffect } from "./effects.js";
import type { IsApplied } from "./lapses.js";
import { alive, findAlive, read } from "./look.js";
import { findHiders } from "./maneuvers.js";
import { dropMarks, HURT, USED, ZONED } from "./marks.js";
import { offerReactions } from "./reactions.js";
import { ask, type Procedure } from "./run.js";
import { settle } from "./settle.js";
import { disgorge } from "./swallowing.js";
import { fireTriggers } from "./triggers.js";
import { die, rollDeathSave } from "./vitality.js";
import { fireZones } from "./zones.js";

export interface TurnOptions {
  /** A person plays this turn. Only what monsters or the rules have put on the table is handled for them. */
  readonly byHand?: boolean;
  readonly isApplied?: IsApplied;
}

const LEGENDARY_ACTIONS = "legact";

function isHandled(
  state: SimulationState,
  bearerId: string,
  layer: ActiveLayer | Effect,
  options: TurnOptions,
): boolean {
  if (!options.byHand || ("key" in layer && options.isApplied?.(bearerId, layer.key))) return true;
  return layer.sourceId !== undefined && !findCombatant(state, layer.sourceId)?.profile.character;
}

/** An effect whose source has died or left runs out on its bearer's turns instead. */
function clockOf(state: SimulationState, bearer: Combatant, { ends, sourceId }: Effect): string {
  return (ends.turn?.of === "source" ? findAlive(state, sourceId)?.id : undefined) ?? bearer.id;
}

function* countDown(id: string, edge: "start" | "end", options: TurnOptions): Procedure {
  const state = yield* read();
  for (const bearer of state.combatants) {
    for (const effect of bearer.effects) {
      const { key, ends } = effect;
      if (bearer.dead || ends.turn?.edge !== edge || clockOf(state, bearer, effect) !== id) continue;
      if (bearer.profile.character && !isHandled(state, bearer.id, effect, options)) continue;
      if (ends.turn.count <= 1) yield* endEffect(bearer.id, effect);
      else if ((yield* alive(bearer.id))?.effects.some((other) => other.key === key)) {
        const turn = { ...ends.turn, count: ends.turn.count - 1 };
        yield* ask("updateEffect", { id: bearer.id, key, ends: { ...ends, turn } });
      }
    }
  }
}

function* fireEdge(id: string, event: "turn-start" | "turn-end", options: TurnOptions): Procedure {
  const state = yield* read();
  const creature = findAlive(state, id);
  if (!creature) return;
  yield* fireTriggers(creature, event, { handles: (layer) => isHandled(state, id, layer, options) });
  yield* fireZones(
    id,
    event,
    ({ bearer, layer }) => !bearer.profile.character || isHandled(state, bearer.id, layer, options),
  );
  if ((yield* alive(id))?.hp) yield* offerReactions({ event, by: id, targets: [] });
}

function* recover(id: string, { byHand }: TurnOptions): Procedure {
  for (const creature of (yield* read()).combatants) {
    const regains = creature.reactionUsed && (creature.id === id || hasFeature(creature, "reactive"));
    if (regains) yield* ask("change", { id: creature.id, change: { reactionUsed: false } });
  }
  yield* dropMarks(id, USED);
  const creature = yield* alive(id);
  if (!creature || byHand) return;
  const spent =
    (creature.profile.resources[LEGENDARY_ACTIONS]?.max ?? 0) - (creature.resources[LEGENDARY_ACTIONS] ?? 0);
  if (spent > 0) yield* ask("spend", { id, spends: [{ resource: LEGENDARY_ACTIONS, amount: -spent }] });
  yield* ask("recharge", { id });
}

export function* startTurn(id: string, options: TurnOptions = {}): Procedure {
  yield* recover(id, options);
  yield* countDown(id, "start", options);
  if (!options.byHand) {
    // A Dodge that the GM toggled has no ending of its own.
    yield* cure(id, "dodging");
    yield* rollDeathSave(id);
  }
  yield* fireEdge(id, "turn-start", options);
  const creature = options.byHand ? undefined : yield* alive(id);
  if (creature?.hp === 0 && !creature.profile.character && hasFeature(creature, "rises")) yield* die(id);
  yield* dropMarks(id, HURT);
  yield* settle();
}

function* repeatSaves(id: string, options: TurnOptions): Procedure {
  const state = yield* read();
  for (const effect of findAlive(state, id)?.effects ?? []) {
    const { save } = effect.ends;
    if (!save || !isHandled(state, id, effect, options)) continue;
    if (!(yield* alive(id))?.effects.some(({ key }) => key === effect.key)) continue;
    const { sourceId } = effect;
    const [bearer, source] = [findAlive(state, id), effect.ends.outOfSight && findAlive(state, sourceId)];
    if (bearer && source && perceives(state, bearer, source)) continue;
    const action = findCombatant(state, sourceId)?.profile.actions.find(({ impacts }) =>
      impacts.some(({ effects }) => effects?.some((template) => template.name !== "" && template.id === effect.id)),
    );
    if (yield* makesSave(id, save, { sourceId, action, impact: { save, effects: [effect] } })) {
      yield* endEffect(id, effect);
    }
  }
}

export function* endTurn(id: string, options: TurnOptions = {}): Procedure {
  yield* fireEdge(id, "turn-end", options);
  yield* repeatSaves(id, options);
  yield* disgorge(id);
  yield* countDown(id, "end", options);
  if (!options.byHand) yield* cure(id, "surprised");
  yield* findHiders((hider) => (hider.id === id ? !options.byHand : !hider.profile.character));
  yield* settle();
  for (const creature of (yield* read()).combatants) if (creature.marks?.length) yield* dropMarks(creature.id, ZONED);
}
