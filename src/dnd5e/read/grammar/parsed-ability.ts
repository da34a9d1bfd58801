/** What the sentences of a description have said so far. The steps that phrases stand for fill it in. */
import type { Area } from "../../../engine/board/types.js";
import type { Trigger } from "../../../engine/model/ability.js";
import type { Action, Cost, Maneuver } from "../../../engine/model/action.js";
import type { Condition, SavingThrow } from "../../../engine/model/vocabulary.js";
import type { Ending } from "../../../engine/rules/mechanics/ending.js";
import type { Modifier } from "../../../engine/rules/mechanics/modifier.js";
import type { Zone } from "../../../engine/rules/mechanics/modifiers/zone.js";
import type { Outcome } from "../../../engine/rules/mechanics/outcome.js";
import type { Requirement, Requirements } from "../../../engine/rules/mechanics/requirement.js";
import type { Reading } from "../catalogue/traits/plugin.js";
import type { Context } from "../items/context.js";
import type { HostItem } from "../items/host-item.js";
import type { DamagePhrase } from "./tokens.js";
import type { Summoning } from "../../../engine/rules/mechanics/outcomes/summon.js";

type Writable<Shape> = { -readonly [Key in keyof Shape]: Shape[Key] };

export type Who = "self" | "target";
export type ParsedSave = Partial<Writable<SavingThrow>>;

/** Rules that begin and end together. */
export interface Lasting {
  /** For an effect that other parts refer to. By default it is made from the item's identifier. */
  id?: string;
  conditions: Condition[];
  modifiers: Modifier[];
  /** The count of a turn is as if the effect began outside its source's turn. */
  ends: Ending[];
  /** Taken at an edge of each of the bearer's turns. */
  periodic?: { damage: DamagePhrase; event: "turn-start" | "turn-end"; save?: ParsedSave };
  /** A save at the end of each of the bearer's turns ends it. What this leaves out is as in the first save. */
  repeats?: ParsedSave;
  /** It is said to last longer than a fight. */
  outlasts?: boolean;
  /** What the text calls its bearer, such as "cursed". */
  label?: string;
  /** What a second failed save turns it into. */
  worse?: ParsedOutcome;
}

/** What happens to a target, or to the creature itself, under one set of requirements. */
export interface ParsedOutcome {
  on: Who;
  when: Requirement[];
  /** It needs this save to fail. */
  save?: ParsedSave;
  damage?: DamagePhrase;
  lasting: Lasting[];
  /** It needs a contest to be won. */
  contest?: boolean;
  others: Outcome[];
  /** What a save that fails by this much adds. */
  badly?: { by: number; outcome: ParsedOutcome };
  /** What a successful save brings, besides half the damage. */
  otherwise?: ParsedOutcome;
  /** What befalls a character whom the damage leaves stable at 0 HP. */
  spares?: Condition[];
}

export interface Aim {
  area?: Area;
  within?: number;
  atPoint?: boolean;
  single?: boolean;
  chosen?: boolean;
  ally?: boolean;
  sight?: boolean;
  count?: number;
}

/** Another of the creature's actions, which this ability lets it use. */
export interface Use {
  /** Item ids. Without any, any attack. */
  readonly items?: readonly string[];
  /** The kind of attack, or of spell. */
  readonly kind?: "melee" | "ranged" | "weapon" | "cantrip" | "spell";
  readonly count?: number;
  readonly onSelf?: boolean;
  /** At the creature that was just hit, if it meets these. */
  readonly sameTarget?: Requirements;
  /** It comes before the ability's movement. */
  readonly first?: boolean;
  cost?: Cost;
}

export interface ParsedAbility {
  readonly outcomes: ParsedOutcome[];
  /** The first save. */
  save?: ParsedSave;
  /** The attack's own damage, as the text gives it. */
  base?: DamagePhrase;
  /** Damage that replaces the attack's own. */
  instead?: { damage: DamagePhrase; when: Requirements };
  advantage?: Requirements;
  target: Requirement[];
  self: Requirement[];
  aim: Aim;
  /** What the head of an attack says. */
  toHit?: number;
  modes?: readonly ("melee" | "ranged")[];
  reach?: number;
  range?: { normal: number; long?: number };
  /** What the text says that it takes. */
  cost?: Cost;
  /** One of these three is what sets it off: an event, a creature's presence nearby, or a hit of its owner's. */
  trigger?: Trigger;
  zone?: Zone["events"];
  onHit?: { items?: readonly string[]; if: Requirements };
  /** What it needs to have been done earlier in the turn. */
  priorAction?: NonNullable<Action["requires"]>["priorAction"];
  movement?: Action["movement"];
  teleport?: number;
  /** Each entry is one choice. */
  maneuvers?: (readonly Maneuver[])[];
  uses: Use[];
  /** Its movement, maneuvers and uses are alternatives. */
  either?: boolean;
  /** Its outcomes follow a hit of the attack that it uses. */
  onUse?: boolean;
  oncePerRound?: boolean;
  oncePerTurn?: boolean;
  concentration?: boolean;
  /** A creature that its damage leaves at 0 HP dies. */
  fatal?: boolean;
  /** The choices of a summoning, which later sentences complete. The first is among its outcomes. */
  summonings?: Writable<Summoning>[];
  /** It changes the creature's shape. That is played once the text has said that the statistics stay. */
  shifts?: boolean;
  /** Changes to each action that is built from it, for what no other field says. */
  readonly adjustments: ((action: Action) => Action | readonly Action[])[];
}

/** The state of a reading, between two steps. */
export interface Draft {
  readonly item: HostItem;
  readonly context: Context;
  /** What the item's data takes it for. */
  readonly kind: "attack" | "action" | "reaction" | "trait";
  /** A trait can hold several. */
  readonly abilities: ParsedAbility[];
  ability: ParsedAbility;
  /** What the words at hand say of the target. */
  current: ParsedOutcome;
  /** The outcome that was last added to, which an ending then belongs to. */
  latest?: ParsedOutcome;
  subject: Who;
  /** Whom the ability is aimed at has been said. */
  aimed: boolean;
  /** What holds only to the end of the sentence. */
  sentence: {
    /** The provisos so far. */
    when: Requirement[];
    /** The subject is "it", and so a guess. */
    pronoun?: boolean;
    /** It speaks of what follows from a save. */
    result?: "failure" | "success";
    /** It adds to this effect: "while poisoned in this way". */
    continues?: Lasting;
    /** Its damage is taken on each turn. */
    each?: "turn-start" | "turn-end";
    /** Endings that came before what they end. */
    ends?: Step;
    own?: ParsedOutcome;
    /** It has a whole clause of description. */
    describes?: boolean;
  };
  /** The item says something that has no bearing on a fight, or that the creature's numbers already hold. */
  idle?: boolean;
  inData?: boolean;
  /** It has turned to what happens long after the fight. */
  aftermath?: boolean;
  /** Dice that the text has said to roll, whose results it has yet to give. */
  rolled?: string;
  /** What it adds to the creature besides its abilities: changes to other actions, or further traits. */
  readonly extras: Reading[];
}

/** What a phrase does to a reading. `false` says that it makes no sense here, and leaves the whole sentence unread. */
export type Step = (draft: Draft) => unknown;

export function newOutcome(on: Who, when: Requirements = [], save?: ParsedSave): ParsedOutcome {
  return { on, when: [...when], ...(save && { save }), lasting: [], others: [] };
}

export function newParsedAbility(): ParsedAbility {
  return { outcomes: [], target: [], self: [], aim: {}, uses: [], adjustments: [] };
}

export function holdsRules({ conditions, modifiers, periodic }: Lasting): boolean {
  return conditions.length + modifiers.length > 0 || periodic !== undefined;
}

/** How many things have been said to happen. */
export function countOfEffects({ damage, lasting, others, contest, badly, otherwise, spares }: ParsedOutcome): number {
  const rules = lasting.map((each) => each.conditions.length + each.modifiers.length + (each.periodic ? 1 : 0));
  const nested = [badly?.outcome, otherwise, ...lasting.map(({ worse }) => worse)].map((each) =>
    each ? countOfEffects(each) : 0,
  );
  return [...rules, ...nested].reduce(
    (a, b) => a + b,
    others.length + [contest, damage, spares].filter(Boolean).length,
  );
}

export function isBlank(outcome: ParsedOutcome): boolean {
  return countOfEffects(outcome) === 0;
}

export function isSetOff({ trigger, zone, onHit }: ParsedAbility): boolean {
  return (trigger ?? zone ?? onHit) !== undefined;
}

/** How many things it does. */
export function countOfDeeds(ability: ParsedAbility): number {
  const { outcomes, uses, base, movement, teleport, maneuvers, adjustments } = ability;
  const others = uses.length + adjustments.length + [base, movement, teleport, maneuvers].filter(Boolean).length;
  return outcomes.reduce((sum, outcome) => sum + countOfEffects(outcome), others);
}
