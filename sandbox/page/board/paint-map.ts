import type { Scene } from "../../host/documents/scene.js";
import { Layout } from "../../setup/scene-source.js";
import { DIFFICULT_CELL, type TableSpec } from "../../setup/table-spec.js";
import { Brush } from "./brush.js";
import { paintGround } from "./paint-ground.js";
import { SCENERIES } from "./sceneries.js";

const LONGEST_EDGE = 2048;
const FINEST_SCALE = 0.8;
/** A larger map is painted in flat colours. */
const MOST_DETAILED_CELLS = 3600;
const BARE_GROUND = "#6b635a";
const FLAT_TERRAIN = "#ffffff30";

/** The picture of a scene, without its padding. A scene that was not made from a map is bare ground. */
export function paintMap(scene: Scene): HTMLCanvasElement {
  const { rows = [], scenery: name = "dungeon" } = (scene.flags.sandbox ?? {}) as Pick<TableSpec, "scenery"> & {
    rows?: string[];
  };
  const scenery = SCENERIES[name];
  const { x, y, width, height } = scene.dimensions.sceneRect;
  const scale = Math.min(FINEST_SCALE, LONGEST_EDGE / Math.max(width, height));
  const picture = Object.assign(document.createElement("canvas"), { width: width * scale, height: height * scale });
  // The hint keeps the painting off the GPU, which a headless browser only emulates.
  const context = picture.getContext("2d", { willReadFrequently: true })!;
  context.setTransform(scale, 0, 0, scale, -x * scale, -y * scale);
  context.fillStyle = rows.length > 0 ? scenery.ground : BARE_GROUND;
  context.fillRect(x, y, width, height);
  const brush = new Brush(context, scene.grid.size, scale);
  if (rows.length > 0) paintCells(brush, scene, new Layout(rows, scene.grid), name);
  paintGround(brush, scene);
  return picture;
}

function paintCells(brush: Brush, scene: Scene, layout: Layout, name: keyof typeof SCENERIES): void {
  const scenery = SCENERIES[name];
  const all = layout.cells;
  const detailed = all.length <= MOST_DETAILED_CELLS;
  const cells = all
    .filter(({ kind }) => detailed || kind !== ".")
    .map(({ cell, kind }) => ({ kind, centre: layout.centreOf(cell), outline: layout.outlineOf(cell) }));
  const outlinesOf = (wanted: string): (typeof cells)[number]["outline"][] =>
    cells.filter(({ kind }) => kind === wanted).map(({ outline }) => outline);
  const { origin, width, height } = layout;
  const isOnRim = ([x, y, endX, endY]: number[]): boolean =>
    (x === endX && [origin.x, origin.x + width].includes(x!)) ||
    (y === endY && [origin.y, origin.y + height].includes(y!));
  const edges = scene.walls
    .filter(({ flags, c }) => flags.sandbox?.rock === "#" && !isOnRim(c))
    .map(({ c: [x, y, endX, endY] }) => [
      { x, y },
      { x: endX, y: endY },
    ]);
  if (!detailed) {
    brush.fill(outlinesOf(DIFFICULT_CELL), FLAT_TERRAIN);
    return brush.fill(outlinesOf("#"), scenery.rock);
  }
  for (const { centre, outline } of cells) scenery.floor(brush, centre, outline);
  const gridLines = scene.grid.isGridless ? [] : cells.map(({ outline }) => [...outline, outline[0]!]);
  Object.entries(scenery.features).forEach(([wanted, paint]) => {
    if (wanted === DIFFICULT_CELL) brush.stroke(gridLines, 0.02, scenery.gridLines);
    for (const { kind, centre, outline } of cells) if (kind === wanted) paint(brush, centre, outline);
  });
  brush.withShadow(0.45, () => brush.fill(outlinesOf("#"), scenery.rock));
  brush.stroke(edges, 0.2, scenery.rock);
  brush.stroke(edges, 0.1, scenery.rockEdge);
}
