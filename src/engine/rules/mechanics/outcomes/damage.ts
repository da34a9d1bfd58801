import { kind, list } from "../../../model/shapes.js";
import { damagePartSchema } from "../../../model/vocabulary.js";
import type { OutcomeMechanic } from "../outcome.js";

/** Damage. All that one blow deals is taken together, before any other outcome. */
const schema = kind("damage", { parts: list(damagePartSchema) });

export const mechanic: OutcomeMechanic<typeof schema> = {
  schema,
  rolls: ({ parts }) => parts,
};
