import type { Impact } from "../../../model/ability.js";
import { kind } from "../../../model/shapes.js";
import { evaluateSituationalModifiers } from "../../modifiers/situational-modifiers.js";
import { passesOnCritical } from "../../odds/nodes.js";
import { attackChances } from "../../odds/resolution.js";
import { immediately } from "../../procedure/run.js";
import type { TestMechanic, TestPlace } from "../test.js";

/** The attack is a critical hit. Damage that comes only then is rolled as it is written. */
const schema = kind("critical", {});

export const mechanic: TestMechanic<typeof schema> = {
  schema,
  run: (_, { blow }) => immediately({ holds: blow?.critical === true }),
  chance(_, { action, ...situation }, { impact, enclosing }) {
    if (!action?.attack || !isStillCritical(impact, enclosing)) return 0;
    const { hit, critical } = attackChances(action, evaluateSituationalModifiers({ ...situation, action }));
    return hit && critical / hit;
  },
};

function isStillCritical(impact: Impact, enclosing: TestPlace | undefined): boolean {
  if (!enclosing) return !impact.onMiss;
  return passesOnCritical(enclosing.impact) && isStillCritical(enclosing.impact, enclosing.enclosing);
}
