/** Light, darkness, sight and being under water. */
import { Grant, If } from "../../../../engine/model/build.js";
import { type Phrase, phrase, saying, table } from "../phrase.js";
import { about, all, by, grants, NOTHING } from "../steps.js";
import { SCALDING } from "../../../../engine/rules/creature/conferred.js";
import { countOfDeeds, isSetOff, type Step } from "../parsed-ability.js";
import { always } from "./triggers.js";

declare module "../meanings.js" {
  interface Meanings {
    shedding: true;
    lighting: readonly ("bright" | "dim" | "dark")[];
  }
}

const scalds: Step = ({ ability }) =>
  ability.adjustments.push((action) => ({ ...action, properties: [...(action.properties ?? []), SCALDING] }));

/** After a sentence on what something sets off, the light is still always there. */
function sheds(bright: number, dim: number): Step {
  const light = Grant.light({ bright, dim });
  return by("self", (draft) =>
    (isSetOff(draft.ability) && countOfDeeds(draft.ability) > 0 ? always(light) : grants(light))(draft),
  );
}

export const SENSES: readonly Phrase[] = [
  ...table("lighting", {
    "bright light": ["bright"],
    "dim light": ["dim"],
    darkness: ["dark"],
    "dim light or darkness | shadows dim light or darkness": ["dim", "dark"],
    "bright or dim light": ["bright", "dim"],
  }),
  phrase("whereabouts", "in [(a |) area of] <lighting>", (levels) => (who) => [If.light(levels, who)]),
  ...table("whereabouts", {
    "in [direct] sunlight": (who) => [who === "target" ? { kind: "sunlight", who } : If.is("sunlight")],
    "underwater | [fully | at least partially] submerged/immersed [in water] | in [contact with] [the] water": (
      who,
    ) => [If.inWater(who)],
    "on dry ground | out of [the] water": (who) => [If.not(If.inWater(who))],
  }),
  ...saying("statement", scalds, "be underwater doesn't grant resistance to/against this [@damageType] damage"),
  ...saying("shedding", true, "[can] sheds/projects/shedding"),
  // Where the radius can be chosen, it is the least.
  phrase(
    "predicate",
    "@shedding bright light in a <number> [to @number] feet radius and dim light [for/in] a additional [<feet>] [number of feet equal to the chosen radius] [at all times]",
    (bright, more = bright) => sheds(bright, bright + more),
  ),
  phrase("predicate", "@shedding dim light in a <number> [to @number] feet radius", (dim) => sheds(0, dim)),
  ...saying(
    "predicate",
    by("self", NOTHING),
    "can (alter the radius | (create or |) suppress the/this light) as a bonus action",
  ),
  ...saying(
    "predicate",
    by("self", grants(Grant.feature("sees-through-fog"))),
    "can see through areas obscured by [@flavour] fog/mist [@flavour] [without penalty]",
  ),
  ...saying(
    "predicate",
    by("self", grants({ kind: "sense", sense: "blindsight", feet: 0, shortens: true })),
    "can't use its blindsight",
  ),
  ...saying(
    "statement",
    all(about("self"), grants(Grant.sense("devilsSight"))),
    "magical darkness doesn't impede @my darkvision",
  ),
];
