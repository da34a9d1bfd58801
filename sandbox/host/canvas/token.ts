import type { Actor } from "../documents/actor.js";
import type { TokenDocument } from "../documents/token.js";
import { delay } from "../habits.js";
import { testCollision, type CollisionType } from "./collision.js";
import { legsOf, type Point } from "./grid.js";
import { completePath, type ConstrainOptions, type Waypoint } from "./mover.js";
import { constrainPath, measurePath, stepsBetween, terrainAt } from "./path-rules.js";

/** An animation under way. Times are those of `performance.now()`. */
export interface Motion {
  readonly points: readonly Point[];
  readonly start: number;
  readonly duration: number;
}

/** A token's object on the canvas, without its picture. */
export class Token {
  controlled = false;
  motion: Motion | undefined;
  movementAnimationPromise: Promise<void> | null = null;

  constructor(readonly document: TokenDocument) {}

  get id(): string {
    return this.document.id;
  }

  get name(): string {
    return this.document.name;
  }

  get actor(): Actor | null {
    return this.document.actor;
  }

  get center(): Point {
    return this.document.getCenterPoint();
  }

  animate(points: readonly Point[]): void {
    const duration = this.document.client.habits.stepMs * (points.length - 1);
    const motion = (this.motion = { points, start: performance.now(), duration });
    this.movementAnimationPromise = delay(duration).then(() => {
      if (this.motion !== motion) return;
      this.motion = undefined;
      this.movementAnimationPromise = null;
    });
  }

  control({ releaseOthers = true } = {}): void {
    const { canvas } = this.document.client;
    if (releaseOthers) for (const other of canvas.tokens.controlled) if (other !== this) other.release();
    if (this.document.isOwner) this.#setControlled(true);
  }

  release(): void {
    this.#setControlled(false);
  }

  checkCollision(
    to: Point,
    { origin = this.center, type = "move" }: { origin?: Point; type?: CollisionType } = {},
  ): boolean {
    return testCollision(this.document.scene, origin, to, type);
  }

  /** As with dnd5e, the options may not be left out. */
  constrainMovementPath(points: readonly Partial<Waypoint>[], options: ConstrainOptions): [Waypoint[], boolean] {
    this.document.client.hostCall("Token#constrainMovementPath");
    return constrainPath(this.document, completePath(this.document, points), options);
  }

  createTerrainMovementPath(points: readonly Partial<Waypoint>[]): Waypoint[] {
    const path = completePath(this.document, points);
    const steps = legsOf(path).flatMap(([from, to]) => stepsBetween(this.document, from, to));
    return [...path.slice(0, 1), ...steps.map((step) => ({ ...step, terrain: terrainAt(this.document, step) }))];
  }

  measureMovementPath(points: readonly Partial<Waypoint>[]): { distance: number; cost: number } {
    return measurePath(this.document, completePath(this.document, points));
  }

  #setControlled(controlled: boolean): void {
    if (this.controlled === controlled) return;
    this.controlled = controlled;
    this.document.client.hooks.callAll("controlToken", this, controlled);
  }
}
