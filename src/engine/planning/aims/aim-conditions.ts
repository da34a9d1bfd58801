/** What narrows or splits the aims of an action by place, whatever it is aimed at: silence, light, and cover on its save. */
import { entryIn } from "../../maps.js";
import type { Action } from "../../model/action.js";
import { conferringZones } from "../../rules/creature/conferred.js";
import { COVER_BONUS } from "../../rules/modifiers/cover.js";
import { coverOnSave, heedsCover } from "../../rules/odds/save-cover.js";
import { canVoice, isVerbal } from "../../rules/creature/speech.js";
import { zoneMadeBy } from "../../rules/perception/zones.js";
import type { Appraisal } from "../../scoring/appraisal.js";
import { Aim, type AimContext } from "../search/candidate.js";
import type { Arrival } from "../paths/flood.js";
import { dependsOnPlace } from "../../rules/mechanics/by-place.js";
import { meets } from "../../rules/mechanics/requirement.js";

const narrowedLegs = () => new Map<readonly Arrival[], Map<unknown, readonly Arrival[]>>();
const splitAims = () => new Map<Aim, readonly Aim[]>();
const coverByOrigin = () => new Map<object, Map<string, number>>();

/** A part of a leg. The same `reason` gives the same list each time, since aims are kept by it. */
export function narrowed(
  appraisal: Appraisal,
  leg: readonly Arrival[],
  reason: unknown,
  keeps: (arrival: Arrival, index: number) => boolean,
): readonly Arrival[] {
  return entryIn(
    entryIn(appraisal.notes(narrowedLegs), leg, () => new Map()),
    reason,
    () => leg.filter(keeps),
  );
}

/** The places where a burrower is not under the ground. */
export function aboveGround(appraisal: Appraisal, leg: readonly Arrival[]): readonly Arrival[] {
  if (appraisal.self.profile.speeds.burrow === 0) return leg;
  return narrowed(
    appraisal,
    leg,
    aboveGround,
    ({ place }) => place.cellCost.mode !== "burrow" || place.position.z >= 0,
  );
}

/** The places where the action's words can be spoken, and that are as it requires. */
export function whereAllowed(appraisal: Appraisal, leg: readonly Arrival[], action: Action): readonly Arrival[] {
  const { state } = appraisal;
  const wanted = action.requires?.self;
  const isLocal = dependsOnPlace(wanted);
  if (!isLocal && (!isVerbal(action) || conferringZones(state).length === 0)) return leg;
  return narrowed(
    appraisal,
    leg,
    isLocal ? action : canVoice,
    ({ place: { occupant } }) =>
      canVoice(state, occupant, action) &&
      meets(
        wanted?.filter((each) => dependsOnPlace(each)),
        { state, self: occupant, target: occupant, action },
      ),
  );
}

/** The bonus of each target against the aim from this place. */
function bonusesFrom({ appraisal, spend }: AimContext, action: Action, aim: Aim, arrival: Arrival): number[] {
  const placement = aim.placementFrom?.(arrival);
  const { occupant } = arrival.place;
  const known = entryIn(appraisal.notes(coverByOrigin), placement ?? arrival.place, () => new Map());
  return aim.targets.map((target) =>
    entryIn(known, target.id, () => {
      spend(1);
      return COVER_BONUS[coverOnSave(appraisal.state, occupant, target, { action, placement })];
    }),
  );
}

function split(context: AimContext, action: Action, aim: Aim): Aim[] {
  const { variety, bounds } = context;
  const { prospects } = bounds.of(action);
  const stakes = aim.targets.map((target) => prospects.find((each) => each.target === target)?.most ?? 0);
  const groups = new Map<string, { arrivals: Arrival[]; loss: number }>();
  for (const arrival of aim.frontier.arrivals) {
    const bonuses = bonusesFrom(context, action, aim, arrival);
    entryIn(groups, bonuses.join(""), () => ({
      arrivals: [],
      loss: bonuses.reduce((sum, bonus, index) => sum + bonus * stakes[index]!, 0),
    })).arrivals.push(arrival);
  }
  const all = [...groups];
  // A pruned search keeps the places with the clearest shot, and those like the nearest ones, which may spare it a move.
  const [clearest] = all.toSorted(([, a], [, b]) => a.loss - b.loss);
  return all
    .filter((group, index) => index < variety - 1 || group === clearest)
    .map(([bonuses, { arrivals }]) => {
      const variant = `${aim.variant}/${bonuses}`;
      return new Aim(arrivals, aim.targets, variant, aim.stays, aim.placementFrom);
    });
}

/** One aim for each set of odds. The aims of an attack are already told apart by cover, and a zone knows none. */
export function byCover(context: AimContext, action: Action, aims: readonly Aim[]): readonly Aim[] {
  if (action.attack || !action.impacts.some(heedsCover) || zoneMadeBy(action)) return aims;
  return aims.flatMap((aim) => entryIn(context.appraisal.notes(splitAims), aim, () => split(context, action, aim)));
}
