/** Ability checks and contests. */
import { chanceOfNatural, FACES, resolveNetAdvantage } from "./d20.js";
import { has, statsOf } from "../creature/effective-stats.js";
import type { Combatant, SimulationState } from "../../model/state.js";
import type { RollMode, Skill } from "../../model/vocabulary.js";
import { withAuras } from "../creature/auras.js";
import { meets } from "../mechanics/requirement.js";

/** The final mode, counting the one that the host would add by itself. */
export function checkMode(state: SimulationState, creature: Combatant, skill: Skill): RollMode {
  const self = withAuras(state, creature);
  const modes: unknown[] = statsOf(self)
    .rolls.filter(({ roll }) => roll.on === "check" && roll.skills?.includes(skill) !== false)
    .map(({ roll }) => meets(roll.if, { state, self, target: self }) && roll.mode);
  modes.push(self.profile.dieRules?.[skill]?.mode);
  const hampered = has(self, "poisoned") || has(self, "frightened");
  return resolveNetAdvantage(modes.includes("advantage"), modes.includes("disadvantage") || hampered);
}

/** The chance to reach each DC. */
function oddsOf(state: SimulationState, creature: Combatant, skill: Skill): (dc: number) => number {
  const { skills, dieRules } = creature.profile;
  const mode = checkMode(state, creature, skill);
  return (dc) => chanceOfNatural(dc - skills[skill], mode, dieRules?.[skill]);
}

export function chanceOfCheck(state: SimulationState, creature: Combatant, skill: Skill, dc: number): number {
  return oddsOf(state, creature, skill)(dc);
}

/** The better of Athletics and Acrobatics, with which a creature resists or escapes a grapple. */
export function skillToBreakFree({ profile: { skills } }: Combatant): Skill {
  return skills.acrobatics > skills.athletics ? "acrobatics" : "athletics";
}

/** The challenger must roll higher; a tie changes nothing. */
export function chanceToWinContest(
  state: SimulationState,
  challenger: Combatant,
  skill: Skill,
  defender: Combatant,
  against: Skill,
): number {
  const [beats, reaches] = [oddsOf(state, challenger, skill), oddsOf(state, defender, against)];
  const bonus = defender.profile.skills[against];
  let chance = 0;
  for (let total = bonus + 1; total <= bonus + FACES; total++)
    chance += (reaches(total) - reaches(total + 1)) * beats(total + 1);
  return chance;
}
