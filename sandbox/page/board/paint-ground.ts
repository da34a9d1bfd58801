/** Water and ledges, from the regions that are marked as such. The numbers are a picture's, chosen by eye. */
import type { Region } from "../../host/documents/region.js";
import type { Scene } from "../../host/documents/scene.js";
import { MODULE_ID } from "../../setup/table-spec.js";
import type { Brush } from "./brush.js";

const WATER = "#2a7fb8b0";
const FLOOD = "#1f6fa866";
const MOST_RIPPLES = 400;

function paintWater(brush: Brush, { outlines, bounds }: Region): void {
  const { context, cellPixels } = brush;
  context.save();
  brush.fill(outlines, WATER);
  context.clip();
  const ripples = Math.min(MOST_RIPPLES, (2 * bounds.width * bounds.height) / cellPixels ** 2);
  for (let count = 0; count < ripples; count++) {
    const start = { x: bounds.x + brush.between(0, bounds.width), y: bounds.y + brush.between(0, bounds.height) };
    brush.stroke([[0, 1, 2, 3].map((n) => brush.shifted(start, 0.1 * n, n % 2 ? -0.04 : 0))], 0.025, "#d6f1ff70");
  }
  context.restore();
}

function paintLedge(brush: Brush, { outlines, elevation }: Region, units: string): void {
  const { context, cellPixels } = brush;
  const corner = outlines[0]?.[0];
  brush.withShadow(0.4, () => brush.fill(outlines, "#a3947acc"));
  if (!corner || elevation.top === null) return;
  const { x, y } = brush.shifted(corner, 0.08, 0.3);
  Object.assign(context, { fillStyle: "#211c16", font: `bold ${0.28 * cellPixels}px sans-serif` });
  context.fillText(`▲ ${elevation.top} ${units}`, x, y);
}

export function paintGround(brush: Brush, scene: Scene): void {
  for (const region of scene.regions) {
    const ground = region.getFlag(MODULE_ID, "ground.kind");
    if (ground === "water") paintWater(brush, region);
    else if (ground === "ledge") paintLedge(brush, region, scene.grid.units);
  }
  if (scene.getFlag(MODULE_ID, "scene.underwater") !== true) return;
  const { x, y, width, height } = scene.dimensions.sceneRect;
  brush.context.fillStyle = FLOOD;
  brush.context.fillRect(x, y, width, height);
}
