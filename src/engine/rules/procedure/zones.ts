import { nameOfLayer } from "../creature/names.js";
import { immunityMark } from "../odds/impacts.js";
import type { Zone } from "../../model/effect.js";
import type { Combatant, SimulationState } from "../../model/state.js";
import { isInZone, zonesOf, type ActiveZone } from "../perception/zones.js";
import { inflict } from "./impact.js";
import { findAlive, read, report } from "./look.js";
import { addMark, hasMark, ZONED } from "./marks.js";
import { newActionContext } from "./action-context.js";
import type { Procedure } from "./run.js";

type ZoneEvent = Zone["events"][number];

const markOf = ({ bearer, layer }: ActiveZone): string => `${ZONED}${bearer.id}:${layer.id}`;

/** The zones that would do something to a creature inside them at this event. */
export function zonesFor(state: SimulationState, creature: Combatant, event: ZoneEvent): ActiveZone[] {
  return zonesOf(state).filter((active) => {
    const { bearer, layer, zone } = active;
    if (!zone.impact || !zone.events.includes(event)) return false;
    return !hasMark(creature, markOf(active)) && !hasMark(creature, immunityMark(bearer.id, layer));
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
    const { bearer, layer, zone } = next;
    const name = nameOfLayer(layer);
    fired.add(markOf(next));
    yield* addMark(id, markOf(next));
    yield* report("Play.inZone", { name: creature.name, zone: name });
    yield* inflict(newActionContext({ id: bearer.id, causeId: layer.id, name }), [zone.impact!], id);
  }
}
