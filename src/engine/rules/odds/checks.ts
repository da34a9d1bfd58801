/** Ability checks and contests. */
import { chanceOfNatural, FACES, resolveNetAdvantage } from "./d20.js";
import { has } from "../creature/effective-stats.js";
import type { Combatant } from "../../model/state.js";
import type { RollMode, Skill } from "../../model/vocabulary.js";

/** The final mode, counting the one that the host would add by itself. */
export function checkMode(creature: Combatant, skill: Skill): RollMode {
  const own = creature.profile.dieRules?.[skill]?.mode;
  const hampered = has(creature, "poisoned") || has(creature, "frightened");
  return resolveNetAdvantage(own === "advantage", own === "disadvantage" || hampered);
}

/** The chance to reach each DC. */
function oddsOf(creature: Combatant, skill: Skill): (dc: number) => number {
  const { skills, dieRules } = creature.profile;
  const mode = checkMode(creature, skill);
  return (dc) => chanceOfNatural(dc - skills[skill], mode, dieRules?.[skill]);
}

export function chanceOfCheck(creature: Combatant, skill: Skill, dc: number): number {
  return oddsOf(creature, skill)(dc);
}

/** The better of Athletics and Acrobatics, with which a creature resists or escapes a grapple. */
export function skillToBreakFree({ profile: { skills } }: Combatant): Skill {
  return skills.acrobatics > skills.athletics ? "acrobatics" : "athletics";
}

/** The challenger must roll higher; a tie changes nothing. */
export function chanceToWinContest(challenger: Combatant, skill: Skill, defender: Combatant, against: Skill): number {
  const [beats, reaches] = [oddsOf(challenger, skill), oddsOf(defender, against)];
  const bonus = defender.profile.skills[against];
  let chance = 0;
  for (let total = bonus + 1; total <= bonus + FACES; total++)
    chance += (reaches(total) - reaches(total + 1)) * beats(total + 1);
  return chance;
}
