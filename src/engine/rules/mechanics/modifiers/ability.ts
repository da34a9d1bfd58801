import * as v from "valibot";
import { triggerSchema } from "../../../model/ability.js";
import { kind, list, oneOf, type Shape } from "../../../model/shapes.js";
import { areaSchema } from "../../../model/vocabulary.js";
import type { ModifierMechanic } from "../modifier.js";
import { lazy } from "../../../model/lazy.js";

/** An ability that goes off by itself, and takes no reaction. */
const schema = kind("ability", {
  when: triggerSchema,
  /** The bearer, the creature that caused the event, the source of the effect, or the others in an area around the bearer. */
  targets: v.union([oneOf(["self", "cause", "source"]), areaSchema]),
  impacts: list(lazy("impact")),
});

export const mechanic: ModifierMechanic<typeof schema> = {
  schema,
  addTo: (stats, ability, origin) => stats.abilities.push({ origin, ability }),
};

export type AutomaticAbility = Shape<typeof schema>;
