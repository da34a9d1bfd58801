import { entryIn } from "../../dice/memo.js";
import { averageOf } from "../../dice/odds.js";
import type { Action, Routine } from "../../model/action.js";
import { freshBudget, openRoutine } from "../../rules/economy/budget.js";
import { areAllies } from "../../rules/creature/creature.js";
import { canBeHealed, effectOn, impactsOf } from "../../rules/odds/impacts.js";
import { reachOf } from "../../rules/movement/opportunity.js";
import { meets } from "../../rules/targeting/requirement.js";
import { attackChances, getBaseResolution } from "../../rules/odds/resolution.js";
import { WRESTLING } from "../../rules/economy/routines.js";
import { chanceToTakeHold } from "../../rules/odds/saving-throws.js";
import { evaluateSituationalModifiers } from "../../rules/modifiers/situational-modifiers.js";
import { has, hasFeature, statsOf, type EffectiveStats } from "../../rules/creature/effective-stats.js";
import type { Combatant } from "../../model/state.js";
import { isCaughtBy, isEligible } from "../../rules/targeting/targeting.js";
import { zoneMadeBy } from "../../rules/perception/zones.js";
import type { TurnBudget } from "../../model/turn.js";
import type { Requirement } from "../../model/vocabulary.js";
import type { Appraisal } from "../../scoring/appraisal.js";
import { rangeOf } from "../../scoring/estimate/arsenal.js";
import { conferredValue, effectValue, impactValue, remainingValue } from "../../scoring/estimate/effect-value.js";
import { scoreOutcome, NOTHING, stakeIn, untouched } from "../../scoring/outcome/creature-outcome.js";
import { applyUse } from "../../scoring/outcome/apply-use.js";
import { emptyProjection } from "../../scoring/outcome/projection.js";
import { totalOf } from "../../scoring/terms.js";

/** The most that a position adds to an attack roll, through a house rule or another module's modifier. */
const BEST_POSITION_BONUS = 2;

const USUAL_FINISHING = 0.5;
/** Of each side. In a crowd, those beyond are aimed at only when they are badly hurt or a prize. */
const NEAREST_CONSIDERED = 8;
/** Of the enemies beyond those, the ones whose hit points are worth most. */
const PRIZES_CONSIDERED = 2;
/** Every creature can shove, and it is rarely the best choice, so it is tried on few. */
const NEAREST_WRESTLED = 1;

/** What a requirement asks of the target that no step of a plan can change. */
function fixedPartOf(when: Requirement): Requirement {
  const { maxSize, creatureTypes, notCreatureTypes, targetHpAtMost, targetHpAbove } = when;
  return { maxSize, creatureTypes, notCreatureTypes, targetHpAtMost, targetHpAbove };
}

const mostsByStats = () => new Map<EffectiveStats, Map<Action, Map<Combatant, number>>>();

export interface Prospect {
  readonly target: Combatant;
  /** The most that one use on it can add. */
  readonly most: number;
}

export interface ActionBound {
  /** The creatures that it could touch in this turn, the most promising first. */
  readonly prospects: readonly Prospect[];
  /** What it adds whatever its targets: its price, and its effects on the actor. */
  readonly fixed: number;
  readonly most: number;
}

/**
 * Upper bounds on what actions can add to a plan. Strict ones assume advantage, no cover, every rider, and that each
 * point of damage earns its full share of a kill, so no real use scores higher. The others leave out an advantage that
 * is not in sight, and half of that share, which prunes far more and is rarely wrong.
 */
export class Bounds {
  readonly #appraisal: Appraisal;
  readonly #self: Combatant;
  readonly #actions: readonly Action[];
  readonly #feet: number;
  readonly #known = new Map<Action, ActionBound>();
  /** Shared by the bounds for all distances. */
  readonly #mosts: Map<Action, Map<Combatant, number>>;
  readonly #byKey: ReadonlyMap<string, Action>;
  readonly #bestByCost = new Map<string, number>();
  readonly #disables: boolean;
  readonly #strict: boolean;
  readonly #creatures: readonly Combatant[];
  /** Share of the slack of the blows so far that later blows are assumed to make good. */
  readonly finishing: number;
  readonly #gainsAdvantage: boolean;
  readonly #remaining = new Map<string, number>();

  /** For the creature as it is after its opening, with at most `feet` to move. */
  constructor(appraisal: Appraisal, self: Combatant, actions: readonly Action[], feet: number, strict: boolean) {
    this.#strict = strict;
    const { enemies, allies } = appraisal;
    const farEnemies = enemies.slice(NEAREST_CONSIDERED).sort((a, b) => appraisal.worthOf(b) - appraisal.worthOf(a));
    const distant = strict ? [] : [...farEnemies.slice(PRIZES_CONSIDERED), ...allies.slice(NEAREST_CONSIDERED)];
    this.#creatures = appraisal.state.combatants.filter(
      (other) => !distant.includes(other) || other.id === self.orders?.attack || other.hp < other.maxHp / 2,
    );
    this.#appraisal = appraisal;
    this.#self = self;
    this.#actions = actions;
    this.#feet = feet;
    this.#mosts = entryIn(appraisal.notes(mostsByStats), statsOf(self), () => new Map());
    this.finishing = strict ? 1 : USUAL_FINISHING;
    this.#gainsAdvantage =
      strict ||
      appraisal.state.options.flanking ||
      appraisal.state.addedModifiers !== undefined ||
      hasFeature(self, "pack-tactics") ||
      (self.profile.multiattack.length > 0 &&
        self.profile.actions.some(({ attack, impacts }) => attack && impacts.some(({ effects }) => effects?.length)));
    this.#byKey = new Map(actions.map((action) => [action.key, action]));
    this.#disables = actions.some(({ impacts }) =>
      impacts.some(({ effects }) =>
        effects?.some(({ conditions }) => conditions?.includes("paralyzed") || conditions?.includes("unconscious")),
      ),
    );
  }

  of(action: Action): ActionBound {
    return entryIn(this.#known, action, () => this.#workOut(action));
  }

  /** The most that the rest of the budget can add. */
  remaining(budget: TurnBudget): number {
    let key = `${budget.actions}${+budget.bonus}${budget.routineLength}`;
    for (const done of budget.done)
      if (done.paid !== "action" && done.paid !== "bonus") key += `|${done.paid}${done.key}`;
    return entryIn(this.#remaining, key, () => this.#addUp(budget));
  }

  #addUp(budget: TurnBudget): number {
    const { multiattack } = this.#self.profile;
    const open = openRoutine(budget).map(({ key }) => key);
    const used = (paid: string) => budget.done.some((done) => done.paid === paid);
    let most = open.length === 0 ? 0 : Math.max(0, ...multiattack.map((routine) => this.#restOf(routine, open)));
    if (budget.kind !== "turn")
      return budget.actions * this.#best(budget.kind) + (used("free") ? 0 : this.#best("free"));
    if (budget.actions > 0)
      most +=
        budget.actions * Math.max(this.#best("action"), ...multiattack.map((routine) => this.#restOf(routine, [])));
    if (budget.bonus) most += this.#best("bonus");
    if (hasFeature(this.#self, "hasted") && !used("haste")) most += this.#best("action");
    for (const action of this.#actions) {
      if (action.cost === "free" && !budget.done.some(({ key }) => key === action.key))
        most += Math.max(0, this.of(action).most);
    }
    return most;
  }

  #best(cost: string): number {
    return entryIn(this.#bestByCost, cost, () =>
      Math.max(0, ...this.#actions.filter((action) => action.cost === cost).map((action) => this.of(action).most)),
    );
  }

  #restOf({ slots }: Routine, done: readonly string[]): number {
    const values = slots.map(({ options }) => {
      let best = 0;
      for (const key of this.#self.profile.character ? [...options, ...WRESTLING] : options) {
        const action = this.#byKey.get(key);
        if (action) best = Math.max(best, this.of(action).most);
      }
      return best;
    });
    let most = slots.reduce((sum, { count }, index) => sum + count * values[index]!, 0);
    for (const key of done) {
      const filled = values.filter((_, index) => slots[index]!.options.includes(key) || WRESTLING.includes(key));
      if (filled.length === 0) return 0;
      most -= Math.min(...filled);
    }
    return most;
  }

  #workOut(action: Action): ActionBound {
    const appraisal = this.#appraisal;
    const { state, board } = appraisal;
    const self = this.#self;
    const { targeting } = action;
    const plain =
      !action.spends &&
      !action.concentration &&
      targeting.type !== "self" &&
      action.impacts.every(({ on }) => on !== "self");
    const fixed = plain
      ? 0
      : applyUse(
          appraisal,
          { ...emptyProjection(appraisal), self },
          { action, from: self.position, targets: [], budget: freshBudget() },
        ).value;
    const zone = zoneMadeBy(action);
    const range = this.#feet + Math.max(reachOf(action), rangeOf(action), zone?.area.size ?? 0) + state.board.cellFeet;
    const creatures =
      !this.#strict && WRESTLING.includes(action.key) ? appraisal.enemies.slice(0, NEAREST_WRESTLED) : this.#creatures;
    const mosts = entryIn(this.#mosts, action, () => new Map());
    // What has to hit or be saved against does a friend no good, unless it ends an effect.
    const hostile = !this.#strict && (action.attack !== undefined || action.impacts.some(({ save }) => save));
    const prospects: Prospect[] = [];
    for (const target of creatures) {
      if (board.distance(self, target) > range) continue;
      if (hostile && stakeIn(appraisal, target) < 0 && target.effects.length === 0) continue;
      const touched =
        targeting.type === "self"
          ? zone && appraisal.enemies.includes(target)
          : isEligible(state, self, action, target) || isCaughtBy(state, self, action, target);
      if (!touched) continue;
      const lasting =
        zone && !areAllies(self, target)
          ? (zone.impact ? -impactValue(appraisal, self, target, zone.impact) : 0) +
            (zone.difficult ? appraisal.threatOf(target) : 0) -
            conferredValue(appraisal, self, target, zone)
          : 0;
      const direct = targeting.type === "self" ? 0 : (mosts.get(target) ?? this.#mostOn(action, target));
      mosts.set(target, direct);
      prospects.push({ target, most: direct + lasting * appraisal.horizon });
    }
    prospects.sort((a, b) => b.most - a.most);
    const gains = prospects.map(({ most }) => Math.max(0, most));
    const counted =
      targeting.type !== "creatures"
        ? gains
        : targeting.repeats
          ? [(gains[0] ?? 0) * targeting.count]
          : gains.slice(0, targeting.count);
    return { prospects, fixed, most: counted.reduce((sum, gain) => sum + gain, fixed) };
  }

  #mostOn(action: Action, target: Combatant): number {
    const appraisal = this.#appraisal;
    const { state } = appraisal;
    const self = this.#self;
    const impacts = impactsOf(self, action);
    const typical = action.attack && evaluateSituationalModifiers({ state, self, target, action, typical: true });
    const lift = state.options.higherGround || state.addedModifiers ? BEST_POSITION_BONUS : 0;
    const helpless = statsOf(target).conditions.has("paralyzed") || statsOf(target).conditions.has("unconscious");
    const mode = this.#gainsAdvantage || typical?.mode === "advantage" || has(target, "prone") ? "advantage" : "normal";
    const { hit, critical } = attackChances(
      action,
      typical && {
        attackBonus: typical.attackBonus,
        autoMiss: typical.autoMiss,
        mode,
        ac: typical.ac - lift,
        autoCrit: helpless || typical.autoCrit || (this.#strict && this.#disables),
      },
    );
    const holds = impacts.map((impact) =>
      !impact.when || meets(fixedPartOf(impact.when), { state, self, target })
        ? chanceToTakeHold(state, target, impact, { by: self, action })
        : -1,
    );
    const resolution = getBaseResolution(
      impacts,
      { hit, critical, damageFactor: Math.max(1, statsOf(self).damageFactor), holds },
      statsOf(target),
    );
    const stake = stakeIn(appraisal, target);
    const { terms, slack } = scoreOutcome(appraisal, { ...untouched(target), damage: resolution.damage });
    let most = totalOf(terms) + this.finishing * slack;
    const weight = -stake * (areAllies(self, target) ? appraisal.weights.buff : appraisal.weights.control);
    let temporaryHp = 0;
    for (const { impact, chance } of resolution.impacts) {
      if (impact.on === "self") continue;
      for (const given of impact.effects ?? []) {
        const effect = effectOn(target, given);
        if (effect) most += Math.max(0, weight * chance * effectValue(appraisal, target, effect, self));
      }
      for (const effect of (impact.cures ?? impact.dispels) ? target.effects : [])
        most += Math.max(0, -weight * remainingValue(appraisal, target, effect));
      if (impact.slays)
        most += Math.max(0, stake * chance * (target.hp + target.temporaryHp) * appraisal.worthOf(target));
      if (impact.slays && impact.fatal && target.hp === 0) most += Math.max(0, chance * appraisal.weights.fallen);
      if (impact.leeches) most += appraisal.worthOf(self) * resolution.expectedDamage;
      if (impact.temporaryHp) temporaryHp = averageOf(impact.temporaryHp);
    }
    for (const { trigger } of statsOf(target).triggers) {
      if (trigger.stoppedBy && trigger.impact.healing)
        most += appraisal.hurt(target, averageOf(trigger.impact.healing));
    }
    if (!resolution.healing && temporaryHp === 0) return most;
    const healing = (canBeHealed(target) && resolution.healing) || NOTHING;
    return Math.max(0, most) + totalOf(scoreOutcome(appraisal, { ...untouched(target), healing, temporaryHp }).terms);
  }
}
