/** An enemy that is shut away cannot be struck, and one that sleeps wakes when it is. Either pays only while there are others to fight. */
import type { EffectTemplate } from "../../model/effect.js";
import { has } from "../../rules/creature/effective-stats.js";
import type { Combatant } from "../../model/state.js";
import type { Appraisal } from "../appraisal.js";
import { imposes } from "../../model/parts.js";
import { endsAfter } from "../../rules/mechanics/endings/after.js";
import { needsConcentration } from "../../rules/mechanics/endings/concentration.js";

function shutsAway(effect: EffectTemplate): boolean {
  return imposes(effect, "coverTotal") && needsConcentration(effect);
}

function lulls(effect: EffectTemplate): boolean {
  return endsAfter(effect, "damaged") && (imposes(effect, "unconscious") || imposes(effect, "incapacitated"));
}

/**
 * Rounds for which an effect on a creature is of use: until the others that fight are down. Of those that could be shut
 * away, the weaker are fought first, so the weakest never is.
 */
export function roundsOfUse(appraisal: Appraisal, bearer: Combatant, effect: EffectTemplate): number {
  const sleeps = lulls(effect);
  if (!sleeps && !shutsAway(effect)) return Infinity;
  const { self, allies, enemies } = appraisal;
  const friends: readonly Combatant[] = [self, ...allies];
  const [own, others] = bearer.side === self.side ? [friends, enemies] : [enemies, friends];
  const isWeaker = ({ id, hp }: Combatant) => (hp === bearer.hp ? id < bearer.id : hp < bearer.hp);
  const comesFirst = (each: Combatant) =>
    sleeps ? each.id !== bearer.id && !each.effects.some(lulls) : isWeaker(each);
  const hp = own.reduce((sum, each) => sum + (comesFirst(each) && !has(each, "coverTotal") ? each.hp : 0), 0);
  return hp / others.reduce((sum, each) => sum + appraisal.threatOf(each), 1);
}

/** The fight cannot go on until the deciding creature stops concentrating. */
export function holdsUpFight({ self, enemies }: Appraisal): boolean {
  const isHeld = ({ effects }: Combatant) => effects.some((effect) => effect.sourceId === self.id && shutsAway(effect));
  return enemies.some(isHeld) && enemies.every((enemy) => has(enemy, "coverTotal"));
}
