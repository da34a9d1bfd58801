/** Foundry 14 has levels and surfaces. Foundry 13 has none, and neither have the core types. */
import type { TokenDoc } from "./host.js";

export interface Level {
  readonly id: string;
  readonly elevation?: { readonly base?: number; readonly bottom?: number | null; readonly top?: number | null };
}

/** A floor or a roof of Foundry 14. */
interface Surface {
  readonly elevation: number;
  readonly move?: boolean;
}

function levelIdOf(token: TokenDoc): string | undefined {
  return (token._source as { level?: string | null }).level ?? undefined;
}

export function levelOf(token: TokenDoc): Level | undefined {
  const id = levelIdOf(token);
  const { levels } = (token.parent ?? {}) as { levels?: { get(id: string): Level | undefined } };
  return id === undefined ? undefined : (levels?.get(id) ?? { id });
}

export function isOnLevel(token: TokenDoc, level: Level | undefined): boolean {
  return !level || (levelIdOf(token) ?? level.id) === level.id;
}

/** In Foundry 14, a wall or region that lists no level is on all of them. */
export function reachesLevel(placed: object, level: Level | undefined): boolean {
  const { levels } = placed as { levels?: ReadonlySet<string> };
  return !level || !levels?.size || levels.has(level.id);
}

export function baseOf({ elevation: { base, bottom, top } = {} }: Level): number {
  return [base, bottom].find((height): height is number => Number.isFinite(height)) ?? Math.min(top ?? 0, 0);
}

export function viewedLevel(): Level | undefined {
  return (canvas as { level?: Level | null }).level ?? undefined;
}

/** Whether the token is on the scene and the level that the canvas shows. */
export function isInView(token: TokenDoc): boolean {
  return token.parent === canvas.scene && isOnViewedLevel(token);
}

export function isOnViewedLevel(token: TokenDoc): boolean {
  return isOnLevel(token, viewedLevel());
}

/** The elevation of the lowest surface above the floor that stops movement; `Infinity` under the open sky. */
export function roofOver(scene: Scene.Implementation, floor: number): number {
  const host = scene as unknown as { getSurfaces?: (options: { type: "move" }) => Iterable<Surface> };
  let roof = Infinity;
  for (const { elevation, move } of host.getSurfaces?.({ type: "move" }) ?? []) {
    if (move !== false && elevation > floor) roof = Math.min(roof, elevation);
  }
  return roof;
}
