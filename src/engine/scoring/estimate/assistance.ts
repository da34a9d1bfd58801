/** What the Help action is worth, and whether it or waking an ally is worth a place in the search. */
import type { Action } from "../../model/action.js";
import type { Combatant } from "../../model/state.js";
import { withAuras } from "../../rules/creature/auras.js";
import { areAllies, isInPlay } from "../../rules/creature/creature.js";
import { takesTurn } from "../../rules/creature/effective-stats.js";
import { ADJACENT } from "../../rules/creature/nearness.js";
import { canAfford } from "../../rules/economy/budget.js";
import { readinessesOf } from "../../rules/economy/ready.js";
import { DISTRACTED } from "../../rules/mechanics/outcomes/distract.js";
import { slumbersOf } from "../../rules/mechanics/outcomes/wake.js";
import type { Appraisal } from "../appraisal.js";
import { HELP } from "../weights.js";
import { typicalDamage } from "./matchup.js";
import { withEffect } from "./what-if.js";

/** The damage that advantage adds to one attack, by the first ally in the order that can get at the target. */
export function damageByHelp(appraisal: Appraisal, helper: Combatant, target: Combatant): number {
  const { state } = appraisal;
  if (target.effects.some(({ id }) => id === DISTRACTED.id)) return 0;
  const place = state.combatants.findIndex(({ id }) => id === helper.id);
  const ally = [...state.combatants.slice(place + 1), ...state.combatants.slice(0, place)].find(
    (each) =>
      areAllies(each, helper) && isInPlay(each) && takesTurn(each, state.rules) && appraisal.canEngage(each, target),
  );
  if (!ally) return 0;
  const attacks = readinessesOf(ally).filter(({ attack }) => canAfford(ally, attack));
  // An aura may give it advantage already.
  const attacker = withAuras(state, ally);
  const bestOn = (victim: Combatant): number =>
    Math.max(0, ...attacks.map(({ attack }) => typicalDamage(state, attacker, withAuras(state, victim), attack)));
  const isTakenUp = appraisal.board.distance(ally, target) <= ADJACENT ? HELP.takenUpBeside : HELP.takenUpFromAfar;
  return isTakenUp * Math.max(0, bestOn(withEffect(target, DISTRACTED, helper.id)) - bestOn(target));
}

/** Help has to beat the creature's own attacks, which in most fights it plainly cannot. */
function mayHelp(appraisal: Appraisal): boolean {
  const { self, board, allies } = appraisal;
  const most = HELP.mostGain * Math.max(0, ...allies.map((ally) => appraisal.threatOf(ally)));
  return appraisal.opponentsOf(self).some((enemy) => {
    if (board.distance(self, enemy) > appraisal.strideOf(self) + ADJACENT) return false;
    const own = appraisal.estimateDamagePotential(self, enemy);
    return most > own && damageByHelp(appraisal, self, enemy) > own;
  });
}

/** False for Help and for waking a sleeper where they are of no use, and true for every other action. */
export function mayAssist(appraisal: Appraisal, { key }: Action): boolean {
  if (key !== "help" && key !== "wake") return true;
  if (!appraisal.weights.assists) return false;
  return key === "help" ? mayHelp(appraisal) : appraisal.allies.some((ally) => slumbersOf(ally).length > 0);
}
