import { message } from "../../message.js";
import type { Action } from "../../model/action.js";
import { damageIn } from "../../model/parts.js";
import type { Edition } from "../../model/vocabulary.js";
import { isInWater } from "../movement/water.js";
import type { ModifierEvaluator } from "./evaluator.js";

const label = message("Underwater.label");
const HAMPERED = { label, disadvantage: true };
const SPENT = { label, autoMiss: true };

/** The weapons that the rules of 2014 exempt, as words of an identifier. */
const THRUSTING = /(?:^|-)(?:dagger|javelin|short-?sword|spear|trident)s?(?:-|$)/;
const STREAMLINED = /(?:^|-)(?:crossbow|net|javelin|spear|trident|dart|harpoon)s?(?:-|$)/;

/** Whether water takes nothing from an attack within its normal range, whoever makes it. */
export function suitsWater({ id, attack, impacts }: Action, rules: Edition): boolean {
  if (!attack?.weapon) return true;
  if (rules === "2014") return (attack.kind === "melee" ? THRUSTING : STREAMLINED).test(id);
  return attack.kind === "melee" && damageIn(impacts[0]).some(({ type }) => type === "piercing");
}

export const underwater: ModifierEvaluator = {
  id: "underwater",
  evaluate({ state, self, action, distance }) {
    const { attack, targeting } = action;
    if (!attack?.weapon || !isInWater(state, self)) return undefined;
    if (attack.kind === "melee")
      return self.profile.speeds.swim > 0 || suitsWater(action, state.rules) ? undefined : HAMPERED;
    if (targeting.type === "creatures" && distance > targeting.range) return SPENT;
    return suitsWater(action, state.rules) ? undefined : HAMPERED;
  },
};
