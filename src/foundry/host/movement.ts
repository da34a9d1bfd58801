import { message, TacticianError } from "../../engine/message.js";
import type { TokenDoc } from "./host.js";
import { until, within } from "../../dnd5e/perform/waiting.js";

/** Long, because other modules hold a move while they ask someone about a reaction. */
const MOVE_MS = 120_000;
/** An animation can stall in a background tab, and nothing depends on it. */
const ANIMATION_MS = 3000;
/** Some modules refuse a move and then make it themselves, in parts. */
const REISSUE_MS = 500;
/** For a stopped token to reach its next checkpoint. */
const STOPPING_MS = 10_000;

/** Where a token is: its top-left corner in pixels, and its elevation in the scene's unit. */
export interface CanvasPosition {
  readonly x: number;
  readonly y: number;
  readonly elevation: number;
}

/** `x` and `y` of the document itself lag behind while a token is animated. */
export function placeOf(token: TokenDoc): CanvasPosition {
  return barePlace(token._source);
}

export function barePlace({ x, y, elevation }: CanvasPosition): CanvasPosition {
  return { x, y, elevation };
}

export interface CanvasWaypoint extends CanvasPosition {
  /** A key of `CONFIG.Token.movement.actions`. */
  readonly action: string;
}

/** One stretch of a movement, as the `moveToken` hook gives it. */
export interface Movement {
  readonly method?: string;
  readonly origin: CanvasPosition;
  readonly passed: { readonly waypoints: readonly (CanvasPosition & { readonly action?: string })[] };
}

/** `ignoreTokens` is dnd5e's. */
interface Constraints {
  readonly ignoreWalls?: boolean;
  readonly ignoreCost?: boolean;
  readonly ignoreTokens?: boolean;
}

/** What dnd5e and open-source modules call on a token's canvas object, and the core types lack or type more strictly. */
interface DrawnToken {
  readonly movementAnimationPromise?: Promise<void> | null;
  constrainMovementPath(
    waypoints: readonly CanvasWaypoint[],
    options: Constraints,
  ): [path: CanvasPosition[], constrained: boolean];
}

function drawn({ object }: TokenDoc): DrawnToken | null {
  return object as unknown as DrawnToken | null;
}

const moving = new Set<string>();

/** Whether the token's present movement is this module's. */
export function isMovedByUs(token: TokenDoc): boolean {
  return moving.has(token.uuid);
}

/** Foundry counts a change of size as movement too. */
export async function whileMoving<Result>(token: TokenDoc, work: () => Promise<Result>): Promise<Result> {
  moving.add(token.uuid);
  try {
    return await work();
  } finally {
    moving.delete(token.uuid);
  }
}

export function isAt(token: TokenDoc, place: CanvasPosition): boolean {
  return samePlace(placeOf(token), place);
}

function samePlace(a: CanvasPosition, b: CanvasPosition): boolean {
  return a.x === b.x && a.y === b.y && a.elevation === b.elevation;
}

/** The leading waypoints that the host lets the token reach. */
export function freeWaypoints(
  token: TokenDoc,
  waypoints: readonly CanvasWaypoint[],
  constrainOptions: Constraints = {},
): readonly CanvasWaypoint[] {
  const object = drawn(token);
  if (!object) throw new TacticianError(message("Table.noScene"));
  const [first] = waypoints;
  if (!first) return waypoints;
  const [path, constrained] = object.constrainMovementPath(
    [{ ...first, ...placeOf(token) }, ...waypoints],
    constrainOptions,
  );
  if (!constrained) return waypoints;
  const blocked = waypoints.findIndex((waypoint) => !path.some((place) => samePlace(place, waypoint)));
  return blocked < 0 ? waypoints : waypoints.slice(0, blocked);
}

/**
 * Resolves when the token has come to rest, with whether it arrived. Foundry 13 resolves `move` at the first
 * checkpoint and Foundry 14 at the end, so the token itself is watched.
 */
export async function moveToken(
  token: TokenDoc,
  waypoints: readonly CanvasWaypoint[],
  signal?: AbortSignal,
  constrainOptions: Constraints = {},
): Promise<boolean> {
  const end = waypoints.at(-1);
  if (!end) return true;
  const rests = (): boolean => token.movement?.state === "stopped" || !token.movement?.pending.waypoints.length;
  return whileMoving(token, async () => {
    const move = token.move([...waypoints], {
      method: "api",
      autoRotate: false,
      showRuler: false,
      constrainOptions: { ignoreWalls: false, ignoreCost: false, ...constrainOptions },
    });
    const accepted = await within(MOVE_MS, move, signal);
    if (accepted === false) await until(() => isAt(token, end) || !rests(), REISSUE_MS, signal);
    await until(rests, MOVE_MS, signal);
    if (signal?.aborted) {
      // What is charged is how far the token really gets, so a stopped walk is still followed to its end.
      await within(REISSUE_MS, move);
      if (!rests()) token.stopMovement?.();
      await until(rests, STOPPING_MS);
    } else if (!rests()) throw new TacticianError(message("Table.moveStalled", { name: token.name }));
    await within(ANIMATION_MS, Promise.resolve(drawn(token)?.movementAnimationPromise), signal);
    return isAt(token, end);
  });
}

/** Puts a token back, through walls and creatures and at no cost. */
export function displaceToken(token: TokenDoc, place: CanvasPosition): Promise<boolean> {
  const constrainOptions = { ignoreWalls: true, ignoreCost: true, ignoreTokens: true };
  return moveToken(token, [{ ...place, action: "displace" }], undefined, constrainOptions);
}
