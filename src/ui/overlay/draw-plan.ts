import { boardOf } from "../../engine/board/board.js";
import type { Point } from "../../engine/board/types.js";
import type { SceneMap } from "../../foundry/scene/scene-map.js";
import { outlineOf } from "./area-outline.js";
import { forgetWritings } from "./label.js";
import { labelsOf } from "./plan-labels.js";
import { PALETTE } from "./palette.js";
import type { Picture, Marker } from "./picture.js";

/** Pixels on the screen. */
const LINE = 3;
const DASH = 7;
const ARROW = 11;

/** Share of a creature's width. */
const RING = 0.48;

function towards(from: Point, to: Point, length: number): Point {
  const share = length / (Math.hypot(to.x - from.x, to.y - from.y) || 1);
  return { x: from.x + (to.x - from.x) * share, y: from.y + (to.y - from.y) * share };
}

class Pen {
  readonly graphics = new PIXI.Graphics();

  constructor(private readonly scale: number) {}

  /** Traces the same shape twice: broad and dark, then narrow and in colour. */
  stroke(color: number, trace: (graphics: PIXI.Graphics) => void): void {
    trace(this.graphics.lineStyle((LINE + 3) * this.scale, PALETTE.ink, 0.6));
    trace(this.graphics.lineStyle(LINE * this.scale, color));
  }

  arrow(points: readonly Point[], color: number, dashed: boolean): void {
    const [before, tip] = points.slice(-2);
    if (!before || !tip) return;
    const back = towards(tip, before, ARROW * this.scale);
    const across = { x: (back.y - tip.y) * 0.6, y: (tip.x - back.x) * 0.6 };
    this.stroke(color, (graphics) => {
      if (dashed) this.#dashes(before, tip);
      else points.forEach(({ x, y }, index) => (index ? graphics.lineTo(x, y) : graphics.moveTo(x, y)));
      graphics.moveTo(back.x + across.x, back.y + across.y);
      graphics.lineTo(tip.x, tip.y).lineTo(back.x - across.x, back.y - across.y);
    });
  }

  #dashes(from: Point, to: Point): void {
    const length = Math.hypot(to.x - from.x, to.y - from.y);
    const dash = DASH * this.scale;
    for (let done = 0; done < length; done += 2.2 * dash) {
      const start = towards(from, to, done);
      const end = towards(from, to, Math.min(length, done + dash));
      this.graphics.moveTo(start.x, start.y).lineTo(end.x, end.y);
    }
  }
}

/** `scale` is the number of canvas pixels for each pixel on the screen. */
export function drawPlan(container: PIXI.Container, picture: Picture, map: SceneMap, scale: number): void {
  forgetWritings();
  const pen = new Pen(scale);
  const radiusOf = (spot: Marker): number => spot.span * map.cellPixels * RING;
  container.addChild(pen.graphics);

  for (const placement of picture.areas) {
    const corners = outlineOf(boardOf(map.board), placement).flatMap((point) => {
      const { x, y } = map.toCanvas(point);
      return [x, y];
    });
    pen.graphics.lineStyle(0).beginFill(PALETTE.enemy, 0.22).drawPolygon(corners).endFill();
    pen.stroke(PALETTE.enemy, (graphics) => graphics.drawPolygon(corners));
    // Where a GM who plays the step by hand would put the template.
    const origin = map.toCanvas(placement.origin);
    pen.stroke(PALETTE.enemy, (graphics) => graphics.drawCircle(origin.x, origin.y, LINE * scale));
  }
  for (const spot of picture.spots) {
    const { x, y } = map.toCanvas(spot.centre);
    const color = PALETTE[spot.role];
    if (spot.role === "actor")
      pen.graphics.lineStyle(0).beginFill(color, 0.2).drawCircle(x, y, radiusOf(spot)).endFill();
    pen.stroke(color, (graphics) => graphics.drawCircle(x, y, radiusOf(spot)));
  }
  for (const { from, to } of picture.doors) {
    const [start, end] = [map.toCanvas(from), map.toCanvas(to)];
    pen.stroke(PALETTE.actor, (graphics) => graphics.moveTo(start.x, start.y).lineTo(end.x, end.y));
  }
  for (const { points, teleport } of picture.routes) {
    const line = points
      .filter((point, index) => point.x !== points[index - 1]?.x || point.y !== points[index - 1]?.y)
      .map((point) => map.toCanvas(point));
    pen.arrow(line, PALETTE.actor, teleport);
  }
  for (const { from, to } of picture.aims) {
    if (from === to) continue;
    const [start, end] = [map.toCanvas(from.centre), map.toCanvas(to.centre)];
    const line = [towards(start, end, radiusOf(from) * 0.5), towards(end, start, radiusOf(to) * 0.7)];
    pen.arrow(line, PALETTE[to.role], true);
  }
  for (const pill of labelsOf(picture.spots, map, scale)) container.addChild(pill);
}
