/** Foundry 14 has levels and surfaces. Foundry 13 has none, and neither have the core types. */
import * as v from "valibot";
import { message, TacticianError } from "../../engine/message.js";
import type { TokenDoc } from "./host.js";

export interface Level {
  readonly id: string;
  readonly elevation?: { readonly base?: number; readonly bottom?: number | null; readonly top?: number | null };
}

/** A floor or a roof of Foundry 14, as dnd5e 6 and other modules read it. */
interface Surface {
  readonly elevation: number;
  /** Gives its outline. */
  readonly region: RegionDocument.Implementation;
}

const SurfacesSchema = v.array(
  v.object({ elevation: v.number(), region: v.object({ polygonTree: v.object({ testPoint: v.function() }) }) }),
);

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
  return token.parent === canvas.scene && isOnLevel(token, viewedLevel());
}

/** Those that stop movement. */
function surfacesOf(scene: Scene.Implementation): Surface[] {
  const host = scene as unknown as { levels?: object; getSurfaces?: (options: { type: "move" }) => unknown };
  const surfaces = host.levels ? host.getSurfaces?.({ type: "move" }) : [];
  if (!v.is(SurfacesSchema, surfaces)) throw new TacticianError(message("Table.unknownSurfaces"));
  return surfaces as Surface[];
}

/** One that lies within the level is ground to stand on. Any other is taken to cover the whole scene. */
function isBalcony({ region, elevation }: Surface, level: Level | undefined): boolean {
  return elevation < (level?.elevation?.top ?? Infinity) && reachesLevel(region, level);
}

export function balconiesOf(scene: Scene.Implementation, level: Level | undefined): Surface[] {
  return surfacesOf(scene).filter((surface) => isBalcony(surface, level));
}

/** The elevation of the lowest surface above the floor that stops all movement; `Infinity` under the open sky. */
export function roofOver(scene: Scene.Implementation, level: Level | undefined, floor: number): number {
  const roofs = surfacesOf(scene).filter((surface) => surface.elevation > floor && !isBalcony(surface, level));
  return Math.min(...roofs.map(({ elevation }) => elevation));
}
