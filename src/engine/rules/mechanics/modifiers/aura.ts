import * as v from "valibot";
import { lazy } from "../../../model/lazy.js";
import { extent, flag, kind, type Shape } from "../../../model/shapes.js";
import { affectsSchema } from "../../../model/vocabulary.js";
import type { ModifierMechanic } from "../modifier.js";

/** Rules that hold for the creatures near the bearer, for as long as they are. */
const schema = kind("aura", {
  feet: extent,
  affects: affectsSchema,
  /** They hold for the bearer too. */
  includesSelf: flag,
  /** Tested with the bearer as self, and the creature in the aura as the target. */
  if: v.optional(lazy("requirements")),
  /** Changes to attack rolls, saves and AC, riders, and defences against damage are heeded. */
  confers: lazy("effectRules"),
});

export const mechanic: ModifierMechanic<typeof schema> = {
  schema,
  addTo: (stats, aura) => stats.auras.push(aura),
};

export type Aura = Shape<typeof schema>;
