import { boardOf } from "../../engine/board/board.js";
import { TOLERANCE } from "../../engine/board/geometry.js";
import { checkMapSize } from "../../engine/board/limits.js";
import { type BoardData, DIAGONAL_RULES, type Grid, type GridPosition, type Point } from "../../engine/board/types.js";
import type { TokenDoc } from "../host/host.js";
import { setting } from "../settings.js";
import { floorOf } from "./floor.js";
import { feetPerUnit } from "./units.js";
import { type Level, roofOver } from "../host/levels.js";
import { type CanvasPosition, placeOf } from "../host/movement.js";
import { numberAt } from "../../dnd5e/perform/documents.js";
import { sceneSettingsOf } from "./scene-settings.js";

const USUAL_CELL_FEET = 5;

/** How the cells of the board lie on the canvas of a scene, leaving out its padding. */
export class SceneFrame {
  /** The grid alone, without walls and terrain. */
  readonly emptyBoard: BoardData;
  readonly cellPixels: number;
  /** The elevation of the ground. */
  readonly floor: number;
  readonly #cellElevation: number;
  readonly #origin: Point;

  constructor(
    readonly scene: Scene.Implementation,
    readonly level: Level | undefined,
  ) {
    const { grid, dimensions } = scene;
    const { grid: shape, width, height, firstCentre, rock = [] } = layoutOf(grid, dimensions.sceneRect);
    checkMapSize(width, height);
    const unitFeet = feetPerUnit(grid);
    const cellFeet = unitFeet ? Number((grid.distance * unitFeet).toFixed(2)) : USUAL_CELL_FEET;
    this.floor = floorOf(scene, level);
    const underRoof = Math.ceil((roofOver(scene, level, this.floor) - this.floor) / grid.distance - TOLERANCE) - 1;
    const { ceiling: feet = setting("ceiling"), shootThrough } = sceneSettingsOf(scene);
    const ceiling = Math.max(0, Math.min(Math.floor(feet / cellFeet), underRoof));
    this.emptyBoard = {
      grid: shape,
      width,
      height,
      cellFeet,
      ceiling,
      walls: [],
      rock,
      terrain: [],
      ...(shootThrough && { shootThrough }),
    };
    this.cellPixels = grid.size;
    this.#cellElevation = grid.distance;
    const centre = this.#centreOf({ x: 0, y: 0, z: 0 }, 1);
    this.#origin = { x: firstCentre.x - centre.x * grid.size, y: firstCentre.y - centre.y * grid.size };
  }

  toCanvas({ x, y }: Point): Point {
    return { x: this.#origin.x + x * this.cellPixels, y: this.#origin.y + y * this.cellPixels };
  }

  toBoard({ x, y }: Point): Point {
    return { x: (x - this.#origin.x) / this.cellPixels, y: (y - this.#origin.y) / this.cellPixels };
  }

  /** Cells above the floor, not rounded. */
  heightOf(elevation: number): number {
    return (elevation - this.floor) / this.#cellElevation;
  }

  spanOf(token: TokenDoc): number {
    return Math.max(1, Math.round(Math.max(token.width, token.height)));
  }

  /** The nearest cell for a token that is not snapped to the grid. It may lie off the map. */
  positionOf(token: TokenDoc, place: CanvasPosition = placeOf(token)): GridPosition {
    const anchor = this.#anchorOf(token);
    const point = this.toBoard({ x: place.x + anchor.x, y: place.y + anchor.y });
    const { x, y } = boardOf(this.emptyBoard).geometry.cellAt(point);
    // Adding 0 turns -0 into 0.
    return { x, y, z: Math.round(this.heightOf(place.elevation)) + 0 };
  }

  placeAt(token: TokenDoc, position: GridPosition): CanvasPosition {
    const anchor = this.#anchorOf(token);
    const { x, y } = this.toCanvas(this.#centreOf(position, 1));
    const level = position.z === this.positionOf(token).z;
    return {
      x: Math.round(x - anchor.x),
      y: Math.round(y - anchor.y),
      elevation: level ? placeOf(token).elevation : this.floor + position.z * this.#cellElevation,
    };
  }

  /** A token that squeezes along the edge may hang over it. */
  contains(token: TokenDoc): boolean {
    const { x, y } = this.positionOf(token);
    const board = boardOf(this.emptyBoard);
    return board.contains(x, y) && board.isFloor(board.indexOf(x, y));
  }

  #centreOf(position: GridPosition, span: number): Point {
    return boardOf(this.emptyBoard).centreOf({ position, span });
  }

  /** Pixels from a token's corner to the centre of the cell that gives its position. */
  #anchorOf(token: TokenDoc): Point {
    if (this.emptyBoard.grid.kind === "square") {
      return {
        x: (Math.min(1, token.width) * this.cellPixels) / 2,
        y: (Math.min(1, token.height) * this.cellPixels) / 2,
      };
    }
    const centre = token.getCenterPoint({ x: 0, y: 0 });
    const first = { x: 0, y: 0, z: 0 };
    const cell = this.#centreOf(first, 1);
    const body = this.#centreOf(first, this.spanOf(token));
    return { x: centre.x - (body.x - cell.x) * this.cellPixels, y: centre.y - (body.y - cell.y) * this.cellPixels };
  }
}

interface Layout {
  readonly grid: Grid;
  readonly width: number;
  readonly height: number;
  /** The centre of cell (0, 0) on the canvas. */
  readonly firstCentre: Point;
  /** Staggered lines reach into the padding, and those cells are closed. */
  readonly rock?: readonly number[];
}

function layoutOf(grid: NonNullable<typeof canvas.grid>, map: Point & { width: number; height: number }): Layout {
  if (grid.isGridless) {
    return {
      grid: { kind: "square", diagonals: "exact" },
      width: Math.ceil(map.width / grid.size),
      height: Math.ceil(map.height / grid.size),
      firstCentre: { x: map.x + grid.size / 2, y: map.y + grid.size / 2 },
    };
  }
  const [left, top, right, bottom] = [map.x + 1, map.y + 1, map.x + map.width - 1, map.y + map.height - 1];
  const corners = [left, right].flatMap((x) => [top, bottom].map((y) => grid.getOffset({ x, y })));
  const i = Math.min(...corners.map((corner) => corner.i));
  const j = Math.min(...corners.map((corner) => corner.j));
  const firstCentre = grid.getCenterPoint({ i, j });
  const width = Math.max(...corners.map((corner) => corner.j)) - j + 1;
  const height = Math.max(...corners.map((corner) => corner.i)) - i + 1;
  if (!grid.isHexagonal) {
    const diagonals = numberAt(grid, "diagonals") ?? 0;
    return {
      grid: { kind: "square", diagonals: DIAGONAL_RULES[diagonals] ?? "equidistant" },
      width,
      height,
      firstCentre,
    };
  }
  const down = grid.getCenterPoint({ i, j: j + 1 }).y - firstCentre.y;
  const across = grid.getCenterPoint({ i: i + 1, j }).x - firstCentre.x;
  const staggered = Math.abs(down) > Math.abs(across) ? "columns" : "rows";
  const shifted = (staggered === "columns" ? down : across) > 0 ? "odd" : "even";
  const rock = borderCells(width, height).filter((cell) => {
    const { x, y } = grid.getCenterPoint({ i: i + Math.floor(cell / width), j: j + (cell % width) });
    return x < map.x - 1 || y < map.y - 1 || x > map.x + map.width + 1 || y > map.y + map.height + 1;
  });
  return { grid: { kind: "hex", staggered, shifted }, width, height, firstCentre, rock };
}

function borderCells(width: number, height: number): number[] {
  const rows = Array.from({ length: width }, (_, x) => [x, (height - 1) * width + x]);
  const columns = Array.from({ length: height }, (_, y) => [y * width, y * width + width - 1]);
  return [...new Set([...rows, ...columns].flat())];
}
