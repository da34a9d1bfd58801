import { entryIn } from "../../maps.js";
import type { Action } from "../../model/action.js";
import { impactsOf } from "../../rules/odds/impacts.js";
import { reachOf } from "../../rules/movement/opportunity.js";
import { ADJACENT } from "../../rules/creature/nearness.js";
import { evaluateSituationalModifiers } from "../../rules/modifiers/situational-modifiers.js";
import type { Combatant } from "../../model/state.js";
import { canReach } from "../../rules/targeting/targeting.js";
import { FEET_TOLERANCE } from "../../rules/movement/walk-path.js";
import { rangeOf } from "../../scoring/estimate/arsenal.js";
import { applyUse, calculatePairScore, type Use } from "../../scoring/outcome/apply-use.js";
import type { Projection } from "../../scoring/outcome/projection.js";
import { Aim, groupArrivals, type AimContext, type TurnCandidate } from "../search/candidate.js";
import type { Arrival } from "../paths/flood.js";
import type { Place } from "../paths/ground.js";
import { ofKind } from "../../model/parts.js";
import { INSISTED, MAX_PROSPECTS } from "../search/tuning.js";
import { LIGHTS } from "../../board/light-map.js";
import { dependsOnPlace } from "../../rules/mechanics/by-place.js";
import { isInSunlight, lightOn, surroundingsOf } from "../../rules/perception/light.js";
import { suitsWater } from "../../rules/modifiers/underwater.js";
import { isInWater } from "../../rules/movement/water.js";

const OUT_OF_REACH = -1;
/** Leaves room for any AC in a vantage's number. */
const AC_VALUES = 128;

/** Water hampers some weapons and not others. */
function kindOfAttack({ state, self }: AimContext["appraisal"], action: Action): string | undefined {
  const { attack } = action;
  const isWet = attack && (state.board.water !== undefined || isInWater(state, self));
  return isWet ? `${attack.kind}${attack.weapon}${suitsWater(action, state.rules)}` : attack?.kind;
}

/** Actions with the same pattern reach the same cells with the same modifiers, like the slot levels of one spell. */
function patternOf({ appraisal }: AimContext, action: Action): string {
  const { targeting, key } = action;
  if (appraisal.state.addedModifiers || targeting.type !== "creatures") return key;
  return `${kindOfAttack(appraisal, action)}|${targeting.range}|${targeting.longRange}|${targeting.needsSight}`;
}

const vantagesByPattern = () => new Map<string, number[]>();
const groupsByLeg = () => new Map<readonly Arrival[], Map<string, readonly Aim[]>>();

/** A number for each place that is equal wherever the action has the same odds against the target. */
class Vantages {
  readonly #context: AimContext;
  readonly #action: Action;
  readonly #target: Combatant;
  readonly #reach: number;
  readonly #known: number[];
  /** Within their normal range, all attacks of one kind have the same modifiers. */
  readonly #shared: number[];
  /** How many kinds of place are told apart. */
  readonly #settings: number;

  constructor(context: AimContext, action: Action, target: Combatant) {
    const byPattern = context.appraisal.notes(vantagesByPattern);
    this.#context = context;
    this.#action = action;
    this.#target = target;
    this.#reach = reachOf(action) + FEET_TOLERANCE;
    const { state, self } = context.appraisal;
    const { isClear, sources } = surroundingsOf(state);
    const varies = !isClear || sources.length > 0 || state.lighting !== undefined || state.board.water !== undefined;
    this.#settings = varies && (dependsOnPlace(self.profile) || dependsOnPlace(self.effects)) ? 4 * LIGHTS.length : 1;
    this.#known = entryIn(byPattern, `${patternOf(context, action)}|${target.id}`, () => []);
    this.#shared = context.appraisal.state.addedModifiers
      ? this.#known
      : entryIn(byPattern, `${kindOfAttack(context.appraisal, action)}|${target.id}`, () => []);
  }

  at(place: Place): number {
    return (this.#known[place.index] ??= this.#workOut(place));
  }

  #workOut(place: Place): number {
    const { state, board, self } = this.#context.appraisal;
    const action = this.#action;
    const target = this.#target;
    if (target.id === self.id) return 0;
    const distance = board.distance(place, target);
    if (distance > this.#reach || !canReach(state, place.occupant, action, target)) return OUT_OF_REACH;
    if (!action.attack) return this.#settingOf(place.occupant);
    const table = distance > rangeOf(action) ? this.#known : this.#shared;
    return (table[place.index] ??= this.#oddsFrom(place.occupant, distance));
  }

  #oddsFrom(self: Combatant, distance: number): number {
    const { appraisal, spend } = this.#context;
    spend(1);
    const { causes, ac, autoMiss } = evaluateSituationalModifiers({
      state: appraisal.state,
      self,
      target: this.#target,
      action: this.#action,
    });
    return autoMiss
      ? OUT_OF_REACH
      : ((causes * AC_VALUES + ac) * 2 + (distance <= ADJACENT ? 1 : 0)) * this.#settings + this.#settingOf(self);
  }

  /** For a creature whose traits ask where it stands, each kind of place may have odds of its own. */
  #settingOf(self: Combatant): number {
    if (this.#settings === 1) return 0;
    const { state } = this.#context.appraisal;
    return (
      LIGHTS.indexOf(lightOn(state, self)) * 4 + Number(isInSunlight(state, self)) * 2 + Number(isInWater(state, self))
    );
  }
}

/** Feet of run-up that the action or one of its riders looks for. */
export function chargeOf(self: Combatant, action: Action): number | undefined {
  const lists = [action.requires?.target, ...impactsOf(self, action).map((impact) => impact.if)];
  return lists.map((wanted) => ofKind(wanted, "charged")).find((charge) => charge && !charge.not)?.feet;
}

/** The ways to use an action on one creature: one for each set of odds that the leg can reach. */
export function aimsAt(
  context: AimContext,
  candidate: TurnCandidate,
  leg: readonly Arrival[],
  action: Action,
  target: Combatant,
): readonly Aim[] {
  const { board, self } = context.appraisal;
  const charge = chargeOf(candidate.projection.self, action);
  const byKey = entryIn(context.appraisal.notes(groupsByLeg), leg, () => new Map());
  const key = `${patternOf(context, action)}|${target.id}|${charge}`;
  return entryIn(byKey, key, () => {
    const vantages = new Vantages(context, action, target);
    const groups = groupArrivals(leg, (arrival) => {
      const vantage = vantages.at(arrival.place);
      if (vantage === OUT_OF_REACH) return undefined;
      const runUp = charge === undefined ? undefined : runUpOf(candidate, arrival);
      const closedIn =
        runUp &&
        board.travelFeet({ position: runUp, span: self.span }, target) - board.travelFeet(arrival.place, target);
      return closedIn !== undefined && closedIn >= charge! ? vantage + 0.5 : vantage;
    });
    return [...groups].map(([variant, arrivals]) => new Aim(arrivals, [target], variant));
  });
}

/** Where the move before an action began, if there was one. */
export function runUpOf({ budget }: TurnCandidate, arrival: Arrival): Place["position"] | undefined {
  return arrival.previous ? arrival.origin?.place.position : budget.runUp;
}

/** The ways to share out an action with several targets, each greedily from what can be reached together. */
export function aimsAtSeveral(
  context: AimContext,
  candidate: TurnCandidate,
  leg: readonly Arrival[],
  action: Action,
  count: number,
  repeats: boolean,
): Aim[] {
  const { appraisal, bounds, variety, spend } = context;
  const { budget } = candidate;
  const { prospects: all, isAsked } = bounds.of(action);
  const prospects = all.filter(({ most }) => most > 0 || isAsked).slice(0, MAX_PROSPECTS);
  const scoreOf = (projection: Projection, use: Use, target: Combatant): number =>
    calculatePairScore(appraisal, projection, use, target) +
    (isAsked && target.id === bounds.insist?.targetId ? INSISTED : 0);
  const columns = prospects.map(({ target }) => ({
    target,
    vantages: new Vantages(context, action, target),
    scores: new Map<number, number>(),
  }));
  let alike: (readonly Arrival[])[] = [leg];
  for (const { vantages } of columns)
    alike = alike.flatMap((arrivals) => [...groupArrivals(arrivals, ({ place }) => vantages.at(place)).values()]);
  const groups = alike.map((arrivals) => {
    const { place } = arrivals[0]!;
    const use = { action, from: place.position, targets: [], budget };
    const scored = columns.flatMap(({ target, vantages, scores }) => {
      const vantage = vantages.at(place);
      if (vantage === OUT_OF_REACH) return [];
      return { target, vantage, score: entryIn(scores, vantage, () => scoreOf(candidate.projection, use, target)) };
    });
    const best = scored
      .sort((a, b) => b.score - a.score)
      .filter(({ score }, rank) => rank < count && (score > 0 || (isAsked && rank === 0)));
    return {
      arrivals,
      use,
      best,
      promise: best.reduce((sum, { score }, rank) => sum + score / (repeats ? 4 ** rank : 1), 0),
    };
  });

  const aims = new Map<string, { targets: Combatant[]; arrivals: Arrival[] }>();
  for (const { arrivals, use, best } of groups
    .filter(({ best }) => best.length > 0)
    .sort((a, b) => b.promise - a.promise)) {
    const variant = best.map(({ target, vantage }) => `${target.id}@${vantage}`).join();
    const same = aims.get(variant);
    if (same) same.arrivals.push(...arrivals);
    if (same || aims.size >= variety) continue;
    const targets = repeats ? [] : best.map(({ target }) => target);
    for (let projection = candidate.projection; targets.length < count && repeats; spend(best.length)) {
      const scores = best.map(({ target }) => scoreOf(projection, use, target));
      const { target } = best[scores.indexOf(Math.max(...scores))]!;
      targets.push(target);
      projection = applyUse(appraisal, projection, { ...use, targets: [target] });
    }
    aims.set(variant, { targets, arrivals: [...arrivals] });
  }
  return [...aims].map(([variant, { targets, arrivals }]) => new Aim(arrivals, targets, variant));
}
