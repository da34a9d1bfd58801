/** Shows an area on the canvas while its action lasts, which modules such as Automated Animations wait for, and a zone while it lasts. */
import type { AreaPlacement, Point } from "../../engine/board/types.js";
import { ownFlags } from "./chat.js";
import { textAt, valueAt, type Activity, type Data, type HostScene } from "./documents.js";
import { FLAG_SCOPE, isFoundryFourteen } from "./host.js";
import { remove } from "./writes.js";

/** How the board lies on the viewed scene. */
export interface AreaFrame {
  readonly board: { readonly cellFeet: number };
  /** The elevation of the ground. */
  readonly floor: number;
  /** In Foundry 14. */
  readonly level?: { readonly id: string };
  toCanvas(point: Point): Point;
}

/** Degrees across a cone that is as wide as it is long. */
const CONE_ANGLE = 53.13;
const LINE_WIDTH_FEET = 5;
/** Foundry's `REGION_VISIBILITY.ALWAYS`. */
const ALWAYS_VISIBLE = 2;

/** Lengths are in cells and the direction is in degrees. A cube lies at its top-left corner. */
interface Outline extends Point {
  readonly shape: "circle" | "cone" | "line" | "cube";
  readonly length: number;
  readonly width: number;
  readonly direction: number;
}

function outlineOf({ area, origin, direction, pitch = 0, span = 1 }: AreaPlacement, frame: AreaFrame): Outline {
  const { cellFeet } = frame.board;
  const size = area.size / cellFeet;
  const common = {
    ...frame.toCanvas(origin),
    width: (area.width ?? LINE_WIDTH_FEET) / cellFeet,
    direction: ((direction * 180) / Math.PI + 360) % 360,
  };
  switch (area.shape) {
    case "sphere":
      return { ...common, shape: "circle", length: size };
    case "emanation":
      return { ...common, shape: "circle", length: size + span / 2 };
    case "cube":
      return {
        ...common,
        ...frame.toCanvas({ x: origin.x - size / 2, y: origin.y - size / 2 }),
        shape: "cube",
        length: size,
      };
    case "wall": {
      const start = { x: origin.x - (Math.cos(direction) * size) / 2, y: origin.y - (Math.sin(direction) * size) / 2 };
      return { ...common, ...frame.toCanvas(start), shape: "line", length: size, width: 1 };
    }
    default:
      return { ...common, shape: area.shape, length: size * Math.cos(pitch) };
  }
}

/** Foundry 13 measures in the scene's unit, and takes a square by its diagonal. */
function templateData({ shape, x, y, length, width, direction }: Outline, { grid }: HostScene): Data {
  const distance = length * grid.distance;
  const shapes = {
    circle: { t: "circle", distance },
    cone: { t: "cone", distance, direction, angle: CONE_ANGLE },
    line: { t: "ray", distance, direction, width: width * grid.distance },
    cube: { t: "rect", distance: distance * Math.SQRT2, direction: 45 },
  };
  return { x: Math.round(x), y: Math.round(y), ...shapes[shape] };
}

/** Foundry 14 measures in pixels. */
function regionData(
  { shape, x, y, length, width, direction: rotation }: Outline,
  { grid }: HostScene,
  level?: string,
): Data {
  const pixels = length * grid.size;
  const shapes = {
    circle: { type: "circle", radius: pixels },
    cone: { type: "cone", radius: pixels, angle: CONE_ANGLE, rotation },
    line: { type: "line", length: pixels, width: width * grid.size, rotation },
    cube: { type: "rectangle", width: pixels, height: pixels },
  };
  return {
    shapes: [{ x: Math.round(x), y: Math.round(y), ...shapes[shape] }],
    visibility: ALWAYS_VISIBLE,
    ...(level && { levels: [level] }),
  };
}

function documentType(): string {
  return isFoundryFourteen() ? "Region" : "MeasuredTemplate";
}

function isPassingArea(document: object): boolean {
  return valueAt(document, `flags.${FLAG_SCOPE}.area`) === true;
}

/** The key of the zone that a template or a region shows. */
export function zoneDrawnBy(document: object): string | undefined {
  return textAt(document, `flags.${FLAG_SCOPE}.zone`);
}

/** Whether a template or a region is one of these, and so no change to the scene. */
export function isShownArea(document: object): boolean {
  return isPassingArea(document) || zoneDrawnBy(document) !== undefined;
}

export interface ShownArea {
  readonly name: string;
  readonly placement: AreaPlacement;
}

/** The rules go on without the picture, should the host refuse it. */
async function draw(scene: HostScene, frame: AreaFrame, { name, placement }: ShownArea, flags: Data): Promise<void> {
  const outline = outlineOf(placement, frame);
  const type = documentType();
  const data =
    type === "Region"
      ? { ...regionData(outline, scene, frame.level?.id), name }
      : { ...templateData(outline, scene), elevation: frame.floor + placement.z * scene.grid.distance };
  await scene.createEmbeddedDocuments(type, [{ ...data, flags }]).catch(console.warn);
}

export function showArea(scene: HostScene, frame: AreaFrame, area: ShownArea & { activity?: Activity }): Promise<void> {
  const { activity } = area;
  return draw(scene, frame, area, {
    [FLAG_SCOPE]: { ...(ownFlags()[FLAG_SCOPE] as Data), area: true },
    ...(activity && { dnd5e: { origin: activity.uuid, item: activity.item.uuid } }),
  });
}

/** Also removes those that a reload or a refused deletion has left. */
export async function clearAreas(scene: HostScene): Promise<void> {
  for (const area of [...scene.getEmbeddedCollection(documentType())].filter(isPassingArea)) {
    await remove(area).catch(console.warn);
  }
}

/**
 * Leaves one picture on the scene for each of these zones, by its key, and none of any other. They name no activity,
 * which would give their maker away and start its animation a second time.
 */
export async function showZones(
  scene: HostScene,
  zones: ReadonlyMap<string, ShownArea & { frame: AreaFrame }>,
): Promise<void> {
  const missing = new Map(zones);
  for (const picture of [...scene.getEmbeddedCollection(documentType())]) {
    const key = zoneDrawnBy(picture);
    if (key && !missing.delete(key)) await remove(picture).catch(console.warn);
  }
  for (const [key, zone] of missing) await draw(scene, zone.frame, zone, { [FLAG_SCOPE]: { zone: key } });
}
