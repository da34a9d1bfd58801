/** What the sentences of a description have said so far. The clauses fill it in. */
import type { Area } from "../../../engine/board/types.js";
import type { Condition, SavingThrow } from "../../../engine/model/vocabulary.js";
import type { DamagePhrase } from "./plain-text.js";
import type { Restriction } from "./restrictions.js";
import type { Ending } from "../../../engine/rules/mechanics/ending.js";
import type { Modifier } from "../../../engine/rules/mechanics/modifier.js";
import type { Outcome } from "../../../engine/rules/mechanics/outcome.js";
import type { Requirement, Requirements } from "../../../engine/rules/mechanics/requirement.js";
import { amending } from "../catalogue/traits/building.js";

type Writable<Shape> = { -readonly [Key in keyof Shape]: Shape[Key] };

/** One thing that happens to a target: on a hit, or on a failed save. */
export interface ParsedOutcome {
  when: Requirement[];
  /** It needs the description's save to fail. */
  saved: boolean;
  damage?: DamagePhrase;
  /** Taken at the start of each turn while the effect lasts. */
  periodic?: DamagePhrase;
  conditions: Condition[];
  modifiers: Modifier[];
  /** The count of a turn is as if the effect began outside its source's turn. */
  ends: Ending[];
  /** The description's save is repeated at the end of each of the bearer's turns. */
  repeats?: boolean;
  /** It needs a contest to be won. */
  contest?: boolean;
  others: Outcome[];
  /** What a second failed save turns the effect into. */
  worse?: ParsedOutcome;
  /** What a save that fails by this much adds. */
  badly?: { by: number; outcome: ParsedOutcome };
  /** What befalls a character whom the damage leaves stable at 0 HP. */
  spares?: Condition[];
}

export interface ParsedAbility {
  readonly outcomes: ParsedOutcome[];
  /** The outcome that the sentence at hand speaks of. */
  current: ParsedOutcome;
  save?: Partial<Writable<SavingThrow>>;
  /** The attack's own damage, as the text gives it. */
  base?: DamagePhrase;
  /** Damage that replaces the attack's own. */
  instead?: { damage: DamagePhrase; when: Requirements };
  advantage?: Requirements;
  target: Requirement[];
  self: Requirement[];
  aim: {
    area?: Area;
    within?: number;
    atPoint?: boolean;
    single?: boolean;
    chosen?: boolean;
    sight?: boolean;
    count?: number;
  };
  reach?: number;
  /** The text names no damage beyond the attack's own, so that of a save can come only from the data. */
  silentOnDamage?: boolean;
  /** Movement that follows the action, as a share of a speed. */
  movement?: { share: number; mode: "walk" | "fly" };
  oncePerRound?: boolean;
  /** A creature that its damage leaves at 0 HP dies. */
  fatal?: boolean;
  /** It takes its victims into itself, and so is played only while it holds none. */
  needsRoom?: boolean;
  /** The attack needs no roll against a creature that it holds. */
  squeezes?: boolean;
  /** Another attack, which cannot be aimed at a creature that this one holds. */
  sparedBy?: string;
  /** The index of the link to an attack that may follow a hit. */
  followUp?: number;
  /** Sentences that bear on a fight and are not played in full. */
  readonly unread: string[];
  /** Those among them that hold the ability back. */
  readonly restrictions: Restriction[];
  /** The sentence that says when a trait goes off by itself. */
  timing?: string;
}

export function newOutcome(saved: boolean, when: Requirements = []): ParsedOutcome {
  return { when: [...when], saved, conditions: [], modifiers: [], ends: [], others: [] };
}

/** A later sentence overrules what an earlier one said about the same thing. */
export function say<Part extends { readonly kind: string }>(list: Part[], parts: readonly NoInfer<Part>[]): void {
  list.splice(0, list.length, ...amending(list, parts));
}

/** How many things have been said to happen. */
export function countOfEffects({ damage, periodic, conditions, modifiers, others, contest }: ParsedOutcome): number {
  return (
    conditions.length + modifiers.length + others.length + (contest ? 1 : 0) + (damage ? 1 : 0) + (periodic ? 1 : 0)
  );
}

export function isBlank(outcome: ParsedOutcome): boolean {
  return countOfEffects(outcome) === 0;
}

export function newParsedAbility(): ParsedAbility {
  const current = newOutcome(false);
  return { outcomes: [current], current, target: [], self: [], aim: {}, unread: [], restrictions: [] };
}

export function beginOutcome(parsed: ParsedAbility, saved: boolean, when?: Requirements): void {
  parsed.current = newOutcome(saved, when);
  parsed.outcomes.push(parsed.current);
}

export interface Sentence {
  readonly parsed: ParsedAbility;
  readonly text: string;
  readonly damages: readonly DamagePhrase[];
  /** The description belongs to an attack roll. */
  readonly attack: boolean;
}

/** A phrase that is understood. Its words are struck from the sentence; what is left shows what was not understood. */
export interface Clause {
  readonly pattern: RegExp;
  /** Tested before anything of the sentence is applied. */
  readonly only?: (sentence: Sentence, groups: readonly string[]) => boolean;
  /** `groups` are the pattern's captures, with "" for those that took no part. */
  readonly apply?: (sentence: Sentence, groups: readonly string[]) => void;
}

export function clause(source: string, apply?: Clause["apply"], only?: Clause["only"]): Clause {
  return { pattern: new RegExp(source, "g"), apply, only };
}
