/** What a creature expects its enemies to do about its plan: Shield, a parry, Counterspell, and areas that disable. */
import type { Action } from "../../model/action.js";
import type { Combatant } from "../../model/state.js";
import { canAfford } from "../../rules/economy/budget.js";
import { changesBy } from "../../rules/odds/answers.js";
import { attackChances, type Resolution } from "../../rules/odds/resolution.js";
import { zoneMadeBy } from "../../rules/perception/zones.js";
import { hasMark, shownMark } from "../../rules/procedure/marks.js";
import { acBonusOf, availableReactions, countersSpells, wouldBlock } from "../../rules/targeting/reaction-options.js";
import { entryIn } from "../../maps.js";
import type { Appraisal } from "../appraisal.js";
import { witsOf } from "../temperaments.js";
import { ANSWERED, ENEMIES_WEIGHED } from "../weights.js";
import { arsenalOf } from "./arsenal.js";
import { impactValue } from "./effect-value.js";

/** The cunning can tell what an enemy is capable of. Others have to see it used, and the dull never learn. */
function expects({ self, weights }: Appraisal, enemy: Combatant, action: Action): boolean {
  if (weights.foresight === 0) return false;
  const wits = witsOf(self);
  return wits === "cunning" || (wits === "plain" && hasMark(enemy, shownMark(action)));
}

/** The nearest enemies that are expected to have a reaction of their own. */
const reactors = (appraisal: Appraisal) =>
  appraisal.enemies
    .slice(0, ENEMIES_WEIGHED)
    .filter((enemy) => enemy.profile.actions.some((action) => action.when && expects(appraisal, enemy, action)));

const knownAnswers = () => new Map<Combatant, Map<Action, Action[]>>();

/** The reactions that the enemy is expected to have against an action that is aimed at it from where the turn starts. */
function answersTo(appraisal: Appraisal, action: Action, enemy: Combatant): Action[] {
  const { state, self } = appraisal;
  const byAction = entryIn(appraisal.notes(knownAnswers), enemy, () => new Map());
  return entryIn(byAction, action, () =>
    (["spell-cast", "attacked"] as const)
      .flatMap((event) => availableReactions(state, enemy.id, { event, by: self.id, action, targets: [enemy.id] }))
      .filter((reaction) => expects(appraisal, enemy, reaction)),
  );
}

/** The chance that no enemy counters it. Nobody is expected to counter a cantrip. */
export function chanceUncountered(appraisal: Appraisal, action: Action): number {
  if (!action.spellLevel) return 1;
  const { state, self } = appraisal;
  const event = { event: "spell-cast", by: self.id, action, targets: [] } as const;
  let chance = 1;
  for (const enemy of appraisal.notes(reactors)) {
    const counter = answersTo(appraisal, action, enemy).find(countersSpells);
    for (const change of counter
      ? changesBy(counter, { state, self: enemy, target: self, action: counter, event })
      : [])
      chance *= 1 - ANSWERED.counter * change.chance;
  }
  return chance;
}

/** The share of an action's effect on the target that is expected to get past its Shield or parry. */
export function sharePastGuard(
  appraisal: Appraisal,
  action: Action,
  { id }: Combatant,
  { modifiers }: Resolution,
): number {
  const enemy = appraisal.notes(reactors).find((each) => each.id === id);
  if (!enemy) return 1;
  const answers = answersTo(appraisal, action, enemy);
  if (answers.some((reaction) => wouldBlock(reaction, action))) return 1 - ANSWERED.guard;
  const bonus = Math.max(0, ...answers.map(acBonusOf));
  const hit = bonus && modifiers && attackChances(action, modifiers).hit;
  if (!hit) return 1;
  return 1 - ANSWERED.guard * (1 - attackChances(action, { ...modifiers, ac: modifiers.ac + bonus }).hit / hit);
}

/** The enemy's first area that disables, with the damage that would be as bad for the deciding creature. */
export function controlAreaOf(appraisal: Appraisal, enemy: Combatant): { action: Action; damage: number } | undefined {
  const { self } = appraisal;
  const action = arsenalOf(enemy).controls.find(
    (each) =>
      canAfford(enemy, each) && !(each.concentration && enemy.concentratingOn) && expects(appraisal, enemy, each),
  );
  if (!action) return undefined;
  const harm = -impactValue(appraisal, enemy, self, zoneMadeBy(action)?.impacts ?? action.impacts);
  return { action, damage: (ANSWERED.control * harm) / appraisal.worthOf(self) };
}
