import { triggerSchema } from "../../../model/ability.js";
import { kind, type Shape, text } from "../../../model/shapes.js";
import type { ModifierMechanic } from "../modifier.js";

/** The bearer can take one of its own actions as a reaction, on the creature that sets it off. */
const schema = kind("reaction", { when: triggerSchema, key: text });

export const mechanic: ModifierMechanic<typeof schema> = {
  schema,
  addTo: (stats, reaction) => stats.reactions.push(reaction),
};

export type GrantedReaction = Shape<typeof schema>;
