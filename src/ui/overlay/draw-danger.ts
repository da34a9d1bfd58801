import { boardOf } from "../../engine/board/board.js";
import type { Display } from "../../foundry/display.js";
import { PALETTE } from "./palette.js";

type DangerMap = NonNullable<Display["danger"]>;

/** Shares of a cell's width. The legend in `plan.css` has the same marks. */
const SAFE_EDGE = 0.24;
const RADIUS_A_GRADE = 0.075;
const GRADES_OF_DOTS = 3;

/**
 * The whole hit points that each grade stands for, from the safest. The grades share out the values that occur, so they
 * differ however close those lie.
 */
export function dangerGrades({ cells }: Pick<DangerMap, "cells">): number[][] {
  const values = [...new Set(cells.map(({ danger }) => Math.round(danger)))].sort((a, b) => a - b);
  const worse = Math.max(GRADES_OF_DOTS, values.length - 1);
  const grades: number[][] = [];
  values.forEach((value, rank) => (grades[Math.ceil((rank * GRADES_OF_DOTS) / worse)] ??= []).push(value));
  return grades;
}

/** Size and shape carry the meaning, so that the map reads without colour and on any grid. */
export function drawDanger(container: PIXI.Container, dangerMap: DangerMap, span: number): void {
  const { map, cells } = dangerMap;
  const board = boardOf(map.board);
  const grades = dangerGrades(dangerMap);
  const edge = map.cellPixels * SAFE_EDGE;
  const graphics = container.addChild(new PIXI.Graphics()).lineStyle(1, PALETTE.ink);
  for (const { position, danger } of cells) {
    const { x, y } = map.toCanvas(board.centreOf({ position, span }));
    const grade = grades.findIndex((values) => values.includes(Math.round(danger)));
    if (grade > 0) graphics.beginFill(PALETTE.danger, 0.7).drawCircle(x, y, map.cellPixels * RADIUS_A_GRADE * grade);
    else graphics.beginFill(PALETTE.actor, 0.9).drawRect(x - edge / 2, y - edge / 2, edge, edge);
    graphics.endFill();
  }
}
