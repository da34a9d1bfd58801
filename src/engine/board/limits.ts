import { message, TacticianError } from "../message.js";
import type { BoardData } from "./types.js";

export const LIMITS = {
  /** Of the whole map, whatever its shape. */
  cells: 1_000_000,
  walls: 20_000,
  /** Open or shut. */
  doors: 2_000,
  /** Cells that all walls together cross. */
  wallLength: 20_000_000,
  /** Those on their feet. The fallen only take up space. */
  combatants: 200,
  /** With the fallen. */
  tokens: 10_000,
  /** Cells across one creature. */
  span: 20,
} as const;

export function checkMapSize(width: number, height: number): void {
  if (width * height <= LIMITS.cells) return;
  throw new TacticianError(message("Limit.map", { width, height, limit: LIMITS.cells }));
}

export function checkWallCount(count: number): void {
  if (count > LIMITS.walls) throw new TacticianError(message("Limit.walls", { count, limit: LIMITS.walls }));
}

/** `count` is of those on their feet. */
export function checkCombatantCount(count: number): void {
  if (count <= LIMITS.combatants) return;
  throw new TacticianError(message("Limit.combatants", { count, limit: LIMITS.combatants }));
}

export function checkTokenCount(count: number): void {
  if (count > LIMITS.tokens) throw new TacticianError(message("Limit.tokens", { count, limit: LIMITS.tokens }));
}

export function checkDoorCount(count: number): void {
  if (count > LIMITS.doors) throw new TacticianError(message("Limit.doors", { count, limit: LIMITS.doors }));
}

export function checkBoard({ width, height, walls, openDoors = [] }: BoardData): void {
  checkMapSize(width, height);
  checkWallCount(walls.length);
  checkDoorCount(walls.reduce((count, { door }) => count + (door ? 1 : 0), openDoors.length));
  const length = walls.reduce(
    (sum, { from, to }) => sum + Math.min(Math.abs(to.x - from.x), width) + Math.min(Math.abs(to.y - from.y), height),
    0,
  );
  if (length > LIMITS.wallLength) throw new TacticianError(message("Limit.wallLength", { limit: LIMITS.wallLength }));
}

export function checkSpan(span: number): void {
  if (span > LIMITS.span) throw new TacticianError(message("Limit.span", { span, limit: LIMITS.span }));
}
