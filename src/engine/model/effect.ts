import type { Area, AreaPlacement } from "../board/types.js";
import type { Impact, SavingThrow } from "./action.js";
import type { Condition, DamageFilter, Formula, HostSource, Requirement } from "./vocabulary.js";

export const FEATURES = [
  "pack-tactics",
  /** Provokes no opportunity attack while it flies. */
  "flyby",
  /** Provokes no opportunity attack. */
  "agile",
  "evasion",
  /** Shares the space of other creatures. */
  "swarm",
  /** Moves through creatures as difficult terrain. */
  "incorporeal",
  /** Passes any gap without squeezing. */
  "amorphous",
  "ignores-difficult-terrain",
  "undead-fortitude",
  /** Falls unconscious at 0 HP, and dies only if the start of its turn does not heal it. */
  "rises",
  "sees-invisible",
  /** Has its reaction again on every turn. */
  "reactive",
  "no-reactions",
  "no-healing",
  "no-spells",
  /** Casts no spell with a verbal component, as if it were silenced. */
  "no-verbal-spells",
  /** Does nothing on its turn, without being incapacitated. */
  "loses-turn",
  /** Takes an action or a bonus action, not both, and makes one attack. */
  "slowed",
  /** Has one more action, for one weapon attack, Dash, Disengage or Hide. */
  "hasted",
  /** Has disadvantage on saves to keep concentrating. */
  "distracted",
  /** Is inside its source, moves with it, and comes out prone. */
  "swallowed",
  /** Its source has attached itself, and moves with it. */
  "clung-to",
  /** Is attached to a creature that it has made `clung-to`, for as long as that lasts. */
  "clinging",
  /** Is grappled by a source that drags it along. */
  "dragged",
  /** Attacks the nearest creature that it can see, friend or foe. */
  "berserk",
] as const;
/** A rule that needs no numbers. */
export type Feature = (typeof FEATURES)[number];

export interface RollModifier {
  /** The bearer's attack rolls, attack rolls against the bearer, or the bearer's saving throws. */
  readonly on: "attack" | "attacked" | "save";
  readonly when?: Requirement;
  readonly mode?: "advantage" | "disadvantage";
  /** Such as `1d4` or `-1d4`. */
  readonly bonus?: Formula;
  /** A hit is a critical hit. */
  readonly critical?: boolean;
  /** For `attacked`: it deceives the eye, and so not an attacker whose blindsight or truesight reaches the bearer. */
  readonly illusory?: boolean;
}

export interface Trigger {
  /**
   * `hit`: the bearer hits with an attack, and the impact joins it. `struck`: an attack from within 5 ft hits the
   * bearer, and the impact answers it. The others fall on the bearer, or on everyone else in `area`.
   */
  readonly event: "turn-start" | "turn-end" | "hit" | "struck" | "damaged" | "death";
  /** For `damaged`: the types that set it off. */
  readonly damageTypes?: readonly string[];
  readonly impact: Impact;
  readonly area?: Area;
  /** Damage of these types since the bearer's last turn stops it once, as for Regeneration. */
  readonly stoppedBy?: readonly string[];
  /** It happens only on this total. The triggers of one layer and event share one roll. */
  readonly roll?: { readonly formula: Formula; readonly total: number };
}

/** An aura around the bearer, or a lasting area that the bearer keeps up. */
export interface Zone {
  readonly area: Area;
  /** Where it was placed. An aura has none, and moves with its bearer. */
  readonly placement?: AreaPlacement;
  readonly affects: "enemy" | "ally" | "any";
  /** When, in the turn of a creature inside, the impact happens. At most once a turn. */
  readonly events: readonly ("enter" | "turn-start" | "turn-end")[];
  readonly impact?: Impact;
  readonly difficult?: boolean;
  /** Only blindsight sees into it or out of it. */
  readonly obscures?: boolean;
  /** What holds for a creature while it is wholly inside: silence, deafness and immunity to damage. */
  readonly confers?: Pick<Layer, "id" | "name" | "conditions" | "immunities">;
}

/** What a trait or an effect changes, beyond what the profile's own numbers already hold. */
export interface Layer {
  /** The identifier of the trait, spell or status, such as `bless`. Layers with one id do not stack. */
  readonly id: string;
  /** As on the sheet. Empty where the layer is only a condition. */
  readonly name: string;
  readonly conditions?: readonly Condition[];
  readonly features?: readonly Feature[];
  readonly rolls?: readonly RollModifier[];
  readonly ac?: number;
  readonly speedFactor?: number;
  /** Feet. */
  readonly speedBonus?: number;
  /** Scales the damage of the bearer's weapon attacks. */
  readonly damageFactor?: number;
  /** Taken off the damage of each of the bearer's attacks. */
  readonly damagePenalty?: Formula;
  readonly resistances?: readonly DamageFilter[];
  readonly immunities?: readonly DamageFilter[];
  /** Actions with these ids do nothing to the bearer. A reaction that gives this can be taken against them. */
  readonly blocks?: readonly string[];
  /** Damage of these types, to which the bearer is immune, heals it. */
  readonly absorbs?: readonly string[];
  /** An attacker that fails this save loses its attack. */
  readonly ward?: SavingThrow;
  /** The level of the spell that it comes from. */
  readonly spellLevel?: number;
  /** The bearer stays at 1 HP after at most `maxDamage`, and pays for it. */
  readonly endures?: { readonly maxDamage?: number; readonly resource: string };
  readonly triggers?: readonly Trigger[];
  readonly zone?: Zone;
}

/** The first of these to happen ends an effect. With none, it lasts until someone removes it. */
export interface Expiry {
  /** The `count`th such moment after it was applied. "Until the end of its next turn" has a count of 1. */
  readonly turn?: { readonly of: "source" | "bearer"; readonly edge: "start" | "end"; readonly count: number };
  /** Repeated at the end of each of the bearer's turns. */
  readonly save?: SavingThrow;
  /** The save is repeated only while the bearer cannot see the source. */
  readonly outOfSight?: boolean;
  /** The source must make a Constitution save to keep it up after taking this much from the bearer in one turn. */
  readonly strain?: { readonly damage: number; readonly dc: number };
  /** The bearer can spend an action on a check against this DC, or on a contest with the source. */
  readonly escape?: number | "contest";
  /** The bearer takes damage, attacks, casts a spell, or is attacked. */
  readonly on?: readonly ("damaged" | "attacks" | "casts" | "attacked")[];
  /** The bearer no longer meets this. */
  readonly unless?: Requirement;
  /** The source stops concentrating. */
  readonly concentration?: boolean;
}

export interface EffectTemplate extends Layer {
  readonly ends: Expiry;
  readonly source?: HostSource;
}

/** A layer that a creature bears for a time. Every condition is held by one. */
export interface Effect extends EffectTemplate {
  /** Unique among the bearer's effects. */
  readonly key: string;
  /** The creature that applied it. */
  readonly sourceId?: string;
}
