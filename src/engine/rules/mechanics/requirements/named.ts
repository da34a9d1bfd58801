import { text } from "../../../model/shapes.js";
import { negatable } from "../requirement-parts.js";
import type { RequirementMechanic } from "../requirement.js";

/** The name of the target's stat block holds this word, as that of every kind of ghoul holds "ghoul". */
export const schema = negatable("named", { word: text });

export const mechanic: RequirementMechanic<typeof schema> = {
  fixed: true,
  holds: ({ word }, { target }) => target.profile.name.toLowerCase().includes(word.toLowerCase()),
};
