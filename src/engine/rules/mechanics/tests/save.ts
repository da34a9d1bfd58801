import type { Cover } from "../../../board/types.js";
import type { TriggerEvent } from "../../../model/event.js";
import { flag, kind, type Shape } from "../../../model/shapes.js";
import { type SavingThrow, savingThrowEntries } from "../../../model/vocabulary.js";
import { findCombatant } from "../../creature/creature.js";
import { immunityMark } from "../../odds/impacts.js";
import { coverOnSave, heedsCover } from "../../odds/save-cover.js";
import { saveModifiers } from "../../odds/saving-throws.js";
import type { ActionContext } from "../../procedure/action-context.js";
import { failsSaveBy } from "../../procedure/d20.js";
import { type Blow, rollImpact } from "../../procedure/impact.js";
import { read } from "../../procedure/look.js";
import { addMark } from "../../procedure/marks.js";
import type { Procedure } from "../../procedure/run.js";
import type { RolledDamage } from "../../procedure/table.js";
import type { TestMechanic } from "../test.js";

/** The target makes a saving throw, and the outcomes come of a failure. */
const schema = kind("save", {
  ...savingThrowEntries,
  /** The damage of the event is added to the DC. */
  plusDamage: flag,
});

function withDc(test: Shape<typeof schema>, event: TriggerEvent | undefined): SavingThrow {
  return test.plusDamage ? { ...test, dc: test.dc + (event?.amount ?? 0) } : test;
}

/** An attack may have changed its target, so its cover is measured anew. */
function* coverFrom(context: ActionContext, id: string, blow?: Blow): Procedure<Cover> {
  const state = (blow ? undefined : context.before) ?? (yield* read());
  const [self, target] = [findCombatant(state, context.id), findCombatant(state, id)];
  return self && target ? coverOnSave(state, self, target, context) : "none";
}

export const mechanic: TestMechanic<typeof schema> = {
  schema,
  *run(test, { context, impact, target, blow }) {
    const { id, action, causeId } = context;
    let rolled = blow ? undefined : context.rolled.get(impact);
    function* rollNow(): Procedure<readonly RolledDamage[]> {
      return (rolled = yield* rollImpact(context, impact, blow));
    }
    const margin = yield* failsSaveBy(target.id, withDc(test, context.answering?.event), {
      sourceId: id,
      action,
      impact: impact.outcomes.some(({ kind }) => kind !== "alter") ? impact : undefined,
      rolled,
      // Damage that a success only halves is rolled either way. Any other would be a look at dice that may never fall.
      roll: test.half ? rollNow : undefined,
      cover: heedsCover(impact) ? yield* coverFrom(context, target.id, blow) : undefined,
    });
    if (margin === 0 && test.grantsImmunity) yield* addMark(target.id, immunityMark(id, { id: causeId }));
    return { holds: margin > 0, margin, rolled };
  },
  chance: (test, { state, self, target, action, typical, event }, { impact, cover }) =>
    saveModifiers(state, target, withDc(test, event), { by: self, action, impact, typical, cover }).failChance,
};
