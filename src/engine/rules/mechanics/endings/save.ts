import * as v from "valibot";
import { Save, Then } from "../../../model/build.js";
import type { EffectTemplate } from "../../../model/effect.js";
import { kind } from "../../../model/shapes.js";
import type { Combatant, SimulationState } from "../../../model/state.js";
import { type SavingThrow, savingThrowSchema } from "../../../model/vocabulary.js";
import { findCombatant } from "../../creature/creature.js";
import { saveModifiers } from "../../odds/saving-throws.js";
import { makesSave } from "../../procedure/d20.js";
import type { Borne, EndingMechanic } from "../ending.js";
import { meets } from "../requirement.js";
import { lazy } from "../../../model/lazy.js";
import { actionGiving } from "../../procedure/effects.js";
import type { Procedure } from "../../procedure/run.js";
import type { Impact } from "../../../model/ability.js";
import { saveIn } from "../../../model/parts.js";
import { immunityMark } from "../../odds/impacts.js";
import { addMark } from "../../procedure/marks.js";

/** A saving throw at the end of each of the bearer's turns. */
const schema = kind("save", {
  save: savingThrowSchema,
  /** It is made only while this holds of the bearer, with the source as the target, or the source is gone. */
  if: v.optional(lazy("requirements")),
});

export const mechanic: EndingMechanic<typeof schema> = {
  schema,
  *afterOwnTurn({ save, if: wanted }, { state, bearer, effect }) {
    const { sourceId } = effect;
    const source = findCombatant(state, sourceId);
    if (source && !source.dead && !meets(wanted, { state, self: bearer, target: source, sourceId })) return false;
    return yield* repeatSave(save, { state, bearer, effect });
  },
};

/** Whether the bearer succeeds. `feared` is what a failure leaves it with. */
export function* repeatSave(
  save: SavingThrow,
  { state, bearer, effect }: Borne,
  feared: EffectTemplate = effect,
): Procedure<boolean> {
  const { sourceId } = effect;
  const action = actionGiving(findCombatant(state, sourceId), effect);
  const impact: Impact = { test: Save.of(save), outcomes: [Then.effect(feared)] };
  if (!(yield* makesSave(bearer.id, save, { sourceId, action, impact }))) return false;
  if (sourceId !== undefined && action?.impacts.some((each) => saveIn(each)?.grantsImmunity))
    yield* addMark(bearer.id, immunityMark(sourceId, action));
  return true;
}

export function chanceToShakeOff(
  state: SimulationState,
  { save }: { readonly save: SavingThrow },
  bearer: Combatant,
  effect: EffectTemplate,
  by: Combatant,
): number {
  return (
    1 -
    saveModifiers(state, bearer, save, { by, impact: { outcomes: [Then.effect(effect)] }, typical: true }).failChance
  );
}
