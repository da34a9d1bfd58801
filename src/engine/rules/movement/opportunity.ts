import type { Action } from "../../model/action.js";
import type { CombatProfile } from "../../model/profile.js";
import type { Combatant } from "../../model/state.js";

/** Among the properties of a weapon that is not in hand. A reaction leaves no time to draw it. */
export const STOWED = "stowed";

const known = new WeakMap<CombatProfile, readonly Action[]>();

/** The creature's single melee attacks, as reactions against a creature that it can see. Spells do not count. */
export function opportunityAttacks({ profile }: Combatant): readonly Action[] {
  let attacks = known.get(profile);
  if (!attacks) {
    attacks = profile.actions
      .filter(
        ({ attack, cost, spellLevel, requires, properties }) =>
          attack?.kind === "melee" &&
          cost === "action" &&
          spellLevel === undefined &&
          !requires?.priorAction &&
          !properties?.includes(STOWED),
      )
      .map((action) => ({
        ...action,
        key: `opportunity:${action.key}`,
        cost: "reaction",
        targeting: action.targeting.type === "creatures" ? { ...action.targeting, needsSight: true } : action.targeting,
        routineOnly: false,
        when: { event: "leaves-reach", whose: "anyone" },
      }));
    known.set(profile, attacks);
  }
  return attacks;
}

/** Feet: the farthest creature, or origin of an area, that the action can be aimed at. */
export function reachOf({ targeting }: Action): number {
  if (targeting.type === "self") return 0;
  return targeting.type === "creatures" ? (targeting.longRange ?? targeting.range) : targeting.range;
}
