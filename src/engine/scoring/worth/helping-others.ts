/** The worth of auras, granted attacks and reeling, which each depend on who stands where. */
import { entryIn } from "../../maps.js";
import type { Action } from "../../model/action.js";
import { Until } from "../../model/build.js";
import type { EffectRules, EffectTemplate } from "../../model/effect.js";
import type { Combatant } from "../../model/state.js";
import { isInAura } from "../../rules/creature/auras.js";
import { areAllies, areEnemies, isInPlay } from "../../rules/creature/creature.js";
import type { Aura } from "../../rules/mechanics/modifiers/aura.js";
import { type GrantedAttack, grantedAttackOf } from "../../rules/mechanics/outcomes/grant-attack.js";
import { heldInPlay } from "../../rules/mechanics/outcomes/reel.js";
import { reachOf } from "../../rules/movement/opportunity.js";
import { Appraisal } from "../appraisal.js";
import { bearerValue } from "../estimate/effect-value.js";
import { typicalDamage } from "../estimate/matchup.js";
import { COMES_NEARER } from "../weights.js";
import { ADJACENT } from "../../rules/creature/nearness.js";

const forOneRound = new WeakMap<EffectRules, EffectTemplate>();

/** What an aura does for its bearer's side in one round, with everyone where they stand now. */
export function auraValue(appraisal: Appraisal, bearer: Combatant, aura: Aura): number {
  const { confers } = aura;
  const effect = entryIn(forOneRound, confers, () => ({
    ...confers,
    id: `aura:${confers.id}`,
    ends: [Until.turn("source", "start")],
  }));
  return appraisal.state.combatants
    .filter((other) => isInPlay(other) && isInAura(appraisal.state, bearer, aura, other))
    .reduce(
      (sum, other) => sum + (areAllies(bearer, other) ? 1 : -1) * bearerValue(appraisal, other, effect, bearer),
      0,
    );
}

/** For the side of the creature that makes it. */
export function grantedAttackValue(appraisal: Appraisal, maker: Combatant, grant: GrantedAttack): number {
  const blow = grantedAttackOf(appraisal.state, maker, grant);
  return blow ? (areAllies(maker, blow.target) ? -1 : 1) * appraisal.hurt(blow.target, blow.damage) : 0;
}

/** The best blow that comes into reach, and one more for each turn of walking that is saved. A plan itself moves nobody else. */
export function reelingValue(appraisal: Appraisal, holder: Combatant, feet: number): number {
  const { state, board } = appraisal;
  const stride = Math.max(ADJACENT, appraisal.strideOf(holder));
  const gains = heldInPlay(state, holder).map((held) => {
    const distance = board.distance(holder, held);
    const blows = holder.profile.actions.filter((action) => action.attack && reachOf(action) < distance);
    const gainBy = (action: Action): number => {
      const short = distance - reachOf(action);
      return (
        typicalDamage(state, holder, held, action) *
        ((short <= feet ? 1 : 0) + Math.min(appraisal.horizon, Math.min(short, feet) / stride))
      );
    };
    return areEnemies(holder, held) ? appraisal.worthOf(held) * Math.max(0, ...blows.map(gainBy)) : 0;
  });
  // One of them takes the blow in this turn.
  const best = Math.max(0, ...gains);
  return best + COMES_NEARER * (gains.reduce((sum, gain) => sum + gain, 0) - best);
}
