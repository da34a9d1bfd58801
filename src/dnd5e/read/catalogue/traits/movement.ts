/** Traits that change how a creature gets about. */
import { Grant } from "../../../../engine/model/build.js";
import type { Modifier } from "../../../../engine/rules/mechanics/modifier.js";
import { rulesOf, trait } from "./building.js";
import type { TraitPlugin } from "./plugin.js";

function moves(ids: string, ...modifiers: Modifier[]): TraitPlugin {
  return trait(ids, (item) => ({ traits: [rulesOf(item, { modifiers })] }));
}

export const MOVEMENT_TRAITS: readonly TraitPlugin[] = [
  moves("spider-climb", Grant.feature("spider-climb")),
  moves("web-walker", Grant.feature("web-walker"), { kind: "blocks", ids: ["web"] }),
  moves("water-breathing", Grant.feature("water-breathing")),
  moves("earth-glide tunneler", Grant.feature("earth-glide")),
];
