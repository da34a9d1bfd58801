/** Between a scenario's keys for light and the engine's, in both directions. */
import { type Lighting, lightingOf } from "../engine/board/lighting.js";
import type { Pair, Scenario } from "./format.js";
import { cellOf, positionOf } from "./map.js";

type LightKeys = Pick<Scenario, "light" | "lights" | "lightPatches">;

/** `floor` is the height that the file gives to the floor. */
export function lightingFromKeys(keys: LightKeys, width: number, floor: number): Lighting | undefined {
  const { light: ambient = "bright", lights = [], lightPatches = [] } = keys;
  return lightingOf({
    ambient,
    patches: lightPatches.map(({ level, cells }) => ({ level, cells: cells.map(([x, y]) => y * width + x) })),
    lamps: lights.map(({ at: [x, y, z = floor], offset, ...glow }) => ({
      ...glow,
      position: positionOf([x, y, z - floor]),
      ...(offset && { offset: { x: offset[0], y: offset[1] } }),
    })),
  });
}

export function lightKeysOf(lighting: Lighting | undefined, width: number): LightKeys {
  if (!lighting) return {};
  const { ambient, lamps, patches } = lighting;
  const pairOf = (cell: number): Pair => [cell % width, Math.floor(cell / width)];
  const lights = lamps.map(({ position, offset, ...glow }) => ({
    at: cellOf(position),
    ...(offset && { offset: [offset.x, offset.y] as const }),
    ...glow,
  }));
  return {
    light: ambient,
    ...(lights.length > 0 && { lights }),
    ...(patches && { lightPatches: patches.map(({ level, cells }) => ({ level, cells: cells.map(pairOf) })) }),
  };
}
