/** What a zone or water confers depends on where a creature is, so it is added when asked for and never written to the table. */
import { catches, emanationOf } from "../../board/areas.js";
import { boardOf } from "../../board/board.js";
import { entryIn } from "../../maps.js";
import { isAffected, moved } from "./creature.js";
import type { Effect, EffectRules } from "../../model/effect.js";
import type { Combatant, SimulationState } from "../../model/state.js";
import { zonesOf, type ActiveZone } from "../perception/zones.js";
import type { Action } from "../../model/action.js";
import { isInWater } from "../movement/water.js";

/** Among the properties of an action whose fire is no weaker under water. */
export const SCALDING = "scalding";

const SUBMERGED: EffectRules = {
  id: "submerged",
  name: "",
  modifiers: [{ kind: "resistance", to: [{ type: "fire" }] }],
};

const conferring = new WeakMap<readonly Combatant[], readonly ActiveZone[]>();
const joined = new WeakMap<readonly Effect[], WeakMap<EffectRules, readonly Effect[]>>();

export function conferringZones(state: SimulationState): readonly ActiveZone[] {
  let zones = conferring.get(state.combatants);
  if (!zones) conferring.set(state.combatants, (zones = zonesOf(state).filter(({ zone }) => zone.confers)));
  return zones;
}

function isWhollyInside(state: SimulationState, { bearer, zone }: ActiveZone, creature: Combatant): boolean {
  const board = boardOf(state.board);
  const placement = zone.placement ?? emanationOf(board, zone.area, bearer);
  return board
    .cellsOf(creature)
    .every((cell) => catches(board, placement, { position: board.positionOf(cell, creature.position.z), span: 1 }));
}

function withRules(borne: readonly Effect[], rules: EffectRules): readonly Effect[] {
  const byRules = entryIn(joined, borne, () => new WeakMap());
  return entryIn(byRules, rules, () => [...borne, { ...rules, key: `conferred:${rules.id}`, ends: [] }]);
}

/**
 * The creature with what the zones and the water around it confer, `against` an action if one is given. The same zones
 * give the same list of effects, so caches hold.
 */
export function withConferred(state: SimulationState, creature: Combatant, against?: Action): Combatant {
  let { effects } = creature;
  for (const active of conferringZones(state)) {
    const { confers, affects } = active.zone;
    if (!confers || !isAffected(affects, active.bearer, creature) || !isWhollyInside(state, active, creature)) continue;
    effects = withRules(effects, confers);
  }
  if (isInWater(state, creature) && !against?.properties?.includes(SCALDING)) effects = withRules(effects, SUBMERGED);
  return effects === creature.effects ? creature : moved(creature, creature.position, effects);
}
