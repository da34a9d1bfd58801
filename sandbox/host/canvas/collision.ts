import type { Scene } from "../documents/scene.js";
import { SENSE_TYPES, WALL_DIRECTIONS, type Wall } from "../documents/wall.js";
import type { Point } from "./grid.js";

export type CollisionType = "move" | "sight";

/** Negative when `point` lies to the left of the line from `from` to `to`, as seen on the screen. */
function sideOf(from: Point, to: Point, point: Point): number {
  return Math.sign((to.x - from.x) * (point.y - from.y) - (to.y - from.y) * (point.x - from.x));
}

function crosses(wall: Wall, from: Point, to: Point): boolean {
  const [a, b] = [
    { x: wall.c[0], y: wall.c[1] },
    { x: wall.c[2], y: wall.c[3] },
  ];
  const start = sideOf(a, b, from);
  // A one-way wall stops only what starts on the side that it names.
  if (wall.dir === (start < 0 ? WALL_DIRECTIONS.RIGHT : WALL_DIRECTIONS.LEFT)) return false;
  return start !== 0 && start !== sideOf(a, b, to) && sideOf(from, to, a) * sideOf(from, to, b) <= 0;
}

/** Whether walls stop a ray. Touching the end of a wall counts, and sight passes one limited wall. */
export function testCollision(scene: Scene, from: Point, to: Point, type: CollisionType): boolean {
  const crossed = scene.walls.filter(
    (wall) => !wall.isOpen && wall[type] !== SENSE_TYPES.NONE && crosses(wall, from, to),
  );
  return crossed.length > 1 || crossed.some((wall) => wall[type] !== SENSE_TYPES.LIMITED);
}
