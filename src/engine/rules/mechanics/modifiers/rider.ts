import { kind, list } from "../../../model/shapes.js";
import type { ModifierMechanic } from "../modifier.js";
import { lazy } from "../../../model/lazy.js";

/** These impacts join each of the bearer's attacks. Damage of no type is of the attack's own. */
const schema = kind("rider", { impacts: list(lazy("impact")) });

export const mechanic: ModifierMechanic<typeof schema> = {
  schema,
  addTo: (stats, { impacts }) => stats.riders.push(...impacts),
};
