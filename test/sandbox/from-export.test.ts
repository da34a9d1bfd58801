import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { tableFromExport } from "../../sandbox/setup/from-export.js";
import { textOf } from "../../src/cli/texts.js";
import { boardOf } from "../../src/engine/board/board.js";
import { describeWith, SHARED } from "../support/needs.js";
import { openFight } from "../table-cases/support.js";

/** Ten cells by six, with a padding of three cells by two. */
const SCENE = {
  name: "Cellar",
  width: 1000,
  height: 600,
  padding: 0.25,
  grid: { type: 1, size: 100, distance: 5, units: "ft" },
  environment: { darknessLevel: 1, globalLight: { enabled: false, darkness: { min: 0, max: 1 } } },
  walls: [{ _id: "door", c: [800, 200, 800, 800], move: 20, sight: 20, door: 1, ds: 0 }],
  lights: [{ x: 350, y: 250, config: { bright: 10, dim: 20 } }],
  regions: [
    {
      shapes: [
        { type: "polygon", points: [300, 200, 600, 200, 600, 300, 300, 300] },
        { type: "ellipse", x: 450, y: 250, radiusX: 20, radiusY: 20, hole: true },
      ],
      behaviors: [{ type: "dnd5e.difficultTerrain" }],
    },
  ],
  tokens: [
    { name: "Old Ogre", x: 1000, y: 400, disposition: -1, actorId: "gone" },
    { name: "Anna", x: 400, y: 400, disposition: 1, light: { bright: 20, dim: 40 } },
  ],
};

const stateOf = async (json) => (await openFight(tableFromExport(json))).state();

describe("a scene from Export Data", () => {
  it("keeps its walls, lights, regions and tokens", async () => {
    const { board, lighting, combatants } = await stateOf(SCENE);
    expect(board).toMatchObject({ width: 10, height: 6, walls: [{ from: { x: 5, y: 0 }, door: "closed" }] });
    expect(board.terrain.map(({ cell }) => cell)).toEqual([0, 2]);
    expect(lighting).toMatchObject({ ambient: "dark", lamps: [{ position: { x: 0, y: 0 }, bright: 10, dim: 20 }] });
    expect(combatants).toMatchObject([
      { name: "Old Ogre", side: "monsters", profile: { name: "Ogre" }, position: { x: 7, y: 2 } },
      { name: "Anna", side: "party", position: { x: 1, y: 2 }, light: { dim: 40 } },
    ]);
  });

  it("has the light of Foundry 11", async () => {
    const { lighting } = await stateOf({ ...SCENE, environment: undefined, darkness: 0.6, globalLight: true });
    expect(lighting!.ambient).toBe("dim");
  });

  it.each([
    [{ grid: 100 }, /Foundry 9/],
    [{ walls: [{ c: [0, 0, "a", 0] }] }, /"walls\.0\.c\.2" has the value "a"/],
    [{ walls: [{ c: [0, 0, 1, 0], move: 1 }] }, /"walls\.0\.move"/],
    [{ width: 1e9 }, /the limit is 1000000 cells/],
  ])("is refused with its cause", (change, cause) => {
    let said;
    try {
      tableFromExport({ ...SCENE, ...change });
    } catch (error) {
      said = textOf(error.detail);
    }
    expect(said).toMatch(cause);
  });
});

describeWith("shared", "a published scene", () => {
  const folder = join(SHARED, "scenes");
  const files = readdirSync(folder, { recursive: true, encoding: "utf8" }).filter((name) => name.endsWith(".json"));
  it.each(files)("gets two sides, each creature in a cell of its own: %s", async (file) => {
    const { board, combatants } = await stateOf(JSON.parse(readFileSync(join(folder, file), "utf8")));
    const cells = combatants.flatMap((creature) => boardOf(board).cellsOf(creature));
    expect([combatants.filter(({ side }) => side === "party").length, new Set(cells).size]).toEqual([4, 8]);
  });
});
