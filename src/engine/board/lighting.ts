/** The light of a map as plain data, and how far one source of it carries. */
import { message, TacticianError } from "../message.js";
import type { Board } from "./board.js";
import { TOLERANCE } from "./geometry.js";
import type { GridPosition, Point } from "./types.js";

/** Brightest first. */
export const LIGHT_LEVELS = ["bright", "dim", "dark"] as const;
export type LightLevel = (typeof LIGHT_LEVELS)[number];

/** Lamps on one map. Those that creatures carry do not count. */
export const MAX_LAMPS = 1_000;

/** What a lamp, a torch or a spell gives off. */
export interface Glow {
  /** Feet: the two outer radii. */
  readonly bright: number;
  readonly dim: number;
  /** It spreads magical darkness out to the larger radius. */
  readonly darkness?: boolean;
  /** Light shines in magical darkness only if its priority is the higher one. By default 0. */
  readonly priority?: number;
  readonly sunlight?: boolean;
  readonly throughWalls?: boolean;
  /** Degrees: how wide the beam is, and where it points, clockwise from east. */
  readonly beam?: { readonly angle: number; readonly direction: number };
}

export interface Lamp extends Glow {
  readonly position: GridPosition;
  /** From the centre of that cell, in cell widths. */
  readonly offset?: Point;
}

/** It is kept apart from the board, so that a change of light leaves the board's caches alone. */
export interface Lighting {
  /** Wherever nothing shines. */
  readonly ambient: LightLevel;
  /** Cells with another level than that. The last entry of a cell counts. */
  readonly patches?: readonly { readonly level: LightLevel; readonly cells: readonly number[] }[];
  readonly lamps: readonly Lamp[];
}

/** A glow in its place. Lengths are in cell widths. */
export interface LightSource {
  readonly glow: Glow;
  readonly origin: Point;
  readonly z: number;
  /** The radii start this far out: at the edge of the creature that carries it. */
  readonly rim: number;
}

export function checkLampCount(count: number): void {
  if (count > MAX_LAMPS) throw new TacticianError(message("Limit.lights", { count, limit: MAX_LAMPS }));
}

/** `undefined` where there is nothing to say: a bright map, which is the default. */
export function lightingOf({ ambient, patches = [], lamps }: Lighting): Lighting | undefined {
  checkLampCount(lamps.length);
  if (ambient === "bright" && patches.length === 0 && lamps.length === 0) return undefined;
  return { ambient, ...(patches.length > 0 && { patches }), lamps };
}

export function sourceOfLamp({ geometry }: Board, lamp: Lamp): LightSource {
  const { position, offset } = lamp;
  const { x, y } = geometry.centreOfCell(position.x, position.y);
  return { glow: lamp, origin: { x: x + (offset?.x ?? 0), y: y + (offset?.y ?? 0) }, z: position.z, rim: 0 };
}

function isInBeam({ angle, direction }: NonNullable<Glow["beam"]>, dx: number, dy: number): boolean {
  if (Math.abs(dx) + Math.abs(dy) <= TOLERANCE) return true;
  const aside = Math.atan2(dy, dx) - (direction * Math.PI) / 180;
  return Math.cos(aside) >= Math.cos((angle * Math.PI) / 360) - TOLERANCE;
}

/** Which of its radii holds the point. They are spheres on every grid, and what stops sight stops light. */
export function shineOn(board: Board, source: LightSource, point: Point, z: number): "bright" | "dim" | undefined {
  const { glow, origin, rim } = source;
  const { cellFeet } = board.data;
  const dx = point.x - origin.x;
  const dy = point.y - origin.y;
  const squared = dx * dx + dy * dy + (z - source.z) ** 2 - TOLERANCE;
  if (squared > (Math.max(glow.bright, glow.dim) / cellFeet + rim) ** 2) return undefined;
  if (glow.beam && !isInBeam(glow.beam, dx, dy)) return undefined;
  if (!glow.throughWalls && !board.isInView(origin, point, source.z, z)) return undefined;
  return glow.bright > 0 && squared <= (glow.bright / cellFeet + rim) ** 2 ? "bright" : "dim";
}
