/** A change of shape that keeps the creature's statistics. */
import type { Action } from "../../../../engine/model/action.js";
import { Grant, If } from "../../../../engine/model/build.js";
import { rulesOf, SELF, variantOf } from "../../catalogue/traits/building.js";
import { formsIn } from "../../items/forms.js";
import { RULE_WORDS } from "../lexicon.js";
import type { Step } from "../parsed-ability.js";
import { type Phrase, phrase, saying, scanner, table, wordSet } from "../phrase.js";
import { all, by, continuing, grants, IDLE } from "../steps.js";
import { isCalled } from "../effect-steps.js";

/** Words of the rules that may stand in a list of shapes. */
const IN_SHAPES = wordSet("creature humanoid transform");

const shifts: Step = by("self", ({ ability, sentence }) => sentence.when.length === 0 && (ability.shifts = true));
const ofTheShift: Step = ({ ability }) => ability.shifts === true;

/** With no item that needs a form, a change of size or looks is a disguise. One of speed or AC is more, and is not played. */
function keepsStatistics(but: readonly string[] = []): Step {
  return (draft) => {
    const { ability, context, item, extras } = draft;
    const forms = formsIn(context);
    const [first, second] = forms;
    if (!ability.shifts || ability.adjustments.length > 0) return false;
    if (!first || !second) return !but.includes("speed") && !but.includes("ac") && IDLE(draft);
    const differs = but.some((statistic) => statistic !== "type");
    extras.push({
      traits: [
        rulesOf({ id: `${item.identifier}-form`, name: item.name }, { modifiers: [{ kind: "form", form: first }] }),
      ],
    });
    return ability.adjustments.push((action) =>
      forms.map((form): Action => {
        const name = `${item.name} (${form})`;
        return {
          ...variantOf(action, form.replaceAll(" ", "-")),
          name,
          targeting: SELF,
          impacts: [{ outcomes: [{ kind: "transform", form, name, ...(differs && { differs }) }] }],
          requires: { self: [...(action.requires?.self ?? []), If.not({ kind: "inForm", forms: [form] })] },
        };
      }),
    );
  };
}

declare module "../meanings.js" {
  interface Meanings {
    /** The rest of a sentence that only lists shapes. */
    shapes: true;
    statistic: string;
    statistics: readonly string[];
    trueForm: true;
  }
}

export const SHAPE_CHANGES: readonly Phrase[] = [
  scanner("shapes", (tokens, at) => {
    const isPlain = ({ word }: (typeof tokens)[number]): boolean =>
      IN_SHAPES.has(word) || !(RULE_WORDS.has(word) || word === "challenge" || word === "cr");
    return at < tokens.length && tokens.slice(at).every(isPlain) ? [{ end: tokens.length, value: true }] : [];
  }),
  ...saying("predicate", shifts, "[can] (polymorphs/transforms | shape shifts | changes its form) into @shapes"),
  ...table("statistic", { size: "size", speed: "speed", ac: "ac", "creature type": "type" }),
  phrase("statistics", "[its] <statistic> [(and |) <statistics>]", (first, more = []) => [first, ...more]),
  phrase(
    "statement",
    "@my [game] statistics [other than <statistics>] be the same in (each | the new) form",
    keepsStatistics,
  ),
  phrase("statement", "other than <statistics> @my [game] statistics be the same in each form", keepsStatistics),
  ...saying(
    "statement",
    all(
      continuing(isCalled("cursed")),
      grants(Grant.ability({ event: "dropping" }, "self", { outcomes: [{ kind: "gmTask", task: "turns" }] })),
    ),
    "if the cursed target drops to 0 hp it instead becomes a @thing @rest",
  ),
  ...saying("trueForm", true, "its [true] [@thing] form/from"),
  ...saying(
    "statement",
    ofTheShift,
    "@me reverts [back] to @trueForm if/when/of it dies",
    "any equipment @me be wearing or carrying (isn't transformed | transforms/changes with it)",
    // The GM is asked to set the speeds.
    "without wings @me loses its flying speed",
  ),
];
