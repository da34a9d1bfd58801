import { averageOf } from "../../dice/odds.js";
import type { Action, Maneuver } from "../../model/action.js";
import { actionsOf } from "../../rules/economy/basic-actions.js";
import { canAfford, paymentFor, spendAction } from "../../rules/economy/budget.js";
import { isReady } from "../../rules/targeting/legality.js";
import { canVoice } from "../../rules/creature/speech.js";
import type { Combatant, SimulationState } from "../../model/state.js";
import { canReach } from "../../rules/targeting/targeting.js";
import type { ActionStep, TurnAction, TurnBudget } from "../../model/turn.js";
import { advance, leastBy, openNextDoor, stationsOf, type Station } from "./stations.js";
import { damageIn } from "../../model/parts.js";

/** A creature's turn as a script sees it. */
export interface Scene {
  readonly state: SimulationState;
  readonly self: Combatant;
  readonly budget: TurnBudget;
  /** What it could do now, given a target. */
  readonly usable: readonly Action[];
}

export function sceneOf(state: SimulationState, self: Combatant, budget: TurnBudget): Scene {
  const usable = actionsOf(self, state.rules)
    .filter(
      (action) => canAfford(self, action) && paymentFor(state, self, action, budget) && isReady(state, self, action),
    )
    .filter((action) => action.targeting.type !== "self" || canVoice(state, self, action));
  return { state, self, budget, usable };
}

/** Whether it can be used on the target from where the creature stands. */
export function canUseOn(state: SimulationState, self: Combatant, action: Action, target: Combatant): boolean {
  return canReach(state, self, action, target) && canVoice(state, self, action);
}

export function stepOf({ key, id, cost }: Action, targets: readonly string[] = []): ActionStep {
  return { type: "action", key, id, cost, targets };
}

/** The action for a maneuver. With `cost`, only one of that cost. */
export function maneuverOf({ usable }: Scene, maneuver: Maneuver, cost?: Action["cost"]): Action | undefined {
  return usable.find(
    (action) =>
      action.maneuvers?.includes(maneuver) && action.targeting.type === "self" && (cost ?? action.cost) === action.cost,
  );
}

/** As printed in a stat block: what a hit always deals. */
export function averageDamage({ impacts }: Action): number {
  const parts = impacts.flatMap((impact) => (impact.on === "self" || impact.onMiss ? [] : [impact]));
  const certain = parts.filter((impact, index) => index === 0 || (!impact.if && !impact.spends));
  return certain.flatMap(damageIn).reduce((sum, { formula }) => sum + averageOf(formula), 0);
}

/** The worth of an attack together with the best attacks that its Multiattack still allows. */
export function withRestOfRoutine(
  scene: Scene,
  first: Action,
  targetId: string,
  worth: (action: Action) => number,
): number {
  const { state, self } = scene;
  const attacks = self.profile.actions.filter((action) => action.attack && canAfford(self, action));
  let total = 0;
  let { budget } = scene;
  for (let next: Action | undefined = first; next;) {
    total += worth(next);
    const spent = (budget = spendAction(state, self, next, [targetId], budget));
    if (spent.routineLength === 0) break;
    const continues = (action: Action): boolean => {
      const payment = paymentFor(state, self, action, spent);
      return payment?.paid === "routine" && !payment.takesAction;
    };
    next = leastBy(attacks.filter(continues), (action) => -worth(action));
  }
  return total;
}

/** With nothing in range: open a door on the way, or Dash if that gets farther, else just move. */
export function closeIn(scene: Scene, stations: readonly Station[]): TurnAction[] {
  const { state, self, budget } = scene;
  const opening = openNextDoor(state, self, budget, stations);
  if (opening) return opening;
  const walk = advance(state, self, stations);
  const dash = maneuverOf(scene, "dash", "action");
  if (!dash) return walk;
  const run = advance(state, self, stationsOf(state, self, spendAction(state, self, dash, [], budget)));
  return (run[0]?.path.length ?? 0) > (walk[0]?.path.length ?? 0) ? [stepOf(dash), ...run] : walk;
}
