import { message } from "../../../message.js";
import { formula, kind } from "../../../model/shapes.js";
import { ask } from "../../procedure/run.js";
import type { AlterationMechanic } from "../alteration.js";

/** This is taken off the damage. */
const schema = kind("reduceDamage", { formula });

export const mechanic: AlterationMechanic<typeof schema> = {
  schema,
  softens: true,
  *apply({ formula }, { id, answers }) {
    const rolled = yield* ask("rollDice", { id, formula, label: message("Play.damageReduction") });
    return { damageReduction: answers.damageReduction + Math.max(0, rolled) };
  },
};
