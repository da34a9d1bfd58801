import { canAimAt, catches, feetToOrigin } from "../../board/areas.js";
import { aimedPlacements, pointPlacements, type PointGroup } from "../../board/placements.js";
import type { Area, AreaPlacement } from "../../board/types.js";
import { entryIn } from "../../maps.js";
import type { Action, Targeting } from "../../model/action.js";
import { isInPlay, isPresent } from "../../rules/creature/creature.js";
import { isAimed } from "../../rules/targeting/legality.js";
import { FEET_TOLERANCE } from "../../rules/movement/walk-path.js";
import { knowsOf } from "../../rules/perception/knowledge.js";
import type { Combatant } from "../../model/state.js";
import { isCaughtBy } from "../../rules/targeting/targeting.js";
import { zoneMadeBy } from "../../rules/perception/zones.js";
import type { Appraisal } from "../../scoring/appraisal.js";
import { impactValue } from "../../scoring/estimate/effect-value.js";
import { stakeIn } from "../../scoring/outcome/creature-outcome.js";
import { calculatePairScore } from "../../scoring/outcome/apply-use.js";
import { Aim, type AimContext, type TurnCandidate } from "../search/candidate.js";
import { sampleOf, type Arrival } from "../paths/flood.js";
import type { Place } from "../paths/ground.js";
import { LEAST_CATCH, LEAST_SURVEYED, MAX_WANTED, PAIRS_SURVEYED, SURVEY_ROUNDS } from "../search/tuning.js";
import { COVER_BONUS } from "../../rules/modifiers/cover.js";
import { coverFromPoint } from "../../board/point-cover.js";
import { rushes } from "../../rules/mechanics/outcomes/rush.js";
import { wallPlacements } from "../../board/wall-placements.js";

type AreaTargeting = Extract<Targeting, { type: "area" }>;

/** One set of creatures that an area can catch, and from where. */
interface Catch {
  readonly caught: readonly number[];
  /** Of an area at a point of choice, until `found` is worked out. */
  readonly placements?: readonly AreaPlacement[];
  found?: Map<Arrival, AreaPlacement>;
}

interface Survey {
  readonly points?: readonly PointGroup[];
  readonly aimed: (ReturnType<typeof aimedPlacements> | undefined)[];
  readonly byLeg: Map<readonly Arrival[], Map<string, readonly Catch[]>>;
}

/** Everyone that an area may catch, the indices of those that it is aimed at, and what a set of them is worth. */
interface Quarry {
  readonly bodies: readonly Combatant[];
  readonly wanted: readonly number[];
  readonly scoreOf: (caught: readonly number[]) => number;
}

const surveys = () => new Map<string, Survey>();

/** An area is neither aimed at, nor kept away from, a creature whose place the side does not know. */
function knownOthers({ state, self }: Appraisal): readonly Combatant[] {
  return state.combatants.filter((other) => other.id !== self.id && isPresent(other) && knowsOf(state, self, other));
}

/** From each place, the origin within reach that leaves the enemies least cover. A wall is as long as it can be. */
function originsFrom(
  { appraisal, spend }: AimContext,
  leg: readonly Arrival[],
  placements: readonly AreaPlacement[],
  { area, range, affects }: AreaTargeting,
  targets: readonly Combatant[],
): Map<Arrival, AreaPlacement> {
  const { board } = appraisal;
  const screens = appraisal.notes(knownOthers).filter(isInPlay);
  const coverFrom = (placement: AreaPlacement): number =>
    targets.reduce(
      (sum, target) =>
        sum + COVER_BONUS[coverFromPoint(board, placement, target, screens)] * stakeIn(appraisal, target),
      0,
    );
  const covers = new Map(placements.map((each) => [each, area.shape === "wall" ? 0 : coverFrom(each)]));
  const ranked = placements.toSorted((a, b) => covers.get(a)! - covers.get(b)!);
  const found = new Map<Arrival, AreaPlacement>();
  spend(leg.length / 4);
  for (const arrival of leg) {
    const { place } = arrival;
    const placement = ranked.find(
      (each) =>
        feetToOrigin(board, place, each) <= range + FEET_TOLERANCE &&
        (affects !== "any" || !catches(board, each, place)) &&
        canAimAt(board, place, each),
    );
    if (placement) found.set(arrival, placement);
  }
  return found;
}

/**
 * Each place costs as much as the square of the creatures around it. Where that is too much for all of them, an even
 * sample is tried first, and then again and again the places nearest to the best so far.
 */
function aimedCatches(
  { appraisal, spend, variety }: AimContext,
  leg: readonly Arrival[],
  survey: Survey,
  area: Area,
  { bodies, wanted, scoreOf }: Quarry,
): Catch[] {
  const { board, state } = appraisal;
  const reach = area.size + state.board.cellFeet;
  const groups = new Map<string, Catch>();
  let open = leg.filter(({ place }) => wanted.some((index) => board.distance(place, bodies[index]!) <= reach));
  const middle = bodies[wanted[0]!]!;
  const room = variety === Infinity ? Infinity : Math.max(LEAST_SURVEYED, PAIRS_SURVEYED / bodies.length ** 2);
  let best: { place: Place; score: number } | undefined;
  for (let round = 0; open.length > 0 && (round < SURVEY_ROUNDS || !best); round++) {
    const { x, y, z } = (best?.place ?? middle).position;
    const apart = ({ place: { position: at } }: Arrival): number => Math.hypot(at.x - x, at.y - y, at.z - z);
    // A slanted area passes over most of a crowd.
    const level = open.filter(({ place }, n) => n === 0 || round > 0 || place.position.z === z);
    const tried = new Set(
      open.length <= room
        ? open
        : best
          ? open.sort((a, b) => apart(a) - apart(b)).slice(0, room / SURVEY_ROUNDS)
          : sampleOf(level, room),
    );
    open = open.filter((arrival) => !tried.has(arrival));
    for (const arrival of tried) {
      const { place, toll } = arrival;
      if (!survey.aimed[place.index]) spend(wanted.length * 2);
      survey.aimed[place.index] ??= aimedPlacements(board, area, place, bodies, wanted);
      for (const { caught, placement } of survey.aimed[place.index]!) {
        entryIn(groups, caught.join(), () => ({ caught, found: new Map() })).found!.set(arrival, placement);
        const score = scoreOf(caught) - toll;
        if (!best || score > best.score) best = { place, score };
      }
    }
  }
  return [...groups.values()];
}

/** The geometry is worked out once for each shape, however many actions and candidates use it. */
function catchesFor(
  context: AimContext,
  leg: readonly Arrival[],
  action: Action,
  targeting: AreaTargeting,
  quarry: Quarry,
): readonly Catch[] {
  const { bodies, wanted } = quarry;
  const { area, range, affects } = targeting;
  const aimed = isAimed(action);
  const placementsOf = area.shape === "wall" ? wallPlacements : pointPlacements;
  const shape = `${aimed}|${area.shape}|${area.size}|${area.width}|${area.spreads}|${wanted.join()}`;
  const survey = entryIn(context.appraisal.notes(surveys), shape, () => ({
    points: aimed ? undefined : placementsOf(context.appraisal.board, area, bodies, wanted),
    aimed: [],
    byLeg: new Map(),
  }));
  const byRange = entryIn(survey.byLeg, leg, () => new Map());
  return entryIn(byRange, `${range}|${affects}`, () =>
    survey.points ? survey.points.map((group) => ({ ...group })) : aimedCatches(context, leg, survey, area, quarry),
  );
}

/** The best ways to place an area: one for each distinct set of creatures caught. */
export function areaAims(
  context: AimContext,
  candidate: TurnCandidate,
  leg: readonly Arrival[],
  action: Action,
  targeting: AreaTargeting,
): Aim[] {
  const { appraisal, bounds, variety } = context;
  const { state, self } = appraisal;
  const bodies = appraisal.notes(knownOthers);
  const { prospects, isAsked } = bounds.of(action);
  const wanted = prospects
    .filter(({ most, target }) => (most > 0 || isAsked) && target.id !== self.id)
    .slice(0, isAsked && bounds.insist!.targetId ? 1 : MAX_WANTED)
    .map(({ target }) => bodies.indexOf(target))
    .filter((index) => index >= 0)
    .sort((a, b) => a - b);
  if (wanted.length === 0) return [];

  const use = { action, from: self.position, targets: [], budget: candidate.budget };
  const zone = zoneMadeBy(action);
  const scores: number[] = [];
  const scoreOn = (target: Combatant): number => {
    if (!isCaughtBy(state, self, action, target)) return 0;
    const lasting = !zone ? 0 : zone.impacts ? -impactValue(appraisal, self, target, zone.impacts) : 1;
    return calculatePairScore(appraisal, candidate.projection, use, target) + stakeIn(appraisal, target) * lasting;
  };
  const scoreOf = (caught: readonly number[]): number =>
    caught.reduce((sum, index) => sum + (scores[index] ??= scoreOn(bodies[index]!)), 0);
  const ranked = catchesFor(context, leg, action, targeting, { bodies, wanted, scoreOf })
    .map((each) => ({ each, score: scoreOf(each.caught) }))
    .filter(({ score }) => score > 0 || isAsked)
    .sort((a, b) => b.score - a.score);

  const aims: Aim[] = [];
  let least = -Infinity;
  for (const { each, score } of ranked) {
    if (aims.length >= variety || score < least) break;
    const caught = each.caught.map((index) => bodies[index]!);
    const found = (each.found ??= originsFrom(context, leg, each.placements!, targeting, caught));
    if (found.size === 0) continue;
    if (variety < Infinity && !isAsked) least = Math.max(least, LEAST_CATCH * score);
    const targets = caught.filter((target) => isCaughtBy(state, self, action, target));
    const includesSelf = targeting.affects === "ally" && targeting.range === 0 && targeting.area.shape !== "cone";
    const touched = includesSelf ? [...targets, self] : targets;
    aims.push(
      new Aim([...found.keys()], touched, each.caught.join(), rushes(action), (arrival) => found.get(arrival)!),
    );
  }
  return aims;
}
