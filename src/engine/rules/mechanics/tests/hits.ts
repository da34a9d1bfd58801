import * as v from "valibot";
import type { Action } from "../../../model/action.js";
import { kind, list, type Shape, text, whole } from "../../../model/shapes.js";
import type { Combatant } from "../../../model/state.js";
import type { TurnBudget } from "../../../model/turn.js";
import { openRoutine } from "../../economy/budget.js";
import { evaluateSituationalModifiers } from "../../modifiers/situational-modifiers.js";
import { attackChances } from "../../odds/resolution.js";
import { alive } from "../../procedure/look.js";
import type { TestMechanic } from "../test.js";

/** This is the owner's `count`th hit on the target in its turn, as in "if both attacks hit". */
const schema = kind("hits", {
  count: whole(1, 20),
  /** Only attacks with these ids count. */
  ids: v.optional(list(text)),
});

type Hits = Shape<typeof schema>;

function counts({ ids }: Hits, action: Action | undefined): action is Action {
  return action?.attack !== undefined && (!ids || ids.includes(action.id));
}

function earlierAttacks(
  test: Hits,
  self: Combatant,
  targetId: string,
  budget: TurnBudget,
): { action: Action; hit?: boolean }[] {
  return openRoutine(budget).flatMap(({ key, targets, hit }) => {
    const action = self.profile.actions.find((each) => each.key === key);
    return counts(test, action) && targets.includes(targetId) ? [{ action, hit }] : [];
  });
}

export const mechanic: TestMechanic<typeof schema> = {
  schema,
  *run(test, { context: { id, action, turn }, target }) {
    const self = yield* alive(id);
    if (!self || !counts(test, action)) return { holds: false };
    const earlier =
      turn?.id === id && action.cost === "action" ? earlierAttacks(test, self, target.id, turn.budget) : [];
    return { holds: earlier.filter(({ hit }) => hit).length === test.count - 1 };
  },
  chance(test, situation) {
    const { self, target, action, budget, typical } = situation;
    if (!counts(test, action)) return 0;
    const chanceToHit = (attack: Action): number =>
      attackChances(attack, evaluateSituationalModifiers({ ...situation, action: attack })).hit;
    if (action.cost !== "action") return Number(test.count === 1);
    // Without a turn to look at, it is one hit in `count` that can be the last.
    if (typical || !budget) return chanceToHit(action) ** (test.count - 1) / (typical ? test.count : 1);
    // The chance of each number of hits so far.
    let chances = [1];
    for (const earlier of earlierAttacks(test, self, target.id, budget)) {
      const hit = earlier.hit === undefined ? chanceToHit(earlier.action) : Number(earlier.hit);
      chances = [...chances, 0].map((chance, hits, all) => chance * (1 - hit) + (all[hits - 1] ?? 0) * hit);
    }
    return chances[test.count - 1] ?? 0;
  },
};
