import { text } from "../../../model/shapes.js";
import { negatable } from "../requirement-parts.js";
import type { RequirementMechanic } from "../requirement.js";

/** The name of the target's stat block holds this word, as that of every kind of ghoul holds "ghoul". */
const schema = negatable("named", { word: text });

/** A plural does not tell a zombie from a harpy. */
function spelled(words: string): string {
  return words.toLowerCase().replaceAll("ie", "y");
}

export const mechanic: RequirementMechanic<typeof schema> = {
  schema,
  fixed: true,
  holds: ({ word }, { target }) => spelled(target.profile.name).includes(spelled(word)),
};
