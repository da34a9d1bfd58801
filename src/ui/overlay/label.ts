import type { Point } from "../../engine/board/types.js";
import { PALETTE } from "./palette.js";

/** Pixels on the screen. */
export const LABEL_HEIGHT = 18;
const FONT_SIZE = 12;
const PADDING = 4;
const RESOLUTION = 2;
const MOST_WRITINGS = 300;

export interface LabelStyle {
  readonly fill: number;
  readonly color: number;
  /** Canvas pixels for each pixel on the screen. */
  readonly scale: number;
}

/** Setting text is most of the cost of a drawing, and plans repeat the same few words. */
const writings = new Map<string, PIXI.Text>();

function written(text: string, fill: number): PIXI.Text {
  const key = `${fill} ${text}`;
  if (!writings.has(key)) {
    const writing = new PIXI.Text(text, { fontFamily: "sans-serif", fontSize: FONT_SIZE, fontWeight: "bold", fill });
    writing.resolution = RESOLUTION;
    writing.updateText(true);
    writings.set(key, writing);
  }
  return writings.get(key)!;
}

/** The first text that is set loads and measures the font, which is too much for the task that draws a plan. */
export function loadFont(): void {
  written("1", PALETTE.ink);
}

/** Only while no label is on the canvas, since labels share these textures. */
export function forgetWritings(keepUpTo = MOST_WRITINGS): void {
  if (writings.size <= keepUpTo) return;
  for (const writing of writings.values()) writing.destroy();
  writings.clear();
}

/** A pill of text centred on `at`, which keeps its size on the screen at any zoom. */
export function label(text: string, at: Point, { fill, color, scale }: LabelStyle): PIXI.Container {
  const writing = new PIXI.Sprite(written(text, color).texture);
  writing.name = text;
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
