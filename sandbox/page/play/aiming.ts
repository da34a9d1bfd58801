import { testCollision } from "../../host/canvas/collision.js";
import type { Point } from "../../host/canvas/grid.js";
import type { Token } from "../../host/canvas/token.js";
import type { Activity } from "../../host/dnd5e/activity.js";
import { getProperty } from "../../host/source.js";
import type { Aim } from "../board/pointer.js";
import { PIXI } from "../board/pixi.js";
import { numberAt } from "./system.js";

const FEET_IN_A_CELL = 5;
const CIRCLE_CORNERS = 48;

export function isArea({ target }: Activity): boolean {
  return Boolean(target?.template?.type);
}

export function mostTargetsOf(activity: Activity): number {
  return activity.type === "attack" ? 1 : Math.max(1, numberAt(activity, "target.affects.count"));
}

export function needsAim(activity: Activity): boolean {
  return isArea(activity) || activity.type === "damage" || getProperty(activity, "range.units") !== "self";
}

/** The origin and outline of an area while the pointer is at `point`. Shapes that are not pointed count as circles. */
function areaAt(caster: Token, activity: Activity, point: Point): { origin: Point; outline: Point[] } {
  const cell = caster.document.scene.grid.size;
  const length = (numberAt(activity, "target.template.size") / FEET_IN_A_CELL) * cell;
  const type = activity.target?.template?.type;
  const { center } = caster;
  const heading = Math.atan2(point.y - center.y, point.x - center.x);
  const at = ({ x, y }: Point, ahead: number, aside = 0, angle = heading): Point => ({
    x: x + ahead * Math.cos(angle) - aside * Math.sin(angle),
    y: y + ahead * Math.sin(angle) + aside * Math.cos(angle),
  });
  const edge = caster.document.getSize().width / 2;
  if (type === "cone" || type === "line") {
    const [tip, far, near] =
      type === "cone" ? [at(center, edge), length / 2, 0] : [at(center, edge), cell / 2, cell / 2];
    return {
      origin: center,
      outline: [at(tip, 0, near), at(tip, length, far), at(tip, length, -far), at(tip, 0, -near)],
    };
  }
  const [origin, radius] = type === "radius" ? [center, length + edge] : [point, type === "cube" ? length / 2 : length];
  const corner = (_: unknown, index: number): Point => at(origin, radius, 0, (2 * Math.PI * index) / CIRCLE_CORNERS);
  return { origin, outline: Array.from({ length: CIRCLE_CORNERS }, corner) };
}

/** As at a real table, nothing checks the range of what a person does. */
export function aimOf(caster: Token, activity: Activity, chosen: (targets: Token[]) => void): Aim {
  if (!isArea(activity)) return { outline: () => [], choose: (_, token) => token && chosen([token]) };
  const { scene, client } = caster.document;
  return {
    outline: (point) => areaAt(caster, activity, point).outline,
    choose(point) {
      const { origin, outline } = areaAt(caster, activity, point);
      const polygon = new PIXI.Polygon(outline);
      const isCaught = ({ center, actor }: Token): boolean =>
        polygon.contains(center.x, center.y) &&
        !actor?.statuses.has("dead") &&
        !testCollision(scene, origin, center, "move");
      chosen(
        client.canvas.tokens.placeables.filter((token) => isCaught(token) && (token !== caster || origin === point)),
      );
    },
  };
}
