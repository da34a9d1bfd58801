/**
 * The light in each cell. A cell is worked out when it is first asked for, by one ray from each source in range, so the
 * cost follows the fight and not the map. A polygon for each lamp would have to be swept again after every door.
 */
import { catches } from "./areas.js";
import { type Board, boardOf } from "./board.js";
import {
  checkLampCount,
  LIGHT_LEVELS,
  type LightLevel,
  type Lighting,
  type LightSource,
  shineOn,
  sourceOfLamp,
} from "./lighting.js";
import type { AreaPlacement, BoardData, GridPosition } from "./types.js";

/** Brightest first. */
export const LIGHTS = [...LIGHT_LEVELS, "magical-darkness"] as const;
export type Light = (typeof LIGHTS)[number];

/** What comes and goes with the creatures. */
export interface PassingLights {
  readonly sources: readonly LightSource[];
  /** Magical darkness that fills an area, at priority 0. */
  readonly darknesses: readonly AreaPlacement[];
}

/** The highest priority with which each of these reaches a cell. */
interface Rays {
  bright: number;
  dim: number;
  sun: number;
  darkness: number;
}

interface Cell extends Readonly<Rays> {
  readonly ambient: LightLevel;
}

const NONE = -Infinity;
const MAX_CACHED_CELLS = 50_000;
const BRIGHT: Lighting = { ambient: "bright", lamps: [] };

export class LightMap {
  readonly lighting: Lighting;
  /** Some lamp spreads darkness. */
  readonly hasDarkness: boolean;
  readonly #board: Board;
  readonly #lamps: readonly LightSource[];
  readonly #patches = new Map<number, LightLevel>();
  readonly #cells = new Map<number, Cell>();

  constructor(board: Board, lighting: Lighting) {
    checkLampCount(lighting.lamps.length);
    this.lighting = lighting;
    this.hasDarkness = lighting.lamps.some(({ darkness }) => darkness);
    this.#board = board;
    this.#lamps = lighting.lamps.map((lamp) => sourceOfLamp(board, lamp));
    for (const { level, cells } of lighting.patches ?? []) for (const cell of cells) this.#patches.set(cell, level);
  }

  at(position: GridPosition, passing: PassingLights): Light {
    const cell = this.#cellAt(position);
    const { bright, dim, darkness } = this.#raysAt(position, cell, passing);
    if (bright > darkness) return "bright";
    if (darkness > NONE) return dim > darkness ? "dim" : "magical-darkness";
    return cell.ambient === "dark" && dim > NONE ? "dim" : cell.ambient;
  }

  /** With `daytime`, the map's own bright light is the sun's. */
  isSunlit(position: GridPosition, passing: PassingLights, daytime: boolean): boolean {
    const cell = this.#cellAt(position);
    const { sun, darkness } = this.#raysAt(position, cell, passing);
    return sun > darkness || (daytime && darkness === NONE && cell.ambient === "bright");
  }

  #raysAt(position: GridPosition, cell: Cell, { sources, darknesses }: PassingLights): Readonly<Rays> {
    if (sources.length === 0 && darknesses.length === 0) return cell;
    const rays = { bright: cell.bright, dim: cell.dim, sun: cell.sun, darkness: cell.darkness };
    this.#add(rays, sources, position);
    if (rays.darkness < 0 && darknesses.some((placement) => catches(this.#board, placement, { position, span: 1 })))
      rays.darkness = 0;
    return rays;
  }

  #cellAt(position: GridPosition): Cell {
    const index = this.#board.indexOf(position.x, position.y);
    const key = index + position.z * this.#board.cellCount;
    let cell = this.#cells.get(key);
    if (!cell) {
      const ambient = this.#patches.get(index) ?? this.lighting.ambient;
      cell = { bright: NONE, dim: NONE, sun: NONE, darkness: NONE, ambient };
      this.#add(cell, this.#lamps, position);
      if (this.#cells.size >= MAX_CACHED_CELLS) this.#cells.clear();
      this.#cells.set(key, cell);
    }
    return cell;
  }

  #add(rays: Rays, sources: readonly LightSource[], { x, y, z }: GridPosition): void {
    const centre = this.#board.geometry.centreOfCell(x, y);
    for (const source of sources) {
      const radius = shineOn(this.#board, source, centre, z);
      if (!radius) continue;
      const { darkness, sunlight, priority = 0 } = source.glow;
      const kind = darkness ? "darkness" : radius;
      rays[kind] = Math.max(rays[kind], priority);
      if (sunlight && kind === "bright") rays.sun = Math.max(rays.sun, priority);
    }
  }
}

const maps = new WeakMap<BoardData, LightMap>();

/** The same map for as long as the same two objects are passed. */
export function lightMapOf(board: BoardData, lighting: Lighting = BRIGHT): LightMap {
  let map = maps.get(board);
  if (map?.lighting !== lighting) maps.set(board, (map = new LightMap(boardOf(board), lighting)));
  return map;
}
