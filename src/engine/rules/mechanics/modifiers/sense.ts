import * as v from "valibot";
import { extent, flag, kind, oneOf } from "../../../model/shapes.js";
import type { ModifierMechanic } from "../modifier.js";

/** `devilsSight` sees in darkness, magical or not. */
const SENSES = ["darkvision", "blindsight", "tremorsense", "truesight", "devilsSight"] as const;

/** Feet. */
export type Senses = Readonly<Record<(typeof SENSES)[number], number>>;

/** A sense, unless the bearer has it to a longer range. Without `feet` it reaches as far as the bearer's darkvision. */
const schema = kind("sense", {
  sense: oneOf(SENSES),
  feet: v.optional(extent),
  /** It shortens the sense to this range instead. */
  shortens: flag,
});

export const mechanic: ModifierMechanic<typeof schema> = {
  schema,
  addTo(stats, { sense, shortens, feet = stats.senses.darkvision }) {
    stats.senses = { ...stats.senses, [sense]: Math[shortens ? "min" : "max"](stats.senses[sense], feet) };
  },
};
