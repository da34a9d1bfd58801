import { boardOf } from "../../../board/board.js";
import type { Action } from "../../../model/action.js";
import { flag, kind, type Shape } from "../../../model/shapes.js";
import type { Combatant, SimulationState } from "../../../model/state.js";
import { areAllies, areEnemies, isInPlay } from "../../creature/creature.js";
import { canAct, canReact } from "../../creature/effective-stats.js";
import { nameOfAction } from "../../creature/names.js";
import { canAfford } from "../../economy/budget.js";
import { getFullResolution } from "../../odds/resolution.js";
import { carryOut } from "../../procedure/action.js";
import { findAlive, read, report } from "../../procedure/look.js";
import { ask, isUnderWay, underWay } from "../../procedure/run.js";
import { isReady } from "../../targeting/legality.js";
import { stepFor } from "../../targeting/reaction-options.js";
import { canReach, isEligible } from "../../targeting/targeting.js";
import type { OutcomeMechanic } from "../outcome.js";

/** The target makes one weapon attack at once, on a creature in its reach or range. */
const schema = kind("grantAttack", {
  /** It takes the target's reaction. */
  reaction: flag,
  melee: flag,
  /** The attack is on the target's nearest ally. */
  betrays: flag,
});

export type GrantedAttack = Shape<typeof schema>;

interface Strike {
  readonly action: Action;
  readonly target: Combatant;
  readonly damage: number;
}

/** The one that is expected to do the most damage. */
export function grantedAttackOf(
  state: SimulationState,
  maker: Combatant,
  { reaction, melee, betrays }: GrantedAttack,
): Strike | undefined {
  if (!(reaction ? canReact(maker, state.rules) : canAct(maker))) return undefined;
  const board = boardOf(state.board);
  const others = state.combatants.filter((other) => other.id !== maker.id && isInPlay(other));
  const victims = betrays
    ? others
        .filter((other) => areAllies(maker, other))
        .sort((a, b) => board.distance(maker, a) - board.distance(maker, b))
        .slice(0, 1)
    : others.filter((other) => areEnemies(maker, other) && !maker.orders?.spare?.includes(other.id));
  let best: Strike | undefined;
  for (const action of maker.profile.actions) {
    const { attack, cost, requires, routineOnly } = action;
    if (
      !attack?.weapon ||
      cost !== "action" ||
      routineOnly ||
      requires?.priorAction ||
      (melee && attack.kind !== "melee")
    )
      continue;
    if (!canAfford(maker, action) || !isReady(state, maker, action)) continue;
    for (const target of victims) {
      const asEnemy = betrays
        ? { ...target, side: maker.side === "party" ? ("monsters" as const) : ("party" as const) }
        : target;
      if (!isEligible(state, maker, action, asEnemy) || !canReach(state, maker, action, target)) continue;
      const damage = getFullResolution(action, maker, target, state).expectedDamage;
      if (!best || damage > best.damage) best = { action, target, damage };
    }
  }
  return best;
}

export const mechanic: OutcomeMechanic<typeof schema> = {
  schema,
  *perform(grant, { id, context: { turn, causeId } }) {
    const state = yield* read();
    const maker = findAlive(state, id);
    const strike = maker && !isUnderWay(state, id, causeId) ? grantedAttackOf(state, maker, grant) : undefined;
    if (!maker || !strike) return;
    const { action, target } = strike;
    if (maker.profile.character)
      return yield* report(grant.betrays ? "GmTask.mustAttack" : "GmTask.mayAttack", {
        name: maker.name,
        target: target.name,
      });
    if (grant.reaction) yield* ask("change", { id, change: { reactionUsed: true } });
    yield* report("Play.usesOn", { name: maker.name, action: nameOfAction(action), targets: [target.name] });
    yield* underWay(id, causeId, carryOut(id, action, stepFor(state, maker, action, target.id), turn));
  },
};
