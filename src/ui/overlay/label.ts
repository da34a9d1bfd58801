import type { Point } from "../../engine/board/types.js";
import { PALETTE } from "./palette.js";

/** Pixels on the screen. */
export const LABEL_HEIGHT = 18;
const FONT_SIZE = 12;
const PADDING = 4;

export interface LabelStyle {
  readonly fill: number;
  readonly color: number;
  /** Canvas pixels for each pixel on the screen. */
  readonly scale: number;
}

/** A pill of text centred on `at`, which keeps its size on the screen at any zoom. */
export function label(text: string, at: Point, { fill, color, scale }: LabelStyle): PIXI.Container {
  const writing = new PIXI.Text(text, {
    fontFamily: "sans-serif",
    fontSize: FONT_SIZE,
    fontWeight: "bold",
    fill: color,
  });
  writing.resolution = 2;
  writing.anchor.set(0.5);
  const width = Math.max(LABEL_HEIGHT, writing.width + 2 * PADDING);
  const pill = new PIXI.Graphics()
    .lineStyle(1, PALETTE.ink)
    .beginFill(fill, 0.92)
    .drawRoundedRect(-width / 2, -LABEL_HEIGHT / 2, width, LABEL_HEIGHT, LABEL_HEIGHT / 2)
    .endFill();
  pill.addChild(writing);
  pill.position.set(at.x, at.y);
  pill.scale.set(scale);
  return pill;
}
