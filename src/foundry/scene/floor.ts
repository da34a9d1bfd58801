/** Where the ground of a scene is. */
import { floorUnder, type Height } from "../../engine/board/floor.js";
import type { TokenDoc } from "../host/host.js";
import { isCreature } from "../host/documents.js";
import { baseOf, type Level } from "../host/levels.js";
import { ledgeElevationOf } from "./marked-regions.js";
import { valueAt } from "../../dnd5e/read/fields.js";
import { sceneSettingsOf } from "./scene-settings.js";

/** A grapple takes the prepared speed away, and a spell may give one that the stored actor lacks. */
function heightOf({ actor, _source }: TokenDoc): Height {
  const flies = [actor, actor?._source].some((data) => Number(valueAt(data, "system.attributes.movement.fly")) > 0);
  return { height: _source.elevation, walks: !flies };
}

/** Those that are in a fight, or before any fight, all. */
function creaturesOn(scene: Scene.Implementation): TokenDoc[] {
  const isHere = (token: TokenDoc | null): token is TokenDoc => token?.parent === scene && isCreature(token.actor);
  const fighting = game.combats.contents.flatMap(({ turns }) => turns.map(({ token }) => token)).filter(isHere);
  return fighting.length > 0 ? fighting : scene.tokens.contents.filter(isHere);
}

const floors = new WeakMap<Scene.Implementation, { readonly walkers: string; readonly floor: number }>();

/** The elevation of the ground: the GM's, else the base of the level, or without levels, where the creatures stand. */
export function floorOf(scene: Scene.Implementation, level: Level | undefined): number {
  const { floor } = sceneSettingsOf(scene);
  if (floor !== undefined) return floor;
  if (level) return baseOf(level);
  // Whoever is at the height of a marked ledge may stand on that, and shows nothing of the floor.
  const ledges = scene.regions.contents.map(ledgeElevationOf);
  const heights = creaturesOn(scene)
    .map(heightOf)
    .filter(({ height }) => !ledges.includes(height));
  // It is found anew only when the walkers' heights change, so that it stays put under a flier on its way.
  const walkers = [...new Set(heights.filter(({ walks }) => walks).map(({ height }) => height))].sort().join();
  if (floors.get(scene)?.walkers !== walkers) floors.set(scene, { walkers, floor: floorUnder(heights) });
  return floors.get(scene)!.floor;
}
