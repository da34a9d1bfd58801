import * as v from "valibot";
import { lazy } from "../../../model/lazy.js";
import { amount, formula, kind, list, type Shape, text } from "../../../model/shapes.js";
import { hostSourceSchema } from "../../../model/vocabulary.js";
import { statBlockFor } from "../../creature/summoned.js";
import { summon } from "../../procedure/summoning.js";
import type { OutcomeMechanic } from "../outcome.js";

/** Creatures join the target's side, and take their turns right after it. Nothing comes without a stat block. */
const schema = kind("summon", {
  /** The creature's name. Without a `uuid`, it is also the key of its stat block in the profile's `summonable`. */
  creature: text,
  uuid: v.optional(text),
  count: formula,
  /** Feet from the summoner. They appear as near to its nearest enemy as that allows. */
  within: amount,
  /** Rounds until they come, at the start of the summoner's turn. */
  delay: v.optional(formula),
  /** Each of them leaves with the first of these. Their source is the summoner. */
  ends: list(lazy("ending")),
  /** dnd5e's summon activity, and its profile. */
  source: v.optional(hostSourceSchema),
  profileId: v.optional(text),
});

export const mechanic: OutcomeMechanic<typeof schema> = {
  schema,
  isPossible: (summoning, { self }) => statBlockFor(self, summoning) !== undefined,
  perform: (summoning, { id, context }) => summon(id, summoning, context),
};

export type Summoning = Shape<typeof schema>;
