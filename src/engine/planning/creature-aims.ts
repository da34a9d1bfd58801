import { entryIn } from "../dice/memo.js";
import type { Action } from "../rules/action.js";
import { impactsOf } from "../rules/impacts.js";
import { reachOf } from "../rules/opportunity.js";
import { ADJACENT } from "../rules/requirement.js";
import { evaluateSituationalModifiers, modifierRegistry } from "../rules/situational-modifiers.js";
import type { Combatant } from "../rules/state.js";
import { canReach } from "../rules/targeting.js";
import { TOLERANCE } from "../rules/movement.js";
import { rangeOf } from "../scoring/arsenal.js";
import { applyUse, calculatePairScore } from "../scoring/outcome.js";
import { aimFrom, groupLabels, type Aim, type AimContext, type TurnCandidate } from "./candidate.js";
import type { Label } from "./flood.js";
import type { Place } from "./ground.js";

const OUT_OF_REACH = -1;
/** Leaves room for any AC in a vantage's number. */
const AC_VALUES = 128;
/** A volley or a blessing is shared out among this many of the most promising creatures. */
const MAX_PROSPECTS = 8;

/** Actions with the same pattern reach the same cells with the same modifiers, like the slot levels of one spell. */
function patternOf(action: Action): string {
  const { attack, targeting, key } = action;
  if (modifierRegistry.hasForeign || targeting.type !== "creatures") return key;
  return `${attack?.kind}|${targeting.range}|${targeting.longRange}|${targeting.needsSight}`;
}

const vantagesByPattern = () => new Map<string, number[]>();
const groupsByLeg = () => new Map<readonly Label[], Map<string, readonly Aim[]>>();

/** A number for each place that is equal wherever the action has the same odds against the target. */
function vantages({ appraisal, spend }: AimContext, action: Action, target: Combatant): (place: Place) => number {
  const { state, board } = appraisal;
  const byPattern = appraisal.notes(vantagesByPattern);
  const tableFor = (pattern: string) => entryIn(byPattern, `${pattern}|${target.id}`, () => []);
  const known = tableFor(patternOf(action));
  // Within their normal range, all attacks of one kind have the same modifiers.
  const shared = modifierRegistry.hasForeign ? known : tableFor(`${action.attack?.kind}`);
  const range = rangeOf(action);
  const reach = reachOf(action) + TOLERANCE;
  const oddsFrom = (place: Place, distance: number): number => {
    spend(1);
    const { causes, ac, autoMiss } = evaluateSituationalModifiers({ state, self: place.occupant, target, action });
    return autoMiss ? OUT_OF_REACH : (causes * AC_VALUES + ac) * 2 + (distance <= ADJACENT ? 1 : 0);
  };
  const workOut = (place: Place): number => {
    const distance = board.distance(place, target);
    if (target.id === appraisal.self.id) return 0;
    if (distance > reach || !canReach(state, place.occupant, action, target)) return OUT_OF_REACH;
    if (!action.attack) return 0;
    return distance > range ? oddsFrom(place, distance) : (shared[place.index] ??= oddsFrom(place, distance));
  };
  return (place) => (known[place.index] ??= workOut(place));
}

/** Feet of run-up that the action or one of its riders looks for. */
export function chargeOf(self: Combatant, action: Action): number | undefined {
  return action.requires?.target?.charged ?? impactsOf(self, action).find(({ when }) => when?.charged)?.when?.charged;
}

/** The ways to use an action on one creature: one for each set of odds that the leg can reach. */
export function aimsAt(
  context: AimContext,
  candidate: TurnCandidate,
  leg: readonly Label[],
  action: Action,
  target: Combatant,
): readonly Aim[] {
  const { board, self } = context.appraisal;
  const charge = chargeOf(candidate.projection.self, action);
  const byKey = entryIn(context.appraisal.notes(groupsByLeg), leg, () => new Map());
  return entryIn(byKey, `${patternOf(action)}|${target.id}|${charge}`, () => {
    const vantageAt = vantages(context, action, target);
    const feetFrom = (position: Place["position"]) => board.distance({ position, span: self.span }, target);
    const sorted = groupLabels(leg, (label) => {
      const vantage = vantageAt(label.place);
      if (vantage === OUT_OF_REACH) return undefined;
      const runUp = charge === undefined ? undefined : runUpOf(candidate, label);
      return runUp && feetFrom(runUp) - feetFrom(label.place.position) >= charge! ? vantage + 0.5 : vantage;
    });
    return Array.from(sorted, ([variant, labels]) => aimFrom(labels, [target], variant));
  });
}

/** Where the move before an action began, if there was one. */
export function runUpOf({ budget }: TurnCandidate, label: Label): Place["position"] | undefined {
  return label.previous ? label.origin?.place.position : budget.runUp;
}

/** The ways to share out an action with several targets, each greedily from what can be reached together. */
export function aimsAtSeveral(
  context: AimContext,
  candidate: TurnCandidate,
  leg: readonly Label[],
  action: Action,
  count: number,
  repeats: boolean,
): Aim[] {
  const { appraisal, bounds, variety, spend } = context;
  const { budget } = candidate;
  const prospects = bounds
    .of(action)
    .prospects.filter(({ most }) => most > 0)
    .slice(0, MAX_PROSPECTS);
  const columns = prospects.map(({ target }) => ({
    target,
    vantageAt: vantages(context, action, target),
    scores: new Map<number, number>(),
  }));
  let alike: (readonly Label[])[] = [leg];
  for (const { vantageAt } of columns)
    alike = alike.flatMap((labels) => [...groupLabels(labels, ({ place }) => vantageAt(place)).values()]);
  const groups = alike.map((labels) => {
    const { place } = labels[0]!;
    const use = { action, from: place.position, targets: [], budget };
    const scored = columns.flatMap(({ target, vantageAt, scores }) => {
      const vantage = vantageAt(place);
      if (vantage === OUT_OF_REACH) return [];
      if (!scores.has(vantage)) scores.set(vantage, calculatePairScore(appraisal, candidate.projection, use, target));
      return scores.get(vantage)! > 0 ? [{ target, vantage, score: scores.get(vantage)! }] : [];
    });
    const best = scored.sort((a, b) => b.score - a.score).slice(0, count);
    return {
      labels,
      use,
      best,
      promise: best.reduce((sum, { score }, rank) => sum + score / (repeats ? 4 ** rank : 1), 0),
    };
  });

  const aims = new Map<string, { targets: Combatant[]; labels: Label[] }>();
  for (const { labels, use, best } of groups
    .filter(({ best }) => best.length > 0)
    .sort((a, b) => b.promise - a.promise)) {
    const variant = best.map(({ target, vantage }) => `${target.id}@${vantage}`).join();
    const same = aims.get(variant);
    if (same) same.labels.push(...labels);
    if (same || aims.size >= variety) continue;
    const targets = repeats ? [] : best.map(({ target }) => target);
    for (let projection = candidate.projection; targets.length < count && repeats; spend(best.length)) {
      const scores = best.map(({ target }) => calculatePairScore(appraisal, projection, use, target));
      const { target } = best[scores.indexOf(Math.max(...scores))]!;
      targets.push(target);
      projection = applyUse(appraisal, projection, { ...use, targets: [target] });
    }
    aims.set(variant, { targets, labels: [...labels] });
  }
  return [...aims].map(([variant, { targets, labels }]) => aimFrom(labels, targets, variant));
}
