import type { Point } from "../../host/canvas/grid.js";
import type { Scene } from "../../host/documents/scene.js";
import { DOOR_STATES, DOOR_TYPES, SENSE_TYPES, type Wall } from "../../host/documents/wall.js";
import type { Graphics } from "./pixi.js";

const COLOURS = {
  outline: 0x17141a,
  wall: 0xa59a8a,
  window: 0x9fd6ee,
  door: 0xb57b3c,
  handle: 0xf1dfae,
  lock: 0x4a4550,
};
/** In cells. */
const THICKNESS = 0.1;
export const HANDLE_RADIUS = 0.16;
/** Radians by which the leaves of an open door are turned. */
const SWING = 1.35;

export function middleOf({ c: [x, y, endX, endY] }: Wall): Point {
  return { x: (x + endX) / 2, y: (y + endY) / 2 };
}

/** A door has two leaves, each hinged at one end of its wall. */
function leavesOf(wall: Wall): [Point, Point][] {
  const middle = middleOf(wall);
  return [0, 2].map((end) => {
    const hinge = { x: wall.c[end]!, y: wall.c[end + 1]! };
    const length = Math.hypot(middle.x - hinge.x, middle.y - hinge.y);
    const angle = Math.atan2(middle.y - hinge.y, middle.x - hinge.x) + (wall.isOpen ? (end ? -SWING : SWING) : 0);
    return [hinge, { x: hinge.x + length * Math.cos(angle), y: hinge.y + length * Math.sin(angle) }];
  });
}

/** The walls around solid cells are part of the map's picture. A player sees a secret door as a wall. */
export function drawWalls(graphics: Graphics, scene: Scene): void {
  const { size } = scene.grid;
  graphics.clear();
  for (const wall of scene.walls.filter(({ flags }) => !flags.sandbox?.rock)) {
    const isDoor = wall.door === DOOR_TYPES.DOOR || (wall.door === DOOR_TYPES.SECRET && scene.client.user.isGM);
    const colour = isDoor ? COLOURS.door : wall.sight === SENSE_TYPES.NONE ? COLOURS.window : COLOURS.wall;
    for (const [width, ink] of [
      [2 * THICKNESS, COLOURS.outline],
      [THICKNESS, colour],
    ] as const) {
      for (const [from, to] of leavesOf(wall))
        graphics
          .lineStyle(width * size, ink)
          .moveTo(from.x, from.y)
          .lineTo(to.x, to.y);
    }
    if (!isDoor) continue;
    const { x, y } = middleOf(wall);
    graphics.lineStyle((THICKNESS * size) / 2, COLOURS.outline, wall.isOpen ? 0.5 : 1);
    graphics.beginFill(wall.ds === DOOR_STATES.LOCKED ? COLOURS.lock : COLOURS.handle, wall.isOpen ? 0.6 : 1);
    graphics.drawCircle(x, y, HANDLE_RADIUS * size).endFill();
  }
}
