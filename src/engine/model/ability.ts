/** What actions, reactions, traits, riders, auras and spells have in common. docs/extending.md describes the language. */
import * as v from "valibot";
import type { Outcome } from "../rules/mechanics/outcome.js";
import type { Requirements } from "../rules/mechanics/requirement.js";
import type { Test } from "../rules/mechanics/test.js";
import { type HostSource, hostSourceSchema, type Spend, spendSchema } from "./vocabulary.js";
import { EVENTS } from "./event.js";
import { extent, flag, list, oneOf, record, type Schema, shape, type Shape, text } from "./shapes.js";
import { lazy } from "./lazy.js";

/** What sets off a reaction or an automatic ability. */
export const triggerSchema = record({
  event: oneOf(EVENTS),
  /**
   * Whom the event must be about; by default the owner. `side` is the owner or an ally, and `ward` the ally that a
   * standing order tells it to guard, or without such an order any ally.
   */
  whose: v.optional(oneOf(["self", "ally", "ward", "side", "anyone"])),
  /** Feet from the owner to that creature. */
  within: v.optional(extent),
  /** Tested with the owner as self, against the creature and the action that caused the event. */
  if: v.optional(lazy("requirements")),
});
export type Trigger = Shape<typeof triggerSchema>;

/**
 * One thing that happens to each target: requirements, a test, and outcomes for each result. After an attack roll it
 * needs a hit. A rider is a second impact. Outcomes hold impacts in turn, so this type cannot be inferred.
 */
export interface Impact {
  /** `self` happens once to the owner; `enemy` and `ally` only to such targets. By default, to every target. */
  readonly on?: "self" | "enemy" | "ally";
  readonly if?: Requirements;
  /** It happens on a miss instead. */
  readonly onMiss?: boolean;
  /** Impacts with the same mark happen once a turn between them. */
  readonly oncePerTurn?: string;
  /** Paid when the impact happens, as for a smite. Without the resource it does not happen. */
  readonly spends?: readonly Spend[];
  readonly test?: Test;
  /** In order, if there is no test or it takes hold, as when the target fails its save. */
  readonly outcomes: readonly Outcome[];
  /** If the test does not take hold. */
  readonly otherwise?: Impact;
  /** The activity that rolls this damage or healing. Without one, the host rolls the formulas as they stand. */
  readonly source?: HostSource;
}

export const impactSchema: Schema<Impact> = shape<Impact>({
  on: v.optional(oneOf(["self", "enemy", "ally"])),
  if: v.optional(lazy("requirements")),
  onMiss: flag,
  oncePerTurn: v.optional(text),
  spends: v.optional(list(spendSchema)),
  test: v.optional(lazy("test")),
  outcomes: list(lazy("outcome")),
  otherwise: v.optional(lazy("impact")),
  source: v.optional(hostSourceSchema),
});

/** An action, a reaction or an automatic ability. */
export interface Ability {
  readonly when?: Trigger;
  readonly impacts: readonly Impact[];
}
