import { createGrid, GRID_TYPES, type Grid, type GridData } from "../canvas/grid.js";
import type { Collection } from "../collection.js";
import type { Source } from "../source.js";
import type { DocumentName } from "../store.js";
import type { AmbientLight, LightData } from "./ambient-light.js";
import { Document } from "./document.js";
import type { Rectangle, Region } from "./region.js";
import type { TokenDocument } from "./token.js";
import type { Wall } from "./wall.js";

export const DEFAULT_GRID: GridData = { type: GRID_TYPES.SQUARE, size: 100, distance: 5, units: "ft" };
export const DEFAULT_LEVEL = "defaultLevel0000";

export interface Dimensions {
  readonly width: number;
  readonly height: number;
  readonly size: number;
  readonly distance: number;
  readonly sceneX: number;
  readonly sceneY: number;
  readonly sceneWidth: number;
  readonly sceneHeight: number;
  readonly sceneRect: Rectangle;
}

export interface Level {
  readonly id: string;
  readonly elevation: { readonly bottom: number; readonly top: number; readonly base: number };
}

/** A floor or a roof. The stand-in stores them on the scene, each with the id of its region. */
export interface Surface<Outline = Region | undefined> {
  readonly elevation: number;
  readonly move: boolean;
  readonly region: Outline;
}

export class Scene extends Document {
  static override readonly documentName = "Scene";
  static override readonly embedded: readonly DocumentName[] = [
    "Token",
    "Wall",
    "AmbientLight",
    "Region",
    "MeasuredTemplate",
  ];
  static override readonly defaults: Source = {
    active: false,
    width: 4000,
    height: 3000,
    padding: 0.25,
    grid: {},
    tokenVision: true,
    environment: {},
  };

  declare active: boolean;
  declare width: number;
  declare height: number;
  declare padding: number;
  declare tokenVision: boolean;
  declare environment: {
    darknessLevel?: number;
    globalLight?: Pick<LightData, "darkness"> & { enabled?: boolean; bright?: boolean };
  };

  get tokens(): Collection<TokenDocument> {
    return this.collection("Token");
  }

  get walls(): Collection<Wall> {
    return this.collection("Wall");
  }

  get lights(): Collection<AmbientLight> {
    return this.collection("AmbientLight");
  }

  get templates(): Collection<Document> {
    return this.collection("MeasuredTemplate");
  }

  get regions(): Collection<Region> {
    return this.collection("Region");
  }

  /** From generation 14. There is one, with the range that the scene stores as `levelElevation`. */
  get levels(): ReadonlyMap<string, Level> | undefined {
    if (this.client.habits.generation < 14) return undefined;
    const stored = (this._source.levelElevation ?? {}) as { bottom?: number | null; top?: number | null };
    const [bottom, top] = [stored.bottom ?? -Infinity, stored.top ?? Infinity];
    const elevation = { bottom, top, base: Number.isFinite(bottom) ? bottom : Math.min(top, 0) };
    return new Map([[DEFAULT_LEVEL, { id: DEFAULT_LEVEL, elevation }]]);
  }

  /** From generation 14. */
  get getSurfaces(): ((options?: { type?: "move" }) => Surface[]) | undefined {
    if (this.client.habits.generation < 14) return undefined;
    const surfaces = (this._source.surfaces ?? []) as Surface<string>[];
    return ({ type } = {}) =>
      surfaces
        .filter((surface) => !type || surface[type])
        .map((surface) => ({ ...surface, region: this.regions.get(surface.region) }));
  }

  declare grid: Grid;

  get isView(): boolean {
    return this.client.canvas.scene === this;
  }

  get dimensions(): Dimensions {
    const { width, height, grid } = this;
    const { x, y } = grid.paddingOf(this);
    return {
      width: width + 2 * x,
      height: height + 2 * y,
      size: grid.size,
      distance: grid.distance,
      sceneX: x,
      sceneY: y,
      sceneWidth: width,
      sceneHeight: height,
      sceneRect: { x, y, width, height },
    };
  }

  override prepareDerivedData(): void {
    const diagonals = (): number => this.client.settings.get("core", "gridDiagonals") as number;
    this.grid = createGrid({ ...DEFAULT_GRID, ...(this._source.grid as Partial<GridData>) }, diagonals);
  }

  async view(): Promise<this> {
    await Promise.resolve();
    this.client.canvas.view(this);
    return this;
  }

  override _onDelete(): void {
    if (this.isView) this.client.canvas.view(null);
  }
}
