import { surroundingsOf, surroundingsWith } from "./light.js";
import { type Obscurity, obscurityOf } from "./sight.js";
import type { Body } from "../../board/types.js";
import { boardOf } from "../../board/board.js";
import { statsOf, type EffectiveStats } from "../creature/effective-stats.js";
import { isBuried } from "../movement/footing.js";
import type { Combatant, SimulationState } from "../../model/state.js";

/** Whether conditions and senses let one creature see another at this distance, with nothing in between. */
export function discerns(viewer: EffectiveStats, subject: EffectiveStats, distance: number): boolean {
  if (viewer.profile.sightless && distance > viewer.senses.blindsight) return false;
  if (viewer.avertsFrom.includes(subject.id))
    return viewer.senses.blindsight > 0 && distance <= viewer.senses.blindsight;
  if (viewer.conditions.size === 0 && subject.conditions.size === 0) return true;
  if (viewer.conditions.has("unconscious") || viewer.conditions.has("petrified")) return false;
  const { blindsight, truesight } = viewer.senses;
  if (blindsight > 0 && distance <= blindsight) return true;
  if (viewer.conditions.has("blinded") || subject.conditions.has("hiding")) return false;
  if (!subject.conditions.has("invisible")) return true;
  return viewer.features.has("sees-invisible") || (truesight > 0 && distance <= truesight);
}

/** Why a creature is not seen. `other` is a condition or a wall, which the GM can see on the table. */
export type Blindness = Obscurity | "other";

/** What hides a place from the viewer, whoever stands there. `subject` brings its light along, if it is a creature. */
export function blindnessToPlace(
  state: SimulationState,
  viewer: Combatant,
  body: Body,
  subject = viewer,
  distance = boardOf(state.board).distance(viewer, body),
): Blindness | undefined {
  const board = boardOf(state.board);
  const { senses, features } = statsOf(viewer);
  const cause =
    viewer.profile.sightless || !board.canSee(viewer, body)
      ? "other"
      : surroundingsOf(state).isClear
        ? undefined
        : obscurityOf(
            board,
            surroundingsWith(state, viewer, subject),
            viewer,
            senses,
            body,
            distance,
            features.has("sees-through-fog"),
          );
  const feels = cause && senses.blindsight > 0 && distance <= senses.blindsight && board.hasLineOfEffect(viewer, body);
  return feels ? undefined : cause;
}

/** `undefined` if `viewer` sees `subject`, by eye or by blindsight. */
export function blindnessTo(state: SimulationState, viewer: Combatant, subject: Combatant): Blindness | undefined {
  if (viewer.id === subject.id) return undefined;
  if (isBuried(state, viewer) || isBuried(state, subject)) return "other";
  const distance = boardOf(state.board).distance(viewer, subject);
  if (!discerns(statsOf(viewer), statsOf(subject), distance)) return "other";
  return blindnessToPlace(state, viewer, subject, subject, distance);
}

export function perceives(state: SimulationState, viewer: Combatant, subject: Combatant): boolean {
  return blindnessTo(state, viewer, subject) === undefined;
}
