import type { AreaPlacement } from "../../board/types.js";
import { add, constant, mapValues, mean, mix, type Distribution } from "../../dice/distribution.js";
import { distributionOf } from "../../dice/odds.js";
import type { Action } from "../../model/action.js";
import { withConferred } from "../creature/conferred.js";
import { calculateHitChance, chanceOfNatural, joinFormulas } from "./d20.js";
import { bearsPenalty, damageDistribution, shareAfterSave } from "./damage.js";
import { applies, immunityMark, impactsOf } from "./impacts.js";
import { coverOnSave, heedsCover } from "./save-cover.js";
import { evaluateSituationalModifiers, type SituationalModifiers } from "../modifiers/situational-modifiers.js";
import { statsOf, type EffectiveStats } from "../creature/effective-stats.js";
import type { Combatant, SimulationState } from "../../model/state.js";
import type { TurnBudget } from "../../model/turn.js";
import type { Impact } from "../../model/ability.js";
import { saveIn } from "../../model/parts.js";
import type { Formula } from "../../model/vocabulary.js";
import { chanceToAttack } from "./answers.js";
import { fallsOnOwner, holdsOf, type ImpactNode, isDoubled, nodesOf, type Reached, reachedOf } from "./nodes.js";
import { withAuras } from "../creature/auras.js";

/** What one use of an action does to one target, as probabilities. */
export interface BaseResolution {
  /** 1 without an attack roll. */
  readonly hitChance: number;
  /** Of the first save or contest, once the attack has hit. */
  readonly failChance?: number;
  /** With misses, critical hits, saves and defences; not capped at remaining HP. */
  readonly damage: Distribution;
  readonly expectedDamage: number;
  /** Also what the target absorbs. */
  readonly healing?: Distribution;
  /** Each impact that can happen, however deep it lies. */
  readonly impacts: readonly Reached[];
}

export interface Resolution extends BaseResolution {
  /** For an attack roll. */
  readonly modifiers?: SituationalModifiers;
}

/** The numbers that decide a resolution, besides the impacts and the target's defences. */
export interface Odds {
  readonly hit: number;
  readonly critical: number;
  /** Less than the rest, if the attack may be lost before it is rolled. */
  readonly miss: number;
  readonly damageFactor: number;
  readonly damagePenalty: Formula | undefined;
  /** From `holdsOf`. */
  readonly holds: readonly number[];
}

const NOTHING = constant(0);
const MAX_ODDS_PER_PAIRING = 64;
let cache = new WeakMap<readonly Impact[], WeakMap<EffectiveStats, { odds: Odds; resolution: BaseResolution }[]>>();

export function dropResolutionCache(): void {
  cache = new WeakMap();
}

/** What one impact adds to a sum, by whether it took hold. */
type Measure = (node: ImpactNode, held: boolean, critical: boolean) => Distribution;

function plus(first: Distribution, second: Distribution): Distribution {
  return first === NOTHING ? second : second === NOTHING ? first : add(first, second);
}

function sumOver(node: ImpactNode, odds: Odds, measure: Measure, critical: boolean): Distribution {
  const hold = odds.holds[node.index]!;
  if (hold < 0 || node.impact.on === "self") return NOTHING;
  const below = (child: ImpactNode): Distribution => sumOver(child, odds, measure, critical);
  const doubled = critical && node.keepsCritical && isDoubled(node.impact);
  let held = measure(node, true, doubled);
  for (const fork of node.forks) {
    const none = fork.reduce((rest, { chance }) => rest - chance, 1);
    held = plus(
      held,
      mix([[Math.max(0, none), NOTHING], ...fork.map((child) => [child.chance, below(child)] as const)]),
    );
  }
  if (hold === 1) return held;
  const resisted = plus(measure(node, false, doubled), node.otherwise ? below(node.otherwise) : NOTHING);
  return held === NOTHING && resisted === NOTHING
    ? NOTHING
    : mix([
        [hold, held],
        [1 - hold, resisted],
      ]);
}

function distributionBy(nodes: readonly ImpactNode[], odds: Odds, measure: Measure): Distribution {
  const { hit, critical, miss } = odds;
  const after = (onMiss: boolean, isCritical: boolean): Distribution =>
    nodes.reduce(
      (sum, node) =>
        node.parent || node.onMiss !== onMiss ? sum : plus(sum, sumOver(node, odds, measure, isCritical)),
      NOTHING,
    );
  return mix([
    [miss, miss > 0 ? after(true, false) : NOTHING],
    [hit - critical, hit > critical ? after(false, false) : NOTHING],
    [critical, critical > 0 ? after(false, true) : NOTHING],
    [Math.max(0, 1 - hit - miss), NOTHING],
  ]);
}

/** The other tests are of how the attack went, and the target rolls nothing for them. */
function isResisted({ test }: Impact): boolean {
  return test !== undefined && test.kind !== "critical" && test.kind !== "hits";
}

function resolve(impacts: readonly Impact[], odds: Odds, target: EffectiveStats): BaseResolution {
  const { hit, miss, holds, damageFactor, damagePenalty } = odds;
  const nodes = nodesOf(impacts);
  const reached = reachedOf(nodes, holds, hit, miss);
  const onTarget = reached.filter(({ node }) => !fallsOnOwner(node));
  const weakened =
    damagePenalty && onTarget.find(({ node }) => !node.parent && !node.onMiss && bearsPenalty(node.impact))?.node;
  const shareOf = ({ impact }: ImpactNode, held: boolean): number =>
    saveIn(impact) ? shareAfterSave(target, impact, held) : held ? damageFactor : 0;
  const damage = distributionBy(nodes, odds, (node, held, critical) => {
    const share = node.damage.length === 0 ? 0 : shareOf(node, held);
    return share === 0
      ? NOTHING
      : damageDistribution(node.damage, target, critical, share, node === weakened ? damagePenalty : undefined);
  });
  const absorbedOf = (node: ImpactNode): Formula =>
    node.damage.flatMap(({ type, formula }) => (target.absorbs.includes(type) ? formula : [])).join(" + ");
  const scaled = (formula: Formula | undefined, share: number, critical: boolean): Distribution =>
    formula && share > 0
      ? mapValues(distributionOf(formula, critical), (amount) => Math.floor(Math.max(0, amount) * share))
      : NOTHING;
  const heals = onTarget.some(({ node }) => node.healing ?? (target.absorbs.length > 0 && absorbedOf(node)));
  return {
    hitChance: hit,
    failChance: holds[onTarget.find(({ node }) => !node.parent && isResisted(node.impact))?.node.index ?? -1],
    damage,
    expectedDamage: mean(damage),
    healing: heals
      ? distributionBy(nodes, odds, (node, held, critical) =>
          plus(scaled(node.healing, Number(held), false), scaled(absorbedOf(node), shareOf(node, held), critical)),
        )
      : undefined,
    impacts: reached,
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
    a.miss === b.miss &&
    a.damageFactor === b.damageFactor &&
    a.damagePenalty === b.damagePenalty &&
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
  const impacts = impactsOf(withAuras(state, attacker), action);
  const marks: string[] = [];
  const holds = holdsOf(nodesOf(impacts), situation, {
    admits(impact, given) {
      const { oncePerTurn } = impact;
      if (!applies(impact, given) || (oncePerTurn && marks.includes(oncePerTurn))) return false;
      if (saveIn(impact)?.grantsImmunity && target.marks?.includes(immunityMark(attacker.id, action))) return false;
      if (oncePerTurn) marks.push(oncePerTurn);
      return true;
    },
    coverOf: (impact) => (heedsCover(impact) ? coverOnSave(state, attacker, target, { action, placement }) : undefined),
    placement,
  });
  const { attack } = action;
  const { damageFactor, damagePenalty } = statsOf(attacker);
  const { hit, critical } = attackChances(action, modifiers);
  const made = attack ? chanceToAttack(situation) : 1;
  const odds = {
    hit: made * hit,
    critical: made * critical,
    miss: made * (1 - hit),
    damageFactor: attack?.weapon ? damageFactor : 1,
    damagePenalty: attack && damagePenalty,
    holds,
  };
  const base = getBaseResolution(impacts, odds, statsOf(withConferred(state, withAuras(state, target), action)));
  const { hitChance, failChance, damage, expectedDamage, healing } = base;
  return { hitChance, failChance, damage, expectedDamage, healing, impacts: base.impacts, modifiers };
}
