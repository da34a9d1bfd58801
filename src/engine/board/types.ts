/** A cell counted from the map's top-left corner, with its height above the floor in cells: negative in a pit. */
export interface GridPosition {
  readonly x: number;
  readonly y: number;
  readonly z: number;
}

/** A point in cell widths. On a square grid the centre of cell (0, 0) is (0.5, 0.5). */
export interface Point {
  readonly x: number;
  readonly y: number;
}

/** The space that a creature takes: its top-left cell and the number of cells across. */
export interface Body {
  readonly position: GridPosition;
  readonly span: number;
}

export const DIAGONAL_RULES = [
  "equidistant",
  "exact",
  "approximate",
  "rectilinear",
  "alternating-1",
  "alternating-2",
  "illegal",
] as const;
export type DiagonalRule = (typeof DIAGONAL_RULES)[number];

/** A gridless scene is played on a virtual square grid with `exact` diagonals. */
export type Grid =
  | { readonly kind: "square"; readonly diagonals: DiagonalRule }
  | {
      readonly kind: "hex";
      /** Whether rows (pointy tops) or columns (flat tops) are staggered. */
      readonly staggered: "rows" | "columns";
      /** Which of them, counted from 0, lie half a cell farther right or down. */
      readonly shifted: "odd" | "even";
    };

export interface Line {
  readonly from: Point;
  readonly to: Point;
}

export interface Wall extends Line {
  /** Stops creatures, weapons and spells. A window does, while it leaves sight open. */
  readonly solid: boolean;
  /** Sight passes one `limited` wall, but not two. */
  readonly sight: "open" | "limited" | "blocked";
  /** Blocks only what starts on this side, as seen on the screen looking from `from` to `to`. */
  readonly blocksFrom?: "left" | "right";
  /** A door that is shut is a wall like any other. */
  readonly door?: "closed" | "locked";
  /** A spell has raised it, and it is no part of the map. */
  readonly conjured?: boolean;
  /** For a door. */
  readonly secret?: boolean;
  /** Feet above the floor. Without them, it has no end in that direction. */
  readonly top?: number;
  readonly bottom?: number;
}

/** Ground above the floor, at a height of `z` cells. It is solid down to the floor, unless it is `hollow` like a balcony. */
export interface Ledge {
  readonly cell: number;
  readonly z: number;
  readonly hollow?: boolean;
}

export interface BoardData {
  readonly grid: Grid;
  readonly width: number;
  readonly height: number;
  readonly cellFeet: number;
  /** The greatest height, in cells, to which a plan climbs. */
  readonly ceiling: number;
  readonly walls: readonly Wall[];
  /** They stop nothing. Each is given as the wall that it is when shut. */
  readonly openDoors?: readonly Wall[];
  /** Cells of solid rock, each as `y * width + x`. */
  readonly rock: readonly number[];
  /** Cells that would take a creature off the board. No path enters them, though they stop nothing else. */
  readonly stairs?: readonly number[];
  /** Cells of water that is too deep to wade. Its surface is level with the floor. */
  readonly water?: readonly number[];
  readonly ledges?: readonly Ledge[];
  /** A solid wall that can be seen through stops only steps. */
  readonly shootThrough?: boolean;
  /**
   * Cells that cost `factor` times the distance on foot; 2 is difficult terrain. The worst entry of a cell counts. One
   * that `spares` a creature's side, or a kind of terrain that it ignores, does not count for that creature.
   */
  readonly terrain: readonly { readonly cell: number; readonly factor: number; readonly spares?: readonly string[] }[];
}

export type Cover = "none" | "half" | "three-quarters" | "total";

export interface Area {
  /** An emanation is measured from the edge of its creature. A wall is a straight row of cells, of up to its size. */
  readonly shape: "sphere" | "cube" | "cone" | "line" | "emanation" | "wall";
  /** Feet: the radius of a round shape, else the length or edge. */
  readonly size: number;
  /** Feet, for a line. */
  readonly width?: number;
  /** It spreads round corners, and so fills all of its shape that is open to its origin. */
  readonly spreads?: boolean;
}

export interface AreaPlacement {
  readonly area: Area;
  /** The centre of a sphere, cube, emanation or wall; the tip of a cone; the start of a line. */
  readonly origin: Point;
  /** The height of the origin, in cells. */
  readonly z: number;
  /** Radians clockwise from east, for a cone, a line or a wall. */
  readonly direction: number;
  /** Radians above the level, for a cone or a line that is aimed up or down. */
  readonly pitch?: number;
  /** Cells across the creature at the centre of an emanation. */
  readonly span?: number;
}
