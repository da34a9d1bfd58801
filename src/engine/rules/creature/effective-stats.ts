import { isStanding } from "./creature.js";
import type { Effect, Feature, Layer, RollModifier, Trigger } from "../../model/effect.js";
import type { CombatProfile } from "../../model/profile.js";
import type { Combatant } from "../../model/state.js";
import type { Condition, DamageFilter, Edition, MovementMode } from "../../model/vocabulary.js";

/** A layer in force, with the creature that applied it if it is an effect. */
export type ActiveLayer = Layer & { readonly sourceId?: string };

/**
 * A creature's traits and effects, added up. It holds nothing that changes with position or HP, and it is the same
 * object while the profile and the effects are, so it is the key of every position-free cache.
 */
export interface Standing {
  readonly id: string;
  readonly profile: CombatProfile;
  readonly layers: readonly ActiveLayer[];
  readonly conditions: ReadonlySet<Condition>;
  readonly features: ReadonlySet<Feature>;
  /** Without cover. */
  readonly ac: number;
  readonly rolls: readonly { readonly layer: ActiveLayer; readonly roll: RollModifier }[];
  readonly triggers: readonly { readonly layer: ActiveLayer; readonly trigger: Trigger }[];
  readonly resistances: readonly DamageFilter[];
  readonly immunities: readonly DamageFilter[];
  readonly blocks: readonly string[];
  readonly speedFactor: number;
  readonly speedBonus: number;
  readonly damageFactor: number;
}

const IMPLIED: Readonly<Partial<Record<Condition, readonly Condition[]>>> = {
  paralyzed: ["incapacitated"],
  petrified: ["incapacitated"],
  stunned: ["incapacitated"],
  unconscious: ["incapacitated", "prone"],
};
const ROOTING: readonly Condition[] = ["grappled", "restrained", "paralyzed", "petrified", "unconscious"];

const unaffected = new WeakMap<CombatProfile, Map<string, Standing>>();
const affected = new WeakMap<readonly Effect[], Standing>();

function addUp({ id, profile, effects }: Combatant): Standing {
  const all: readonly ActiveLayer[] = [...profile.traits, ...effects];
  const standing = {
    id,
    profile,
    layers: [] as ActiveLayer[],
    conditions: new Set<Condition>(),
    features: new Set<Feature>(),
    ac: profile.ac,
    rolls: [] as Standing["rolls"][number][],
    triggers: [] as Standing["triggers"][number][],
    resistances: [] as DamageFilter[],
    immunities: [] as DamageFilter[],
    blocks: [] as string[],
    speedFactor: 1,
    speedBonus: 0,
    damageFactor: 1,
  };
  for (const layer of all) {
    for (const condition of layer.conditions ?? []) {
      if (profile.conditionImmunities.includes(condition)) continue;
      standing.conditions.add(condition);
      IMPLIED[condition]?.forEach((implied) => standing.conditions.add(implied));
    }
    if (standing.layers.some((other) => other.id === layer.id)) continue;
    standing.layers.push(layer);
    layer.features?.forEach((feature) => standing.features.add(feature));
    layer.rolls?.forEach((roll) => standing.rolls.push({ layer, roll }));
    layer.triggers?.forEach((trigger) => standing.triggers.push({ layer, trigger }));
    layer.resistances?.forEach((filter) => standing.resistances.push(filter));
    layer.immunities?.forEach((filter) => standing.immunities.push(filter));
    layer.blocks?.forEach((blocked) => standing.blocks.push(blocked));
    standing.ac += layer.ac ?? 0;
    standing.speedFactor *= layer.speedFactor ?? 1;
    standing.speedBonus += layer.speedBonus ?? 0;
    standing.damageFactor *= layer.damageFactor ?? 1;
  }
  if (standing.conditions.has("petrified")) standing.resistances.push({ type: "ALL" });
  return standing;
}

function lookUp(creature: Combatant): Standing {
  const { id, profile, effects } = creature;
  if (effects.length > 0) {
    let standing = affected.get(effects);
    if (standing?.profile !== profile || standing.id !== id) affected.set(effects, (standing = addUp(creature)));
    return standing;
  }
  let byId = unaffected.get(profile);
  if (!byId) unaffected.set(profile, (byId = new Map<string, Standing>()));
  let standing = byId.get(id);
  if (!standing) byId.set(id, (standing = addUp(creature)));
  return standing;
}

/** Most questions in a row are about one attacker and one target, so the last two answers are kept at hand. */
let latest: { readonly effects: readonly Effect[]; readonly standing: Standing } | undefined;
let previous: typeof latest;

export function standingOf(creature: Combatant): Standing {
  const { id, profile, effects } = creature;
  if (latest?.effects === effects && latest.standing.profile === profile && latest.standing.id === id)
    return latest.standing;
  if (previous?.effects === effects && previous.standing.profile === profile && previous.standing.id === id)
    return previous.standing;
  previous = latest;
  latest = { effects, standing: lookUp(creature) };
  return latest.standing;
}

export function has(creature: Combatant, condition: Condition): boolean {
  return standingOf(creature).conditions.has(condition);
}

export function hasFeature(creature: Combatant, feature: Feature): boolean {
  return standingOf(creature).features.has(feature);
}

/** Standing and not incapacitated. */
export function canAct(creature: Combatant): boolean {
  return isStanding(creature) && !has(creature, "incapacitated");
}

/** It may move and act when its turn comes. In 2024 surprise only affects initiative. */
export function takesTurn(creature: Combatant, rules: Edition): boolean {
  return canAct(creature) && !hasFeature(creature, "loses-turn") && !(rules === "2014" && has(creature, "surprised"));
}

export function canReact(creature: Combatant, rules: Edition): boolean {
  if (creature.reactionUsed || !canAct(creature) || hasFeature(creature, "no-reactions")) return false;
  return !(rules === "2014" && has(creature, "surprised"));
}

export function isRooted(creature: Combatant, rules: Edition): boolean {
  const { conditions } = standingOf(creature);
  if (conditions.size === 0) return false;
  return ROOTING.some((condition) => conditions.has(condition)) || (rules === "2014" && conditions.has("stunned"));
}

/** Feet. A prone creature can only crawl. */
export function speedOf(creature: Combatant, mode: MovementMode, rules: Edition): number {
  const { conditions, speedBonus, speedFactor } = standingOf(creature);
  const base = creature.profile.speeds[mode];
  if (base === 0 || isRooted(creature, rules) || (mode !== "walk" && conditions.has("prone"))) return 0;
  return Math.max(0, (base + speedBonus) * speedFactor);
}

/**
 * How a creature gets about. The board knows no water or soil, so another speed counts only for a creature that can
 * neither walk nor fly.
 */
export function travelMode(creature: Combatant): MovementMode {
  const { walk, fly, swim, burrow } = creature.profile.speeds;
  if (has(creature, "prone")) return "walk";
  if (fly > 0 && (fly >= walk || creature.position.z > 0)) return "fly";
  if (walk > 0) return "walk";
  return swim > 0 ? "swim" : burrow > 0 ? "burrow" : "walk";
}
