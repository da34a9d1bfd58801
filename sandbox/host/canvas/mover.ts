import type { TokenDocument } from "../documents/token.js";
import { randomId, type Source } from "../source.js";
import type { Point } from "./grid.js";
import { constrainPath, stepsBetween } from "./path-rules.js";

/** `x` and `y` are the top-left corner in pixels, `width` and `height` are cells, and `elevation` is scene units. */
export interface Position extends Point {
  readonly elevation: number;
  readonly width: number;
  readonly height: number;
}

export interface Waypoint extends Position {
  readonly action: string;
  readonly checkpoint?: boolean;
  readonly intermediate?: boolean;
  readonly terrain?: { readonly difficulty: number; readonly difficultTerrain: boolean };
}

export interface ConstrainOptions {
  readonly ignoreWalls?: boolean;
  readonly ignoreTokens?: boolean;
}

export interface MoveOptions extends Source {
  readonly method?: string;
  readonly autoRotate?: boolean;
  readonly constrainOptions?: ConstrainOptions;
}

/** One stretch of a move, up to a checkpoint. */
export interface Movement {
  id: string;
  method: string;
  state: "pending" | "stopped" | "completed";
  readonly origin: Position;
  readonly destination: Position;
  readonly passed: { readonly waypoints: readonly Waypoint[] };
  readonly pending: { readonly waypoints: readonly Waypoint[] };
}

export function movementTo(origin: Position, passed: Waypoint[], pending: Waypoint[] = []): Movement {
  return {
    id: randomId(),
    method: "api",
    state: pending.length > 0 ? "pending" : "completed",
    origin,
    destination: passed.at(-1) ?? origin,
    passed: { waypoints: passed },
    pending: { waypoints: pending },
  };
}

/** Fills in what each waypoint leaves out from the one before it. */
export function completePath(token: TokenDocument, points: readonly Partial<Waypoint>[]): Waypoint[] {
  let last: Waypoint = { ...token.position, action: "walk" };
  return points.map((point) => {
    last = { ...last, checkpoint: false, ...point };
    if (!token.client.config.Token.movement.actions[last.action]) throw new Error(`Invalid action "${last.action}"`);
    return (last = { ...last, x: Math.round(last.x), y: Math.round(last.y) });
  });
}

/** Carries a token along a path on the client that asked for it, one update for each stretch. */
export class Mover {
  readonly #token: TokenDocument;
  #moveId: string | undefined;

  constructor(token: TokenDocument) {
    this.#token = token;
  }

  async move(points: readonly Partial<Waypoint>[], options: MoveOptions): Promise<boolean> {
    const token = this.#token;
    const { habits, hooks } = token.client;
    token.client.hostCall("TokenDocument#move");
    const wanted = completePath(token, [{}, ...points]);
    const [[, ...free], constrained] = constrainPath(token, wanted, options.constrainOptions ?? {});
    const path = free.slice(0, habits.shortenPathsTo ?? undefined);
    if (path.length === 0) return false;
    if (habits.moveResolves === "checkpoint") path[0] = { ...path[0]!, checkpoint: true };
    const moveId = (this.#moveId = randomId());
    const advance = async (): Promise<boolean> => {
      const length = path.findIndex(({ checkpoint }) => checkpoint) + 1 || path.length;
      const stretch = this.#stretchOver(path.splice(0, length), path, options);
      return hooks.call("preMoveToken", token, stretch, options) && (await this.#commit(stretch, options));
    };
    if (!(await advance())) return false;
    const rest = this.#finish(moveId, () => path.length > 0, advance);
    const whole = !constrained && free.length <= (habits.shortenPathsTo ?? Infinity);
    if (habits.moveResolves === "end") return (await rest) && whole;
    rest.catch(() => this.#stop());
    return true;
  }

  /** As in the host, the waypoints that were not reached stay listed as pending. */
  #stop(): false {
    this.#token.movement.state = "stopped";
    return false;
  }

  async #finish(moveId: string, remains: () => boolean, advance: () => Promise<boolean>): Promise<boolean> {
    while (remains()) {
      await this.#token.object?.movementAnimationPromise;
      if (this.#moveId !== moveId) return false;
      if (this.#token.client.connection.paused || !(await advance())) return this.#stop();
    }
    return true;
  }

  #stretchOver(waypoints: Waypoint[], pending: Waypoint[], { method = "api" }: MoveOptions): Movement {
    const origin = this.#token.position;
    const passed = waypoints.flatMap((to, index) => stepsBetween(this.#token, waypoints[index - 1] ?? origin, to));
    return { ...movementTo(origin, passed, [...pending]), method };
  }

  async #commit(stretch: Movement, { autoRotate = true, ...options }: MoveOptions): Promise<boolean> {
    const token = this.#token;
    const { x, y, elevation } = stretch.destination;
    const changes: Source = { x, y, elevation };
    const before = stretch.passed.waypoints.at(-2) ?? stretch.origin;
    // A token faces south at a rotation of 0.
    if (autoRotate) changes.rotation = Math.round((Math.atan2(y - before.y, x - before.x) * 180) / Math.PI + 270) % 360;
    if (token.combatant?.combat.started)
      changes._movementHistory = [...token.movementHistory, ...stretch.passed.waypoints];
    return (await token.update(changes, { ...options, stretch })) !== undefined;
  }
}
