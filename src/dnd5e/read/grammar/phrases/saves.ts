/** Saving throws, and what follows from each result. */
import { Grant, If, Until } from "../../../../engine/model/build.js";
import { allOfKind, ofKind } from "../../../../engine/model/parts.js";
import type { Requirements } from "../../../../engine/rules/mechanics/requirement.js";
import type { Unit } from "../meanings.js";
import {
  type Draft,
  holdsRules,
  isBlank,
  newOutcome,
  type ParsedOutcome,
  type ParsedSave,
  type Step,
} from "../parsed-ability.js";
import { type Phrase, phrase, saying, table } from "../phrase.js";
import { about, all, beginOutcome, by, lastEffect, NOTHING, requires, say } from "../steps.js";
import { aimsAt } from "./creatures.js";

function lastSaved({ ability }: Draft): ParsedOutcome | undefined {
  return ability.outcomes.findLast(({ save }) => save);
}

function begins(stated: ParsedSave): Step {
  return (draft) => {
    const { ability, current, sentence } = draft;
    if (draft.subject === "self" && !(sentence.pronoun && draft.aimed)) return false;
    // A save that only follows a failed one is more than an impact can hold.
    if (sentence.continues || sentence.each || sentence.result) return false;
    const save = { ...stated, half: false };
    ability.save ??= save;
    Object.assign(draft, { subject: "target", aimed: true });
    return isBlank(current) && !current.save ? (current.save = save) : beginOutcome(draft, sentence.when, save);
  };
}

const failure: Step = (draft) => {
  const saved = lastSaved(draft);
  if (!saved) return false;
  const effect = lastEffect(draft);
  Object.assign(draft, { subject: "target" });
  draft.sentence.result = "failure";
  // After "repeats the save at the end of its next turn", it is the second failure.
  if (effect?.label === "repeating") return (draft.current = effect.worse = newOutcome("target"));
  if (!draft.ability.outcomes.includes(draft.current)) draft.current = saved;
  return true;
};

const success: Step = (draft) => {
  const saved = draft.ability.outcomes.find(({ save }) => save && save === lastSaved(draft)?.save);
  Object.assign(draft, { subject: "target" });
  draft.sentence.result = "success";
  return saved ? (draft.current = saved.otherwise ??= newOutcome("target")) : false;
};

const onSuccess =
  (step: Step): Step =>
  (draft) =>
    draft.sentence.result === "success" && step(draft);

function marks(field: "half" | "grantsImmunity"): Step {
  return (draft) => {
    const save = lastSaved(draft)?.save;
    return save ? (save[field] = true) : false;
  };
}

function failsBy(margin: (dc: number) => number): Step {
  return (draft) => {
    const saved = lastSaved(draft);
    if (!saved?.save || saved.badly) return false;
    saved.badly = { by: margin(saved.save.dc ?? 0), outcome: newOutcome("target") };
    Object.assign(draft, { subject: "target", current: saved.badly.outcome });
    return (draft.sentence.result = "failure");
  };
}

function repeats(save: ParsedSave = {}): Step {
  return (draft) => {
    const saved = lastSaved(draft);
    const effects =
      draft.sentence.continues && !saved?.badly
        ? [draft.sentence.continues]
        : [draft.current, saved, saved?.badly?.outcome].flatMap((each) => each?.lasting ?? []);
    const open = effects.filter((effect) => holdsRules(effect) && !effect.worse && !ofKind(effect.ends, "escape"));
    for (const effect of open) effect.repeats = save;
    return open.length > 0 ? Boolean(saved ?? save.dc) : saved !== undefined && draft.idle === true;
  };
}

const repeatsOnce: Step = (draft) => {
  const effect = lastEffect(draft);
  if (!effect) return false;
  effect.label = "repeating";
  return say(effect.ends, [Until.turn("bearer", "end")]);
};

function orElse(step: Step): Unit {
  return {
    step: (draft) =>
      draft.current.contest
        ? step(draft)
        : Boolean(draft.current.save) && isBlank(draft.current) && all(failure, step)(draft),
  };
}

/** For the targets that had too many HP for what was said before. */
const otherwise: Step = (draft) => {
  const limits = allOfKind([...draft.current.when, ...draft.ability.target], "hp").filter(({ not }) => !not);
  if (limits.length === 0) return false;
  say(draft.current.when, limits);
  draft.ability.target = draft.ability.target.filter(({ kind }) => kind !== "hp");
  beginOutcome(draft, [], draft.current.save);
  return requires(limits.map(If.not))(draft);
};

declare module "../meanings.js" {
  interface Meanings {
    failed: true;
    /** Those of the targets that meet these. */
    some: Requirements;
    succeeded: true;
    eachTurnsEnd: true;
  }
}

export const SAVES: readonly Phrase[] = [
  phrase("save", "[a] [successful] dc <number> <abilities> save", (dc, abilities) => ({
    dc,
    abilities,
  })),
  phrase("save", "[a] <abilities> save [with a] dc [of] <number>", (abilities, dc) => ({ dc, abilities })),
  phrase(
    "predicate",
    "[must] [then/each] make/succeed [on/at/in] <save> [against (this magic | @thing | disease | be @condition)]",
    begins,
  ),
  phrase("statement", "<save> [<creatures>] [<other>]", (save, creatures, other) =>
    all(creatures && aimsAt(creatures), other && aimsAt(other), about("target"), begins(save)),
  ),
  ...saying("predicate", by("target", NOTHING), "starts to turn to stone"),
  ...saying("predicate", NOTHING, "be subjected to the following effect | must make the following save"),
  phrase("unit", "or [else] [it | @other] <predicate>", orElse),
  phrase("unit", "or [else] <statement>", orElse),
  phrase(
    "predicate",
    "[must] succeed on a str contest against @me",
    () =>
      ({ current }) =>
        (current.contest = true),
  ),
  phrase(
    "tail",
    "<creatureTypes> succeed automatically",
    (types) =>
      ({ ability }) =>
        say(ability.target, [If.not(If.type(...types))]),
  ),

  ...saying(
    "failed",
    true,
    "on [a] (failure | failed save/1)",
    "if (it | @other | a creature/target | the/this/its save) fails [the/this/its save]",
  ),
  ...saying(
    "succeeded",
    true,
    "on [a] (success | successful save/1)",
    "if (the/this/its | a/the creature/target 's) save (be successful | succeeds)",
    "if (it | @other | a creature/target) [successfully] saves [against the/this effect]",
  ),
  phrase(
    "lead",
    "@first failure or success",
    () => (draft) => lastSaved(draft) !== undefined && beginOutcome(draft, []),
  ),
  ...saying("lead", failure, "@first (@failed | [first] failure)"),
  ...saying("lead", success, "@first (@succeeded | success)"),
  ...saying("tail", (draft) => Boolean(draft.current.save), "@failed"),
  phrase(
    "unit",
    "@first ([a/any/each] creature/target | anyone) that (succeeds [on the/this/its save] | successfully saves [against this effect]) <predicate>",
    (step) => ({ step: all(success, step) }),
  ),
  phrase("lead", "(@failed | failure) by <number> or more", (margin) => failsBy(() => margin)),
  phrase(
    "unit",
    "@first [a/any] creature/target that fails [the/this/its save] by <number> or more <predicate>",
    (margin, step) => ({
      step: all(
        failsBy(() => margin),
        step,
      ),
    }),
  ),
  phrase("lead", "if its save result be <number> or lower", (result) => failsBy((dc) => dc - result)),
  phrase("tail", "for the same duration", () => (draft) => {
    const [effect, first] = [lastEffect(draft), lastSaved(draft)?.lasting[0]];
    return effect && first ? say(effect.ends, allOfKind(first.ends, "turn")) : false;
  }),
  phrase("lead", "second failure", () => all(repeatsOnce, failure)),
  ...saying("tail", NOTHING, "instead of the @condition condition"),
  // The worse condition is added to the lesser, which it outweighs.
  ...saying("tail", (draft) => draft.current === lastSaved(draft)?.badly?.outcome && !draft.current.damage, "instead"),
  phrase("unit", "@first it otherwise <predicate>", (step) => ({ step: all(otherwise, step) })),
  ...saying("lead", otherwise, "@first otherwise"),

  ...saying(
    "tail",
    marks("half"),
    "or/and [take] half [as much | the | that] [@damageType] [damage] [and suffer no additional effects] @succeeded",
  ),
  ...saying(
    "predicate",
    onSuccess(marks("half")),
    "take [only] half [of] [as much | the | that | this] [@damageTypes] damage [only]",
  ),
  ...saying("statement", onSuccess(marks("half")), "half damage [only]"),
  // A success brings nothing else in any case.
  ...saying("predicate", onSuccess(NOTHING), "(isn't/doesn't/ignores | suffers/takes no) @clause", "be unaffected"),
  ...saying("statement", onSuccess(NOTHING), "the effect ends [on (it | @other)]"),

  ...saying(
    "lead",
    all((draft) => {
      const isWorse = lastSaved(draft)?.badly !== undefined;
      for (const effect of [lastEffect(draft), ...(isWorse ? lastSaved(draft)!.lasting : [])])
        effect?.modifiers.push(Grant.feature("immune-afterwards"));
    }, success),
    "@succeeded or [if] the/this effect [on it] ends [for/on it]",
  ),
  ...saying(
    "predicate",
    marks("grantsImmunity"),
    "(be/become [then] immune to | can't be affected by) @chore for [the next] @number hours/minute",
  ),

  ...saying("eachTurnsEnd", true, "(at the end of | on) each of its turns", "at the end of (its | each) turn"),
  phrase("predicate", "[can/must] repeat/make (the/this/its/another | a new) [@ability] save @eachTurnsEnd", () =>
    repeats(),
  ),
  phrase("predicate", "can/must make [another/the] <save> @eachTurnsEnd", repeats),
  phrase("statement", "@eachTurnsEnd (it | @other | a @noun) [can] (repeats the | makes another) save", () =>
    repeats(),
  ),
  ...table("tail", {
    "ending the/this/both (effect | @condition condition | @thing) [on/for itself] [@succeeded | with a success | with a successful save]":
      (draft) =>
        lastEffect(draft, ({ repeats, label }) => Boolean(repeats) || label === "repeating") !== undefined ||
        draft.idle === true,
    "(at that point | when) it repeats the save": repeatsOnce,
    "with disadvantage if @self be within line of sight": (draft) =>
      lastEffect(draft)?.modifiers.push(
        Grant.roll({
          on: "save",
          mode: "disadvantage",
          if: [If.saveAgainst("frightened"), If.is("isSource"), If.sees()],
        }),
      ) ?? false,
  }),
  ...saying("predicate", repeatsOnce, "[must] repeat the save at the end of its next turn [if it be @condition]"),
];
