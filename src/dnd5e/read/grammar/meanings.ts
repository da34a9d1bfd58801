/** The rules of the grammar, and what a phrase of each one means. A file of phrases may declare more. */
import type { Area } from "../../../engine/board/types.js";
import type { Maneuver } from "../../../engine/model/action.js";
import type { AbilityScore, Condition, Formula, Size } from "../../../engine/model/vocabulary.js";
import type { Modifier } from "../../../engine/rules/mechanics/modifier.js";
import type { Requirements } from "../../../engine/rules/mechanics/requirement.js";
import type { Aim, Draft, ParsedSave, Step, Who } from "./parsed-ability.js";
import type { DamagePhrase } from "./tokens.js";

/** A description of creatures, or a part of one. */
export interface Selector {
  readonly aim?: Aim;
  readonly if?: Requirements;
  /** What such a creature does that sets the ability off. */
  readonly event?: Step;
  /** It can only mean creatures that were spoken of before. */
  readonly again?: boolean;
}

/** Nothing, if the engine cannot ask this of that creature. */
export type State = (who: Who, draft?: Draft) => Requirements | undefined;
export type Circumstance = (draft: Draft) => Requirements | undefined;

/** A stretch of a sentence. A proviso is applied before the predicates that it follows, and after their subject. */
export interface Unit {
  readonly subject?: Step;
  readonly step: Step;
  readonly role?: "opens" | "tail" | "proviso";
}

export interface Meanings {
  unit: Unit;
  /** Comes before a clause: "on a failure", "as a bonus action". */
  lead: Step;
  /** Says whom the predicates after it are about. */
  subject: Step;
  /** What the subject does or suffers: "is knocked prone", "has advantage on attack rolls". */
  predicate: Step;
  /** A clause with a subject of its own kind: "its speed is halved". */
  statement: Step;
  /** Follows a predicate: "for 1 minute", "(escape DC 13)". */
  tail: Step;
  /** What ends an effect, after "until": "the end of its next turn", "it takes damage". */
  expiry: Step;
  expiries: Step;
  /** What sets an ability off, after "when" or "if". */
  event: Step;
  /** The same, as a creature's deed after "a creature that": "starts its turn within 10 feet of it". */
  deed: Step;
  circumstance: Circumstance;
  circumstances: Circumstance;
  proviso: Circumstance;
  /** What follows "is" or "while": "prone", "in sunlight". */
  state: State;
  states: State;
  /** What else can be said of a creature: "has 10 hp or fewer". */
  fact: State;
  facts: State;

  self: true;
  /** The creature, by name or as "it". */
  me: true;
  /** The creature's, by name or as "its". */
  my: true;
  /** The other creature, when it has been spoken of: "the target". */
  other: Selector;
  who: Who | "it";
  whose: Who | "it";
  creatures: Selector;
  noun: Selector;
  adjective: Selector;
  qualifier: Selector;
  qualifiers: Selector;
  area: Area;
  /** An area, or a distance from the creature. */
  place: Aim;

  number: number;
  signed: number;
  feet: number;
  amount: Formula;
  damage: DamagePhrase;
  damages: DamagePhrase;
  damageType: string;
  damageTypes: readonly string[];
  ability: AbilityScore;
  abilities: readonly AbilityScore[];
  condition: Condition;
  conditions: readonly Condition[];
  size: Size;
  creatureType: string;
  creatureTypes: readonly string[];
  save: ParsedSave;
  /** The ids of the items that a name stands for. */
  item: readonly string[];
  items: readonly string[];
  maneuver: Maneuver;
  maneuvers: readonly Maneuver[];
  /** A kind of attack: "a melee weapon attack". */
  attack: Requirements;
  /** Kinds of d20 roll, as modifiers that still lack their mode. Checks that no plan rolls give none. */
  roll: readonly Extract<Modifier, { kind: "roll" }>[];
  rolls: readonly Extract<Modifier, { kind: "roll" }>[];
  /** What a save can be against. Each entry is one case. */
  threat: readonly Requirements[];
  threats: readonly Requirements[];

  /** Words that say no rule. */
  flavour: true;
  /** The same, up to a pause, an "and" or the end of the sentence. */
  colour: true;
  /** Description that may speak of creatures, up to the next clause. */
  scene: true;
  /** Words without numbers or provisos, such as those for what someone does to get free. */
  chore: true;
  /** Any words up to the next clause. */
  clause: true;
  /** Words that say nothing about a fight, though they may speak of creatures and distances. */
  lore: true;
  /** One to four words that name a thing. */
  thing: true;
  /** All that is left of the sentence. */
  rest: true;
  /** Matches no word, at the start of a sentence, after that, at its end, and where there is a pause. */
  first: true;
  later: true;
  last: true;
  /** Matches no word, anywhere but at the end, and anywhere at a small cost. */
  more: true;
  inside: true;
  /** Matches no word, and makes a reading with fewer of its phrase the better one. */
  counted: true;
  pause: true;
  /** Matches no word, and costs more where there is a pause. */
  unbroken: true;
}
