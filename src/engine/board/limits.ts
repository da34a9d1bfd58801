import { message, TacticianError } from "../message.js";
import type { BoardData } from "./types.js";

export const LIMITS = {
  /** Cells along each side of the map. */
  cellsAcross: 500,
  walls: 20_000,
  combatants: 200,
  /** Cells across one creature. */
  span: 20,
} as const;

export function checkMapSize(width: number, height: number): void {
  if (width <= LIMITS.cellsAcross && height <= LIMITS.cellsAcross) return;
  throw new TacticianError(message("Limit.map", { width, height, limit: LIMITS.cellsAcross }));
}

export function checkWallCount(count: number): void {
  if (count > LIMITS.walls) throw new TacticianError(message("Limit.walls", { count, limit: LIMITS.walls }));
}

export function checkCombatantCount(count: number): void {
  if (count <= LIMITS.combatants) return;
  throw new TacticianError(message("Limit.combatants", { count, limit: LIMITS.combatants }));
}

export function checkBoard({ width, height, walls }: BoardData): void {
  checkMapSize(width, height);
  checkWallCount(walls.length);
}

export function checkSpan(span: number): void {
  if (span > LIMITS.span) throw new TacticianError(message("Limit.span", { span, limit: LIMITS.span }));
}
