/** What the files of `requirements/` are built from. */
import * as v from "valibot";
import { flag, kind, oneOf, type Shape } from "../../model/shapes.js";
import type { Combatant } from "../../model/state.js";
import type { Situation } from "./requirement.js";

const not = { not: flag };

/** Any requirement holds the other way round with `not: true`. */
export function negatable<const Kind extends string, const Entries extends v.ObjectEntries>(
  name: Kind,
  entries: Entries,
): ReturnType<typeof kind<Kind, Entries & typeof not>> {
  return kind(name, { ...entries, ...not });
}

/** By default, the target. */
export const who = v.optional(oneOf(["self", "target"]));

export function whoIn({ self, target }: Situation, which: Shape<typeof who>): Combatant {
  return which === "self" ? self : target;
}
