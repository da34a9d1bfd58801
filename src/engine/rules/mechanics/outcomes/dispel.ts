import { message } from "../../../message.js";
import type { EffectTemplate } from "../../../model/effect.js";
import { extent, kind, type Shape, signed } from "../../../model/shapes.js";
import { chanceOfNatural } from "../../odds/d20.js";
import { endEffect } from "../../procedure/effects.js";
import { alive } from "../../procedure/look.js";
import { ask } from "../../procedure/run.js";
import type { OutcomeMechanic } from "../outcome.js";

/** The spells on the target end: those up to `level` at once, and the others by a check with this bonus. */
const schema = kind("dispel", { level: extent, checkBonus: signed });

const BASE_DC = 10;

/** The least d20 that ends the effect: 1 if any does, and `Infinity` if it is no spell. */
function rollToDispel({ level, checkBonus }: Shape<typeof schema>, { spellLevel }: EffectTemplate): number {
  if (spellLevel === undefined) return Infinity;
  return spellLevel <= level ? 1 : BASE_DC + spellLevel - checkBonus;
}

export const mechanic: OutcomeMechanic<typeof schema> = {
  schema,
  *perform(outcome, { id, context }) {
    const check = { id: context.id, formula: "1d20", label: message("Play.dispelling") };
    for (const effect of (yield* alive(id))?.effects ?? []) {
      const needed = rollToDispel(outcome, effect);
      if (needed === Infinity) continue;
      if (needed <= 1 || (yield* ask("rollDice", check)) >= needed) yield* endEffect(id, effect);
    }
  },
};

export function chanceToDispel(outcome: Shape<typeof schema>, effect: EffectTemplate): number {
  return chanceOfNatural(rollToDispel(outcome, effect), "normal");
}
