/** What one creature does to another in a typical round. It uses averages, as it is asked far more often than the exact odds. */
import { mean } from "../../dice/distribution.js";
import { memoised } from "../../dice/memo.js";
import { entryIn } from "../../maps.js";
import { averageOf, distributionOf } from "../../dice/odds.js";
import type { Action } from "../../model/action.js";
import { bearsPenalty, damageFactorOf, shareAfterSave } from "../../rules/odds/damage.js";
import { applies, impactsOf } from "../../rules/odds/impacts.js";
import { reachOf } from "../../rules/movement/opportunity.js";
import { attackChances } from "../../rules/odds/resolution.js";
import { evaluateSituationalModifiers } from "../../rules/modifiers/situational-modifiers.js";
import { isSilenced, isVerbal } from "../../rules/creature/speech.js";
import { statsOf, type EffectiveStats } from "../../rules/creature/effective-stats.js";
import type { Combatant, SimulationState } from "../../model/state.js";
import type { Edition, Formula, RollMode } from "../../model/vocabulary.js";
import { arsenalOf, isMelee, rangeOf, strikesOf, type Arsenal } from "./arsenal.js";
import { weakenedDamage } from "../../rules/mechanics/modifiers/damage-penalty.js";
import { outcomeMechanic } from "../../rules/mechanics/outcome.js";
import { meets } from "../../rules/mechanics/requirement.js";
import { chanceToAttack } from "../../rules/odds/answers.js";
import { type HoldRules, holdsOf, isDoubled, nodesOf, type Reached, reachedOf } from "../../rules/odds/nodes.js";

/** A whole turn of attacks of one kind. Distances are feet. */
export interface Assault {
  readonly damage: number;
  /** The optimal range: the farthest at which it does its full damage. */
  readonly range: number;
  readonly longRange: number;
}

export interface Matchup {
  readonly melee: Assault;
  readonly ranged: Assault;
  /** One opportunity attack. */
  readonly opportunity: number;
  /** A round of legendary actions. */
  readonly legendary: number;
}

interface Blow {
  readonly action: Action;
  readonly damage: number;
  /** The part of it that comes only once a turn. */
  readonly once: number;
  readonly hit: number;
}

interface Entry extends Matchup {
  readonly rules: Edition;
  readonly arsenal: Arsenal;
  damages: Map<Action, number> | undefined;
}

/** Leaves out the tests on which no damage to the target depends. */
const ONLY_DAMAGE: HoldRules = {
  admits: (impact, situation) =>
    impact.on !== "self" &&
    (!!impact.otherwise ||
      impact.outcomes.some((outcome) => outcome.kind === "damage" || "forks" in outcomeMechanic(outcome))) &&
    applies(impact, situation),
};

const NO_ASSAULT: Assault = { damage: 0, range: 0, longRange: 0 };
let cache = new WeakMap<EffectiveStats, WeakMap<EffectiveStats, Entry>>();

export function dropMatchupCache(): void {
  cache = new WeakMap();
}

const criticalAverageOf = memoised((formula) => mean(distributionOf(formula, true)));

/** The average damage of some impacts, with their tests and the target's defences. `critical` is a share of the hits. */
export function averageDamage(reached: readonly Reached[], target: EffectiveStats, critical = 0): number {
  let total = 0;
  for (const { node, impact, tried, chance } of reached) {
    if (node.damage.length === 0) continue;
    const doubled = critical > 0 && !node.onMiss && node.keepsCritical && isDoubled(impact);
    let damage = 0;
    for (const part of node.damage) {
      let average = averageOf(part.formula);
      if (doubled) average += critical * (criticalAverageOf(part.formula) - average);
      damage += Math.max(0, average) * damageFactorOf(target, part);
    }
    total +=
      damage *
      (chance * shareAfterSave(target, impact, true) + (tried - chance) * shareAfterSave(target, impact, false));
  }
  return total;
}

/** The damage that a penalty takes off the hits. */
function averagePenalty(reached: readonly Reached[], target: EffectiveStats, penalty: Formula): number {
  const first = reached.find(({ node }) => !node.parent && !node.onMiss && bearsPenalty(node.impact));
  const part = first?.node.damage[0];
  if (!first || !part) return 0;
  const lost = averageOf(part.formula) - mean(weakenedDamage(part.formula, penalty, false));
  return first.chance * Math.max(0, lost) * damageFactorOf(target, part);
}

function blowOf(state: SimulationState, self: Combatant, target: Combatant, action: Action): Blow {
  const { requires } = action;
  const typical = { state, self, target, action, typical: true, mode: undefined as RollMode | undefined };
  const mute = isVerbal(action) && isSilenced(self);
  if (mute || (requires && !(meets(requires.target, typical) && meets(requires.self, typical))))
    return { action, damage: 0, once: 0, hit: 0 };
  const modifiers = action.attack && evaluateSituationalModifiers(typical);
  const { hit, critical } = attackChances(action, modifiers);
  typical.mode = modifiers?.mode;
  const [own, other] = [statsOf(self), statsOf(target)];
  const made = action.attack ? chanceToAttack(typical) : 1;
  const factor = made * strikesOf(action) * (action.attack?.weapon ? own.damageFactor : 1);
  const nodes = nodesOf(impactsOf(self, action));
  const holds = holdsOf(nodes, typical, ONLY_DAMAGE);
  const reached = reachedOf(nodes, holds, hit, 1 - hit);
  const criticals = hit > 0 ? critical / hit : 0;
  const penalty = action.attack && own.damagePenalty ? averagePenalty(reached, other, own.damagePenalty) : 0;
  const once = averageDamage(
    reached.filter(({ impact }) => impact.oncePerTurn),
    other,
    criticals,
  );
  return { action, damage: factor * (averageDamage(reached, other, criticals) - penalty), once: factor * once, hit };
}

function strongest(blows: readonly Blow[], counts: (action: Action) => boolean): Blow | undefined {
  let best: Blow | undefined;
  for (const blow of blows) if (blow.damage > (best?.damage ?? 0) && counts(blow.action)) best = blow;
  return best;
}

/** What comes once a turn comes with the first hit, so later blows add it only if all before them missed. */
function addUp(blows: readonly Blow[]): number {
  let total = 0;
  let allMissed = 1;
  for (const { damage, once, hit } of blows) {
    total += damage - once * (1 - allMissed);
    if (once > 0) allMissed *= 1 - hit;
  }
  return total;
}

const standsAlone = ({ routineOnly }: Action): boolean => !routineOnly;
const isWeapon = ({ attack }: Action): boolean => attack?.weapon === true;
const strikesInPassing = ({ attack, spellLevel }: Action): boolean => attack !== undefined && spellLevel === undefined;

function assaultOf(attacker: EffectiveStats, staples: readonly Blow[], extra: Blow | undefined): Assault {
  const single = strongest(staples, standsAlone);
  let turn = single ? [single] : [];
  for (const { slots, forms } of attacker.features.has("slowed") ? [] : attacker.profile.multiattack) {
    if (forms && !forms.includes(attacker.form ?? "")) continue;
    const blows: Blow[] = [];
    for (const { options, count, afterHit } of slots) {
      const blow = strongest(staples, ({ key }) => options.includes(key));
      for (let made = 0; blow && made < count; made++)
        blows.push(afterHit ? { ...blow, damage: blow.damage * blow.hit } : blow);
    }
    if (addUp(blows) > addUp(turn)) turn = blows;
  }
  if (turn.length === 0) return NO_ASSAULT;
  let range = Infinity;
  let reach = Infinity;
  for (const { action } of turn) {
    range = Math.min(range, rangeOf(action));
    reach = Math.min(reach, reachOf(action));
  }
  const hasted = attacker.features.has("hasted") ? strongest(staples, isWeapon) : undefined;
  if (extra) turn.push(extra);
  if (hasted) turn.push(hasted);
  return { damage: addUp(turn), range, longRange: Math.max(range, reach) };
}

function workOut(state: SimulationState, attacker: Combatant, target: Combatant, arsenal: Arsenal): Entry {
  const stats = statsOf(attacker);
  const close: Blow[] = [];
  const far: Blow[] = [];
  for (const action of arsenal.staples) (isMelee(action) ? close : far).push(blowOf(state, attacker, target, action));
  const extras = arsenal.extras.map((action) => blowOf(state, attacker, target, action));
  let perPoint = 0;
  for (const action of arsenal.legendary)
    perPoint = Math.max(perPoint, blowOf(state, attacker, target, action).damage / (action.spends?.[0]?.amount ?? 1));
  return {
    rules: state.rules,
    arsenal,
    damages: undefined,
    melee: assaultOf(
      stats,
      close,
      strongest(extras, () => true),
    ),
    ranged: assaultOf(
      stats,
      far,
      strongest(extras, (action) => !isMelee(action)),
    ),
    opportunity: strongest(close, strikesInPassing)?.damage ?? 0,
    legendary: perPoint && perPoint * (attacker.profile.resources.legact?.max ?? 0),
  };
}

function entryOf(state: SimulationState, attacker: Combatant, target: Combatant): Entry {
  const own = statsOf(attacker);
  const other = statsOf(target);
  const arsenal = arsenalOf(attacker);
  let byTarget = cache.get(own);
  if (!byTarget) cache.set(own, (byTarget = new WeakMap()));
  let entry = byTarget.get(other);
  if (entry?.arsenal !== arsenal || entry.rules !== state.rules)
    byTarget.set(other, (entry = workOut(state, attacker, target, arsenal)));
  return entry;
}

export function matchupOf(state: SimulationState, attacker: Combatant, target: Combatant): Matchup {
  return entryOf(state, attacker, target);
}

/** The expected damage of one use of any action on one target. */
export function typicalDamage(state: SimulationState, attacker: Combatant, target: Combatant, action: Action): number {
  const damages = (entryOf(state, attacker, target).damages ??= new Map<Action, number>());
  return entryIn(damages, action, () => blowOf(state, attacker, target, action).damage);
}
