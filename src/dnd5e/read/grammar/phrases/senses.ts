/** Light, darkness, sight and being under water. */
import { Grant, If } from "../../../../engine/model/build.js";
import { type Phrase, phrase, saying, table } from "../phrase.js";
import { about, all, by, grants } from "../steps.js";
import { SCALDING } from "../../../../engine/rules/creature/conferred.js";
import type { Step } from "../parsed-ability.js";

declare module "../meanings.js" {
  interface Meanings {
    lighting: readonly ("bright" | "dim" | "dark")[];
  }
}

const scalds: Step = ({ ability }) =>
  ability.adjustments.push((action) => ({ ...action, properties: [...(action.properties ?? []), SCALDING] }));

export const SENSES: readonly Phrase[] = [
  ...table("lighting", {
    "bright light": ["bright"],
    "dim light": ["dim"],
    darkness: ["dark"],
    "dim light or darkness | darkness or dim light | shadows dim light or darkness": ["dim", "dark"],
    "bright or dim light": ["bright", "dim"],
  }),
  phrase("state", "in [a area of] <lighting>", (levels) => (who) => [If.light(levels, who)]),
  ...table("state", {
    "in [direct] sunlight": (who) => [who === "target" ? { kind: "sunlight", who } : If.is("sunlight")],
    "underwater | under water | [fully] submerged/immersed [in water] | in [the] water": (who) => [If.inWater(who)],
  }),
  ...saying("statement", scalds, "be underwater doesn't grant resistance to/against this [@damageType] damage"),
  // Where the radius can be chosen, it is the least.
  phrase(
    "predicate",
    "sheds/emits bright light in a <number> [to @number] feet radius and dim light [for/in] a additional [<feet>] [number of feet equal to the chosen radius]",
    (bright, more = bright) => by("self", grants(Grant.light({ bright, dim: bright + more }))),
  ),
  phrase("predicate", "sheds/emits dim light in a <feet> radius", (dim) =>
    by("self", grants(Grant.light({ bright: 0, dim }))),
  ),
  ...saying(
    "statement",
    all(about("self"), grants(Grant.sense("devilsSight"))),
    "magical darkness doesn't impede @my darkvision/sight/vision",
  ),
];
