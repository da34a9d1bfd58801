import * as v from "valibot";
import type { Impact } from "../../../model/ability.js";
import { Save, Then } from "../../../model/build.js";
import type { EffectTemplate } from "../../../model/effect.js";
import { effectsIn } from "../../../model/parts.js";
import { kind, type Shape } from "../../../model/shapes.js";
import type { Combatant, SimulationState } from "../../../model/state.js";
import { savingThrowSchema } from "../../../model/vocabulary.js";
import { findCombatant } from "../../creature/creature.js";
import { saveModifiers } from "../../odds/saving-throws.js";
import { makesSave } from "../../procedure/d20.js";
import type { EndingMechanic } from "../ending.js";
import { meets } from "../requirement.js";
import { lazy } from "../../../model/lazy.js";

/** A saving throw at the end of each of the bearer's turns. */
export const schema = kind("save", {
  save: savingThrowSchema,
  /** It is made only while this holds of the bearer, with the source as the target, or the source is gone. */
  if: v.optional(lazy("requirements")),
});

export const mechanic: EndingMechanic<typeof schema> = {
  *afterOwnTurn({ save, if: wanted }, { state, bearer, effect }) {
    const { sourceId } = effect;
    const source = findCombatant(state, sourceId);
    if (source && !source.dead && !meets(wanted, { state, self: bearer, target: source, sourceId })) return false;
    const gives = (impact: Impact): boolean =>
      effectsIn(impact).some(({ id, name }) => name !== "" && id === effect.id);
    const action = source?.profile.actions.find(({ impacts }) => impacts.some(gives));
    const impact: Impact = { test: Save.of(save), outcomes: [Then.effect(effect)] };
    return yield* makesSave(bearer.id, save, { sourceId, action, impact });
  },
};

export function chanceToShakeOff(
  state: SimulationState,
  { save }: Shape<typeof schema>,
  bearer: Combatant,
  effect: EffectTemplate,
  by: Combatant,
): number {
  return (
    1 -
    saveModifiers(state, bearer, save, { by, impact: { outcomes: [Then.effect(effect)] }, typical: true }).failChance
  );
}
