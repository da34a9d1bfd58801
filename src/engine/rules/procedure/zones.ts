import { nameOfEffect } from "../creature/names.js";
import { immunityMark } from "../odds/impacts.js";
import type { Combatant, SimulationState } from "../../model/state.js";
import { isInZone, zonesOf, type ActiveZone } from "../perception/zones.js";
import { inflictOnAll } from "./impact.js";
import { findAlive, read, report } from "./look.js";
import { addMark, hasMark, ZONED } from "./marks.js";
import { newActionContext } from "./action-context.js";
import type { Procedure } from "./run.js";
import type { Zone } from "../mechanics/modifiers/zone.js";
import { handOverUse } from "./hand-over.js";

type ZoneEvent = Zone["events"][number];

const markOf = ({ bearer, origin }: ActiveZone): string => `${ZONED}${bearer.id}:${origin.id}`;

/** The zones that would do something to a creature inside them at this event. */
export function zonesFor(state: SimulationState, creature: Combatant, event: ZoneEvent): ActiveZone[] {
  return zonesOf(state).filter((active) => {
    const { bearer, origin, zone } = active;
    if (!zone.impacts || !zone.events.includes(event)) return false;
    return !hasMark(creature, markOf(active)) && !hasMark(creature, immunityMark(bearer.id, origin));
  });
}

/** Whether any zone did something. `counts` picks among those that contain the creature. */
export function* fireZones(
  id: string,
  event: ZoneEvent,
  counts: (zone: ActiveZone, state: SimulationState) => boolean,
): Procedure<boolean> {
  const fired = new Set<string>();
  for (;;) {
    const state = yield* read();
    const creature = findAlive(state, id);
    const next =
      creature &&
      zonesFor(state, creature, event).find(
        (zone) => !fired.has(markOf(zone)) && isInZone(state, zone, creature) && counts(zone, state),
      );
    if (!next) return fired.size > 0;
    const { bearer, origin, zone } = next;
    const name = nameOfEffect(origin);
    fired.add(markOf(next));
    yield* addMark(id, markOf(next));
    yield* report("Play.inZone", { name: creature.name, zone: name });
    yield* inflictOnAll(newActionContext({ id: bearer.id, causeId: origin.id, name }), zone.impacts!, [id]);
    yield* handOverUse(state, bearer, origin.id, [id]);
  }
}
