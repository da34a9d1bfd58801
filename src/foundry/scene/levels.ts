/** Where the ground of a scene is, and how far up one can fly. Foundry 14 has levels; Foundry 13 has none. */
import { floorUnder, type Height } from "../../engine/board/floor.js";
import type { TokenDoc } from "../host/host.js";

export interface Level {
  readonly id: string;
  readonly elevation?: { readonly base?: number; readonly bottom?: number | null; readonly top?: number | null };
}

/** A floor or a roof of Foundry 14. */
interface Surface {
  readonly elevation: number;
  readonly move?: boolean;
}

interface Flier {
  readonly system?: { readonly attributes?: { readonly movement?: { readonly fly?: unknown } } };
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

function baseOf({ elevation: { base, bottom, top } = {} }: Level): number {
  return [base, bottom].find((height): height is number => Number.isFinite(height)) ?? Math.min(top ?? 0, 0);
}

/** A grapple takes the prepared speed away, and a spell may give one that the stored actor lacks. */
function heightOf({ actor, _source }: TokenDoc): Height {
  const flies = ([actor, actor?._source] as (Flier | undefined)[]).some(
    (data) => Number(data?.system?.attributes?.movement?.fly) > 0,
  );
  return { height: _source.elevation, walks: !flies };
}

/** Those that are in a fight, or before any fight, all. */
function creaturesOn(scene: Scene.Implementation): TokenDoc[] {
  const isCreature = (token: TokenDoc | null): token is TokenDoc =>
    token?.parent === scene && ["npc", "character"].includes(token.actor?.type ?? "");
  const fighting = game.combats.contents.flatMap(({ turns }) => turns.map(({ token }) => token)).filter(isCreature);
  return fighting.length > 0 ? fighting : scene.tokens.contents.filter(isCreature);
}

const floors = new WeakMap<Scene.Implementation, { readonly walkers: string; readonly floor: number }>();

/** The elevation of the ground: the base of the level, or without levels, where the creatures stand. */
export function floorOf(scene: Scene.Implementation, level: Level | undefined): number {
  if (level) return baseOf(level);
  const heights = creaturesOn(scene).map(heightOf);
  // It is found anew only when the walkers' heights change, so that it stays put under a flier on its way.
  const walkers = [...new Set(heights.filter(({ walks }) => walks).map(({ height }) => height))].sort().join();
  if (floors.get(scene)?.walkers !== walkers) floors.set(scene, { walkers, floor: floorUnder(heights) });
  return floors.get(scene)!.floor;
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
