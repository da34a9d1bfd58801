/** The cover that walls and creatures give on a Dexterity save. A cover status is weighed against it in the save itself. */
import { boardOf } from "../../board/board.js";
import { creaturesGiveCover } from "../../board/creature-cover.js";
import { coverFromPoint } from "../../board/point-cover.js";
import type { AreaPlacement, Cover } from "../../board/types.js";
import type { Action } from "../../model/action.js";
import { withConferred } from "../creature/conferred.js";
import { coverByStatus, screensFor } from "../modifiers/cover.js";
import type { Combatant, SimulationState } from "../../model/state.js";
import { zoneMadeBy } from "../perception/zones.js";
import type { Impact } from "../../model/ability.js";
import { saveIn } from "../../model/parts.js";
import { withAuras } from "../creature/auras.js";

export function heedsCover(impact: Impact): boolean {
  const save = saveIn(impact);
  return save !== undefined && save.abilities.includes("dex") && !save.ignoresCover;
}

/** From the maker for what it aims at a creature or sends out from itself, and from the origin of any other area. */
export function coverOnSave(
  state: SimulationState,
  maker: Combatant,
  target: Combatant,
  { action, placement }: { readonly action?: Action; readonly placement?: AreaPlacement },
): Cover {
  // A lasting area lies all around those in it, and one that has not been placed has no origin yet.
  if (maker.id === target.id || (action && zoneMadeBy(action))) return "none";
  if (!placement && action?.targeting.type !== "creatures") return "none";
  const board = boardOf(state.board);
  const screens = screensFor(state, maker);
  // The placement of a cube holds its centre, but one that starts at its maker has its origin there.
  const adjoins = placement?.area.shape === "cube" && action?.targeting.type === "area" && action.targeting.range === 0;
  if (placement && placement.area.shape !== "emanation" && !adjoins)
    return coverFromPoint(board, placement, target, screens);
  if (placement?.area.spreads) return creaturesGiveCover(board.geometry, maker, target, screens) ? "half" : "none";
  const cover = board.cover(maker, target, screens);
  // It has reached the target, so the cover is not total.
  return cover === "total" ? "none" : cover;
}

/** Whether the target's place changes its save or its damage in a way that its sheet and its statuses do not show. */
export function differsByPlace(state: SimulationState, maker: Combatant, action: Action, target: Combatant): boolean {
  if (withConferred(state, withAuras(state, target)) !== target || withAuras(state, maker) !== maker) return true;
  if (action.impacts.some((impact) => saveIn(impact)?.ignoresCover) && coverByStatus(target) !== "none") return true;
  return action.impacts.some(heedsCover) && coverOnSave(state, maker, target, { action }) !== "none";
}
