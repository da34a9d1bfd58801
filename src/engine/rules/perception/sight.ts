/** What the light, fog and magical darkness let a pair of eyes see. */
import { catches } from "../../board/areas.js";
import type { Board } from "../../board/board.js";
import type { Body, GridPosition } from "../../board/types.js";
import type { Senses } from "../mechanics/modifiers/sense.js";
import { placesOf, type Surroundings } from "./light.js";

export type Obscurity = "dark" | "magical-darkness" | "fog";

function veilAt(board: Board, around: Surroundings, position: GridPosition, pierces: boolean): Obscurity | undefined {
  for (const fog of around.fogs) if (catches(board, fog, { position, span: 1 })) return "fog";
  return !pierces && around.map.at(position, around) === "magical-darkness" ? "magical-darkness" : undefined;
}

/** Both ends count. `piercing` is the number of feet to which the eyes see through magical darkness. */
function veilBetween(
  board: Board,
  around: Surroundings,
  from: GridPosition,
  to: GridPosition,
  feet: number,
  piercing: number,
): Obscurity | undefined {
  const start = board.geometry.centreOfCell(from.x, from.y);
  const end = board.geometry.centreOfCell(to.x, to.y);
  const steps = Math.max(1, Math.ceil(Math.hypot(end.x - start.x, end.y - start.y, to.z - from.z)));
  for (let step = steps; step >= 0; step--) {
    const share = step / steps;
    const cell = board.cellAt({ x: start.x + (end.x - start.x) * share, y: start.y + (end.y - start.y) * share });
    if (cell < 0) continue;
    const position = board.positionOf(cell, Math.round(from.z + (to.z - from.z) * share));
    const veil = veilAt(board, around, position, piercing > 0 && feet * share <= piercing);
    if (veil) return veil;
  }
  return undefined;
}

/** What hides all of `subject` from eyes with these senses, `feet` away. Walls and conditions are left out. */
export function obscurityOf(
  board: Board,
  around: Surroundings,
  viewer: Body,
  senses: Senses,
  subject: Body,
  feet: number,
  seesThroughFog?: boolean,
): Obscurity | undefined {
  const piercing = Math.max(senses.truesight, senses.devilsSight);
  const inTheDark = Math.max(piercing, senses.darkvision);
  const needsLight = inTheDark === 0 || feet > inTheDark;
  if (!needsLight && !around.isVeiled) return undefined;
  let cause: Obscurity | undefined;
  for (const place of placesOf(board, subject)) {
    if (needsLight && around.map.at(place, around) === "dark") {
      cause ??= "dark";
      continue;
    }
    if (!around.isVeiled) return undefined;
    for (const eye of placesOf(board, viewer)) {
      cause = veilBetween(board, seesThroughFog ? { ...around, fogs: [] } : around, eye, place, feet, piercing);
      if (!cause) return undefined;
    }
  }
  return cause;
}
