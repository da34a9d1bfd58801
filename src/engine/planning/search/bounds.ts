import { entryIn } from "../../maps.js";
import { distributionOf } from "../../dice/odds.js";
import type { Action, Routine } from "../../model/action.js";
import { freshBudget, openRoutine } from "../../rules/economy/budget.js";
import { areAllies } from "../../rules/creature/creature.js";
import { canBeHealed, impactsOf } from "../../rules/odds/impacts.js";
import { reachOf } from "../../rules/movement/opportunity.js";
import { attackChances, getBaseResolution } from "../../rules/odds/resolution.js";
import { WRESTLING } from "../../rules/economy/routines.js";
import { evaluateSituationalModifiers } from "../../rules/modifiers/situational-modifiers.js";
import { has, hasFeature, statsOf, type EffectiveStats } from "../../rules/creature/effective-stats.js";
import type { Combatant } from "../../model/state.js";
import { isCaughtBy, isEligible } from "../../rules/targeting/targeting.js";
import { zoneMadeBy } from "../../rules/perception/zones.js";
import type { TurnBudget } from "../../model/turn.js";
import { withFlair } from "../../scoring/appeal.js";
import type { Appraisal } from "../../scoring/appraisal.js";
import { rangeOf } from "../../scoring/estimate/arsenal.js";
import { blindnessValue, conferredValue, enclosureValue, impactValue } from "../../scoring/estimate/effect-value.js";
import { scoreOutcome, NOTHING, stakeIn, untouched } from "../../scoring/outcome/creature-outcome.js";
import { applyUse } from "../../scoring/outcome/apply-use.js";
import { emptyProjection } from "../../scoring/outcome/projection.js";
import { totalOf } from "../../scoring/terms.js";
import type { EffectTemplate } from "../../model/effect.js";
import { effectsIn, imposes, ofKind, saveIn } from "../../model/parts.js";
import { mayMeet } from "../../rules/mechanics/requirement.js";
import { fallsOnOwner, type HoldRules, holdsOf, nodesOf, rootOf } from "../../rules/odds/nodes.js";
import { healingBy } from "../../scoring/worth/modifiers.js";
import { damageByType, mostOfOutcomes } from "../../scoring/worth/outcomes.js";
import {
  BEST_POSITION_BONUS,
  NEAREST_CONSIDERED,
  NEAREST_WRESTLED,
  PRIZES_CONSIDERED,
  USUAL_FINISHING,
} from "./tuning.js";
import type { Insistence } from "../plan.js";
import type { SearchLimits } from "./pruning.js";
import { surroundingsOf } from "../../rules/perception/light.js";
import { withAuras } from "../../rules/creature/auras.js";
import { routinesOf } from "../../rules/creature/heads.js";

/** A bound counts every impact whose requirements may yet hold. */
const MAY_HAPPEN: HoldRules = { admits: (impact, situation) => mayMeet(impact.if, situation) };

function effectsBy({ impacts }: Action): EffectTemplate[] {
  return nodesOf(impacts).flatMap(({ impact }) => effectsIn(impact));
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
  /** "Why not?" asks about it, so it is tried even where it does no good. The creature asked about is its first prospect. */
  readonly isAsked: boolean;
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
  readonly #disables: boolean;
  readonly #strict: boolean;
  readonly #creatures: readonly Combatant[];
  /** Share of the slack of the blows so far that later blows are assumed to make good. */
  readonly finishing: number;
  readonly insist?: Insistence;
  readonly #gainsAdvantage: boolean;
  readonly #remaining = new Map<string, number>();
  readonly #sequels = new Set<string>();

  /** For the creature as it is after its opening, with at most `feet` to move. */
  constructor(
    appraisal: Appraisal,
    self: Combatant,
    actions: readonly Action[],
    feet: number,
    { threshold, insist }: SearchLimits,
  ) {
    const strict = (this.#strict = threshold === 0);
    this.insist = insist;
    const { enemies, allies } = appraisal;
    const farEnemies = enemies.slice(NEAREST_CONSIDERED).sort((a, b) => appraisal.worthOf(b) - appraisal.worthOf(a));
    const distant = strict ? [] : [...farEnemies.slice(PRIZES_CONSIDERED), ...allies.slice(NEAREST_CONSIDERED)];
    this.#creatures = appraisal.state.combatants.filter(
      (other) =>
        !distant.includes(other) ||
        other.id === insist?.targetId ||
        other.id === self.orders?.attack ||
        other.hp < other.maxHp / 2,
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
      !surroundingsOf(appraisal.state).isClear ||
      appraisal.state.addedModifiers !== undefined ||
      hasFeature(self, "pack-tactics") ||
      (self.profile.multiattack.length > 0 &&
        self.profile.actions.some((action) => action.attack && effectsBy(action).length > 0));
    this.#disables =
      strict &&
      actions.some((action) =>
        effectsBy(action).some((effect) => imposes(effect, "paralyzed") || imposes(effect, "unconscious")),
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
    const multiattack = routinesOf(this.#self);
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

  /** Of the actions with this cost, or with one of these keys. */
  #best(cost?: string, keys?: readonly string[]): number {
    let best = 0;
    for (const action of this.#actions)
      if (action.cost === cost || keys?.includes(action.key)) best = Math.max(best, this.of(action).most);
    return best;
  }

  #restOf({ slots }: Routine, done: readonly string[]): number {
    const wrestling = this.#self.profile.character ? WRESTLING : [];
    const values = slots.map(({ options }) => this.#best(undefined, [...options, ...wrestling]));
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
      impactsOf(self, action).every(({ on }) => on !== "self");
    const fixed = plain
      ? 0
      : applyUse(
          appraisal,
          { ...emptyProjection(appraisal), self },
          { action, from: self.position, targets: [], budget: freshBudget() },
        ).value;
    const zone = zoneMadeBy(action);
    const range = this.#feet + Math.max(reachOf(action), rangeOf(action), zone?.area.size ?? 0) + state.board.cellFeet;
    const { actionId = action.id, targetId } = this.insist ?? {};
    const isAsked = this.insist !== undefined && actionId === action.id;
    const isFull = this.#strict || isAsked;
    const creatures =
      isAsked && !targetId
        ? state.combatants
        : !isFull && WRESTLING.includes(action.key)
          ? appraisal.enemies.slice(0, NEAREST_WRESTLED)
          : this.#creatures;
    const mosts = entryIn(this.#mosts, action, () => new Map());
    // What has to hit or be saved against does a friend no good, unless it ends an effect.
    const hostile = !isFull && (action.attack !== undefined || action.impacts.some(saveIn));
    const prospects: Prospect[] = [];
    for (const target of creatures) {
      if (board.distance(self, target) > range) continue;
      if (hostile && stakeIn(appraisal, target) < 0 && target.effects.length + statsOf(target).absorbs.length === 0)
        continue;
      const touched =
        targeting.type === "self"
          ? zone && appraisal.enemies.includes(target)
          : isEligible(state, self, action, target) || isCaughtBy(state, self, action, target);
      if (!touched) continue;
      const lasting =
        zone && !areAllies(self, target)
          ? -impactValue(appraisal, self, target, zone.impacts) +
            (zone.difficult ? appraisal.threatOf(target) : 0) -
            conferredValue(appraisal, self, target, zone) -
            enclosureValue(appraisal, self, target, zone) -
            blindnessValue(appraisal, self, target, zone)
          : 0;
      const direct =
        targeting.type === "self"
          ? 0
          : (mosts.get(target) ?? withFlair(appraisal, action, target, this.#mostOn(action, target)));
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
    if (isAsked) prospects.sort((a, b) => Number(b.target.id === targetId) - Number(a.target.id === targetId));
    return { prospects, fixed, most: counted.reduce((sum, gain) => sum + gain, fixed), isAsked };
  }

  #mostOn(action: Action, target: Combatant): number {
    const appraisal = this.#appraisal;
    const { state } = appraisal;
    const self = withAuras(state, this.#self);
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
        autoCrit: helpless || typical.autoCrit || this.#disables,
      },
    );
    const holds = holdsOf(nodesOf(impacts), { state, self, target, action }, MAY_HAPPEN);
    const damageFactor = Math.max(1, statsOf(self).damageFactor);
    const odds = { hit, critical, miss: 1 - hit, damageFactor, damagePenalty: undefined, holds };
    const resolution = getBaseResolution(impacts, odds, statsOf(target));
    const stake = stakeIn(appraisal, target);
    const { terms, slack } = scoreOutcome(appraisal, { ...untouched(target), damage: resolution.damage });
    let most = totalOf(terms) + this.finishing * slack;
    const weight = -stake * (areAllies(self, target) ? appraisal.weights.buff : appraisal.weights.control);
    const dealt = damageByType(resolution.impacts, resolution.expectedDamage);
    const mostOf = (key: string): number => this.#mostOfSequel(key);
    for (const { node, impact, chance } of resolution.impacts) {
      const stakes = { appraisal, source: self, target, impact, chance, weight, dealt, mostOf };
      if (!fallsOnOwner(node)) most += mostOfOutcomes(stakes);
      else if (rootOf(node).impact.on !== "self") {
        const own = { ...stakes, target: self, weight: appraisal.weights.buff };
        const healing = node.healing ? distributionOf(node.healing) : NOTHING;
        most += mostOfOutcomes(own) + totalOf(scoreOutcome(appraisal, { ...untouched(self), healing }).terms);
      }
    }
    for (const { ability } of statsOf(target).abilities) {
      if (ofKind(ability.when.if, "hurtBy")) most += appraisal.hurt(target, healingBy(ability));
    }
    const { healing } = resolution;
    if (!healing || !canBeHealed(target)) return most;
    return Math.max(0, most) + Math.max(0, totalOf(scoreOutcome(appraisal, { ...untouched(target), healing }).terms));
  }

  /** An action that leads back to itself is not taken again. */
  #mostOfSequel(key: string): number {
    const action = this.#self.profile.actions.find((each) => each.key === key);
    if (!action || this.#sequels.has(key)) return 0;
    this.#sequels.add(key);
    const { most } = this.#workOut(action);
    this.#sequels.delete(key);
    return most;
  }
}
