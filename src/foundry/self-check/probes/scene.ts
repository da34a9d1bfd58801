/** The module works out sight and paths itself. Here its answers are held against Foundry's. */
import { boardOf } from "../../../engine/board/board.js";
import type { Body } from "../../../engine/board/types.js";
import { message } from "../../../engine/message.js";
import { dropMap, type SceneMap, viewedMap } from "../../scene/scene-map.js";
import { demand, type ProbeFinding, noted, type Probe } from "../probe.js";
import { CELL_FEET, CELL_PIXELS, CELLS_ACROSS, cornerOf, type Stage } from "../scratch.js";
import { embed } from "../../host/documents.js";
import { isInView, viewedLevel } from "../../host/levels.js";

/** Each stands for a moment on the line between columns 5 and 6. */
const WALLS = {
  wall: {},
  closedDoor: { door: 1, ds: 0 },
  openDoor: { door: 1, ds: 1 },
  lockedDoor: { door: 1, ds: 2 },
  invisibleWall: { sight: 0 },
  limitedWall: { sight: 10 },
  oneWayLeft: { dir: 1 },
  oneWayRight: { dir: 2 },
};

function freshMap(): Promise<SceneMap> {
  dropMap();
  return viewedMap();
}

/** Runs `work` with a wall from corner (6, 0) to corner (6, 12). */
export async function withWall(scene: Stage["scene"], fields: object, work: () => Promise<void>): Promise<void> {
  const [top, bottom] = [cornerOf(scene, 6, 0), cornerOf(scene, 6, CELLS_ACROSS)];
  const wall = await embed(scene, "Wall", { ...fields, c: [top.x, top.y, bottom.x, bottom.y] });
  try {
    await work();
  } finally {
    await wall.delete();
  }
}

function compareRay(name: string, map: SceneMap, from: Body, to: Body): void {
  const board = boardOf(map.board);
  const [start, end] = [from, to].map((body) => ({ ...map.toCanvas(board.centreOf(body)), elevation: map.floor }));
  const passes = (type: "move" | "sight"): boolean =>
    !CONFIG.Canvas.polygonBackends[type].testCollision(start!, end!, { type, mode: "any" });
  demand({
    [`${name}, move from x = ${from.position.x}`]: [board.hasLineOfEffect(from, to), passes("move")],
    [`${name}, sight from x = ${from.position.x}`]: [board.canSee(from, to), passes("sight")],
  });
}

export const SCENE_PROBES: readonly Probe<Stage>[] = [
  {
    name: message("SelfCheck.probe.grid"),
    async run({ attacker }: Stage): Promise<ProbeFinding | void> {
      const map = await freshMap();
      const { width, height, cellFeet } = map.board;
      demand({
        size: [
          [width, height, cellFeet],
          [CELLS_ACROSS, CELLS_ACROSS, CELL_FEET],
        ],
        position: [map.positionOf(attacker), { x: 1, y: 1, z: 0 }],
        onViewedLevel: [isInView(attacker), true],
      });
      return noted({ diagonals: map.board.grid, level: viewedLevel()?.id }, "passed");
    },
  },
  {
    name: message("SelfCheck.probe.walls"),
    async run({ scene }: Stage): Promise<ProbeFinding | void> {
      const [west, east] = [5, 6].map((x) => ({ position: { x, y: 5, z: 0 }, span: 1 })) as [Body, Body];
      for (const [name, fields] of Object.entries(WALLS)) {
        await withWall(scene, fields, async () => {
          const map = await freshMap();
          compareRay(name, map, west, east);
          compareRay(name, map, east, west);
        });
      }
    },
  },
  {
    name: message("SelfCheck.probe.terrain"),
    async run({ scene }: Stage): Promise<ProbeFinding | void> {
      const shapes = [{ type: "rectangle", ...cornerOf(scene, 8, 8), width: 2 * CELL_PIXELS, height: CELL_PIXELS }];
      const region = await embed(scene, "Region", { name: scene.name, shapes });
      await embed(region, "RegionBehavior", { type: "dnd5e.difficultTerrain" });
      const { board } = await freshMap();
      demand({
        terrain: [
          board.terrain.map(({ cell, factor }) => ({ cell, factor })),
          [8, 9].map((x) => ({ cell: 8 * CELLS_ACROSS + x, factor: 2 })),
        ],
      });
    },
  },
];
