/** Traits of light, sight and water. */
import { Grant, If } from "../../../../engine/model/build.js";
import { maneuverActions, numberIn, rulesOf, selfAction, trait } from "./building.js";
import type { ItemFacts, Reading, TraitPlugin } from "./plugin.js";
import { SCALDING } from "../../../../engine/rules/creature/conferred.js";

/** Where the radius can be chosen, it is the least. */
function illumination(item: ItemFacts): Reading | undefined {
  const bright = numberIn(item, /bright light in an? (\d+)/);
  if (!bright) return undefined;
  const dim = bright + (numberIn(item, /dim light for an additional (\d+)/) ?? bright);
  return { traits: [rulesOf(item, { modifiers: [Grant.light({ bright, dim })] })] };
}

function shadowStealth(item: ItemFacts): Reading {
  const requires = { self: [If.light(["dim", "dark"], "self")] };
  return { actions: maneuverActions(selfAction(item, "bonus"), ["hide"]).map((hide) => ({ ...hide, requires })) };
}

export const SENSE_TRAITS: readonly TraitPlugin[] = [
  trait("devils-sight devil-sight", (item) => ({
    traits: [rulesOf(item, { modifiers: [Grant.sense("devilsSight", numberIn(item, /(\d+) feet/))] })],
  })),
  trait("illumination variable-illumination", illumination),
  trait("steam-breath", ({ uses, doubt }) => ({
    actions: uses.map((breath) => ({ ...breath, properties: [...(breath.properties ?? []), SCALDING] })),
    unread: doubt,
  })),
  trait("shadow-stealth", shadowStealth, { heeds: /while in dim light or darkness/ }),
  trait("light-sensitivity", (item) => {
    const wanted = item.text.includes("sunlight") ? If.is("sunlight") : If.light(["bright"], "self");
    return {
      traits: [rulesOf(item, { modifiers: [Grant.roll({ on: "attack", mode: "disadvantage", if: [wanted] })] })],
    };
  }),
];
