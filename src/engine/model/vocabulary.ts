export const EDITIONS = ["2014", "2024"] as const;
export type Edition = (typeof EDITIONS)[number];

export const ABILITIES = ["str", "dex", "con", "int", "wis", "cha"] as const;
export type AbilityScore = (typeof ABILITIES)[number];

/** Smallest first. */
export const SIZES = ["tiny", "sm", "med", "lg", "huge", "grg"] as const;
export type Size = (typeof SIZES)[number];

export const MOVEMENT_MODES = ["walk", "fly", "swim", "climb", "burrow"] as const;
export type MovementMode = (typeof MOVEMENT_MODES)[number];

/** dnd5e's status ids. */
export const CONDITIONS = [
  "blinded",
  "charmed",
  "deafened",
  "frightened",
  "grappled",
  "incapacitated",
  "invisible",
  "paralyzed",
  "petrified",
  "poisoned",
  "prone",
  "restrained",
  "stunned",
  "unconscious",
  "surprised",
  "dodging",
  "hiding",
  "ethereal",
  "silenced",
  "coverHalf",
  "coverThreeQuarters",
  "coverTotal",
] as const;
export type Condition = (typeof CONDITIONS)[number];

export const SKILLS = ["athletics", "acrobatics", "stealth", "perception"] as const;
export type Skill = (typeof SKILLS)[number];

export type RollMode = "advantage" | "disadvantage" | "normal";

/** What a creature's sheet does to one kind of d20 roll, which the host applies by itself. */
export interface DieRule {
  readonly mode?: RollMode;
  /** A 1 on the die that counts is rolled again, once. */
  readonly lucky?: boolean;
  /** Advantage rolls three dice. */
  readonly elvenAccuracy?: boolean;
  readonly minimum?: number;
  readonly maximum?: number;
}

/** A dice formula with every reference filled in, such as `2d6 + 3`. */
export type Formula = string;

/** Only these can bypass a defence by being magical, silvered or adamantine. */
export const PHYSICAL_DAMAGE: readonly string[] = ["bludgeoning", "piercing", "slashing"];

export interface DamagePart {
  readonly formula: Formula;
  /** dnd5e's damage type, such as `fire`. Empty for damage of no type. */
  readonly type: string;
  /** What may bypass a resistance: `mgc`, `sil`, `ada`. */
  readonly properties?: readonly string[];
}

export interface DamageFilter {
  /** A damage type, or `ALL`. */
  readonly type: string;
  readonly bypasses?: readonly string[];
}

/** Where the host finds the real activity. The engine only passes it on. */
export interface HostSource {
  readonly itemId: string;
  readonly activityId?: string;
  readonly attackMode?: string;
  /** dnd5e's slot key, such as `spell5` or `pact`. */
  readonly slot?: string;
  /** The item's own effect that stands for this one. */
  readonly effectId?: string;
}

/** `resource` is a key of the profile's `resources`. */
export interface Spend {
  readonly resource: string;
  readonly amount: number;
}

/** Every field that is given must hold. "Self" is the actor, or the bearer of a layer; "target" is the other creature. */
export interface Requirement {
  readonly maxSize?: Size;
  readonly largerThan?: Size;
  readonly creatureTypes?: readonly string[];
  readonly notCreatureTypes?: readonly string[];
  /** Any one of these. */
  readonly targetHas?: readonly Condition[];
  readonly targetLacks?: readonly Condition[];
  readonly selfLacks?: readonly Condition[];
  /** The target bears a layer with this id that self put there, such as `hunters-mark`. */
  readonly targetBears?: string;
  /** Self bears a layer with this id, such as `spiritual-weapon`. */
  readonly selfBears?: string;
  readonly grappledBySelf?: boolean;
  readonly grapplesSelf?: boolean;
  /** Fewer than `count` creatures bear a layer with this id that self put there. */
  readonly borneByFewerThan?: { readonly id: string; readonly count: number };
  /** It is the first round, and the target comes later in it than self. */
  readonly targetYetToAct?: boolean;
  /** Self grapples fewer creatures than this, not counting the target. */
  readonly holdsFewerThan?: number;
  readonly targetWounded?: boolean;
  readonly targetBloodied?: boolean;
  readonly selfBloodied?: boolean;
  readonly targetHpAtMost?: number;
  readonly targetHpAbove?: number;
  /** Whether the target is the creature that put the layer on self. */
  readonly targetIsSource?: boolean;
  readonly targetSeesSelf?: boolean;
  /** Self moved at least this many feet straight towards the target just before. */
  readonly charged?: number;
  /** The opposite of `charged`, for the damage that a charge replaces. */
  readonly notCharged?: number;
  readonly advantage?: boolean;
  readonly allyBesideTarget?: boolean;
  /** Advantage, or else an ally beside the target and no disadvantage. */
  readonly sneak?: boolean;
  readonly attackKind?: "melee" | "ranged";
  readonly weapon?: boolean;
  /** The action has any one of these properties. */
  readonly properties?: readonly string[];
  /** The action is a spell or otherwise magical. */
  readonly magical?: boolean;
  /** The saving throw uses one of these. */
  readonly abilities?: readonly AbilityScore[];
  /** The saving throw is against one of these. */
  readonly against?: readonly Condition[];
  readonly sunlight?: boolean;
  readonly firstRound?: boolean;
}
