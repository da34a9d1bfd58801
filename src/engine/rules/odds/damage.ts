import { add, constant, mapValues, type Distribution } from "../../dice/distribution.js";
import { distributionOf } from "../../dice/odds.js";
import type { RolledDamage } from "../procedure/table.js";
import type { CombatProfile } from "../../model/profile.js";
import { statsOf, type EffectiveStats } from "../creature/effective-stats.js";
import type { Combatant } from "../../model/state.js";
import { type DamageFilter, type DamagePart, type Formula, PHYSICAL_DAMAGE } from "../../model/vocabulary.js";
import type { Impact } from "../../model/ability.js";
import { dealsDamage, saveIn } from "../../model/parts.js";
import { weakenedDamage } from "../mechanics/modifiers/damage-penalty.js";

type Typed = Pick<DamagePart, "type" | "properties">;

const MAX_CACHED_DISTRIBUTIONS = 4000;

function covers(filters: readonly DamageFilter[], part: Typed): boolean {
  for (const { type, bypasses } of filters) {
    if (type !== part.type && type !== "ALL") continue;
    if (!(bypasses?.some((bypass) => part.properties?.includes(bypass)) && PHYSICAL_DAMAGE.includes(part.type)))
      return true;
  }
  return false;
}

interface Defence {
  readonly immune: boolean;
  readonly resistant: boolean;
  readonly vulnerable: boolean;
}

function defenceOf(profile: CombatProfile, part: Typed, stats?: EffectiveStats): Defence {
  return {
    immune: covers(profile.immunities, part) || (stats !== undefined && covers(stats.immunities, part)),
    resistant: covers(profile.resistances, part) || (stats !== undefined && covers(stats.resistances, part)),
    vulnerable: covers(profile.vulnerabilities, part),
  };
}

/** As dnd5e does it: the factor first, then resistance rounded down, then vulnerability. Only the sum is whole. */
function afterDefence(amount: number, factor: number, { immune, resistant, vulnerable }: Defence): number {
  if (immune) return 0;
  const scaled = Math.max(0, amount) * factor;
  return (resistant ? Math.floor(scaled / 2) : scaled) * (vulnerable ? 2 : 1);
}

/** After the defences of the profile alone, which are the ones that a host applies. */
export function damageTaken(profile: CombatProfile, parts: readonly RolledDamage[], factor = 1): number {
  return Math.floor(parts.reduce((sum, part) => sum + afterDefence(part.amount, factor, defenceOf(profile, part)), 0));
}

/** What traits and effects leave of a point of damage, beyond the profile's own defences. Resistances never stack. */
export function effectFactorOf(creature: Combatant, part: Typed): number {
  const { immunities, resistances } = statsOf(creature);
  if (covers(immunities, part)) return 0;
  return covers(resistances, part) && !covers(creature.profile.resistances, part) ? 0.5 : 1;
}

/** What a point of this damage becomes, before rounding. */
export function damageFactorOf(stats: EffectiveStats, part: Typed): number {
  const { immune, resistant, vulnerable } = defenceOf(stats.profile, part, stats);
  return immune ? 0 : (resistant ? 0.5 : 1) * (vulnerable ? 2 : 1);
}

/** The share of an impact's damage that a creature takes after its saving throw. */
export function shareAfterSave(stats: EffectiveStats, impact: Impact, failed: boolean): number {
  const save = saveIn(impact);
  if (!save?.half) return failed ? 1 : 0;
  const evades =
    (stats.features.has("avoidance") || (save.abilities.includes("dex") && stats.features.has("evasion"))) &&
    !stats.conditions.has("incapacitated");
  return (failed ? 1 : 0.5) - (evades ? 0.5 : 0);
}

/** A damage penalty comes off the first such impact of a hit. */
export function bearsPenalty(impact: Impact): boolean {
  return !impact.test && dealsDamage(impact);
}

const distributions = new Map<string, Distribution>();

export function dropDamageCache(): void {
  distributions.clear();
}

/** Quarter points keep a half of a half exact until the sum is rounded down. */
const QUARTERS = 4;

/** The exact distribution of the damage that a creature takes from one roll of these parts. `penalty` comes off the first. */
export function damageDistribution(
  parts: readonly DamagePart[],
  target: EffectiveStats,
  critical: boolean,
  factor: number,
  penalty?: Formula,
): Distribution {
  const byType = new Map<string, { formula: string; defence: Defence; weakened?: Formula }>();
  for (const [index, part] of parts.entries()) {
    const defence = defenceOf(target.profile, part, target);
    if (defence.immune) continue;
    // Parts that no defence touches are rounded together, whatever their types.
    const kind =
      defence.resistant || defence.vulnerable ? `${part.type}${+defence.resistant}${+defence.vulnerable}` : "";
    const earlier = byType.get(kind);
    const group = earlier ?? { formula: "", defence };
    if (penalty && index === 0) group.weakened = part.formula;
    else group.formula = group.formula ? `${group.formula} + ${part.formula}` : part.formula;
    byType.set(kind, group);
  }
  let key = `${+critical}|${factor}`;
  for (const [kind, { formula, weakened }] of byType)
    key += `|${kind}:${formula}${weakened ? `|${weakened}|${penalty}` : ""}`;
  let found = distributions.get(key);
  if (found) return found;

  const scale = byType.size > 1 ? QUARTERS : 1;
  let sum = constant(0);
  for (const { formula, defence, weakened } of byType.values()) {
    const plain = distributionOf(formula || "0", critical);
    const rolled = penalty && weakened ? add(plain, weakenedDamage(weakened, penalty, critical)) : plain;
    sum = add(
      sum,
      mapValues(rolled, (amount) => Math.floor(afterDefence(amount, factor, defence) * scale)),
    );
  }
  found = scale === 1 ? sum : mapValues(sum, (quarters) => Math.floor(quarters / scale));
  if (distributions.size >= MAX_CACHED_DISTRIBUTIONS) distributions.clear();
  distributions.set(key, found);
  return found;
}
