/** Gazes that can be averted, saves that come twice, and riders on a critical hit. */
import { If } from "../../../../engine/model/build.js";
import { ofKind } from "../../../../engine/model/parts.js";
import { onEffect } from "../effect-steps.js";
import { newOutcome, type Step } from "../parsed-ability.js";
import { phrase, type Phrase, saying } from "../phrase.js";
import { about, all, beginOutcome, setOffBy } from "../steps.js";
import { harms } from "./harm.js";

const isGaze: Step = ({ ability }) => ability.avertable === true;

const onCritical: Step = (draft) => {
  if (draft.kind !== "attack" && setOffBy({ onHit: { if: [] } })(draft) === false) return false;
  draft.sentence.when.push(If.is("critical"));
  Object.assign(draft, { subject: "self", aimed: true });
  return beginOutcome(draft, draft.sentence.when);
};

/** A critical hit has rolled the dice twice, so they come once more. */
const thrice: Step = (draft) => {
  const parts = draft.ability.base?.parts.flatMap(({ formula, type }) =>
    (formula.match(/\d*d\d+/g) ?? []).map((dice) => ({ formula: dice, type })),
  );
  return (
    !!parts?.length &&
    !draft.ability.instead &&
    !!ofKind(draft.sentence.when, "critical") &&
    all(about("target"), harms({ parts }, true))(draft)
  );
};

export const GATES: readonly Phrase[] = [
  phrase("unit", "and (the 2 of it | it) can see each other", () => ({
    role: "tail",
    step: ({ ability }) => ability.target.push(If.sees(), If.sees("self")),
  })),
  phrase(
    "predicate",
    "[can] force (it | @other) to <predicate>",
    (step) => (draft) => draft.aimed && all(about("target"), step)(draft),
  ),
  ...saying("lead", ({ ability }) => ability.save !== undefined, "@first unless [@other be] surprised"),
  phrase(
    "statement",
    "@bearer [that isn't surprised] can avert its eyes/gaze [to avoid the/this save] [at the start of its turn]",
    () =>
      ({ ability }) =>
        ability.save !== undefined && ability.zone?.join() === "turn-start" && (ability.avertable = true),
  ),
  // A scene has no mirrors that the rules could know of.
  phrase(
    "statement",
    "if @self sees (its reflection | itself reflected) @rest",
    () =>
      ({ ability }) =>
        ability.save !== undefined,
  ),
  ...saying("lead", isGaze, "if @bearer do so", "if @bearer looks at @self in the meantime"),
  ...saying(
    "statement",
    isGaze,
    "@bearer can't see @self until the start of its next turn [when it can avert @lore]",
    "@bearer must make the save",
  ),

  phrase("unit", "@first otherwise a creature/target that fails the save <predicate>", (step) => ({
    role: "opens",
    step: (draft) => {
      const saved = draft.ability.outcomes.findLast(({ badly }) => badly);
      return saved !== undefined && all(() => Object.assign(draft, { current: saved, subject: "target" }), step)(draft);
    },
  })),
  phrase("tail", "become <conditions> @failed or/and ending the effect @succeeded", (conditions) =>
    onEffect(
      (effect) =>
        (effect.worse = {
          ...newOutcome("target"),
          lasting: [{ conditions: [...conditions], modifiers: [], ends: [] }],
        }),
      ({ label }) => label === "repeating",
    ),
  ),

  phrase("lead", "@first if/when @me scores a critical hit", () => onCritical),
  ...saying("predicate", thrice, "rolls [the/its] damage dice 3 times [instead of twice]"),
];
