import type { Action } from "../../model/action.js";
import { canHide, canTeleportTo } from "../../rules/targeting/targeting.js";
import { zoneMadeBy } from "../../rules/perception/zones.js";
import type { Appraisal } from "../../scoring/appraisal.js";
import { Aim, groupArrivals, type AimContext } from "../search/candidate.js";
import { Arrival } from "../paths/flood.js";
import { MAX_LEAP } from "../search/tuning.js";
import { surroundingsOf } from "../../rules/perception/light.js";

/** Feet across which an action raises an aura around its actor. */
function auraOf(action: Action): number | undefined {
  return zoneMadeBy(action)?.area.size;
}

/** An action on oneself whose result depends on where it is taken. */
export function needsPlace(action: Action): boolean {
  return (
    action.targeting.type !== "self" || action.maneuvers?.includes("hide") === true || auraOf(action) !== undefined
  );
}

/** On open ground in plain view, one look is enough to know that there is nowhere to hide. */
export function isHopelessHide({ state, board, self, enemies }: Appraisal, action: Action): boolean {
  if (!action.maneuvers?.includes("hide") || auraOf(action) !== undefined) return false;
  return enemies.length === 0 || (board.isOpen && surroundingsOf(state).isClear && !canHide(state, self));
}

/** Hiding where that is allowed, or raising an aura beside each set of enemies. */
export function selfAims({ appraisal, spend }: AimContext, leg: readonly Arrival[], action: Action): Aim[] {
  const { truth, board, enemies } = appraisal;
  const aura = auraOf(action);
  spend(leg.length);
  const covered = ({ place }: Arrival) =>
    aura === undefined ? [] : enemies.filter((enemy) => board.distance(place.occupant, enemy) <= aura);
  const groups = groupArrivals(leg, (arrival) => {
    if (aura === undefined) return canHide(truth, arrival.place.occupant) ? "" : undefined;
    return (
      covered(arrival)
        .map(({ id }) => id)
        .join() || undefined
    );
  });
  return [...groups].map(([variant, arrivals]) => new Aim(arrivals, covered(arrivals[0]!), variant, true));
}

/** Teleporting and then walking ends wherever the other order does, so only the first start of the leg is tried. */
export function teleportAims({ appraisal, ground, spend }: AimContext, leg: readonly Arrival[], range: number): Aim[] {
  const { state, board } = appraisal;
  const [from] = leg;
  if (!from) return [];
  const { feet, effort, odd, mask, toll, origin } = from;
  const { occupant, position } = from.place;
  const radius = Math.min(MAX_LEAP, Math.floor(range / state.board.cellFeet));
  const arrivals: Arrival[] = [];
  for (let y = position.y - radius; y <= position.y + radius; y++) {
    for (let x = position.x - radius; x <= position.x + radius; x++) {
      const z = board.relief.solidHeightAt(board.indexOf(x, y));
      if (!canTeleportTo(state, occupant, range, { x, y, z })) continue;
      const place = ground.placeAt(board.indexOf(x, y), z);
      arrivals.push(new Arrival(place, feet, effort, odd, mask, toll, undefined, origin, from));
    }
  }
  spend(arrivals.length);
  return arrivals.length === 0 ? [] : [new Aim(arrivals, [], "")];
}
