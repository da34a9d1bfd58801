/** Light, darkness and sight. */
import { Grant, If } from "../../../../engine/model/build.js";
import { type Phrase, phrase, saying, table } from "../phrase.js";
import { about, all, by, grants, IN_DATA } from "../steps.js";

declare module "../meanings.js" {
  interface Meanings {
    lighting: readonly ("bright" | "dim" | "dark")[];
  }
}

export const SENSES: readonly Phrase[] = [
  ...table("lighting", {
    "bright light": ["bright"],
    "dim light": ["dim"],
    darkness: ["dark"],
    "dim light or darkness | darkness or dim light | shadows dim light or darkness": ["dim", "dark"],
    "bright or dim light": ["bright", "dim"],
  }),
  phrase("state", "in [a area of] <lighting>", (levels) => (who) => [If.light(levels, who)]),
  phrase("qualifier", "[that be] in [a area of] <lighting>", (levels) => ({ if: [If.light(levels)] })),
  // Where the radius can be chosen, it is the least.
  phrase(
    "predicate",
    "sheds/emits bright light in a <number> [to @number] feet radius and dim light (for | in) a additional [<feet>] [number of feet equal to the chosen radius]",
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
  ...saying("predicate", by("self", IN_DATA), "be blind beyond (this radius | @feet)"),
];
