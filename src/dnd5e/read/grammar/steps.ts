/** The steps from which phrases are made. */
import type { Trigger } from "../../../engine/model/ability.js";
import type { Condition } from "../../../engine/model/vocabulary.js";
import type { Ending } from "../../../engine/rules/mechanics/ending.js";
import type { Modifier } from "../../../engine/rules/mechanics/modifier.js";
import type { Outcome } from "../../../engine/rules/mechanics/outcome.js";
import type { Requirement, Requirements } from "../../../engine/rules/mechanics/requirement.js";
import { amending } from "../catalogue/traits/building.js";
import {
  countOfDeeds,
  type Draft,
  holdsRules,
  isBlank,
  isSetOff,
  type Lasting,
  newOutcome,
  newParsedAbility,
  type ParsedAbility,
  type ParsedOutcome,
  type ParsedSave,
  type Step,
  type Who,
} from "./parsed-ability.js";

export const NOTHING: Step = () => undefined;
/** It has no bearing on a fight. */
export const IDLE: Step = (draft) => (draft.idle = true);
/** The creature's numbers, or its other items, already hold it. */
export const IN_DATA: Step = (draft) => (draft.inData = true);

export function all(...steps: (Step | undefined)[]): Step {
  return (draft) => steps.every((step) => step?.(draft) !== false);
}

/** The step, if the subject is this one. */
export function by(who: Who, step: Step): Step {
  return (draft) => draft.subject === who && step(draft);
}

export function about(who: Who | "it"): Step {
  return (draft) => {
    draft.sentence.pronoun = who === "it";
    if (who !== "it") draft.subject = who;
  };
}

export function sets(fields: Partial<ParsedAbility>): Step {
  return ({ ability }) => Object.assign(ability, fields);
}

/** A later sentence overrules what an earlier one said about the same thing. */
export function say<Part extends { readonly kind: string }>(list: Part[], parts: readonly NoInfer<Part>[]): void {
  list.splice(0, list.length, ...amending(list, parts));
}

export function beginOutcome(draft: Draft, when: Requirements, save?: ParsedSave): ParsedOutcome {
  draft.ability.outcomes.push((draft.current = newOutcome("target", when, save)));
  return draft.current;
}

export function beginAbility(draft: Draft): void {
  draft.abilities.push((draft.ability = newParsedAbility()));
  Object.assign(draft, { aimed: false, latest: undefined });
  draft.sentence.own = undefined;
  beginOutcome(draft, draft.sentence.when);
}

/** The ability is used by choice or set off by something, and so is not simply always true. */
export function happens({ kind, ability, abilities }: Draft): boolean {
  return isSetOff(ability) || ability.cost !== undefined || (kind !== "trait" && ability === abilities[0]);
}

/** The outcome for the subject. Nothing, if what the creature gains would hang on another's save. */
export function outcomeOf(draft: Draft): ParsedOutcome | undefined {
  const { subject, sentence, ability } = draft;
  if (subject === "target") return (draft.latest = draft.current);
  if (sentence.result && !sentence.own) return undefined;
  if (!sentence.own) ability.outcomes.push((sentence.own = newOutcome("self", sentence.when)));
  return (draft.latest = sentence.own);
}

/** The effect that the subject is being given. One whose end has been said takes no more. */
export function lastingOf(draft: Draft): Lasting | undefined {
  const { continues, ends } = draft.sentence;
  if (continues) {
    const bearer = draft.ability.outcomes.find(({ lasting }) => lasting.includes(continues))?.on ?? "target";
    return bearer === draft.subject ? continues : undefined;
  }
  const outcome = outcomeOf(draft);
  const last = outcome?.lasting.at(-1);
  if (!outcome || (last && (ends || (last.ends.length === 0 && (!last.outlasts || !holdsRules(last)))))) return last;
  outcome.lasting.push({ conditions: [], modifiers: [], ends: [] });
  return ends?.(draft) === false ? undefined : outcome.lasting.at(-1);
}

/** The effect that was last spoken of, or the last that fits. */
export function lastEffect(draft: Draft, fits: (lasting: Lasting) => boolean = () => true): Lasting | undefined {
  const outcomes = [...draft.ability.outcomes, draft.current, ...(draft.latest ? [draft.latest] : [])];
  return outcomes.flatMap(({ lasting }) => lasting).findLast(fits);
}

export function does(...outcomes: Outcome[]): Step {
  return (draft) =>
    !draft.sentence.continues && !draft.sentence.each && (outcomeOf(draft)?.others.push(...outcomes) ?? false);
}

export function grants(...modifiers: Modifier[]): Step {
  return (draft) => {
    const { continues, when } = draft.sentence;
    // An effect that is being added to has already begun, so a proviso can only be about a roll.
    const open = continues && when.length > 0 ? modifiers.map((each) => provided(each, when)) : modifiers;
    return open.every((each) => each !== undefined) && (lastingOf(draft)?.modifiers.push(...open) ?? false);
  };
}

/** The modifier, in force only while these hold. Nothing, for a kind that cannot be. */
export function provided(modifier: Modifier, wanted: Requirements): Modifier | undefined {
  if (wanted.length === 0) return modifier;
  if (modifier.kind === "roll") return { ...modifier, if: [...wanted, ...(modifier.if ?? [])] };
  if (modifier.kind !== "ability") return undefined;
  return { ...modifier, when: { ...modifier.when, if: [...wanted, ...(modifier.when.if ?? [])] } };
}

export function imposes(...conditions: Condition[]): Step {
  return (draft) => {
    const lasting = draft.sentence.continues && draft.sentence.when.length > 0 ? undefined : lastingOf(draft);
    return lasting?.conditions.push(...conditions.filter((each) => !lasting.conditions.includes(each))) ?? false;
  };
}

export function endsWith(...endings: Ending[]): Step {
  return (draft) => {
    const lasting = draft.sentence.continues ?? lastEffect(draft);
    return lasting ? say(lasting.ends, endings) : false;
  };
}

/** The sentence adds to the last effect that fits. */
export function continuing(fits: (lasting: Lasting) => boolean = holdsRules): Step {
  return (draft) => (draft.sentence.continues = lastEffect(draft, fits)) !== undefined;
}

export function isAboutSelf(requirement: Requirement): boolean {
  if (requirement.kind === "any") return requirement.options.flat().every(isAboutSelf);
  if (requirement.kind === "sees") return false;
  return "who" in requirement
    ? requirement.who === "self"
    : ["sunlight", "landscape", "firstRound", "bears", "holdsFewer"].includes(requirement.kind);
}

/** A proviso. Before an action's first effect it says when that can be used; later it opens an outcome of its own. */
export function requires(wanted: Requirements): Step {
  return (draft) => {
    const { ability, current, sentence, kind } = draft;
    if (wanted.length === 0) return true;
    if (kind !== "attack" && happens(draft) && countOfDeeds(ability) === 0 && !ability.save && !sentence.ends) {
      for (const each of wanted) (isAboutSelf(each) ? ability.self : ability.target).push(each);
      return true;
    }
    sentence.when.push(...wanted);
    sentence.own = undefined;
    if (sentence.continues) return true;
    if (!ability.outcomes.includes(current)) return false;
    if (isBlank(current) && (!current.save || sentence.result)) return say(current.when, wanted);
    return beginOutcome(draft, amending(current.save ? current.when : [], sentence.when), current.save);
  };
}

/** What sets the ability off. In a trait, a further trigger begins a further ability. */
export function setOffBy(fields: Pick<ParsedAbility, "trigger" | "zone" | "onHit">): Step {
  return (draft) => {
    if (draft.kind === "attack" || draft.sentence.continues) return false;
    if (isSetOff(draft.ability) || countOfDeeds(draft.ability) > 0) {
      if (draft.kind !== "trait" || draft.ability.cost) return false;
      beginAbility(draft);
    }
    const wanted = draft.sentence.when.splice(0);
    draft.current.when = [];
    draft.sentence.own = undefined;
    Object.assign(draft.ability, fields);
    return requires(wanted)(draft);
  };
}

/** An event whose cause is the ability's target, unless the text goes on to name others. */
export function on(event: Trigger["event"], wanted: Requirements = [], more: Partial<Trigger> = {}): Step {
  return setOffBy({ trigger: { event, ...more, ...(wanted.length > 0 && { if: wanted }) } });
}
