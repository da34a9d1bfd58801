import type { Area } from "../board/types.js";
import type { EffectTemplate } from "./effect.js";
import type {
  AbilityScore,
  Condition,
  DamagePart,
  DieRule,
  Formula,
  HostSource,
  MovementMode,
  Requirement,
  Spend,
} from "./vocabulary.js";

export const COSTS = ["action", "bonus", "movement", "free", "reaction", "legendary", "lair"] as const;
export type Cost = (typeof COSTS)[number];

export interface SavingThrow {
  /** The target uses the one that it is best at. */
  readonly abilities: readonly AbilityScore[];
  readonly dc: number;
  /** A success takes half the damage. It always avoids the rest of the impact. */
  readonly half: boolean;
  /** A success makes the target immune to this action for the rest of the fight. */
  readonly grantsImmunity?: boolean;
  /** Half and three-quarters cover add nothing to it. */
  readonly ignoresCover?: boolean;
}

/**
 * One thing that happens to each target. After an attack roll it needs a hit, and its damage is doubled on a critical
 * hit unless it has a save. A rider is a second impact.
 */
export interface Impact {
  /** `self` happens once to the actor; `enemy` and `ally` only to such targets. By default, to every target. */
  readonly on?: "self" | "enemy" | "ally";
  readonly when?: Requirement;
  /** It happens on a miss instead. */
  readonly onMiss?: boolean;
  /** Impacts with the same mark happen once a turn between them. */
  readonly oncePerTurn?: string;
  /** Paid when the impact happens, as for a smite. Without the resource it does not happen. */
  readonly spends?: readonly Spend[];
  readonly save?: SavingThrow;
  /** It needs the actor's Athletics to beat the target's Athletics or Acrobatics. */
  readonly contest?: boolean;
  readonly damage?: readonly DamagePart[];
  readonly healing?: Formula;
  readonly temporaryHp?: Formula;
  /** The target's HP maximum falls by the damage of this type (or `ALL`) that the action dealt to it. */
  readonly drains?: string;
  /** The actor regains the damage of this type (or `ALL`) that the action dealt to the target. */
  readonly leeches?: string;
  /** The target drops to 0 HP. */
  readonly slays?: boolean;
  /** A target that its damage or `slays` leaves at 0 HP dies, with no death saves and no regeneration. */
  readonly fatal?: boolean;
  readonly effects?: readonly EffectTemplate[];
  readonly cures?: readonly Condition[];
  /** Ends the target's spells: those up to `level` at once, and the others by a check with this bonus. */
  readonly dispels?: { readonly level: number; readonly checkBonus: number };
  /** Further effects of a save that fails by this much or more. */
  readonly badly?: { readonly by: number; readonly effects: readonly EffectTemplate[] };
  /** A character whom the action drops to 0 HP is stable, and bears these. */
  readonly spares?: readonly EffectTemplate[];
  /** Feet away from the actor; negative pulls. */
  readonly push?: number;
  /** A piece of the target's gear corrodes. The GM is told to pick it, as no sheet says what is made of metal. */
  readonly corrodes?: boolean;
  /** The activity that rolls this damage or healing. Without one, the host rolls the formulas as they stand. */
  readonly source?: HostSource;
}

export interface AttackRoll {
  readonly kind: "melee" | "ranged";
  readonly weapon: boolean;
  readonly bonus: number;
  /** Dice that the host adds by itself, such as `1d4`. */
  readonly bonusDice?: Formula;
  /** The lowest natural roll that is a critical hit; 20 by default. */
  readonly criticalOn?: number;
  readonly die?: DieRule;
}

/** All distances are in feet. */
export type Targeting =
  | { readonly type: "self" }
  | {
      readonly type: "creatures";
      readonly affects: "enemy" | "ally" | "any";
      /** The reach, or the normal range. */
      readonly range: number;
      readonly longRange?: number;
      readonly count: number;
      /** One creature may be named several times, as for darts and rays. */
      readonly repeats?: boolean;
      readonly needsSight?: boolean;
    }
  | {
      readonly type: "area";
      readonly area: Area;
      /** How far away the origin may be; 0 when the area starts at the actor. */
      readonly range: number;
      /** `any` catches friend and foe; the others are for creatures of the actor's choice. */
      readonly affects: "enemy" | "ally" | "any";
    }
  | { readonly type: "teleport"; readonly range: number };

/** What an action does to the turn itself. */
export type Maneuver = "dash" | "disengage" | "dodge" | "hide" | "stand" | "escape" | "release" | "extra-action";

export interface ActionRequirement {
  /** Action ids; any one will do. */
  readonly ids?: readonly string[];
  readonly attackKind?: "melee" | "ranged";
  /** The earlier action was a weapon attack. */
  readonly weapon?: boolean;
  readonly properties?: readonly string[];
  readonly sameTarget?: boolean;
  /** Its target is another creature within 5 ft of this action's. */
  readonly besideTarget?: boolean;
  /** It was made with another item. */
  readonly otherItem?: boolean;
  readonly outcome?: "hit" | "kill";
}

export const REACTION_EVENTS = [
  "leaves-reach",
  "targeted",
  "attacked",
  "damaged",
  "exposed",
  "spell-cast",
  "failed-save",
  "turn-start",
  "turn-end",
  "move-end",
] as const;
/**
 * `targeted` comes before an attack roll; `attacked` after the roll and before its damage. `exposed` follows damage
 * even if the creature is immune to it. `failed-save` is also a failed ability check.
 */
export type ReactionEvent = (typeof REACTION_EVENTS)[number];

/**
 * The action's own impacts also happen: to the creature that caused the event, to the ally that it guards, or to the
 * reactor if it targets itself.
 */
export interface ReactionRule {
  readonly event: ReactionEvent;
  /** Tested with the reactor as self, against the creature and action that caused the event. */
  readonly when?: Requirement;
  readonly damageTypes?: readonly string[];
  /** It guards an ally within this many feet, instead of the reactor. */
  readonly guards?: number;
  /** If the reactor has a standing order to guard someone, it guards nobody else. */
  readonly bound?: boolean;
  /** It answers what a creature within this many feet does, whoever the target is. */
  readonly within?: number;
  /** The reactor has at least this many HP left. */
  readonly minHp?: number;
  /** The damage has just made the reactor bloodied. */
  readonly bloodies?: boolean;
  /** Against this one attack. A bonus that lasts is an effect among the impacts. */
  readonly acBonus?: number;
  readonly imposesDisadvantage?: boolean;
  /** If the action's effects give a resistance, that does the halving. */
  readonly halvesDamage?: boolean;
  readonly reducesDamage?: Formula;
  /** If the reactor makes this save, it takes no damage of `damageTypes`. */
  readonly catches?: SavingThrow;
  /** For a failed save or check of the reactor, or of an ally that it guards. */
  readonly saveBonus?: number;
  /** It swaps places with a Small or Medium ally within this many feet, who is attacked instead. */
  readonly redirects?: number;
  /** Its teleport ends within this many feet of the creature that caused the event. */
  readonly pursues?: number;
  /** The reactor moves up to this speed, away from its enemies. */
  readonly flees?: MovementMode;
  /** The reactor, if Medium or larger, becomes two creatures of the next smaller size that share its HP. */
  readonly splits?: boolean;
  /** The key of an action that always follows this one. A teleport goes to where that catches the most enemies. */
  readonly follows?: string;
  /** The key of an action that strikes back if this one turns the hit into a miss, or stops all its damage. */
  readonly retort?: string;
  /** Ends the spell: by level or a check with this bonus (2014), or unless its caster saves (2024). */
  readonly counters?: { readonly checkBonus: number } | { readonly save: SavingThrow };
}

/** One way to use an item. Each attack mode and each slot level is an action of its own. */
export interface Action {
  /** Unique in a profile, and the same each time that the actor is read. */
  readonly key: string;
  /** The item's identifier, or the name of a basic action such as `dash`. */
  readonly id: string;
  /** As on the sheet. Empty for the basic actions, whose names are in `lang/`. */
  readonly name: string;
  readonly cost: Cost;
  readonly targeting: Targeting;
  readonly attack?: AttackRoll;
  readonly impacts: readonly Impact[];
  readonly maneuvers?: readonly Maneuver[];
  /** Feet of extra movement. `approach` may only bring the actor closer to an enemy. */
  readonly movement?: { readonly feet: number; readonly approach?: boolean; readonly safe?: boolean };
  /** Slots, uses, ammunition and legendary actions. */
  readonly spends?: readonly Spend[];
  /** The level at which it is cast; 0 for a cantrip. */
  readonly spellLevel?: number;
  readonly magical?: boolean;
  readonly concentration?: boolean;
  /** dnd5e's item properties, such as `lgt` and `fin`, or `vocal` for a spell with a verbal component. */
  readonly properties?: readonly string[];
  readonly requires?: {
    readonly self?: Requirement;
    readonly target?: Requirement;
    /** Something done earlier in this turn. */
    readonly priorAction?: ActionRequirement;
  };
  /** It can be used only as part of a Multiattack routine. */
  readonly routineOnly?: boolean;
  /** It cannot be used again until the actor's next turn starts. */
  readonly oncePerRound?: boolean;
  readonly reaction?: ReactionRule;
  /** The activity that the host uses. */
  readonly source?: HostSource;
}

export interface RoutineSlot {
  /** Action keys. Each of the `count` uses may be any of them. */
  readonly options: readonly string[];
  readonly count: number;
  /** It follows a hit by an earlier slot, against the same target. */
  readonly afterHit?: boolean;
}

/** One way to take a Multiattack, or the Attack action with Extra Attack. Its slots come in any order. */
export interface Routine {
  readonly slots: readonly RoutineSlot[];
  readonly targets?: "same" | "different";
}
