import * as v from "valibot";
import type { AreaPlacement } from "../../../board/types.js";
import { distributionOf } from "../../../dice/odds.js";
import { message } from "../../../message.js";
import type { Action } from "../../../model/action.js";
import { formula, kind, oneOf, type Shape } from "../../../model/shapes.js";
import type { Combatant, SimulationState } from "../../../model/state.js";
import { CONDITIONS } from "../../../model/vocabulary.js";
import { findCombatant } from "../../creature/creature.js";
import type { ActionContext } from "../../procedure/action-context.js";
import { read } from "../../procedure/look.js";
import { ask } from "../../procedure/run.js";
import { hiddenInArea, targetsInArea } from "../../targeting/targeting.js";
import type { TestMechanic } from "../test.js";

/** Dice are rolled once, and pay for the HP of the creatures in the area, the weakest first. It holds for those paid in full. */
const schema = kind("hpPool", {
  formula,
  /** A creature that is immune to this condition is passed over. */
  unlessImmuneTo: v.optional(oneOf(CONDITIONS)),
});

interface Cast {
  readonly state: SimulationState;
  readonly self: Combatant;
  readonly action?: Action;
  readonly placement?: AreaPlacement;
}

/** The least total that reaches the target. Among equals, the earlier in the order comes first. */
function neededFor({ unlessImmuneTo }: Shape<typeof schema>, target: Combatant, cast: Cast): number {
  const { state, self, action, placement } = cast;
  const counts = ({ profile }: Combatant): boolean =>
    !unlessImmuneTo || !profile.conditionImmunities.includes(unlessImmuneTo);
  if (!counts(target)) return Infinity;
  const caught =
    action && placement
      ? [...targetsInArea(state, self, action, placement), ...hiddenInArea(state, self, action, placement)]
      : [];
  const queue = caught.filter(counts).sort((a, b) => a.hp - b.hp);
  const place = queue.findIndex(({ id }) => id === target.id);
  return queue.slice(0, Math.max(0, place)).reduce((sum, { hp }) => sum + hp, target.hp);
}

const pools = new WeakMap<ActionContext, number>();

export const mechanic: TestMechanic<typeof schema> = {
  schema,
  *run(test, { context, target }) {
    const { id, name, action, placement } = context;
    const label = message("Play.rollFor", { name });
    const pool = pools.get(context) ?? (yield* ask("rollDice", { id, formula: test.formula, label }));
    pools.set(context, pool);
    const state = context.before ?? (yield* read());
    const self = findCombatant(state, id) ?? target;
    return { holds: pool >= neededFor(test, target, { state, self, action, placement }) };
  },
  chance(test, situation, { placement }) {
    const needed = neededFor(test, situation.target, { ...situation, placement });
    const { min, chances } = distributionOf(test.formula);
    return Math.min(
      1,
      chances.reduce((sum, chance, index) => sum + (min + index >= needed ? chance : 0), 0),
    );
  },
};
