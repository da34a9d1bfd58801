import { createGrid, GRID_TYPES, type Grid, type Point } from "../host/canvas/grid.js";
import { DEFAULT_GRID } from "../host/documents/scene.js";
import { overTheWire, type Source } from "../host/source.js";
import { DARKNESS, lightFields } from "./light-source.js";
import { DIFFICULT_CELL, MODULE_ID, rowsOf, SOLID_CELLS, type Box, type Cell, type TableSpec } from "./table-spec.js";

const PADDING = 0.1;

/** Where the cells of a map lie on a scene, which has padding around it. */
export class Layout {
  readonly rows: readonly string[];
  /** A gridless scene is laid out on squares. */
  readonly grid: Grid;
  readonly width: number;
  readonly height: number;
  readonly origin: Point;

  constructor(rows: readonly string[], gridSpec: TableSpec["grid"]) {
    const data = { ...DEFAULT_GRID, ...gridSpec };
    this.rows = rows;
    this.grid = createGrid({ ...data, type: data.type || GRID_TYPES.SQUARE }, () => 0);
    const [lastRow, lastColumn] = [rows.length - 1, (rows[0]?.length ?? 0) - 1];
    // On a hex grid the last cell need not be the one that reaches farthest.
    const corners = [0, 1].flatMap((back) => [
      this.grid.getTopLeftPoint({ i: lastRow - back, j: lastColumn }),
      this.grid.getTopLeftPoint({ i: lastRow, j: lastColumn - back }),
    ]);
    this.width = Math.round(Math.max(...corners.map(({ x }) => x)) + this.grid.sizeX);
    this.height = Math.round(Math.max(...corners.map(({ y }) => y)) + this.grid.sizeY);
    this.origin = this.grid.paddingOf({ width: this.width, height: this.height, padding: PADDING });
  }

  /** Every cell, with its character of the map. */
  get cells(): { cell: Cell; kind: string }[] {
    return this.rows.flatMap((row, y) => [...row].map((kind, x) => ({ cell: [x, y] as const, kind })));
  }

  cornerOf([j, i]: readonly [number, number, ...number[]]): Point {
    const { x, y } = this.#padded(this.grid.getTopLeftPoint({ i, j }));
    return { x: Math.round(x), y: Math.round(y) };
  }

  centreOf([j, i]: Cell): Point {
    return this.#padded(this.grid.getCenterPoint({ i, j }));
  }

  outlineOf([j, i]: Cell): Point[] {
    return this.grid.getVertices({ i, j }).map((vertex) => this.#padded(vertex));
  }

  /** `point` is in cell widths. */
  pixelsOf([x, y]: Cell): Point {
    return this.#padded({ x: x * this.grid.size, y: y * this.grid.size });
  }

  #padded({ x, y }: Point): Point {
    return { x: x + this.origin.x, y: y + this.origin.y };
  }
}

/** The host has no solid cells, so they get walls on every side that they do not share with each other. */
function wallsAroundRock(layout: Layout): Source[] {
  const sides = new Map<string, { c: number[]; kind: string }>();
  for (const { cell, kind } of layout.cells.filter(({ kind }) => SOLID_CELLS.includes(kind))) {
    const corners = layout.outlineOf(cell).map(({ x, y }) => [Math.round(x), Math.round(y)]);
    corners.forEach((corner, index) => {
      const ends = [corner, corners[(index + 1) % corners.length]!];
      const key = ends.map(String).sort().join(" ");
      if (!sides.delete(key)) sides.set(key, { c: ends.flat(), kind });
    });
  }
  return [...sides.values()].map(({ c, kind }, index) => ({
    _id: `rock${index}`,
    c,
    flags: { sandbox: { rock: kind } },
  }));
}

function regionOver(cells: readonly Cell[], layout: Layout, _id: string, behavior?: Source): Source[] {
  const { size, isHexagonal } = layout.grid;
  // A smaller square keeps clear of the centres of the neighbouring hexagons.
  const edge = isHexagonal ? size * 0.75 : size;
  const shapes = cells
    .map((cell) => layout.centreOf(cell))
    .map(({ x, y }) => ({ type: "rectangle", x: x - edge / 2, y: y - edge / 2, width: edge, height: edge }));
  return shapes.length > 0 ? [{ _id, name: _id, shapes, behaviors: behavior ? [{ _id, ...behavior }] : [] }] : [];
}

function terrainRegions({ terrain = [] }: TableSpec, layout: Layout): Source[] {
  const difficult = layout.cells.filter(({ kind }) => kind === DIFFICULT_CELL).map(({ cell }) => cell);
  const kindOf = ({ factor, spares }: (typeof terrain)[number]): string => String([factor, spares]);
  const kinds = new Map(terrain.map((patch) => [kindOf(patch), patch]));
  const costly = [...kinds].flatMap(([kind, { factor: walk, spares }], index) => {
    const cells = terrain.filter((patch) => kindOf(patch) === kind).map(({ at }) => at);
    const ignoredDispositions = ["monsters", "neutral", "party"].flatMap((side, place) =>
      spares?.includes(side) ? place - 1 : [],
    );
    const behavior = spares
      ? { type: "dnd5e.difficultTerrain", system: { ignoredDispositions } }
      : { type: "modifyMovementCost", system: { difficulties: { walk } } };
    return regionOver(cells, layout, `costly${index}`, behavior);
  });
  return [...regionOver(difficult, layout, "difficult", { type: "dnd5e.difficultTerrain" }), ...costly];
}

function cellsIn({ at: [x, y], size: [width, height] = [1, 1] }: Box): Cell[] {
  return Array.from({ length: width * height }, (_, n) => [x + (n % width), y + Math.floor(n / width)]);
}

/** Regions that the GM has marked as water, and one for the ledges of each height. */
function groundRegions({ water = [], ledges = [] }: TableSpec, layout: Layout): Source[] {
  const marked = (boxes: readonly Box[], id: string, ground: string, fields?: Source): Source[] =>
    regionOver(boxes.flatMap(cellsIn), layout, id).map((region) => ({
      ...region,
      ...fields,
      flags: { [MODULE_ID]: { ground: { version: 1, kind: ground } } },
    }));
  const raised = [...new Set(ledges.map(({ z }) => z))].flatMap((height) => {
    const elevation = { bottom: 0, top: height * layout.grid.distance };
    return marked(
      ledges.filter(({ z }) => z === height),
      `ledge${height}`,
      "ledge",
      { elevation },
    );
  });
  return [...marked(water, "water", "water"), ...raised];
}

/** The scene without its tokens. A wall of the spec has the id `wall` and its index. */
export function sceneSource(spec: TableSpec, layout: Layout): Source {
  const walls = (spec.walls ?? []).map(({ from, to, ...fields }, index) => {
    const c = [from, to].map((end) => layout.pixelsOf(end)).flatMap(({ x, y }) => [Math.round(x), Math.round(y)]);
    return { _id: `wall${index}`, c, ...fields };
  });
  const { type, size, distance, units } = { ...DEFAULT_GRID, ...spec.grid };
  return {
    _id: "scene",
    name: spec.name ?? "Scene",
    active: true,
    width: layout.width,
    height: layout.height,
    padding: PADDING,
    grid: { type, size, distance, units },
    walls: [...walls, ...wallsAroundRock(layout)],
    ...lightFields(spec, layout),
    regions: [
      ...(spec.lightPatches ?? []).flatMap(({ level, cells }, index) =>
        regionOver(cells, layout, `shade${index}`, {
          type: "adjustDarknessLevel",
          system: { mode: 0, modifier: DARKNESS[level] },
        }),
      ),
      ...terrainRegions(spec, layout),
      ...groundRegions(spec, layout),
      ...regionOver(spec.stairs ?? [], layout, "stairs", {
        type: spec.habits?.generation === 14 ? "changeLevel" : "teleportToken",
      }),
    ],
    flags: {
      sandbox: { rows: rowsOf(spec), scenery: spec.scenery },
      ...(spec.sceneSettings && { [MODULE_ID]: { scene: { version: 1, ...spec.sceneSettings } } }),
    },
    ...(spec.scene && overTheWire(spec.scene)),
  };
}
