/** A character at 0 HP is back with one cure. So while a healer stands, part of what the characters deal is the healer's doing. */
import { areAllies, isPresent } from "../../rules/creature/creature.js";
import type { Combatant } from "../../model/state.js";
import type { Opposition } from "../opposition.js";
import { curesOf } from "./arsenal.js";
import { REVIVAL } from "../weights.js";

/** The share of a character's threat that this creature's cures keep in the fight. */
function rescueBy(creature: Combatant): number {
  return Math.max(0, ...curesOf(creature).map(({ cost }) => (cost === "bonus" ? REVIVAL.bonusAction : REVIVAL.action)));
}

/** For each creature of one side, the damage a round that the side loses when it drops. */
export function lossesOf(opposition: Opposition, side: readonly Combatant[]): number[] {
  const losses = side.map((creature) => opposition.threatOf(creature));
  const [member] = side;
  if (!member) return losses;
  const wards = opposition.state.combatants.filter(
    (other) => other.profile.character && isPresent(other) && areAllies(member, other),
  );
  const rescues = wards.length > 0 ? side.map(rescueBy) : [];
  for (const ward of wards) {
    const own = side.findIndex(({ id }) => id === ward.id);
    const offers = rescues.map((rescue, index) => (index === own ? 0 : rescue));
    const offered = offers.reduce((sum, offer) => sum + offer, 0);
    if (offered === 0) continue;
    const kept = Math.max(...offers) * opposition.threatOf(ward);
    if (own >= 0) losses[own]! -= kept;
    offers.forEach((offer, index) => (losses[index]! += (kept * offer) / offered));
  }
  return losses;
}
