import { boardOf } from "../../engine/board/board.js";
import type { Display } from "../../foundry/display.js";
import { PALETTE } from "./palette.js";

type DangerMap = NonNullable<Display["danger"]>;

/** Shares of a cell's width. */
const SMALLEST_RADIUS = 0.07;
const LARGEST_RADIUS = 0.28;
const SAFE_EDGE = 0.24;
/** Hit points. Places this close to the safest are as good as it. */
const NEGLIGIBLE = 0.25;

export function dangerRange({ cells }: DangerMap): { least: number; worst: number } {
  const dangers = cells.length > 0 ? cells.map(({ danger }) => danger) : [0];
  return { least: Math.min(...dangers), worst: Math.max(...dangers) };
}

/** Size and shape carry the meaning, so that the map reads without colour and on any grid. */
export function drawDanger(container: PIXI.Container, dangerMap: DangerMap, span: number): void {
  const { map, cells } = dangerMap;
  const board = boardOf(map.board);
  const { least, worst } = dangerRange(dangerMap);
  const graphics = container.addChild(new PIXI.Graphics());
  for (const { position, danger } of cells) {
    const { x, y } = map.toCanvas(board.centreOf({ position, span }));
    if (danger - least <= NEGLIGIBLE) {
      const edge = map.cellPixels * SAFE_EDGE;
      graphics
        .beginFill(PALETTE.actor, 0.9)
        .drawRect(x - edge / 2, y - edge / 2, edge, edge)
        .endFill();
    } else {
      const share = (danger - least) / (worst - least);
      const radius = map.cellPixels * (SMALLEST_RADIUS + (LARGEST_RADIUS - SMALLEST_RADIUS) * share);
      graphics.beginFill(PALETTE.danger, 0.7).drawCircle(x, y, radius).endFill();
    }
  }
}
