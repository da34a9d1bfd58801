import type { AreaPlacement } from "../../board/types.js";
import { add, constant, mapValues, mean, mix, type Distribution } from "../../dice/distribution.js";
import { distributionOf } from "../../dice/odds.js";
import type { Action, Impact } from "../../model/action.js";
import { withConferred } from "../creature/conferred.js";
import { calculateHitChance, chanceOfNatural, joinFormulas } from "./d20.js";
import { damageDistribution, shareAfterSave } from "./damage.js";
import { applies, immunityMark, impactsOf } from "./impacts.js";
import { coverOnSave, heedsCover } from "./save-cover.js";
import { chanceToTakeHold } from "./saving-throws.js";
import { evaluateSituationalModifiers, type SituationalModifiers } from "../modifiers/situational-modifiers.js";
import { statsOf, type EffectiveStats } from "../creature/effective-stats.js";
import type { Combatant, SimulationState } from "../../model/state.js";
import type { TurnBudget } from "../../model/turn.js";

/** What one use of an action does to one target, as probabilities. */
export interface BaseResolution {
  /** 1 without an attack roll. */
  readonly hitChance: number;
  /** Of the first save or contest, once the attack has hit. */
  readonly failChance?: number;
  /** With misses, critical hits, saves and defences; not capped at remaining HP. */
  readonly damage: Distribution;
  readonly expectedDamage: number;
  readonly healing?: Distribution;
  /** Each impact that applies, with the chance that it takes full hold. */
  readonly impacts: readonly { readonly impact: Impact; readonly chance: number }[];
}

export interface Resolution extends BaseResolution {
  /** For an attack roll. */
  readonly modifiers?: SituationalModifiers;
}

/** The numbers that decide a resolution, besides the impacts and the target's defences. */
export interface Odds {
  readonly hit: number;
  readonly critical: number;
  readonly damageFactor: number;
  /** For each impact, the chance that no save stops it; negative if it does not apply. */
  readonly holds: readonly number[];
}

const NOTHING = constant(0);
const MAX_ODDS_PER_PAIRING = 64;
let cache = new WeakMap<readonly Impact[], WeakMap<EffectiveStats, { odds: Odds; resolution: BaseResolution }[]>>();

export function dropResolutionCache(): void {
  cache = new WeakMap();
}

function damageOf(
  impacts: readonly Impact[],
  odds: Odds,
  target: EffectiveStats,
  roll: "miss" | "hit" | "critical",
): Distribution {
  let total = NOTHING;
  impacts.forEach((impact, index) => {
    const hold = odds.holds[index]!;
    if (hold < 0 || !impact.damage?.length || impact.on === "self" || (roll === "miss") !== (impact.onMiss === true))
      return;
    const parts = impact.damage;
    const taken = (failed: boolean): Distribution => {
      const share = impact.save ? shareAfterSave(target, impact, failed) : failed ? odds.damageFactor : 0;
      return share === 0 ? NOTHING : damageDistribution(parts, target, roll === "critical" && !impact.save, share);
    };
    const dealt =
      hold === 1
        ? taken(true)
        : mix([
            [hold, taken(true)],
            [1 - hold, taken(false)],
          ]);
    total = total === NOTHING ? dealt : add(total, dealt);
  });
  return total;
}

function resolve(impacts: readonly Impact[], odds: Odds, target: EffectiveStats): BaseResolution {
  const { hit, critical, holds } = odds;
  const damage = mix([
    [1 - hit, hit < 1 ? damageOf(impacts, odds, target, "miss") : NOTHING],
    [hit - critical, hit > critical ? damageOf(impacts, odds, target, "hit") : NOTHING],
    [critical, critical > 0 ? damageOf(impacts, odds, target, "critical") : NOTHING],
  ]);
  const applied = impacts
    .map((impact, index) => ({ impact, chance: holds[index]! * (impact.onMiss ? 1 - hit : hit) }))
    .filter((_, index) => holds[index]! >= 0);
  const healing = applied.reduce<string | undefined>(
    (sum, { impact }) => (impact.on === "self" ? sum : joinFormulas(sum, impact.healing)),
    undefined,
  );
  return {
    hitChance: hit,
    failChance: holds.find((hold, index) => hold >= 0 && (impacts[index]!.save ?? impacts[index]!.contest)),
    damage,
    expectedDamage: mean(damage),
    healing: healing === undefined ? undefined : mapValues(distributionOf(healing), (amount) => Math.max(0, amount)),
    impacts: applied,
  };
}

/** Cached by the numbers that decide it, so it is shared by every cell and every turn in which they are the same. */
export function getBaseResolution(impacts: readonly Impact[], odds: Odds, target: EffectiveStats): BaseResolution {
  let byTarget = cache.get(impacts);
  if (!byTarget) cache.set(impacts, (byTarget = new WeakMap()));
  let known = byTarget.get(target);
  if (!known || known.length >= MAX_ODDS_PER_PAIRING) byTarget.set(target, (known = []));
  for (const entry of known) if (areSame(entry.odds, odds)) return entry.resolution;
  const resolution = resolve(impacts, odds, target);
  known.push({ odds, resolution });
  return resolution;
}

function areSame(a: Odds, b: Odds): boolean {
  return (
    a.hit === b.hit &&
    a.critical === b.critical &&
    a.damageFactor === b.damageFactor &&
    a.holds.every((hold, index) => hold === b.holds[index])
  );
}

/** The chance of any hit, and of a critical one. */
export function attackChances(
  { attack }: Action,
  modifiers: Omit<SituationalModifiers, "sources" | "causes"> | undefined,
): { hit: number; critical: number } {
  if (!attack || !modifiers) return { hit: 1, critical: 0 };
  if (modifiers.autoMiss) return { hit: 0, critical: 0 };
  const { ac, mode, attackBonus, autoCrit } = modifiers;
  const hit = calculateHitChance(
    ac,
    attack.bonus,
    mode,
    joinFormulas(attack.bonusDice, attackBonus),
    attack.criticalOn,
    attack.die,
  );
  return { hit, critical: autoCrit ? hit : chanceOfNatural(attack.criticalOn ?? 20, mode, attack.die) };
}

/** The base resolution with every situational modifier applied, for the creatures as and where they are given. */
export function getFullResolution(
  action: Action,
  attacker: Combatant,
  target: Combatant,
  state: SimulationState,
  budget?: TurnBudget,
  placement?: AreaPlacement,
): Resolution {
  const modifiers = action.attack ? evaluateSituationalModifiers({ state, self: attacker, target, action }) : undefined;
  const situation = { state, self: attacker, target, action, budget, mode: modifiers?.mode };
  const impacts = impactsOf(attacker, action);
  const marks: string[] = [];
  const holds = impacts.map((impact) => {
    if (!applies(impact, situation) || (impact.oncePerTurn && marks.includes(impact.oncePerTurn))) return -1;
    if (impact.save?.grantsImmunity && target.marks?.includes(immunityMark(attacker.id, action))) return -1;
    if (impact.oncePerTurn) marks.push(impact.oncePerTurn);
    const cover = heedsCover(impact) ? coverOnSave(state, attacker, target, { action, placement }) : undefined;
    return chanceToTakeHold(state, target, impact, { by: attacker, action, cover });
  });
  const damageFactor = action.attack?.weapon ? statsOf(attacker).damageFactor : 1;
  const { hit, critical } = attackChances(action, modifiers);
  const base = getBaseResolution(
    impacts,
    { hit, critical, damageFactor, holds },
    statsOf(withConferred(state, target)),
  );
  const { hitChance, failChance, damage, expectedDamage, healing } = base;
  return { hitChance, failChance, damage, expectedDamage, healing, impacts: base.impacts, modifiers };
}
