import * as v from "valibot";
import { amount, flag, kind, list, oneOf, record, type Shape } from "../../../model/shapes.js";
import { affectsSchema, areaSchema, placementSchema } from "../../../model/vocabulary.js";
import type { ModifierMechanic } from "../modifier.js";
import { lazy } from "../../../model/lazy.js";

/** An aura around the bearer, or a lasting area that the bearer keeps up. */
const schema = kind("zone", {
  area: areaSchema,
  /** Where it was placed. An aura has none, and moves with its bearer. */
  placement: v.optional(placementSchema),
  affects: affectsSchema,
  /** When, in the turn of a creature inside, the impacts happen. At most once a turn. */
  events: list(oneOf(["enter", "turn-start", "turn-end"])),
  impacts: v.optional(list(lazy("impact"))),
  difficult: flag,
  /** Only blindsight sees into it, out of it or through it. */
  obscures: flag,
  /** Magical darkness. */
  darkness: flag,
  /** A solid wall runs round a sphere, or along one side of a wall's cells. Without a height in feet, it is closed above. */
  barrier: v.optional(record({ height: v.optional(amount), opaque: flag })),
  /** What holds for a creature while it is wholly inside. Silence, deafness and defences against damage are heeded. */
  confers: v.optional(lazy("effectRules")),
});

export const mechanic: ModifierMechanic<typeof schema> = {
  schema,
  addTo: (stats, zone, origin) => stats.zones.push({ origin, zone }),
};

export type Zone = Shape<typeof schema>;
