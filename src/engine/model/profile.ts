import type { Message } from "../message.js";
import type { Trigger } from "./ability.js";
import type { Action, Routine } from "./action.js";
import type { EffectRules } from "./effect.js";
import type {
  AbilityScore,
  Condition,
  DamageFilter,
  DieRule,
  Formula,
  MovementMode,
  RollMode,
  Size,
  Skill,
} from "./vocabulary.js";

export interface Resource {
  readonly kind: "slot" | "uses" | "recharge" | "ammunition" | "legendary-actions" | "legendary-resistances";
  readonly max: number;
  /** The level of a slot. */
  readonly level?: number;
  /** The lowest d6 that brings it back. */
  readonly rechargeOn?: number;
}

export interface UnreadSentence {
  readonly text: string;
  readonly when?: Trigger;
  /** It is part of the Multiattack, and so applies when a routine begins. */
  readonly withRoutine?: boolean;
}

/** A stat block as plain data: what a creature can do, apart from where it stands and what it has left. */
export interface CombatProfile {
  readonly name: string;
  /** A character falls unconscious at 0 HP and makes death saves; anything else dies. */
  readonly character: boolean;
  /** dnd5e's key, such as `humanoid`. */
  readonly creatureType: string;
  /** Such as `elf` or `shapechanger`, in lower case. */
  readonly subtypes?: readonly string[];
  readonly size: Size;
  /** Without the bonus of a cover status. */
  readonly ac: number;
  readonly maxHp: number;
  readonly proficiency: number;
  readonly initiative: number;
  /** Feet. */
  readonly speeds: Readonly<Record<MovementMode, number>>;
  readonly hovers: boolean;
  /** Scores, not modifiers. */
  readonly abilities: Readonly<Record<AbilityScore, number>>;
  /** Without the bonus of a cover status. */
  readonly saves: Readonly<Record<AbilityScore, number>>;
  /** Dice that the host adds to saving throws by itself. */
  readonly saveDice?: Formula;
  /** A short way to write the `mode` of `dieRules`. */
  readonly saveModes?: Readonly<Partial<Record<AbilityScore, RollMode>>>;
  readonly concentrationSave: number;
  readonly skills: Readonly<Record<Skill, number>>;
  readonly dieRules?: Readonly<Partial<Record<AbilityScore | Skill | "concentration", DieRule>>>;
  /** The kinds of difficult terrain that do not slow it, such as `ice` or `nonmagical`. */
  readonly ignoredTerrain?: readonly string[];
  /** Feet. */
  readonly senses: Readonly<Record<"darkvision" | "blindsight" | "tremorsense" | "truesight", number>>;
  /** It is blind beyond its blindsight. */
  readonly sightless?: boolean;
  readonly resistances: readonly DamageFilter[];
  readonly immunities: readonly DamageFilter[];
  readonly vulnerabilities: readonly DamageFilter[];
  readonly conditionImmunities: readonly Condition[];
  /** The level of exhaustion. Its changes to speed, HP, bonuses and the modes of saves and checks are already in the numbers. */
  readonly exhaustion: number;
  /** It is immune to exhaustion. */
  readonly tireless?: boolean;
  readonly actions: readonly Action[];
  /** Alternatives. Without any, an action is one attack. */
  readonly multiattack: readonly Routine[];
  readonly traits: readonly EffectRules[];
  /**
   * Keyed as `spell1` to `spell9`, `pact`, `legact`, `legres`, `item.<item id>`,
   * `activity.<item id>.<activity id>` and `quantity.<item id>`.
   */
  readonly resources: Readonly<Record<string, Resource>>;
  /** The stat blocks of the creatures that it can summon, by the `uuid` or else the `creature` of each summoning. */
  readonly summonable?: Readonly<Record<string, CombatProfile>>;
  /** Items that bear on a fight and are not fully played. */
  readonly unread: readonly {
    readonly id: string;
    readonly name: string;
    readonly why: Message;
    readonly spellLevel?: number;
    /** The GM is given each when its trigger is seen, or without one when the item is used. */
    readonly sentences?: readonly UnreadSentence[];
  }[];
  /** Identifiers of the items that have no bearing on a fight. */
  readonly ignored: readonly string[];
}
