import { describe, expect, it } from "vitest";
import { createSystemTable } from "../../../src/dnd5e/perform/table.js";
import { setUpTable } from "../../support/table.js";
import { actionFrom } from "./suite/actions.js";

/** Cells of 100 pixels and 1.5 m, behind a padding of 200 pixels. */
const FRAME = { board: { cellFeet: 5 }, floor: 3, toCanvas: ({ x, y }) => ({ x: 200 + 100 * x, y: 200 + 100 * y }) };
const SOUTH = Math.PI / 2;

async function open(generation, hidden = false) {
  const table = await setUpTable({
    tokens: [{ id: "dragon", actor: "dragon", at: [1, 1], hidden }],
    habits: { generation },
  });
  const { scene } = table.gm.canvas;
  await scene.update({ "grid.distance": 1.5, "grid.units": "m" });
  const system = () => createSystemTable({ tokenOf: table.token, frame: async () => FRAME });
  const item = table.token("dragon").actor.items.find(({ name }) => name === "Cold Breath");
  const action = actionFrom(item);
  return {
    table,
    scene,
    system,
    activityUuid: `${item.uuid}.Activity.${action.source.activityId}`,
    areas: () => ["MeasuredTemplate", "Region"].flatMap((type) => scene.collection(type).contents),
    begin(on, area, more) {
      const placement = { area, origin: { x: 4, y: 5 }, z: 2, direction: SOUTH, ...more };
      return on.begin({ id: "dragon", action, step: { targets: [], placement } });
    },
  };
}

describe("the template of an area", () => {
  describe.each([
    [
      { shape: "sphere", size: 20 },
      { t: "circle", x: 600, y: 700, distance: 6 },
      { type: "circle", x: 600, y: 700, radius: 400 },
    ],
    [
      { shape: "emanation", size: 10 },
      { t: "circle", distance: 4.5 },
      { type: "circle", radius: 300 },
    ],
    [
      { shape: "cone", size: 30 },
      { t: "cone", x: 600, y: 700, distance: 9, direction: 90, angle: 53.13 },
      { type: "cone", x: 600, y: 700, radius: 600, rotation: 90, angle: 53.13 },
    ],
    [
      { shape: "line", size: 60, width: 10 },
      { t: "ray", distance: 18, width: 3, direction: 90 },
      { type: "line", length: 1200, width: 200, rotation: 90 },
    ],
    [
      { shape: "cube", size: 20 },
      { t: "rect", x: 400, y: 500, distance: expect.closeTo(8.485, 2), direction: 45 },
      { type: "rectangle", x: 400, y: 500, width: 400, height: 400 },
    ],
  ])("%j", (area, template, shape) => {
    it.each([
      [13, "MeasuredTemplate", { ...template, elevation: 6 }],
      [14, "Region", { name: "Cold Breath", shapes: [shape] }],
    ])("is on Foundry %i a %s, until the action is over", async (generation, type, data) => {
      const { system, begin, areas, activityUuid } = await open(generation);
      const table = system();
      await begin(table, area, { span: 2 });
      const flags = { "npc-tactician": { own: true }, dnd5e: { origin: activityUuid } };
      expect(areas().map((made) => [made.documentName, made.toObject()])).toMatchObject([[type, { ...data, flags }]]);
      await table.finish();
      expect(areas()).toEqual([]);
    });
  });

  it("is not made for a hidden token", async () => {
    const { system, begin, areas } = await open(13, true);
    expect([await begin(system(), { shape: "cone", size: 30 }), areas()]).toEqual(["begun", []]);
  });

  it("does not hold the action up when a module refuses it", async () => {
    const { table, system, begin, areas } = await open(13);
    table.gm.hooks.on("preCreateMeasuredTemplate", () => false);
    expect([await begin(system(), { shape: "cone", size: 30 }), areas()]).toEqual(["begun", []]);
  });

  it("is removed by the next procedure if its own never finished, while a person's stays", async () => {
    const { scene, system, begin, areas } = await open(13);
    const [theirs] = await scene.createEmbeddedDocuments("MeasuredTemplate", [{ distance: 6 }]);
    await begin(system(), { shape: "cone", size: 30 });
    await system().finish();
    expect(areas()).toEqual([theirs]);
  });
});
