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
  declare system: {
    difficulties?: Record<string, number>;
    ignoredDispositions?: number[];
    mode?: number;
    modifier?: number;
  };
}

type Shape = { readonly hole?: boolean; readonly rotation?: number } & (
  | ({ readonly type: "rectangle" } & Rectangle)
  | ({ readonly type: "ellipse"; readonly radiusX: number; readonly radiusY: number } & Point)
  | ({ readonly type: "circle"; readonly radius: number } & Point)
  | { readonly type: "polygon"; readonly points: readonly number[] }
);

const CORNERS_OF_A_CIRCLE = 48;

/** A shape is turned about its centre. */
function outlineOf(shape: Shape): Point[] {
  if (shape.type === "polygon")
    return shape.points.flatMap((x, n) => (n % 2 ? [] : { x, y: shape.points[n + 1] ?? 0 }));
  const turn = ((shape.rotation ?? 0) * Math.PI) / 180;
  const around = (x: number, y: number, dx: number, dy: number): Point => ({
    x: x + dx * Math.cos(turn) - dy * Math.sin(turn),
    y: y + dx * Math.sin(turn) + dy * Math.cos(turn),
  });
  if (shape.type === "rectangle") {
    const [dx, dy] = [shape.width / 2, shape.height / 2];
    return [-1, 1, 1, -1].map((side, n) => around(shape.x + dx, shape.y + dy, side * dx, n < 2 ? -dy : dy));
  }
  const [across, down] = shape.type === "circle" ? [shape.radius, shape.radius] : [shape.radiusX, shape.radiusY];
  return Array.from({ length: CORNERS_OF_A_CIRCLE }, (_, n) => {
    const angle = (2 * Math.PI * n) / CORNERS_OF_A_CIRCLE;
    return around(shape.x, shape.y, across * Math.cos(angle), down * Math.sin(angle));
  });
}

/** By the even-odd rule. */
function encloses(outline: readonly Point[], { x, y }: Point): boolean {
  return outline.reduce((inside, from, n) => {
    const to = outline.at(n - 1)!;
    const crosses = from.y > y !== to.y > y && x < from.x + ((y - from.y) * (to.x - from.x)) / (to.y - from.y);
    return inside !== crosses;
  }, false);
}

export class Region extends Document {
  static override readonly documentName = "Region";
  static override readonly embedded: readonly DocumentName[] = ["RegionBehavior"];
  static override readonly defaults: Source = { shapes: [], elevation: { bottom: null, top: null } };

  declare shapes: Shape[];
  declare elevation: { bottom: number | null; top: number | null };
  /** One for each shape. Only the stand-in has this. */
  declare outlines: Point[][];

  get behaviors(): Collection<RegionBehavior> {
    return this.collection("RegionBehavior");
  }

  get bounds(): Rectangle {
    const corners = this.outlines.flat();
    const extreme = (axis: "x" | "y", pick: (a: number, b: number) => number): number =>
      corners.reduce((best, corner) => pick(best, corner[axis]), corners[0]?.[axis] ?? 0);
    const [x, y] = [extreme("x", Math.min), extreme("y", Math.min)];
    return { x, y, width: extreme("x", Math.max) - x, height: extreme("y", Math.max) - y };
  }

  /** The outline alone. */
  get polygonTree(): { testPoint(point: Point): boolean } {
    return { testPoint: ({ x, y }) => this.testPoint({ x, y }) };
  }

  override prepareDerivedData(): void {
    this.outlines = this.shapes.map(outlineOf);
  }

  /** The last shape that holds the point decides. */
  testPoint(point: Point & { readonly elevation?: number }): boolean {
    const { bottom, top } = this.elevation;
    const { elevation } = point;
    if (elevation !== undefined && (elevation < (bottom ?? -Infinity) || elevation > (top ?? Infinity))) return false;
    const last = this.outlines.findLastIndex((outline) => encloses(outline, point));
    return last >= 0 && !this.shapes[last]!.hole;
  }
}
