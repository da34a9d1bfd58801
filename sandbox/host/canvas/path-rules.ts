import { DISPOSITIONS } from "../documents/dispositions.js";
import type { TokenDocument } from "../documents/token.js";
import { getProperty } from "../source.js";
import { testCollision } from "./collision.js";
import { legsOf } from "./grid.js";
import type { ConstrainOptions, Position, Waypoint } from "./mover.js";

const SIZES = ["tiny", "sm", "med", "lg", "huge", "grg"];
const PASSABLE_STATUSES = ["incapacitated", "dead", "ethereal"];
const DIFFICULT = 2;

function automationOf({ client }: TokenDocument): unknown {
  return client.settings.get("dnd5e", "movementAutomation");
}

function isModern({ client }: TokenDocument): boolean {
  return client.settings.get("dnd5e", "rulesVersion") === "modern";
}

function sizeOf({ actor }: TokenDocument): number {
  return SIZES.indexOf(getProperty(actor, "system.traits.size") as string);
}

function isPassable({ actor }: TokenDocument): boolean {
  return PASSABLE_STATUSES.some((status) => actor?.statuses.has(status));
}

/** The other creatures in the cells that `token` would take. A selected token is overlooked, as in dnd5e. */
function occupantsAt(token: TokenDocument, place: Position): TokenDocument[] {
  const cells = token.getOccupiedGridSpaceOffsets(place);
  return token.scene.tokens.filter((other) => {
    if (other === token || other.hidden || other.disposition === DISPOSITIONS.SECRET) return false;
    if (other.object?.controlled || other.position.elevation !== place.elevation) return false;
    if (isModern(token) && SIZES[sizeOf(other)] === "tiny") return false;
    const taken = other.getOccupiedGridSpaceOffsets(other.position);
    return taken.some(({ i, j }) => cells.some((cell) => cell.i === i && cell.j === j));
  });
}

function blocks(other: TokenDocument, token: TokenDocument): boolean {
  if (other.disposition === token.disposition || isPassable(other) || isPassable(token)) return false;
  return Math.abs(sizeOf(other) - sizeOf(token)) <= 1;
}

/** The places, one cell apart, from after `from` up to `to`. */
export function stepsBetween(token: TokenDocument, from: Position, to: Waypoint): Waypoint[] {
  const { grid } = token.scene;
  if (!grid.isSquare || token.client.config.Token.movement.actions[to.action]?.teleport) return [to];
  const count = Math.max(1, Math.round(Math.max(Math.abs(to.x - from.x), Math.abs(to.y - from.y)) / grid.size));
  return Array.from({ length: count }, (_, index) => {
    const along = (start: number, end: number): number =>
      start + Math.round((((end - start) / grid.size) * (index + 1)) / count) * grid.size;
    if (index === count - 1) return to;
    return { ...to, x: along(from.x, to.x), y: along(from.y, to.y), checkpoint: false, intermediate: true };
  });
}

/** Cuts a path, which begins with its origin, short of the first wall or creature that stops it. */
export function constrainPath(
  token: TokenDocument,
  path: readonly Waypoint[],
  { ignoreWalls, ignoreTokens }: ConstrainOptions,
): [Waypoint[], boolean] {
  const free = path.slice(0, 1);
  for (const [from, to] of legsOf(path)) {
    const { walls, teleport } = token.client.config.Token.movement.actions[to.action]!;
    let last = from;
    for (const step of stepsBetween(token, from, to)) {
      const [start, end] = [token.getCenterPoint(last), token.getCenterPoint(step)];
      const hitsWall = !ignoreWalls && walls !== null && testCollision(token.scene, start, end, walls);
      const mindsTokens = !ignoreTokens && !teleport && automationOf(token) === "full";
      if (hitsWall || (mindsTokens && occupantsAt(token, step).some((other) => blocks(other, token)))) {
        return [last === from ? free : [...free, last], true];
      }
      last = step;
    }
    free.push(to);
  }
  return [free, false];
}

/** What regions make of the cost of entering a place. dnd5e's difficult terrain does not stack with itself. */
export function terrainAt(token: TokenDocument, place: Waypoint): { difficulty: number; difficultTerrain: boolean } {
  const behaviors = token.scene.regions
    .filter((region) => token.testInsideRegion(region, place))
    .flatMap((region) =>
      region.behaviors.filter(
        ({ disabled, system }) => !disabled && !system.ignoredDispositions?.includes(token.disposition),
      ),
    );
  return {
    difficulty: behaviors.reduce((factor, { system }) => factor * (system.difficulties?.[place.action] ?? 1), 1),
    difficultTerrain: automationOf(token) !== "none" && behaviors.some(({ type }) => type === "dnd5e.difficultTerrain"),
  };
}

/** The distance and cost of a path in scene units. Regions count only where a waypoint carries their `terrain`. */
export function measurePath(token: TokenDocument, path: readonly Waypoint[]): { distance: number; cost: number } {
  const { grid } = token.scene;
  const centres = path.map((place) => token.getCenterPoint(place));
  let [distance, cost] = [0, 0];
  path.slice(1).forEach((place, index) => {
    const length = grid.measurePath(centres.slice(0, index + 2)).distance - distance;
    const crowded =
      automationOf(token) !== "none" &&
      occupantsAt(token, place).some((other) => !isModern(token) || other.disposition !== token.disposition);
    const factor = (place.terrain?.difficulty ?? 1) * (crowded || place.terrain?.difficultTerrain ? DIFFICULT : 1);
    distance += length;
    if (token.client.config.Token.movement.actions[place.action]?.measure) {
      cost += length * (factor + (place.action === "crawl" ? 1 : 0));
    }
  });
  return { distance, cost };
}
