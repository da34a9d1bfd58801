import { catches, emanationOf } from "../../board/areas.js";
import { boardOf } from "../../board/board.js";
import type { Action } from "../../model/action.js";
import { isAffected, isInPlay } from "../creature/creature.js";
import { statsOf, type ActiveRules } from "../creature/effective-stats.js";
import type { Combatant, SimulationState } from "../../model/state.js";
import { ofKind } from "../../model/parts.js";
import type { Zone } from "../mechanics/modifiers/zone.js";

export interface ActiveZone {
  readonly bearer: Combatant;
  readonly origin: ActiveRules;
  readonly zone: Zone;
}

/** The aura or lasting area that an action makes. */
export function zoneMadeBy(action: Action): Zone | undefined {
  for (const { outcomes } of action.impacts) {
    for (const outcome of outcomes) {
      const zone = outcome.kind === "effect" && ofKind(outcome.effect.modifiers, "zone");
      if (zone) return zone;
    }
  }
  return undefined;
}

/** Every aura and lasting area on the board. */
export function zonesOf(state: SimulationState): ActiveZone[] {
  const zones: ActiveZone[] = [];
  for (const bearer of state.combatants) {
    if (!isInPlay(bearer)) continue;
    for (const { origin, zone } of statsOf(bearer).zones) zones.push({ bearer, origin, zone });
  }
  return zones;
}

/** An aura never touches its own bearer, unless it is meant for allies. */
export function isInZone(
  state: SimulationState,
  { bearer, zone }: Pick<ActiveZone, "bearer" | "zone">,
  creature: Combatant,
): boolean {
  if (!isAffected(zone.affects, bearer, creature)) return false;
  if (!zone.placement && bearer.id === creature.id) return zone.affects === "ally";
  const board = boardOf(state.board);
  return catches(board, zone.placement ?? emanationOf(board, zone.area, bearer), creature);
}
