import { canAimAt, catches, feetToOrigin } from "../../board/areas.js";
import { aimedPlacements, pointPlacements, type PointGroup } from "../../board/placements.js";
import type { Area, AreaPlacement } from "../../board/types.js";
import { entryIn } from "../../dice/memo.js";
import type { Action, Targeting } from "../../model/action.js";
import { isPresent } from "../../rules/creature/creature.js";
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
import type { Arrival } from "../paths/flood.js";
import { MAX_WANTED } from "../search/tuning.js";
import { rushes } from "../../rules/mechanics/outcomes/rush.js";
import { wallPlacements } from "../../board/wall-placements.js";

type AreaTargeting = Extract<Targeting, { type: "area" }>;

/** One set of creatures that an area can catch, and from where. */
interface Catch {
  readonly caught: readonly number[];
  readonly reach: () => ReadonlyMap<Arrival, AreaPlacement>;
}

interface Survey {
  readonly points?: readonly PointGroup[];
  readonly aimed: (ReturnType<typeof aimedPlacements> | undefined)[];
  readonly byLeg: Map<readonly Arrival[], Map<string, readonly Catch[]>>;
}

const surveys = () => new Map<string, Survey>();

/** An area is neither aimed at, nor kept away from, a creature whose place the side does not know. */
function knownOthers({ state, self }: Appraisal): readonly Combatant[] {
  return state.combatants.filter((other) => other.id !== self.id && isPresent(other) && knowsOf(state, self, other));
}

function pointCatches(
  { appraisal, spend }: AimContext,
  leg: readonly Arrival[],
  groups: readonly PointGroup[],
  { range, affects }: AreaTargeting,
): Catch[] {
  const { board } = appraisal;
  return groups.map(({ caught, placements }) => {
    let found: Map<Arrival, AreaPlacement> | undefined;
    const reach = () => {
      if (found) return found;
      found = new Map();
      spend(leg.length);
      for (const arrival of leg) {
        const self = arrival.place;
        const placement = placements.find(
          (each) =>
            feetToOrigin(board, self, each) <= range + FEET_TOLERANCE &&
            (affects !== "any" || !catches(board, each, self)) &&
            canAimAt(board, self, each),
        );
        if (placement) found.set(arrival, placement);
      }
      return found;
    };
    return { caught, reach };
  });
}

function aimedCatches(
  { appraisal, spend }: AimContext,
  leg: readonly Arrival[],
  survey: Survey,
  area: Area,
  bodies: readonly Combatant[],
  wanted: readonly number[],
): Catch[] {
  const { board, state } = appraisal;
  const groups = new Map<string, { caught: readonly number[]; found: Map<Arrival, AreaPlacement> }>();
  for (const arrival of leg) {
    const { place } = arrival;
    if (!wanted.some((index) => board.distance(place, bodies[index]!) <= area.size + state.board.cellFeet)) continue;
    if (!survey.aimed[place.index]) spend(wanted.length);
    for (const { caught, placement } of (survey.aimed[place.index] ??= aimedPlacements(
      board,
      area,
      place,
      bodies,
      wanted,
    ))) {
      const key = caught.join();
      const group = groups.get(key) ?? { caught, found: new Map<Arrival, AreaPlacement>() };
      groups.set(key, group);
      group.found.set(arrival, placement);
    }
  }
  return [...groups.values()].map(({ caught, found }) => ({ caught, reach: () => found }));
}

/** The geometry is worked out once for each shape, however many actions and candidates use it. */
function catchesFor(
  context: AimContext,
  leg: readonly Arrival[],
  action: Action,
  targeting: AreaTargeting,
  bodies: readonly Combatant[],
  wanted: readonly number[],
): readonly Catch[] {
  const { area, range, affects } = targeting;
  const aimed = isAimed(action);
  const placementsOf = area.shape === "wall" ? wallPlacements : pointPlacements;
  const byShape = context.appraisal.notes(surveys);
  const shape = `${aimed}|${area.shape}|${area.size}|${area.width}|${area.spreads}|${wanted.join()}`;
  const survey = entryIn(byShape, shape, () => ({
    points: aimed ? undefined : placementsOf(context.appraisal.board, area, bodies, wanted),
    aimed: [],
    byLeg: new Map(),
  }));
  const byRange = entryIn(survey.byLeg, leg, () => new Map());
  return entryIn(byRange, `${range}|${affects}`, () =>
    survey.points
      ? pointCatches(context, leg, survey.points, targeting)
      : aimedCatches(context, leg, survey, area, bodies, wanted),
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
  const promising = bounds.of(action).prospects.filter(({ most, target }) => most > 0 && target.id !== self.id);
  const wanted = promising
    .slice(0, MAX_WANTED)
    .map(({ target }) => bodies.indexOf(target))
    .filter((index) => index >= 0)
    .sort((a, b) => a - b);
  if (wanted.length === 0) return [];

  const use = { action, from: self.position, targets: [], budget: candidate.budget };
  const zone = zoneMadeBy(action);
  const scores: number[] = [];
  const scoreOf = (target: Combatant): number => {
    if (!isCaughtBy(state, self, action, target)) return 0;
    const lasting = !zone ? 0 : zone.impacts ? -impactValue(appraisal, self, target, zone.impacts) : 1;
    return calculatePairScore(appraisal, candidate.projection, use, target) + stakeIn(appraisal, target) * lasting;
  };
  const ranked = catchesFor(context, leg, action, targeting, bodies, wanted)
    .map((each) => ({
      each,
      score: each.caught.reduce((sum, index) => sum + (scores[index] ??= scoreOf(bodies[index]!)), 0),
    }))
    .filter(({ score }) => score > 0)
    .sort((a, b) => b.score - a.score);

  const aims: Aim[] = [];
  for (const { each } of ranked) {
    if (aims.length >= variety) break;
    const found = each.reach();
    if (found.size === 0) continue;
    const targets = each.caught
      .map((index) => bodies[index]!)
      .filter((target) => isCaughtBy(state, self, action, target));
    const includesSelf = targeting.affects === "ally" && targeting.range === 0 && targeting.area.shape !== "cone";
    const touched = includesSelf ? [...targets, self] : targets;
    aims.push(
      new Aim([...found.keys()], touched, each.caught.join(), rushes(action), (arrival) => found.get(arrival)!),
    );
  }
  return aims;
}
