import { message, TacticianError } from "../../engine/message.js";
import type { TokenDoc } from "./host.js";
import { type Place, placeOf } from "../scene/frame.js";
import { until, within } from "../waiting.js";

/** Long, because other modules hold a move while they ask someone about a reaction. */
const MOVE_MS = 120_000;
/** An animation can stall in a background tab, and nothing depends on it. */
const ANIMATION_MS = 3000;
/** Some modules refuse a move and then make it themselves, in parts. */
const REISSUE_MS = 500;
/** For a stopped token to reach its next checkpoint. */
const STOPPING_MS = 10_000;

export interface Waypoint extends Place {
  /** A key of `CONFIG.Token.movement.actions`. */
  readonly action: string;
}

/** What open-source modules call, and the core types lack or type differently. */
interface Movable {
  move(waypoints: readonly Waypoint[], options: object): Promise<boolean>;
  stopMovement?(): void;
  readonly movement?: { readonly state: string; readonly pending: { readonly waypoints: readonly unknown[] } };
  readonly object: {
    constrainMovementPath(waypoints: readonly Waypoint[], options: object): [path: Place[], constrained: boolean];
    readonly movementAnimationPromise?: Promise<void> | null;
  } | null;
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

export function isAt(token: TokenDoc, place: Place): boolean {
  return samePlace(placeOf(token), place);
}

function samePlace(a: Place, b: Place): boolean {
  return a.x === b.x && a.y === b.y && a.elevation === b.elevation;
}

/** The leading waypoints that the host lets the token reach. */
export function freeWaypoints(
  token: TokenDoc,
  waypoints: readonly Waypoint[],
  constrainOptions: object = {},
): readonly Waypoint[] {
  const { object } = token as unknown as Movable;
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
  waypoints: readonly Waypoint[],
  signal?: AbortSignal,
  constrainOptions: object = {},
): Promise<boolean> {
  const end = waypoints.at(-1);
  if (!end) return true;
  const movable = token as unknown as Movable;
  const rests = (): boolean => movable.movement?.state === "stopped" || !movable.movement?.pending.waypoints.length;
  return whileMoving(token, async () => {
    const move = movable.move(waypoints, { method: "api", autoRotate: false, showRuler: false, constrainOptions });
    const accepted = await within(MOVE_MS, move, signal);
    if (accepted === false) await until(() => isAt(token, end) || !rests(), REISSUE_MS, signal);
    await until(rests, MOVE_MS, signal);
    if (signal?.aborted) {
      // What is charged is how far the token really gets, so a stopped walk is still followed to its end.
      await within(REISSUE_MS, move);
      if (!rests()) movable.stopMovement?.();
      await until(rests, STOPPING_MS);
    } else if (!rests()) throw new TacticianError(message("Table.moveStalled", { name: token.name }));
    await within(ANIMATION_MS, Promise.resolve(movable.object?.movementAnimationPromise), signal);
    return isAt(token, end);
  });
}

/** Puts a token back, through walls and creatures and at no cost. */
export function displaceToken(token: TokenDoc, place: Place): Promise<boolean> {
  const constrainOptions = { ignoreWalls: true, ignoreCost: true, ignoreTokens: true };
  return moveToken(token, [{ ...place, action: "displace" }], undefined, constrainOptions);
}
