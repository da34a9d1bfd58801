/** What a creature's standing orders ask of it in this turn. */
import type { Body } from "../board/types.js";
import { PLACE_ORDERS, type Combatant, type PlaceOrder } from "../model/state.js";
import type { TurnBudget } from "../model/turn.js";
import { areAllies, areEnemies, findCombatant, isPresent } from "../rules/creature/creature.js";
import { ADJACENT } from "../rules/creature/nearness.js";
import type { Appraisal } from "./appraisal.js";
import { DEFENDED_FEET } from "./weights.js";

/** Where it has to be: within `slack` feet of a place, or of the ally that it guards. */
export interface Post {
  readonly order: PlaceOrder | "guard";
  readonly body: Body;
  readonly slack: number;
}

/** The actions of a plan, from the last one back. */
interface Deeds {
  readonly aim?: { readonly targets: readonly Combatant[] };
  readonly parent?: Deeds;
}

export function isSpared({ orders }: Combatant, { id }: Combatant): boolean {
  return orders?.spare?.includes(id) === true;
}

function intrudersOf({ self, enemies, board }: Appraisal): Combatant[] {
  const position = self.orders?.defend;
  return enemies.filter(
    (enemy) => position && !isSpared(self, enemy) && board.distance({ position, span: 1 }, enemy) <= DEFENDED_FEET,
  );
}

/** The enemies that it is told to go for: the one named, or else those who intrude on the place that it defends. */
export function orderedTargets(appraisal: Appraisal): Combatant[] {
  const { self, enemies } = appraisal;
  const named = enemies.filter((enemy) => enemy.id === self.orders?.attack && !isSpared(self, enemy));
  return named.length > 0 ? named : intrudersOf(appraisal);
}

export function postOf(appraisal: Appraisal): Post | undefined {
  const { orders } = appraisal.self;
  if (!orders) return undefined;
  for (const order of PLACE_ORDERS) {
    const position = orders[order];
    const slack = order === "defend" && intrudersOf(appraisal).length > 0 ? DEFENDED_FEET : 0;
    if (position) return { order, body: { position, span: 1 }, slack };
  }
  const ward = findCombatant(appraisal.state, orders.guard);
  return ward && isPresent(ward) ? { order: "guard", body: ward, slack: ADJACENT } : undefined;
}

function aimsOf(plan: Deeds | undefined): (readonly Combatant[])[] {
  return plan ? [...aimsOf(plan.parent), plan.aim?.targets ?? []] : [];
}

/**
 * The tests that a plan must pass, to be tried in turn until one leaves a plan. `undefined` lets all pass. A creature
 * that `isBound` elsewhere attacks only in passing.
 */
export function demandsOf(
  appraisal: Appraisal,
  { done }: TurnBudget,
  isBound: boolean,
): (((plan: Deeds) => boolean) | undefined)[] {
  const { self, state } = appraisal;
  if (!self.orders) return [undefined];
  const isOffLimits = (other: Combatant): boolean => !areAllies(self, other) && isSpared(self, other);
  const spares = (plan: Deeds): boolean => !aimsOf(plan).flat().some(isOffLimits);
  const ids = isBound ? [] : orderedTargets(appraisal).map(({ id }) => id);
  const hasObeyed = done.some(({ targets }) => targets.some((id) => ids.includes(id)));
  const attacks = (plan: Deeds): boolean => {
    const blows = aimsOf(plan).filter((targets) => targets.some((target) => areEnemies(self, target)));
    const isOnTarget = blows.every((targets) => targets.some(({ id }) => ids.includes(id)));
    return (hasObeyed || blows.length > 0) && isOnTarget && spares(plan);
  };
  return [...(ids.length > 0 ? [attacks] : []), state.combatants.some(isOffLimits) ? spares : undefined];
}
