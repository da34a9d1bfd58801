import { mix } from "../dice/distribution.js";
import type { Action, Impact } from "../rules/action.js";
import { impactsOf } from "../rules/impacts.js";
import { getFullResolution, type Resolution } from "../rules/resolution.js";
import type { Combatant, SimulationState } from "../rules/state.js";
import type { TurnBudget } from "../rules/turn.js";
import { NOTHING } from "./fate.js";
import type { Projection } from "./projection.js";
import { withEffect } from "./suppose.js";

type Chanced<Value> = readonly (readonly [chance: number, value: Value])[];

/** Each uncertain effect doubles the cases. A turn hardly ever leaves more than this on one creature. */
const MAX_UNCERTAIN_EFFECTS = 3;
const NO_RESOLUTION: Resolution = { hitChance: 0, damage: NOTHING, expectedDamage: 0, impacts: [] };

function branch<Value>(cases: Chanced<Value>, chance: number, change: (value: Value) => Value): Chanced<Value> {
  const changed = cases.map(([weight, value]) => [weight * chance, change(value)] as const);
  return chance >= 1
    ? changed
    : [...cases.map(([weight, value]) => [weight * (1 - chance), value] as const), ...changed];
}

/** The creature with each combination of the effects that the plan may have put on it. */
function variantsOf(projection: Projection, creature: Combatant): Chanced<Combatant> {
  let variants: Chanced<Combatant> = [[1, creature]];
  const pending = projection.fates.get(creature.id)?.fate.effects ?? [];
  for (const { template, chance } of pending.slice(0, MAX_UNCERTAIN_EFFECTS)) {
    if (creature.effects.some(({ id }) => id === template.id)) continue;
    variants = branch(variants, chance, (each) => withEffect(each, template, projection.self.id));
  }
  return variants;
}

function blend(cases: Chanced<Resolution>): Resolution {
  if (cases.length === 1) return cases[0]![1];
  const chances = new Map<Impact, number>();
  for (const [weight, { impacts }] of cases) {
    for (const { impact, chance } of impacts) chances.set(impact, (chances.get(impact) ?? 0) + weight * chance);
  }
  const average = (of: (resolution: Resolution) => number) =>
    cases.reduce((sum, [weight, each]) => sum + weight * of(each), 0);
  const [, likeliest] = cases.reduce((best, each) => (each[0] > best[0] ? each : best));
  return {
    ...likeliest,
    hitChance: average(({ hitChance }) => hitChance),
    failChance: likeliest.failChance === undefined ? undefined : average(({ failChance = 0 }) => failChance),
    damage: mix(cases.map(([weight, { damage }]) => [weight, damage])),
    expectedDamage: average(({ expectedDamage }) => expectedDamage),
    impacts: [...chances].map(([impact, chance]) => ({ impact, chance })),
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
): Resolution {
  if (projection.fates.size === 0 && happens === 1) return getFullResolution(action, self, target, state, budget);
  let budgets: Chanced<TurnBudget> = [[1, budget]];
  for (const [mark, chance] of projection.marks) {
    if (!impactsOf(self, action).some(({ oncePerTurn }) => oncePerTurn === mark)) continue;
    budgets = branch(budgets, chance, (each) => ({ ...each, spentMarks: [...each.spentMarks, mark] }));
  }
  const cases: [number, Resolution][] = happens < 1 ? [[1 - happens, NO_RESOLUTION]] : [];
  for (const [ownChance, attacker] of variantsOf(projection, self)) {
    for (const [targetChance, victim] of target.id === self.id
      ? [[1, attacker] as const]
      : variantsOf(projection, target)) {
      for (const [budgetChance, left] of budgets) {
        cases.push([
          happens * ownChance * targetChance * budgetChance,
          getFullResolution(action, attacker, victim, state, left),
        ]);
      }
    }
  }
  return blend(cases);
}
