import { catches, emanationOf } from "../../board/areas.js";
import { boardOf } from "../../board/board.js";
import { message } from "../../message.js";
import { nameOfLayer } from "../creature/names.js";
import { findCombatant } from "../creature/creature.js";
import type { Trigger } from "../../model/effect.js";
import { meets } from "../targeting/requirement.js";
import { statsOf, type ActiveLayer } from "../creature/effective-stats.js";
import type { Combatant, SimulationState } from "../../model/state.js";
import { inflict } from "./impact.js";
import { read } from "./look.js";
import { hasMark, HURT } from "./marks.js";
import { newActionContext } from "./action-context.js";
import { ask, type Procedure } from "./run.js";

function victimsOf(state: SimulationState, bearer: Combatant, { area }: Trigger): string[] {
  if (!area) return [bearer.id];
  const board = boardOf(state.board);
  const placement = emanationOf(board, area, bearer);
  const isCaught = (other: Combatant): boolean =>
    other.id !== bearer.id && !other.dead && catches(board, placement, other);
  return state.combatants.filter(isCaught).map(({ id }) => id);
}

/** `attackerId` is for `struck`. `handles` leaves out the layers that people play by hand. */
export function* fireTriggers(
  bearer: Combatant,
  event: Exclude<Trigger["event"], "hit">,
  {
    attackerId,
    damageTypes,
    handles,
  }: { attackerId?: string; damageTypes?: readonly string[]; handles?: (layer: ActiveLayer) => boolean } = {},
): Procedure {
  for (const layer of statsOf(bearer).layers) {
    let rolled: number | undefined;
    for (const trigger of layer.triggers ?? []) {
      if (trigger.event !== event || handles?.(layer) === false) continue;
      if (trigger.damageTypes && !trigger.damageTypes.some((type) => damageTypes?.includes(type))) continue;
      if (trigger.stoppedBy?.some((type) => hasMark(bearer, HURT + type))) continue;
      // Regeneration needs at least 1 HP, unless it is a troll's.
      if (trigger.impact.healing && bearer.hp <= 0 && !layer.features?.includes("rises")) continue;
      const state = yield* read();
      const onBearer = !trigger.area && attackerId === undefined;
      if (trigger.roll) {
        if (onBearer && !meets(trigger.impact.when, { state, self: bearer, target: bearer })) continue;
        const label = message("Play.rollFor", { name: nameOfLayer(layer) });
        rolled ??= yield* ask("rollDice", { id: bearer.id, formula: trigger.roll.formula, label });
        if (rolled !== trigger.roll.total) continue;
      }
      const source = (onBearer ? findCombatant(state, layer.sourceId) : undefined) ?? bearer;
      const placement = trigger.area && emanationOf(boardOf(state.board), trigger.area, bearer);
      const context = newActionContext({
        id: source.id,
        causeId: layer.id,
        name: nameOfLayer(layer),
        placement,
        before: state,
      });
      const victims = attackerId === undefined ? victimsOf(state, bearer, trigger) : [attackerId];
      for (const id of trigger.impact.on === "self" ? [bearer.id] : victims) {
        yield* inflict(context, [trigger.impact], id);
      }
    }
  }
}
