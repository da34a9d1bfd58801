import { kind, text } from "../../../model/shapes.js";
import type { ModifierMechanic } from "../modifier.js";

/** The bearer is in this form. A trait gives the form that it starts in, and an effect the one that it has taken since. */
const schema = kind("form", { form: text });

export const mechanic: ModifierMechanic<typeof schema> = {
  schema,
  addTo: (stats, { form }) => (stats.form = form),
};
