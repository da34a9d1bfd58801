import type { AreaPlacement } from "../../board/types.js";
import { mix } from "../../dice/distribution.js";
import type { Action } from "../../model/action.js";
import { impactsOf } from "../../rules/odds/impacts.js";
import { getFullResolution, type Resolution } from "../../rules/odds/resolution.js";
import type { Combatant, SimulationState } from "../../model/state.js";
import type { TurnBudget } from "../../model/turn.js";
import { NOTHING } from "./creature-outcome.js";
import type { Projection } from "./projection.js";
import { withEffect } from "../estimate/what-if.js";
import type { Reached } from "../../rules/odds/nodes.js";
import { MAX_UNCERTAIN_EFFECTS } from "../weights.js";

interface Case<Value> {
  readonly weight: number;
  readonly value: Value;
}

const NO_RESOLUTION: Resolution = { hitChance: 0, damage: NOTHING, expectedDamage: 0, impacts: [] };

function branch<Value>(cases: Case<Value>[], chance: number, change: (value: Value) => Value): Case<Value>[] {
  const changed = cases.map(({ weight, value }) => ({ weight: weight * chance, value: change(value) }));
  return chance >= 1
    ? changed
    : [...cases.map(({ weight, value }) => ({ weight: weight * (1 - chance), value })), ...changed];
}

/** The creature with each combination of the effects that the plan may have put on it. */
function variantsOf(projection: Projection, creature: Combatant): Case<Combatant>[] {
  let variants = [{ weight: 1, value: creature }];
  const pending = projection.outcomes.get(creature.id)?.outcome.effects;
  if (!pending?.length) return variants;
  for (const { template, chance } of pending.slice(0, MAX_UNCERTAIN_EFFECTS)) {
    if (creature.effects.some(({ id }) => id === template.id)) continue;
    variants = branch(variants, chance, (each) => withEffect(each, template, projection.self.id));
  }
  return variants;
}

function blend(cases: readonly Case<Resolution>[]): Resolution {
  let likeliest = cases[0]!;
  if (cases.length === 1) return likeliest.value;
  const impacts: Reached[] = [];
  let hitChance = 0;
  let failChance = 0;
  let expectedDamage = 0;
  for (const each of cases) {
    const { weight, value } = each;
    if (weight > likeliest.weight) likeliest = each;
    hitChance += weight * value.hitChance;
    failChance += weight * (value.failChance ?? 0);
    expectedDamage += weight * value.expectedDamage;
    for (const { node, impact, tried, chance } of value.impacts) {
      const index = impacts.findIndex(
        (other) => other.impact === impact && (other.node.index === node.index || !node.parent),
      );
      const same = impacts[index];
      impacts[same ? index : impacts.length] = {
        node,
        impact,
        tried: (same?.tried ?? 0) + weight * tried,
        chance: (same?.chance ?? 0) + weight * chance,
      };
    }
  }
  const { modifiers } = likeliest.value;
  const heals = cases.some(({ value }) => value.healing);
  const healing = heals ? mix(cases.map(({ weight, value }) => [weight, value.healing ?? NOTHING])) : undefined;
  return {
    hitChance,
    failChance: likeliest.value.failChance === undefined ? undefined : failChance,
    damage: mix(cases.map(({ weight, value }) => [weight, value.damage])),
    expectedDamage,
    healing,
    impacts,
    modifiers,
  };
}

/**
 * The resolution of an action in the middle of a plan: mixed over what the earlier steps may have done, with no
 * cut-off. The step itself happens with the chance `happens`.
 */
export function resolveWithin(
  state: SimulationState,
  projection: Projection,
  action: Action,
  self: Combatant,
  target: Combatant,
  budget: TurnBudget,
  happens: number,
  placement?: AreaPlacement,
): Resolution {
  if (projection.outcomes.size === 0 && happens === 1)
    return getFullResolution(action, self, target, state, budget, placement);
  let budgets = [{ weight: 1, value: budget }];
  for (const [mark, chance] of projection.marks) {
    if (!impactsOf(self, action).some(({ oncePerTurn }) => oncePerTurn === mark)) continue;
    budgets = branch(budgets, chance, (each) => ({ ...each, spentMarks: [...each.spentMarks, mark] }));
  }
  const cases: Case<Resolution>[] = happens < 1 ? [{ weight: 1 - happens, value: NO_RESOLUTION }] : [];
  for (const attacker of variantsOf(projection, self)) {
    for (const victim of target.id === self.id
      ? [{ weight: 1, value: attacker.value }]
      : variantsOf(projection, target)) {
      for (const left of budgets) {
        const value = getFullResolution(action, attacker.value, victim.value, state, left.value, placement);
        cases.push({ weight: happens * attacker.weight * victim.weight * left.weight, value });
      }
    }
  }
  return blend(cases);
}
