/** Traits of light, sight and water. */
import { Grant } from "../../../../engine/model/build.js";
import { numberIn, rulesOf, trait } from "./building.js";
import type { TraitPlugin } from "./plugin.js";
import { SCALDING } from "../../../../engine/rules/creature/conferred.js";

export const SENSE_TRAITS: readonly TraitPlugin[] = [
  trait("devils-sight devil-sight", (item) => ({
    traits: [rulesOf(item, { modifiers: [Grant.sense("devilsSight", numberIn(item, /(\d+) feet/))] })],
  })),
  trait("steam-breath", ({ uses, doubt }) => ({
    actions: uses.map((breath) => ({ ...breath, properties: [...(breath.properties ?? []), SCALDING] })),
    unread: doubt,
  })),
];
