import type { Combatant } from "../../model/state.js";
import { effectOfForm, givesForm, type Transformation } from "../../rules/mechanics/outcomes/transform.js";
import type { Appraisal } from "../appraisal.js";
import { withEffect, withoutEffects } from "./what-if.js";

export function transformed(creature: Combatant, transformation: Transformation): Combatant {
  return withEffect(withoutEffects(creature, givesForm), effectOfForm(transformation), creature.id);
}

/** What a form adds to the damage of the turns after this one, against the opponents that it could get at. */
export function formValue(appraisal: Appraisal, creature: Combatant, transformation: Transformation): number {
  const opponents = appraisal.opponentsOf(creature);
  const outputOf = (attacker: Combatant): number =>
    opponents.reduce((sum, opponent) => {
      const isAloft = opponent.position.z > creature.position.z + creature.span && creature.profile.speeds.fly === 0;
      return sum + appraisal.estimateDamagePotential(attacker, opponent, !isAloft) / opponents.length;
    }, 0);
  const gain = outputOf(transformed(creature, transformation)) - outputOf(creature);
  return gain * (appraisal.horizon - 1) * appraisal.worthOfOpponents(creature);
}
