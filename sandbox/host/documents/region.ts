import type { Point } from "../canvas/grid.js";
import type { Collection } from "../collection.js";
import type { Source } from "../source.js";
import type { DocumentName } from "../store.js";
import { Document } from "./document.js";

export interface Rectangle extends Point {
  readonly width: number;
  readonly height: number;
}

export class RegionBehavior extends Document {
  static override readonly documentName = "RegionBehavior";
  static override readonly defaults: Source = { disabled: false, system: {} };

  declare disabled: boolean;
  declare system: { difficulties?: Record<string, number>; ignoredDispositions?: number[] };
}

/** The stand-in knows only rectangles. */
export class Region extends Document {
  static override readonly documentName = "Region";
  static override readonly embedded: readonly DocumentName[] = ["RegionBehavior"];
  static override readonly defaults: Source = { shapes: [], elevation: { bottom: null, top: null } };

  declare shapes: Rectangle[];
  declare elevation: { bottom: number | null; top: number | null };

  get behaviors(): Collection<RegionBehavior> {
    return this.collection("RegionBehavior");
  }

  get bounds(): Rectangle {
    const x = Math.min(...this.shapes.map((shape) => shape.x));
    const y = Math.min(...this.shapes.map((shape) => shape.y));
    const right = Math.max(...this.shapes.map((shape) => shape.x + shape.width));
    const bottom = Math.max(...this.shapes.map((shape) => shape.y + shape.height));
    return { x, y, width: right - x, height: bottom - y };
  }

  testPoint(point: Point & { readonly elevation?: number }): boolean {
    const { bottom, top } = this.elevation;
    const { elevation } = point;
    if (elevation !== undefined && (elevation < (bottom ?? -Infinity) || elevation > (top ?? Infinity))) return false;
    return this.shapes.some(
      ({ x, y, width, height }) => point.x >= x && point.x < x + width && point.y >= y && point.y < y + height,
    );
  }
}
