import { entryIn } from "../../maps.js";
import type { Spend } from "../../model/vocabulary.js";
import type { Appraisal } from "../appraisal.js";
import { arsenalOf } from "./arsenal.js";
import { matchupOf, typicalDamage } from "./matchup.js";
import { BASE_PRICE, LATER_USE_COMES, PLENTY } from "../weights.js";

/** By how much the best later use of a resource would beat the best free action. */
function laterSurplus(appraisal: Appraisal, resource: string): number {
  const { state, self } = appraisal;
  const [target] = appraisal.enemies;
  if (!target) return 0;
  const { melee, ranged } = matchupOf(state, self, target);
  const enemyHp = appraisal.enemies.reduce((hp, enemy) => hp + enemy.hp, 0);
  let best = 0;
  for (const action of arsenalOf(self).limited) {
    if (!action.spends?.some((spend) => spend.resource === resource)) continue;
    best = Math.max(best, typicalDamage(state, self, target, action) * appraisal.estimateTargetsInArea(self, action));
  }
  return (
    Math.max(0, Math.min(best, enemyHp) - Math.max(melee.damage, ranged.damage)) * appraisal.worthOfOpponents(self)
  );
}

/** Hit points for one unit of a resource. */
function unitPrice(appraisal: Appraisal, resource: string): number {
  const { self, horizon, weights } = appraisal;
  const { kind, level = 1, rechargeOn = 7 } = self.profile.resources[resource] ?? {};
  if (kind === "ammunition" || kind === "legendary-actions") return BASE_PRICE.ammunition;
  // Spending one displaces a later use only if fewer are left, with recharges, than rounds to use them in.
  const rounds = horizon - 1;
  const spare = (self.resources[resource] ?? 1) - 1 + (rounds * (7 - rechargeOn)) / 6;
  const scarcity = Math.min(1, Math.max(PLENTY, rounds - spare)) * LATER_USE_COMES;
  const base = kind === "slot" ? BASE_PRICE.slotLevel * level : BASE_PRICE.use;
  return base + weights.resourceThreshold * scarcity * laterSurplus(appraisal, resource);
}

const prices = () => new Map<string, number>();

/** What the deciding creature gives up by spending these. */
export function priceOf(appraisal: Appraisal, spends: readonly Spend[] | undefined): number {
  if (!spends) return 0;
  const known = appraisal.notes(prices);
  let total = 0;
  for (const { resource, amount } of spends)
    total += amount * entryIn(known, resource, () => unitPrice(appraisal, resource));
  return total;
}

/**
 * A legendary action that takes several points also takes the place of later attacks, as far as turns are left in the
 * round to make them after. Points come back each round, so no thrift changes this.
 */
export function forgoneAttacks(appraisal: Appraisal, { resource, amount }: Spend): number {
  const { state, self, enemies, allies } = appraisal;
  const [target] = enemies;
  const { kind, max = 1 } = self.profile.resources[resource] ?? {};
  if (!target || kind !== "legendary-actions") return 0;
  const attacks = Math.min(amount, enemies.length + allies.length) - 1;
  return (attacks * appraisal.worthOf(target) * matchupOf(state, self, target).legendary) / max;
}
