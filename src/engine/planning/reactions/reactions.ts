/** Whether to take a reaction or spend a Legendary Resistance now, or keep it for later. */
import { message, type Message } from "../../message.js";
import type { Action } from "../../model/action.js";
import { canAfford } from "../../rules/economy/budget.js";
import { withConferred } from "../../rules/creature/conferred.js";
import { combatantOf, findCombatant } from "../../rules/creature/creature.js";
import { damageDistribution, shareAfterSave } from "../../rules/odds/damage.js";
import { guardedReach } from "../../rules/movement/move-rules.js";
import { nameOfAction } from "../../rules/creature/names.js";
import { acBonusOf, countersSpells, givesResistance } from "../../rules/targeting/reaction-options.js";
import { statsOf } from "../../rules/creature/effective-stats.js";
import type { Combatant, SimulationState } from "../../model/state.js";
import type { Appraisal } from "../../scoring/appraisal.js";
import { priceOf } from "../../scoring/estimate/cost.js";
import { matchupOf, typicalDamage } from "../../scoring/estimate/matchup.js";
import { DAMAGE_RESISTED, LATER, REACTION_THRESHOLD, RESISTANCE_PRICE } from "../../scoring/weights.js";
import { evaluateReaction } from "./reaction-values.js";
import { appraise } from "./reaction-worth.js";
import type { Impact } from "../../model/ability.js";
import type { TriggerEvent } from "../../model/event.js";
import { damageIn, ofKind } from "../../model/parts.js";
import { alterationsOf } from "../../rules/mechanics/alteration.js";
import { valueOfOutcomes } from "../../scoring/worth/outcomes.js";
import { damageBySave } from "./alteration-values.js";
import { withAuras } from "../../rules/creature/auras.js";

export interface ReactionAdvice {
  readonly use: Action | null;
  /** Of the best option, in hit points; and of keeping the reaction and what it spends. */
  readonly value: number;
  readonly cost: number;
  readonly reason: Message;
}

/** What the reaction is expected to be worth if it is kept for a later trigger of this round. */
function estimateExpectedReactionValue(appraisal: Appraisal, trigger: TriggerEvent): number {
  const { state, self, board } = appraisal;
  const others = appraisal.enemies.filter(({ id }) => id !== trigger.by);
  const incoming = appraisal.hurt(self, appraisal.calculateIncomingDPR(self));
  const values = others
    .filter((enemy) => board.distance(self, enemy) <= guardedReach(self))
    .map((enemy) => LATER.enemyLeaves * appraisal.hurt(enemy, matchupOf(state, self, enemy).opportunity));
  for (const action of self.profile.actions) {
    if (!action.when || !canAfford(self, action)) continue;
    const halves = givesResistance(action) || ofKind(alterationsOf(action), "scaleDamage");
    values.push(incoming * (halves ? LATER.softens : acBonusOf(action) * LATER.turnsPerAc));
    for (const enemy of countersSpells(action) ? others : []) {
      const spell = appraisal.specialsOf(enemy).find(({ action }) => action.spellLevel !== undefined);
      if (spell)
        values.push(
          LATER.enemyCasts * appraisal.hurt(self, typicalDamage(state, enemy, self, spell.action)) * spell.catches,
        );
    }
  }
  return Math.max(0, ...values);
}

/** A counter that is spent now is also missing when the same caster tries its usual worst in a later round. */
function priceOfReaction(appraisal: Appraisal, action: Action, trigger: TriggerEvent): number {
  const { spends } = action;
  const caster = combatantOf(appraisal.state, trigger.by);
  const later = spends && countersSpells(action) ? LATER.enemyCasts * appraisal.threatOf(caster) : 0;
  return priceOf(appraisal, spends) + appraisal.weights.resourceThreshold * later;
}

/** The best of the options, if it beats keeping the reaction and paying its price. */
export function shouldUseReaction(
  state: SimulationState,
  id: string,
  trigger: TriggerEvent,
  options: readonly Action[],
): ReactionAdvice {
  const [first] = options;
  if (!first) return { use: null, value: 0, cost: 0, reason: message("ReactionAdvice.none") };
  const appraisal = appraise(state, combatantOf(state, id));
  const keeping = REACTION_THRESHOLD * estimateExpectedReactionValue(appraisal, trigger);
  const [best] = options
    .flatMap((use) => {
      const evaluation = evaluateReaction(appraisal, use, trigger);
      return evaluation
        ? [{ ...evaluation, use, cost: keeping + appraisal.weights.cost * priceOfReaction(appraisal, use, trigger) }]
        : [];
    })
    .sort((a, b) => b.value - b.cost - (a.value - a.cost));
  if (!best)
    return {
      use: null,
      value: 0,
      cost: keeping,
      reason: message("ReactionAdvice.useless", { action: nameOfAction(first) }),
    };
  return best.value > best.cost
    ? best
    : { ...best, use: null, reason: message("ReactionAdvice.keep", { action: nameOfAction(best.use) }) };
}

/** The chance that the impact takes the creature to 0 HP. */
function chanceToDrop(creature: Combatant, impact: Impact, failed: boolean): number {
  if (failed && (ofKind(impact.outcomes, "drop") ?? ofKind(impact.outcomes, "kill"))) return 1;
  const stats = statsOf(creature);
  const share = shareAfterSave(stats, impact, failed);
  const { min, chances } = damageDistribution(damageIn(impact), stats, false, share);
  const pool = creature.hp + creature.temporaryHp;
  return min >= pool ? 1 : chances.reduce((sum, chance, index) => sum + (min + index >= pool ? chance : 0), 0);
}

/** Whether turning a failed save against this impact into a success is worth a Legendary Resistance. */
export function shouldResist(state: SimulationState, id: string, sourceId: string, impact: Impact): boolean {
  const self = combatantOf(state, id);
  const exposed = withConferred(state, withAuras(state, self));
  // A resistance is of no use to the dead, so it goes on any chance of death that a success would lessen.
  const dies = chanceToDrop(exposed, impact, true);
  if (dies > 0) return chanceToDrop(exposed, impact, false) < dies;
  const appraisal = appraise(state, self);
  const [failing, saving] = damageBySave(exposed, impact);
  const source = findCombatant(state, sourceId) ?? self;
  const rest = valueOfOutcomes({ appraisal, source, target: self, impact, dealt: () => failing - saving });
  const harm = DAMAGE_RESISTED * appraisal.hurt(self, failing - saving) - rest;
  return (
    harm >
    (RESISTANCE_PRICE * appraisal.threatOf(self) * appraisal.worthOfOpponents(self)) /
      Math.max(1, self.resources.legres ?? 1)
  );
}
