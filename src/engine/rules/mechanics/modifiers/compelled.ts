import { flag, kind, oneOf, type Shape } from "../../../model/shapes.js";
import type { ActiveRules } from "../../creature/effective-stats.js";
import type { ModifierMechanic } from "../modifier.js";

/** The bearer's turn is not its own. */
const schema = kind("compelled", {
  /**
   * `flee` and `approach` move it as far from the source of the effect, or as near to it, as it can. `wander` moves it
   * in a random direction. `lashOut` is one melee attack on a random creature in reach. It does nothing else.
   */
  to: oneOf(["flee", "approach", "wander", "lashOut"]),
  /** It takes the Dash action, or tries to escape from what holds it. */
  dashes: flag,
});

export const mechanic: ModifierMechanic<typeof schema> = {
  schema,
  addTo: (stats, { to, dashes }, origin) => (stats.compulsion = { to, dashes, origin }),
};

export type Compulsion = Omit<Shape<typeof schema>, "kind"> & { readonly origin: ActiveRules };
