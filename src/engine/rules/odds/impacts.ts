import type { Action } from "../../model/action.js";
import { canPay } from "../economy/budget.js";
import { isAffected } from "../creature/creature.js";
import type { EffectTemplate } from "../../model/effect.js";
import { hasFeature, statsOf, type EffectiveStats } from "../creature/effective-stats.js";
import type { Combatant } from "../../model/state.js";
import type { Impact } from "../../model/ability.js";
import { damageIn, dealsDamage, withDamage } from "../../model/parts.js";
import type { DamagePart } from "../../model/vocabulary.js";
import { meets, type Situation } from "../mechanics/requirement.js";

const joined = new WeakMap<EffectiveStats, WeakMap<Action, readonly Impact[]>>();

/** The action's own impacts, then those that the actor's traits and effects add to a hit. */
export function impactsOf(self: Combatant, action: Action): readonly Impact[] {
  const stats = statsOf(self);
  if (!action.attack || stats.riders.length === 0) return action.impacts;
  let byAction = joined.get(stats);
  if (!byAction) joined.set(stats, (byAction = new WeakMap()));
  let impacts = byAction.get(action);
  if (!impacts) {
    const [own] = damageIn(action.impacts.find(dealsDamage));
    // Extra damage of no type, such as Sneak Attack, is of the attack's own type.
    const typed = (part: DamagePart): DamagePart => (part.type || !own ? part : { ...own, formula: part.formula });
    const added = stats.riders.map((rider) => withDamage(rider, (parts) => parts.map(typed)));
    byAction.set(action, (impacts = [...action.impacts, ...added]));
  }
  return impacts;
}

/** An identifier may end in a note, as in `magic-missile-3day`. */
export function isAmong({ id }: Action, ids: readonly string[]): boolean {
  return ids.length > 0 && ids.some((each) => id === each || id.startsWith(`${each}-`));
}

/** Whether a trait or an effect keeps the whole action off the creature, as Shield does with Magic Missile. */
export function isBlockedBy(creature: Combatant, action: Action): boolean {
  return isAmong(action, statsOf(creature).blocks);
}

/** Whether an impact can happen to this target, apart from the attack roll and its own save. */
export function applies(impact: Impact, situation: Situation): boolean {
  const { self, target, action, budget, typical } = situation;
  if (action && impact.on !== "self" && isBlockedBy(target, action)) return false;
  if (impact.on && impact.on !== "self" && !isAffected(impact.on, self, target)) return false;
  if (impact.oncePerTurn && budget?.spentMarks.includes(impact.oncePerTurn)) return false;
  if (impact.spends && (typical || !canPay(self, impact.spends))) return false;
  return meets(impact.if, situation);
}

/** The mark that a creature bears once it has saved against an action that grants immunity. */
export function immunityMark(sourceId: string, action: Pick<Action, "id">): string {
  return `immune:${sourceId}:${action.id}`;
}

/** The effect without the conditions that the target is immune to. One that rested on them alone is no effect. */
export function effectOn(target: Combatant, template: EffectTemplate): EffectTemplate | undefined {
  const { conditionImmunities } = statsOf(target);
  const { conditions } = template;
  if (!conditions?.some((condition) => conditionImmunities.includes(condition))) return template;
  // The first condition carries the others: what cannot be grappled is not restrained by the grapple either.
  if (conditions[0] && conditionImmunities.includes(conditions[0])) return undefined;
  return { ...template, conditions: conditions.filter((condition) => !conditionImmunities.includes(condition)) };
}

export function canBeHealed(creature: Combatant): boolean {
  return !creature.dead && !hasFeature(creature, "no-healing");
}
