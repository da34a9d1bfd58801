/** Why a plan beats its best rival: the term in which it leads most, in a GM's words. */
import { message, type Message } from "../../message.js";
import { areEnemies, combatantOf } from "../../rules/creature/creature.js";
import { appealOf } from "../../scoring/appeal.js";
import type { Appraisal } from "../../scoring/appraisal.js";
import { needsFriend } from "../../scoring/estimate/teamwork.js";
import { orderedTargets } from "../../scoring/orders.js";
import { type Term, TERMS } from "../../scoring/terms.js";
import { targetsOf, type TurnPath } from "../plan.js";

export function motiveOf(appraisal: Appraisal, best: TurnPath, rival?: TurnPath): Message | undefined {
  const { state, self, board } = appraisal;
  const enemiesIn = ({ steps }: TurnPath) =>
    targetsOf(steps)
      .map((id) => combatantOf(state, id))
      .filter((target) => areEnemies(self, target));
  const mine = enemiesIn(best);
  if (orderedTargets(appraisal).some((target) => mine.includes(target))) return message("Motive.ordered");
  if (!rival) return undefined;
  const theirs = enemiesIn(rival);
  const lead = (term: Term): number => best.terms[term] - rival.terms[term];
  // The rival's idleness is part of its attraction, and says nothing about this plan.
  const terms = TERMS.filter((term) => term !== "attraction" || !mine[0] || theirs[0]);
  const term = terms.reduce((most, each) => (lead(each) > lead(most) ? each : most));
  if (lead(term) <= 0) return undefined;
  const own = mine.filter((target) => !theirs.includes(target));
  const other = theirs.find((target) => !mine.includes(target));
  const caster = own.find(({ concentratingOn }) => concentratingOn);
  const target = caster ?? own[0] ?? mine[0];
  let why: string = term;
  if (term === "kill") why = caster ? "concentration" : lead("damage") > 0 ? "damage" : term;
  else if (term === "attraction" && target && other && appealOf(appraisal, target) > appealOf(appraisal, other)) {
    const isNearer = board.distance(self, target) < board.distance(self, other);
    why = isNearer ? "nearest" : needsFriend(self) ? "pack" : "spreads";
  }
  return message(`Motive.${why}`, { target: target?.name ?? "" });
}
