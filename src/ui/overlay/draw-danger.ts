import { boardOf } from "../../engine/board/board.js";
import type { Display } from "../../foundry/display.js";
import { PALETTE } from "./palette.js";

/** Shares of a cell's width. */
const SMALLEST_RADIUS = 0.06;
const LARGEST_RADIUS = 0.4;

export function worstDanger({ cells }: NonNullable<Display["danger"]>): number {
  return cells.reduce((worst, { danger }) => Math.max(worst, danger), 0);
}

/** Danger is shown by the size of a dot as well as its depth, so that it reads without colour and on any grid. */
export function drawDanger(container: PIXI.Container, danger: NonNullable<Display["danger"]>): void {
  const { map, cells } = danger;
  const board = boardOf(map.board);
  const worst = worstDanger(danger);
  const graphics = container.addChild(new PIXI.Graphics());
  for (const cell of cells) {
    const { x, y } = map.toCanvas(board.centreOf({ position: cell.position, span: 1 }));
    const share = cell.danger > 0 ? cell.danger / worst : 0;
    const radius = map.cellPixels * (SMALLEST_RADIUS + (LARGEST_RADIUS - SMALLEST_RADIUS) * share);
    graphics.beginFill(share > 0 ? PALETTE.danger : PALETTE.actor, share > 0 ? 0.35 + 0.35 * share : 0.9);
    graphics.drawCircle(x, y, radius).endFill();
  }
}
