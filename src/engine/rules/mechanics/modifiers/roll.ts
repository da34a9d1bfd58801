import * as v from "valibot";
import { flag, formula, kind, list, oneOf, type Shape } from "../../../model/shapes.js";
import type { ModifierMechanic } from "../modifier.js";
import { lazy } from "../../../model/lazy.js";
import { SKILLS } from "../../../model/vocabulary.js";

/** Changes d20 rolls. */
const schema = kind("roll", {
  /** The bearer's attack rolls, attack rolls against the bearer, or the bearer's saving throws or ability checks. */
  on: oneOf(["attack", "attacked", "save", "check"]),
  /** For `check`, which heeds only `mode`. Without them, every check. */
  skills: v.optional(list(oneOf(SKILLS))),
  if: v.optional(lazy("requirements")),
  mode: v.optional(oneOf(["advantage", "disadvantage"])),
  /** Such as `1d4` or `-1d4`. */
  bonus: v.optional(formula),
  /** A hit is a critical hit. */
  critical: flag,
  /** For `attacked`: it deceives the eye, and so not an attacker whose blindsight or truesight reaches the bearer. */
  illusory: flag,
});

export const mechanic: ModifierMechanic<typeof schema> = {
  schema,
  addTo: (stats, roll, origin) => stats.rolls.push({ origin, roll }),
};

export type RollModifier = Shape<typeof schema>;
