import type { CombatProfile } from "../../src/engine/model/profile.js";
import { ABILITIES, type AbilityScore, type Size } from "../../src/engine/model/vocabulary.js";
import { ID_LENGTH } from "../host/source.js";

export const SPELL_LEVELS = [1, 2, 3, 4, 5, 6, 7, 8, 9];

/** A formula such as `2d6 + 4`, and its type. */
export type Damage = readonly [formula: string, type: string];

export interface Save {
  readonly ability: AbilityScore;
  /** A spell leaves it out. */
  readonly dc?: number;
  readonly damage?: Damage;
  readonly onSave?: "half" | "none";
}

/** One item of a stat block. It has an activity for each of `attack`, `save`, `heals` and `deals` that is given. */
export interface Entry {
  readonly name: string;
  /** Both follow from the name, if left out. */
  readonly id?: string;
  readonly identifier?: string;
  readonly text?: string;
  /** Without one, an attack is an action and anything else is a passive trait. */
  readonly cost?: "action" | "bonus" | "reaction" | "legendary" | "special";
  readonly legendaryCost?: number;
  readonly attack?: {
    /** A spell leaves it out. */
    readonly toHit?: number;
    readonly damage: readonly Damage[];
  };
  readonly save?: Save;
  readonly heals?: string;
  readonly deals?: Damage;
  /** Feet. A weapon with both `reach` and `range` can be thrown. */
  readonly reach?: number;
  readonly range?: number | "touch";
  readonly longRange?: number;
  readonly area?: readonly [shape: string, feet: number];
  readonly targets?: number;
  /** dnd5e's keys, such as `fin` for finesse. */
  readonly properties?: readonly string[];
  readonly rechargeOn?: number;
  readonly uses?: number;
  readonly spell?: {
    readonly level: number;
    /** Dice added for each slot level above its own. */
    readonly upcastDice?: number;
    readonly concentration?: boolean;
    readonly rounds?: number;
  };
  readonly effect?: {
    readonly statuses?: readonly string[];
    /** Added to the actor's data, by path under `system`. */
    readonly adds?: Readonly<Record<string, string>>;
  };
}

export interface StatBlock {
  readonly name: string;
  /** A hero has a class and a level, and a monster a challenge rating. */
  readonly hero?: readonly [className: string, level: number];
  readonly cr?: number;
  readonly type?: string;
  readonly size?: Size;
  readonly ac: number;
  readonly hp: number;
  readonly speeds?: Partial<CombatProfile["speeds"]>;
  /** In the order of `ABILITIES`. */
  readonly scores: readonly number[];
  readonly proficiency?: number;
  /** Totals, where they are not the bare modifier. */
  readonly saves?: Partial<CombatProfile["saves"]>;
  /** Totals, by dnd5e's key. */
  readonly skills?: Readonly<Record<string, number>>;
  readonly senses?: Partial<CombatProfile["senses"]>;
  readonly sightless?: boolean;
  readonly resistant?: readonly string[];
  readonly immune?: readonly string[];
  /** What gets past a resistance or immunity to weapons, such as `mgc`. */
  readonly bypassedBy?: readonly string[];
  readonly vulnerable?: readonly string[];
  readonly conditionImmune?: readonly string[];
  readonly casting?: { readonly ability: AbilityScore; readonly level: number; readonly slots: readonly number[] };
  readonly legendary?: { readonly actions: number; readonly resistances: number };
  readonly entries: readonly Entry[];
}

export function modifierOf({ scores }: StatBlock, ability: AbilityScore): number {
  return Math.floor((scores[ABILITIES.indexOf(ability)]! - 10) / 2);
}

export function proficiencyOf({ proficiency = 2 }: StatBlock): number {
  return proficiency;
}

export function spellAttackOf(block: StatBlock): number {
  return proficiencyOf(block) + (block.casting ? modifierOf(block, block.casting.ability) : 0);
}

export function identifierOf(name: string): string {
  return name.toLowerCase().replace(/[^a-z]+/g, "-");
}

/** A document id of the host's length that can still be read in a failing test. */
export function idOf(name: string): string {
  return identifierOf(name).replaceAll("-", "").padEnd(ID_LENGTH, "0").slice(0, ID_LENGTH);
}

export function itemIdOf({ id, name }: Entry): string {
  return id ?? idOf(name);
}

export function saveOf(block: StatBlock, ability: AbilityScore): number {
  return block.saves?.[ability] ?? modifierOf(block, ability);
}

export function setOf(members: readonly unknown[] = []): { $set: readonly unknown[] } {
  return { $set: members };
}
