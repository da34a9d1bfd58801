import type { Glow } from "../../src/engine/board/lighting.js";
import type { Scenario } from "../../src/scenario/format.js";
import type { GridData } from "../host/canvas/grid.js";
import type { Habits } from "../host/habits.js";
import type { Source } from "../host/source.js";

export type Cell = readonly [x: number, y: number];

/** Cells from `at` to the right and down. It is one cell without a `size`. */
export interface Box {
  readonly at: Cell;
  readonly size?: Cell;
}

export interface TokenSpec {
  /** Also the id of its token document and of its combatant. */
  readonly id: string;
  /** A key of the bestiary, the recording of a prepared actor, or nothing for a token without an actor. */
  readonly actor?: string | Source;
  /** A third number is the height in cells. */
  readonly at: Cell | readonly [x: number, y: number, z: number];
  readonly name?: string;
  /** By default a character is of the party, and anything else a monster. */
  readonly side?: "monsters" | "party" | "neutral";
  /** By default only a character is linked. */
  readonly linked?: boolean;
  readonly hidden?: boolean;
  readonly hp?: number;
  readonly statuses?: readonly string[];
  /** The id of the player who owns it. */
  readonly owner?: string;
  /** Cells across, if not as the actor has it. */
  readonly span?: number;
  /** The sources of further active effects. */
  readonly effects?: readonly Source[];
  readonly flags?: Source;
  readonly light?: Glow;
  /** Fields of the token's document, in place of those that follow from the rest. */
  readonly fields?: Source;
}

/** The ends are in cell widths from the corner of the map, and the other fields are the host's. */
export interface WallSpec {
  readonly from: Cell;
  readonly to: Cell;
  readonly door?: number;
  readonly ds?: number;
  readonly move?: number;
  readonly sight?: number;
  readonly dir?: number;
  readonly flags?: Source;
}

/** A fight in a few lines, from which a whole world is made. */
export interface TableSpec {
  /** In initiative order. */
  readonly tokens: readonly TokenSpec[];
  readonly name?: string;
  readonly size?: Cell;
  /** Rows of cells: `#`, `T` (a tree) and `O` (a pillar) are solid, `~` is difficult, and the rest is floor. */
  readonly map?: readonly string[];
  /** How the page paints the map. */
  readonly scenery?: "forest" | "dungeon" | "ice" | "cave";
  readonly walls?: readonly WallSpec[];
  /** Cells that cost `factor` times the distance on foot. Those that spare some sides are difficult for the others. */
  readonly terrain?: readonly { readonly at: Cell; readonly factor: number; readonly spares?: readonly string[] }[];
  /** Cells that lead to another level. */
  readonly stairs?: readonly Cell[];
  readonly water?: readonly Box[];
  /** `z` is the height in cells. */
  readonly ledges?: readonly (Box & { readonly z: number })[];
  readonly light?: Scenario["light"];
  readonly lights?: Scenario["lights"];
  readonly lightPatches?: Scenario["lightPatches"];
  /** What the GM has set for the scene in the module's window. */
  readonly sceneSettings?: Source;
  /** Fields of the scene's document, in place of those that follow from the rest. */
  readonly scene?: Source;
  readonly grid?: Partial<GridData> & { readonly diagonals?: number };
  readonly rules?: "2014" | "2024";
  /** An id that starts with `gm` is a GM, and any other a player. */
  readonly users?: readonly string[];
  /** By `namespace.key`. */
  readonly settings?: Source;
  readonly habits?: Partial<Habits>;
  readonly seed?: number;
  /** Without it, the fight has not begun. */
  readonly turn?: { readonly round: number; readonly id: string };
  readonly combatFlags?: Source;
}

export const MODULE_ID = "npc-tactician";
export const SOLID_CELLS = "#TO";
export const DIFFICULT_CELL = "~";

const DEFAULT_SIZE: Cell = [20, 20];

export function rowsOf({ map, size: [width, height] = DEFAULT_SIZE }: TableSpec): readonly string[] {
  return map ?? Array.from({ length: height }, () => ".".repeat(width));
}
