/** What narrows or splits the aims of an action by place, whatever it is aimed at: silence, light, and cover on its save. */
import { entryIn } from "../../dice/memo.js";
import type { Action } from "../../model/action.js";
import { conferringZones } from "../../rules/creature/conferred.js";
import { COVER_BONUS } from "../../rules/modifiers/cover.js";
import { coverOnSave, heedsCover } from "../../rules/odds/save-cover.js";
import { canVoice, isVerbal } from "../../rules/creature/speech.js";
import { zoneMadeBy } from "../../rules/perception/zones.js";
import type { Appraisal } from "../../scoring/appraisal.js";
import { stakeIn } from "../../scoring/outcome/creature-outcome.js";
import { Aim, type AimContext } from "../search/candidate.js";
import type { Arrival } from "../paths/flood.js";
import { dependsOnPlace } from "../../rules/mechanics/by-place.js";
import { meets } from "../../rules/mechanics/requirement.js";

const voicedLegs = () => new Map<readonly Arrival[], readonly Arrival[]>();
const fittingLegs = () => new Map<Action, Map<readonly Arrival[], readonly Arrival[]>>();
const surfacedLegs = () => new Map<readonly Arrival[], readonly Arrival[]>();
const splitAims = () => new Map<Aim, readonly Aim[]>();
const coverByOrigin = () => new Map<object, Map<string, number>>();

function whereVoiced(appraisal: Appraisal, leg: readonly Arrival[], action: Action): readonly Arrival[] {
  const { state } = appraisal;
  if (!isVerbal(action) || conferringZones(state).length === 0) return leg;
  return entryIn(appraisal.notes(voicedLegs), leg, () =>
    leg.filter(({ place }) => canVoice(state, place.occupant, action)),
  );
}

/** The places where a burrower is not under the ground. */
export function aboveGround(appraisal: Appraisal, leg: readonly Arrival[]): readonly Arrival[] {
  if (appraisal.self.profile.speeds.burrow === 0) return leg;
  return entryIn(appraisal.notes(surfacedLegs), leg, () =>
    leg.filter(({ place }) => place.cellCost.mode !== "burrow" || place.position.z >= 0),
  );
}

/**
 * The places where the action's words can be spoken, and that are as it requires. A leg gives the same list each time,
 * since aims are kept by it.
 */
export function whereAllowed(appraisal: Appraisal, leg: readonly Arrival[], action: Action): readonly Arrival[] {
  const voiced = whereVoiced(appraisal, leg, action);
  if (!dependsOnPlace(action.requires?.self)) return voiced;
  const { state } = appraisal;
  const wanted = action.requires?.self?.filter((each) => dependsOnPlace(each));
  return entryIn(
    entryIn(appraisal.notes(fittingLegs), action, () => new Map()),
    voiced,
    () =>
      voiced.filter(({ place: { occupant } }) => meets(wanted, { state, self: occupant, target: occupant, action })),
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
  const { appraisal, variety } = context;
  const groups = new Map<string, { arrivals: Arrival[]; loss: number }>();
  for (const arrival of aim.frontier.arrivals) {
    const bonuses = bonusesFrom(context, action, aim, arrival);
    entryIn(groups, bonuses.join(""), () => ({
      arrivals: [],
      loss: bonuses.reduce((sum, bonus, index) => sum + bonus * stakeIn(appraisal, aim.targets[index]!), 0),
    })).arrivals.push(arrival);
  }
  const all = [...groups];
  // A pruned search keeps the places with the clearest shot, and those like the nearest, which may spare it a move.
  const least = Math.min(...all.map(([, { loss }]) => loss));
  const clearest = all.findIndex(([, { loss }]) => loss === least);
  return all
    .filter((_, index) => variety === Infinity || index === 0 || index === clearest)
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
