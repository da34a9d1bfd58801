import { isUp } from "./creature.js";
import type { Effect, EffectRules } from "../../model/effect.js";
import type { CombatProfile } from "../../model/profile.js";
import type { Combatant } from "../../model/state.js";
import type { Condition, DamageFilter, Edition, Formula, MovementMode } from "../../model/vocabulary.js";
import type { Impact } from "../../model/ability.js";
import type { Feature } from "../../model/features.js";
import { modifierMechanic } from "../mechanics/modifier.js";
import type { AutomaticAbility } from "../mechanics/modifiers/ability.js";
import type { RollModifier } from "../mechanics/modifiers/roll.js";
import type { Zone } from "../mechanics/modifiers/zone.js";
import type { Glow } from "../../board/lighting.js";
import type { Senses } from "../mechanics/modifiers/sense.js";
import type { Compulsion } from "../mechanics/modifiers/compelled.js";
import type { Control } from "../mechanics/modifiers/controlled.js";
import type { Aura } from "../mechanics/modifiers/aura.js";
import type { ExtraReactions } from "../mechanics/modifiers/extra-reactions.js";
import type { Heads } from "../mechanics/modifiers/heads.js";
import type { GrantedReaction } from "../mechanics/modifiers/reaction.js";
import type { While } from "../mechanics/modifiers/while.js";

/** A trait or an effect in force, with the creature that applied it if it is an effect. */
export type ActiveRules = EffectRules & { readonly sourceId?: string };

export interface ActiveAbility {
  readonly origin: ActiveRules;
  readonly ability: AutomaticAbility;
}

/** The sums while modifiers are added to them. */
export interface OpenStats {
  id: string;
  profile: CombatProfile;
  active: ActiveRules[];
  conditions: Set<Condition>;
  features: Set<Feature>;
  /** Without cover. */
  ac: number;
  rolls: { readonly origin: ActiveRules; readonly roll: RollModifier }[];
  abilities: ActiveAbility[];
  reactions: GrantedReaction[];
  zones: { readonly origin: ActiveRules; readonly zone: Zone }[];
  senses: Senses;
  /** The light that it sheds. */
  glows: Glow[];
  riders: Impact[];
  resistances: DamageFilter[];
  immunities: DamageFilter[];
  conditionImmunities: Condition[];
  absorbs: string[];
  /** Kinds of difficult terrain that do not slow it. */
  passes: string[];
  whiles: While[];
  blocks: string[];
  speedFactor: number;
  speedBonus: number;
  /** Feet. */
  leap: number;
  damageFactor: number;
  damagePenalty: Formula | undefined;
  /** Of several, the latest. */
  compulsion: Compulsion | undefined;
  control: Control | undefined;
  extraReactions: ExtraReactions | undefined;
  heads: Heads | undefined;
  /** Ids of the creatures that it does not look at. */
  avertsFrom: string[];
  auras: Aura[];
  form: string | undefined;
}

type Closed<Sum> = Sum extends Set<infer Item> ? ReadonlySet<Item> : Sum extends unknown[] ? Readonly<Sum> : Sum;

/**
 * A creature's traits and effects, added up. It holds nothing that changes with position or HP, and it is the same
 * object while the profile and the effects are, so it is the key of every position-free cache.
 */
export type EffectiveStats = { readonly [Sum in keyof OpenStats]: Closed<OpenStats[Sum]> };

const IMPLIED: Readonly<Partial<Record<Condition, readonly Condition[]>>> = {
  paralyzed: ["incapacitated"],
  petrified: ["incapacitated"],
  stunned: ["incapacitated"],
  unconscious: ["incapacitated", "prone"],
};
const ROOTING: readonly Condition[] = ["grappled", "restrained", "paralyzed", "petrified", "unconscious"];

const unaffected = new WeakMap<CombatProfile, Map<string, EffectiveStats>>();
const affected = new WeakMap<readonly Effect[], EffectiveStats>();

function addUp({ id, profile, effects }: Combatant): EffectiveStats {
  const stats: OpenStats = {
    id,
    profile,
    active: [],
    conditions: new Set(),
    features: new Set(),
    ac: profile.ac,
    rolls: [],
    abilities: [],
    reactions: [],
    zones: [],
    senses: { devilsSight: 0, ...profile.senses },
    glows: [],
    riders: [],
    resistances: [],
    immunities: [],
    conditionImmunities: [...profile.conditionImmunities],
    absorbs: [],
    passes: [...(profile.ignoredTerrain ?? [])],
    whiles: [],
    blocks: [],
    speedFactor: 1,
    speedBonus: 0,
    leap: 0,
    damageFactor: 1,
    damagePenalty: undefined,
    compulsion: undefined,
    control: undefined,
    extraReactions: undefined,
    heads: undefined,
    avertsFrom: [],
    auras: [],
    form: undefined,
  };
  for (const origin of [...profile.traits, ...effects]) {
    for (const condition of origin.conditions ?? []) {
      if (stats.conditionImmunities.includes(condition)) continue;
      stats.conditions.add(condition);
      IMPLIED[condition]?.forEach((implied) => stats.conditions.add(implied));
    }
    if (stats.active.some((other) => other.id === origin.id)) continue;
    stats.active.push(origin);
    for (const modifier of origin.modifiers ?? []) modifierMechanic(modifier).addTo(stats, modifier, origin);
  }
  if (stats.conditions.has("petrified")) stats.resistances.push({ type: "ALL" });
  return stats;
}

function lookUp(creature: Combatant): EffectiveStats {
  const { id, profile, effects } = creature;
  if (effects.length > 0) {
    let stats = affected.get(effects);
    if (stats?.profile !== profile || stats.id !== id) affected.set(effects, (stats = addUp(creature)));
    return stats;
  }
  let byId = unaffected.get(profile);
  if (!byId) unaffected.set(profile, (byId = new Map<string, EffectiveStats>()));
  let stats = byId.get(id);
  if (!stats) byId.set(id, (stats = addUp(creature)));
  return stats;
}

/** Most questions in a row are about one attacker and one target, so the last two answers are kept at hand. */
let latest: { readonly effects: readonly Effect[]; readonly stats: EffectiveStats } | undefined;
let previous: typeof latest;

export function statsOf(creature: Combatant): EffectiveStats {
  const { id, profile, effects } = creature;
  if (latest?.effects === effects && latest.stats.profile === profile && latest.stats.id === id) return latest.stats;
  if (previous?.effects === effects && previous.stats.profile === profile && previous.stats.id === id)
    return previous.stats;
  previous = latest;
  latest = { effects, stats: lookUp(creature) };
  return latest.stats;
}

export function has(creature: Combatant, condition: Condition): boolean {
  return statsOf(creature).conditions.has(condition);
}

export function hasFeature(creature: Combatant, feature: Feature): boolean {
  return statsOf(creature).features.has(feature);
}

/** Without `forms`, any will do. */
export function isInForm(creature: Combatant, forms: readonly string[] | undefined): boolean {
  return !forms || forms.includes(statsOf(creature).form ?? "");
}

/** Standing and not incapacitated. */
export function canAct(creature: Combatant): boolean {
  return isUp(creature) && !has(creature, "incapacitated");
}

/** In 2024 surprise only affects initiative. */
function losesTurn({ features, conditions }: EffectiveStats, rules: Edition): boolean {
  return features.has("loses-turn") || (rules === "2014" && conditions.has("surprised"));
}

/** It may move and act as it likes when its turn comes. */
export function takesTurn(creature: Combatant, rules: Edition): boolean {
  const stats = statsOf(creature);
  return isUp(creature) && !stats.conditions.has("incapacitated") && !stats.compulsion && !losesTurn(stats, rules);
}

const HELPLESS: readonly Condition[] = ["paralyzed", "petrified", "stunned", "unconscious", "coverTotal"];

/** What it must do in its turn, if it is able to. An incapacitated creature can still be made to move. */
export function compulsionOn(creature: Combatant, rules: Edition): Compulsion | undefined {
  const stats = statsOf(creature);
  const { compulsion, conditions } = stats;
  if (!compulsion || !isUp(creature) || losesTurn(stats, rules)) return undefined;
  const isAble = compulsion.to === "lashOut" ? canAct(creature) : !HELPLESS.some((each) => conditions.has(each));
  return isAble ? compulsion : undefined;
}

export function canReact(creature: Combatant, rules: Edition): boolean {
  if (creature.reactionUsed || !canAct(creature) || hasFeature(creature, "no-reactions")) return false;
  return !(rules === "2014" && has(creature, "surprised"));
}

export function isRooted(creature: Combatant, rules: Edition): boolean {
  const { conditions } = statsOf(creature);
  if (conditions.size === 0) return false;
  return ROOTING.some((condition) => conditions.has(condition)) || (rules === "2014" && conditions.has("stunned"));
}

/** Feet. A prone creature can only crawl or swim. */
export function speedOf(creature: Combatant, mode: MovementMode, rules: Edition): number {
  const { conditions, speedBonus, speedFactor } = statsOf(creature);
  const base = creature.profile.speeds[mode];
  if (base === 0 || isRooted(creature, rules) || (mode !== "walk" && mode !== "swim" && conditions.has("prone")))
    return 0;
  return Math.max(0, (base + speedBonus) * speedFactor);
}

/**
 * How a creature gets about on dry, level ground. Another speed counts there only for a creature that can neither walk
 * nor fly.
 */
export function travelMode(creature: Combatant): MovementMode {
  const { walk, fly, swim, burrow } = creature.profile.speeds;
  if (has(creature, "prone")) return "walk";
  if (fly > 0 && (fly >= walk || creature.position.z > 0)) return "fly";
  if (walk > 0) return "walk";
  return swim > 0 ? "swim" : burrow > 0 ? "burrow" : "walk";
}
