/** The engine's light as a scene's documents. */
import type { Glow, LightLevel } from "../../src/engine/board/lighting.js";
import type { Grid, Point } from "../host/canvas/grid.js";
import type { Source } from "../host/source.js";
import type { Cell, TableSpec } from "./table-spec.js";

/** Darkness levels. The global light is on up to `NIGHT`. */
export const DARKNESS: Readonly<Record<LightLevel, number>> = { bright: 0, dim: 0.6, dark: 1 };
const NIGHT = 0.9;
/** Degrees from east to where a light with no rotation points. */
export const SOUTH = 90;

/** Radii are taken to be in the scene's units. */
export function lightDataOf({ bright, dim, darkness = false, priority = 0, beam }: Glow): Source {
  return { bright, dim, negative: darkness, priority, angle: beam?.angle ?? 360 };
}

export function rotationOf({ beam }: Glow): number {
  return beam ? (((beam.direction - SOUTH) % 360) + 360) % 360 : 0;
}

/** A table that says nothing of light has no token vision. */
export function lightFields(
  { light, lights = [], lightPatches }: TableSpec,
  layout: { grid: Grid; centreOf(cell: Cell): Point },
): Source {
  const { size, distance } = layout.grid;
  return {
    tokenVision: (light ?? lightPatches) !== undefined,
    environment: {
      darknessLevel: DARKNESS[light ?? "bright"],
      globalLight: { enabled: true, bright: false, darkness: { min: 0, max: NIGHT } },
    },
    lights: lights.map(({ at: [column, row, z = 0], offset: [dx, dy] = [0, 0], ...glow }, index) => {
      const { x, y } = layout.centreOf([column, row]);
      const place = { x: x + dx * size, y: y + dy * size, elevation: z * distance, rotation: rotationOf(glow) };
      return { _id: `light${index}`, ...place, walls: !glow.throughWalls, config: lightDataOf(glow) };
    }),
  };
}
