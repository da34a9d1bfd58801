/** What one creature does to another in a typical round. It uses averages, as it is asked far more often than the exact odds. */
import { mean } from "../dice/distribution.js";
import { averageOf, distributionOf } from "../dice/odds.js";
import type { Action, Impact } from "../rules/action.js";
import { damageFactorOf, shareAfterSave } from "../rules/damage.js";
import { impactsOf } from "../rules/impacts.js";
import { reachOf } from "../rules/opportunity.js";
import { meets } from "../rules/requirement.js";
import { attackChances } from "../rules/resolution.js";
import { chanceToTakeHold } from "../rules/saving-throws.js";
import { evaluateSituationalModifiers } from "../rules/situational-modifiers.js";
import { standingOf, type Standing } from "../rules/standing.js";
import type { Combatant, SimulationState } from "../rules/state.js";
import type { Edition, RollMode } from "../rules/vocabulary.js";
import { arsenalOf, isMelee, rangeOf, strikesOf, type Arsenal } from "./arsenal.js";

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
  readonly blows: Map<Action, Blow>;
}

const NO_ASSAULT: Assault = { damage: 0, range: 0, longRange: 0 };
let cache = new WeakMap<Standing, WeakMap<Standing, Entry>>();

export function dropMatchupCache(): void {
  cache = new WeakMap();
}

const criticalAverages = new WeakMap<object, number>();

/** The average damage of an impact that reaches the target, with its save and the target's defences. */
export function averageDamage(
  state: SimulationState,
  self: Combatant,
  target: Combatant,
  impact: Impact,
  action?: Action,
  critical = 0,
): number {
  if (!impact.damage?.length) return 0;
  const standing = standingOf(target);
  let damage = 0;
  for (const part of impact.damage) {
    let average = averageOf(part.formula);
    if (critical > 0 && !impact.save) {
      let doubled = criticalAverages.get(part);
      if (doubled === undefined) criticalAverages.set(part, (doubled = mean(distributionOf(part.formula, true))));
      average += critical * (doubled - average);
    }
    damage += Math.max(0, average) * damageFactorOf(standing, part);
  }
  if (!impact.save && !impact.contest) return damage;
  const fails = chanceToTakeHold(state, target, impact, { by: self, action, typical: true });
  return (
    damage * (fails * shareAfterSave(standing, impact, true) + (1 - fails) * shareAfterSave(standing, impact, false))
  );
}

function blowOf(state: SimulationState, self: Combatant, target: Combatant, action: Action): Blow {
  const { requires } = action;
  const typical = { state, self, target, action, typical: true, mode: undefined as RollMode | undefined };
  if (requires && !(meets(requires.target, typical) && meets(requires.self, typical)))
    return { action, damage: 0, once: 0, hit: 0 };
  const modifiers = action.attack && evaluateSituationalModifiers(typical);
  const { hit, critical } = attackChances(action, modifiers);
  typical.mode = modifiers?.mode;
  const ward = action.attack && standingOf(target).layers.find((layer) => layer.ward)?.ward;
  const warded = ward ? chanceToTakeHold(state, self, { save: ward }, { by: target, typical: true }) : 0;
  const factor = (1 - warded) * strikesOf(action) * (action.attack?.weapon ? standingOf(self).damageFactor : 1);
  let [damage, once] = [0, 0];
  for (const impact of impactsOf(self, action)) {
    if (!impact.damage || impact.on === "self" || impact.on === "ally" || impact.spends) continue;
    if (!meets(impact.when, typical)) continue;
    const dealt =
      factor *
      (impact.onMiss ? 1 - hit : hit) *
      averageDamage(state, self, target, impact, action, hit > 0 ? critical / hit : 0);
    damage += dealt;
    if (impact.oncePerTurn) once += dealt;
  }
  return { action, damage, once, hit };
}

function strongest(blows: readonly Blow[]): Blow | undefined {
  let best: Blow | undefined;
  for (const blow of blows) if (blow.damage > (best?.damage ?? 0)) best = blow;
  return best;
}

/** What comes once a turn comes with the first hit, so later blows add it only if all before them missed. */
function addUp(blows: readonly Blow[]): number {
  let [total, allMissed] = [0, 1];
  for (const { damage, once, hit } of blows) {
    total += damage - once * (1 - allMissed);
    if (once > 0) allMissed *= 1 - hit;
  }
  return total;
}

function assaultOf(attacker: Standing, staples: readonly Blow[], extras: readonly Blow[]): Assault {
  const single = strongest(staples.filter(({ action }) => !action.routineOnly));
  let turn = single ? [single] : [];
  for (const routine of attacker.features.has("slowed") ? [] : attacker.profile.multiattack) {
    const blows = routine.slots.flatMap((slot) => {
      const blow = strongest(staples.filter(({ action }) => slot.options.includes(action.key)));
      return blow
        ? Array<Blow>(slot.count).fill(slot.afterHit ? { ...blow, damage: blow.damage * blow.hit } : blow)
        : [];
    });
    if (addUp(blows) > addUp(turn)) turn = blows;
  }
  if (turn.length === 0) return NO_ASSAULT;
  const range = Math.min(...turn.map(({ action }) => rangeOf(action)));
  const longRange = Math.max(range, Math.min(...turn.map(({ action }) => reachOf(action))));
  const extra = strongest(extras);
  const hasted = attacker.features.has("hasted")
    ? strongest(staples.filter(({ action }) => action.attack?.weapon))
    : undefined;
  return { damage: addUp([...turn, ...(extra ? [extra] : []), ...(hasted ? [hasted] : [])]), range, longRange };
}

function workOut(state: SimulationState, attacker: Combatant, target: Combatant, arsenal: Arsenal): Entry {
  const blowsOf = (actions: readonly Action[]) => actions.map((action) => blowOf(state, attacker, target, action));
  const standing = standingOf(attacker);
  const [staples, extras] = [blowsOf(arsenal.staples), blowsOf(arsenal.extras)];
  const close = staples.filter(({ action }) => isMelee(action));
  const far = ({ action }: Blow) => !isMelee(action);
  const perPoint = blowsOf(arsenal.legendary).map(({ action, damage }) => damage / (action.spends?.[0]?.amount ?? 1));
  return {
    rules: state.rules,
    arsenal,
    blows: new Map(),
    melee: assaultOf(standing, close, extras),
    ranged: assaultOf(standing, staples.filter(far), extras.filter(far)),
    opportunity: strongest(close.filter(({ action }) => action.attack && action.spellLevel === undefined))?.damage ?? 0,
    legendary: Math.max(0, ...perPoint) * (attacker.profile.resources.legact?.max ?? 0),
  };
}

function entryOf(state: SimulationState, attacker: Combatant, target: Combatant): Entry {
  const [own, other, arsenal] = [standingOf(attacker), standingOf(target), arsenalOf(attacker)];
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
  const { blows } = entryOf(state, attacker, target);
  let blow = blows.get(action);
  if (!blow) blows.set(action, (blow = blowOf(state, attacker, target, action)));
  return blow.damage;
}
