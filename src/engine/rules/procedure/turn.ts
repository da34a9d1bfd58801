import { findCombatant } from "../creature/creature.js";
import type { Effect } from "../../model/effect.js";
import { type ActiveRules, canAct, hasFeature } from "../creature/effective-stats.js";
import type { Combatant, SimulationState } from "../../model/state.js";
import { cure, endEffect } from "./effects.js";
import type { IsApplied } from "./lapses.js";
import { alive, findAlive, read, report } from "./look.js";
import { findHiders } from "./maneuvers.js";
import { DEALT_TO_SOURCE, dropMarks, HURT, TAKEN_THIS_TURN, USED, ZONED } from "./marks.js";
import { ask, immediately, type Procedure } from "./run.js";
import { settle } from "./settle.js";
import { rollDeathSave } from "./vitality.js";
import { fireZones } from "./zones.js";
import { type Borne, type Ending, endingMechanic } from "../mechanics/ending.js";
import { raiseEvent } from "./events.js";
import { beginCompelledTurn } from "./compulsion.js";
import { aurasOnAttacks } from "../creature/auras.js";
import { nameOfEffect } from "../creature/names.js";
import { choke, drawBreath } from "./breath.js";
import { regrowHeads } from "./heads.js";
import { springAmbush } from "./ambush.js";

export interface TurnOptions {
  /** A person plays this turn. Only what monsters or the rules have put on the table is handled for them. */
  readonly byHand?: boolean;
  readonly isApplied?: IsApplied;
}

const LEGENDARY_ACTIONS = "legact";

function isHandled(
  state: SimulationState,
  bearerId: string,
  origin: ActiveRules | Effect,
  options: TurnOptions,
): boolean {
  if (!options.byHand || ("key" in origin && options.isApplied?.(bearerId, origin.key))) return true;
  return origin.sourceId !== undefined && !findCombatant(state, origin.sourceId)?.profile.character;
}

/** Asks each ending of an effect that is still there whether it has come. */
function* tryEndings(
  id: string,
  { key }: Effect,
  hasCome: (ending: Ending, borne: Borne) => Procedure<boolean> | undefined,
): Procedure {
  const state = yield* read();
  const bearer = findAlive(state, id);
  const effect = bearer?.effects.find((each) => each.key === key);
  if (!bearer || !effect) return;
  for (const ending of effect.ends) {
    if (yield* hasCome(ending, { state, bearer, effect }) ?? immediately(false)) return yield* endEffect(id, effect);
  }
}

function* countDown(id: string, edge: "start" | "end", options: TurnOptions): Procedure {
  const state = yield* read();
  for (const bearer of state.combatants) {
    for (const effect of bearer.dead ? [] : bearer.effects) {
      if (!effect.ends.some((ending) => "atTurnEdge" in endingMechanic(ending))) continue;
      if (bearer.profile.character && !isHandled(state, bearer.id, effect, options)) continue;
      yield* tryEndings(bearer.id, effect, (ending, borne) =>
        endingMechanic(ending).atTurnEdge?.(ending, borne, id, edge),
      );
    }
  }
}

function* fireEdge(id: string, event: "turn-start" | "turn-end", options: TurnOptions): Procedure {
  const state = yield* read();
  if (!findAlive(state, id)) return;
  const handles = (bearer: Combatant, origin: ActiveRules): boolean =>
    (bearer.id !== id && !bearer.profile.character) || isHandled(state, bearer.id, origin, options);
  yield* raiseEvent({ event, by: id, targets: [] }, { handles });
  yield* fireZones(
    id,
    event,
    ({ bearer, origin }) => !bearer.profile.character || isHandled(state, bearer.id, origin, options),
  );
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

function* tellOfAuras(id: string): Procedure {
  const state = yield* read();
  const self = findAlive(state, id);
  const auras = self && canAct(self) ? aurasOnAttacks(state, self).map(nameOfEffect) : [];
  if (self && auras.length > 0) yield* report("GmTask.inAura", { name: self.name, auras });
}

export function* startTurn(id: string, options: TurnOptions = {}): Procedure {
  yield* recover(id, options);
  yield* countDown(id, "start", options);
  if (!options.byHand) {
    // A Dodge that the GM toggled has no ending of its own.
    yield* cure(id, "dodging");
    yield* rollDeathSave(id);
  }
  yield* drawBreath(id);
  yield* fireEdge(id, "turn-start", options);

  yield* dropMarks(id, HURT);
  yield* settle();
  yield* beginCompelledTurn(id, options.byHand);
  if (options.byHand) yield* tellOfAuras(id);
}

export function* endTurn(id: string, options: TurnOptions = {}): Procedure {
  // A person may have come into view in a way that the rules did not hear of, such as by lighting a torch.
  if (options.byHand) yield* springAmbush(id);
  yield* fireEdge(id, "turn-end", options);
  yield* choke(id);
  yield* regrowHeads(id);
  yield* dropMarks(id, DEALT_TO_SOURCE);
  const state = yield* read();
  for (const effect of findAlive(state, id)?.effects ?? []) {
    if (!isHandled(state, id, effect, options)) continue;
    yield* tryEndings(id, effect, (ending, borne) => endingMechanic(ending).afterOwnTurn?.(ending, borne));
  }
  yield* countDown(id, "end", options);
  if (!options.byHand) yield* cure(id, "surprised");
  yield* findHiders((hider) => (hider.id === id ? !options.byHand : !hider.profile.character));
  yield* settle();
  for (const creature of (yield* read()).combatants) {
    for (const prefix of creature.marks?.length ? [ZONED, TAKEN_THIS_TURN] : []) yield* dropMarks(creature.id, prefix);
  }
}
