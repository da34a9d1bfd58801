import type { Point } from "../../host/canvas/grid.js";
import type { Scene } from "../../host/documents/scene.js";
import { DOOR_STATES, DOOR_TYPES, SENSE_TYPES, type Wall } from "../../host/documents/wall.js";
import { PIXI, type Graphics } from "./pixi.js";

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

export function isSeenAsDoor({ door, client }: Wall): boolean {
  return door === DOOR_TYPES.DOOR || (door === DOOR_TYPES.SECRET && client.user.isGM);
}

function colourOf(wall: Wall): number {
  return isSeenAsDoor(wall) ? COLOURS.door : wall.sight === SENSE_TYPES.NONE ? COLOURS.window : COLOURS.wall;
}

/** The walls around solid cells are part of the map's picture. */
export function drawWalls(graphics: Graphics, scene: Scene): void {
  const { size } = scene.grid;
  const walls = scene.walls.filter(({ flags }) => !flags.sandbox?.rock);
  const stroke = (wall: Wall, width: number, color: number): void => {
    graphics.lineStyle({ width: width * size, color, cap: PIXI.LINE_CAP.SQUARE });
    for (const [from, to] of leavesOf(wall)) graphics.moveTo(from.x, from.y).lineTo(to.x, to.y);
  };
  graphics.clear();
  for (const wall of walls) stroke(wall, 2 * THICKNESS, COLOURS.outline);
  for (const wall of walls) stroke(wall, THICKNESS, colourOf(wall));
  for (const door of walls.filter(isSeenAsDoor)) {
    const { x, y } = middleOf(door);
    graphics.lineStyle((THICKNESS * size) / 2, COLOURS.outline, door.isOpen ? 0.5 : 1);
    graphics.beginFill(door.ds === DOOR_STATES.LOCKED ? COLOURS.lock : COLOURS.handle, door.isOpen ? 0.6 : 1);
    graphics.drawCircle(x, y, HANDLE_RADIUS * size).endFill();
  }
}
