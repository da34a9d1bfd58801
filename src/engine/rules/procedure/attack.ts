import type { Action, AttackRoll } from "../../model/action.js";
import { impactsOf } from "../odds/impacts.js";
import { evaluateSituationalModifiers, type SituationalModifiers } from "../modifiers/situational-modifiers.js";
import { statsOf } from "../creature/effective-stats.js";
import type { Combatant, SimulationState } from "../../model/state.js";
import type { RollMode } from "../../model/vocabulary.js";
import { applyImpacts, selectImpacts, type Blow } from "./impact.js";
import { alive, findAlive, read, report } from "./look.js";
import type { ActionContext } from "./action-context.js";
import { ask, type Procedure } from "./run.js";
import type { Answers } from "../../model/event.js";
import { endEffectsOn } from "../mechanics/endings/after.js";
import { raiseEvent } from "./events.js";
import { withAuras } from "../creature/auras.js";
import { DISTRACTED } from "../mechanics/outcomes/distract.js";

interface Matchup {
  readonly state: SimulationState;
  readonly self: Combatant;
  readonly target: Combatant;
  readonly modifiers: SituationalModifiers;
}

/** Nothing, once the attacker is down or the target is gone. */
function* matchup({ id, turn }: ActionContext, action: Action, targetId: string): Procedure<Matchup | undefined> {
  const state = yield* read();
  const self = findAlive(state, id);
  const target = findAlive(state, targetId);
  if (!self?.hp || !target) return undefined;
  const budget = turn?.id === id ? turn.budget : undefined;
  return { state, self, target, modifiers: evaluateSituationalModifiers({ state, self, target, action, budget }) };
}

function modeAfter({ disadvantage }: Answers, { modifiers }: Matchup): RollMode {
  if (!disadvantage) return modifiers.mode;
  return modifiers.mode === "advantage" ? "normal" : "disadvantage";
}

/** One attack roll and all that follows from it. Nothing comes back if it could not be made. */
export function* makeAttack(
  context: ActionContext,
  action: Action & { attack: AttackRoll },
  aimedId: string,
): Procedure<Blow | undefined> {
  const { id, turn } = context;
  if (!(yield* alive(aimedId))) return undefined;
  const early = yield* raiseEvent({ event: "targeted", by: id, action, targets: [aimedId] }, { turn });
  if (early.negated) return undefined;
  const targetId = early.redirectedTo ?? aimedId;
  const event = { by: id, action, targets: [targetId] };
  const before = yield* matchup(context, action, targetId);
  if (!before) return undefined;
  const { state, self, target, modifiers } = before;
  const mode = modeAfter(early, before);
  let ac = modifiers.ac + early.acBonus;

  const { total, natural } = yield* ask("rollAttack", { id, action, targetId, ac, mode, bonus: modifiers.attackBonus });
  const naturalCritical = natural >= (action.attack.criticalOn ?? 20);
  const hits = (): boolean => !modifiers.autoMiss && (naturalCritical || (natural > 1 && total >= ac));
  let answers: Answers | undefined;
  if (hits()) {
    answers = yield* raiseEvent({ ...event, event: "attacked", total, ac, critical: naturalCritical }, { turn });
    const after = answers.taken.length > 0 ? yield* alive(targetId) : undefined;
    // The roll has been made, so a target that teleports away gains no cover against it.
    ac += answers.acBonus + (after ? statsOf(after).ac - statsOf(target).ac : 0);
  }
  const hit = hits() && !answers?.negated;
  const blow: Blow = { hit, critical: hit && (naturalCritical || modifiers.autoCrit), mode, answers };
  const outcome = blow.critical ? "Play.criticalHit" : hit ? "Play.hit" : "Play.miss";
  yield* report(outcome, { target: target.name, total, ac });

  const impacts = impactsOf(withAuras(state, self), action).filter((impact) => impact.on !== "self");
  yield* endEffectsOn(self, "attacks");
  // Its own attack does not use up the opening that it has made for another.
  const effects = target.effects.filter((effect) => effect.id !== DISTRACTED.id || effect.sourceId !== id);
  yield* endEffectsOn({ ...target, effects }, "attacked");
  yield* applyImpacts(context, selectImpacts(state, context, impacts, target, blow), targetId, blow);
  yield* raiseEvent({ ...event, event: hit ? "struck" : "missed", total, ac, critical: blow.critical }, { turn });
  return blow;
}
