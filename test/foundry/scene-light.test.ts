import { describe, expect, it } from "vitest";
import { bestiaryActor } from "../../sandbox/bestiary/index.js";
import { tableFromScenario } from "../../sandbox/setup/from-scenario.js";
import { printScenario, scenarioFromState } from "../../src/scenario/export.js";
import { duel, open, refusalOf } from "../scenario/samples.js";
import { type FightSpec, openFight, thug } from "../table-cases/support.js";
import { parseReplay, REPLAY_FORMAT, REPLAY_VERSION } from "../../src/engine/simulation/replay.js";

const TORCH = { bright: 20, dim: 40 };
const tokens = [
  { id: "thug", actor: thug({ senses: { darkvision: 60 } }), at: [1, 2] },
  { id: "fighter", actor: "fighter", at: [2, 2] },
] as const;

async function table(spec: Partial<FightSpec> = {}) {
  const fight = await openFight({ tokens, size: [10, 8], ...spec });
  return { fight, scene: fight.table.gm.canvas.scene! };
}

const night = (darknessLevel, globalLight) => ({ tokenVision: true, environment: { darknessLevel, globalLight } });

describe("the light of a scene", () => {
  it.each([
    ["no token vision", { ...night(1, { enabled: false }), tokenVision: false }, undefined],
    ["no global light, even at noon", night(0, { enabled: false }), "dark"],
    ["global light at noon", night(0, { enabled: true }), undefined],
    ["global light at dusk", night(0.5, { enabled: true }), "dim"],
    ["bright global light at night", night(1, { enabled: true, bright: true }), undefined],
    ["global light past its threshold", night(0.7, { enabled: true, darkness: { max: 0.6 } }), "dark"],
  ])("with %s", async (_, scene, ambient) => {
    expect((await (await table({ scene })).fight.state()).lighting?.ambient).toBe(ambient);
  });

  it("has the lamps that are on, in feet, and those of tokens that are no creatures", async () => {
    const at = { x: 375, y: 250 };
    const lights = [
      { ...at, rotation: 90, walls: false, elevation: 3, config: { bright: 3, dim: 6, angle: 60, priority: 2 } },
      { ...at, config: { dim: 4.5, negative: true } },
      { ...at, hidden: true, config: TORCH },
      { ...at, config: { ...TORCH, darkness: { min: 0.5, max: 1 } } },
      { ...at, config: { bright: 0, dim: 0 } },
    ];
    const { fight } = await table({
      grid: { distance: 1.5, units: "m" },
      tokens: [
        { ...tokens[0], light: { bright: 6, dim: 12 } },
        tokens[1],
        { id: "brazier", at: [5, 5], light: { bright: 0, dim: 3 } },
      ],
      scene: { ...night(0, { enabled: false }), lights },
    });
    const { lighting, combatants } = await fight.state();
    const offset = { x: 0.25, y: 0 };
    expect(combatants.map(({ light }) => light)).toEqual([TORCH, undefined]);
    expect(lighting!.lamps).toEqual([
      {
        bright: 10,
        dim: 20,
        priority: 2,
        beam: { angle: 60, direction: 180 },
        throughWalls: true,
        position: { x: 2, y: 1, z: 2 },
        offset,
      },
      { bright: 0, dim: 15, darkness: true, position: { x: 2, y: 1, z: 0 }, offset },
      { bright: 0, dim: 10, position: { x: 5, y: 5, z: 0 }, offset: { x: 0, y: 0 } },
    ]);
  });

  it.each([
    [13, "MeasuredTemplate", { t: "circle", x: 300, y: 300, distance: 15 }],
    [14, "Region", { shapes: [{ type: "circle", x: 300, y: 300, radius: 300 }] }],
  ] as const)(
    "on generation %d has the Darkness that a person placed, until it is removed",
    async (generation, type, area) => {
      const caster = thug({
        entries: [
          { name: "Darkness", text: "" },
          { name: "Fireball", text: "" },
        ],
      });
      const { fight, scene } = await table({
        tokens: [{ ...tokens[0], actor: caster }, tokens[1]],
        habits: { generation },
      });
      const areas = fight.actor("thug").items.map(({ uuid }) => ({ ...area, flags: { dnd5e: { item: uuid } } }));
      const [placed] = await scene.createEmbeddedDocuments(type, areas);
      expect((await fight.state()).lighting!.lamps).toEqual([
        { bright: 0, dim: 15, darkness: true, position: { x: 2, y: 2, z: 0 }, offset: { x: -0.5, y: -0.5 } },
      ]);
      await placed!.delete();
      expect((await fight.state()).lighting).toBeUndefined();
    },
  );

  it("is rolled with, and a new lamp changes the plan and keeps the board", async () => {
    const { fight, scene } = await table({ light: "dark" });
    await fight.start();
    const odds = () => fight.shown().suggestion!.chosen.steps.find(({ id }) => id === "club").odds[0].hitChance;
    const [{ board }, inTheDark] = [await fight.state(), odds()];
    const [lamp] = await scene.createEmbeddedDocuments("AmbientLight", [{ x: 250, y: 350, config: TORCH }]);
    await fight.rest();
    expect(inTheDark).toBeCloseTo(1 - (1 - odds()) ** 2);
    await lamp!.update({ hidden: true });
    await fight.table.token("fighter").update({ light: { dim: 0 }, rotation: 90 });
    await fight.rest();
    expect((await fight.state()).board).toBe(board);
    fight.table.dice.script(2, 19, 4);
    const before = fight.hp("fighter");
    await fight.press("runAll");
    expect(before - fight.hp("fighter")).toBe(6);
  });
});

describe("light in a scenario file", () => {
  const keys = {
    light: "dim",
    lights: [{ at: [3, 2], offset: [0.25, -0.25], ...TORCH, beam: { angle: 90, direction: 180 } }],
    lightPatches: [
      {
        level: "dark",
        cells: [
          [0, 0],
          [1, 1],
        ],
      },
    ],
  };
  const text = duel(keys, {}, { light: TORCH });
  const lightOf = ({ lighting, combatants }) => [lighting, combatants.map(({ light }) => light)];

  it("is saved as it was read, and is the same on a table", async () => {
    const { state } = open(text);
    expect(state.lighting!.patches).toEqual([{ level: "dark", cells: [0, 9] }]);
    expect(scenarioFromState(state, "goblin")).toMatchObject(keys);
    expect(lightOf(open(printScenario(scenarioFromState(state, "goblin"))).state)).toEqual(lightOf(state));
    const { spec } = await tableFromScenario(text, (key) => Promise.resolve(bestiaryActor(key)));
    expect(lightOf(await (await openFight(spec)).state())).toEqual(lightOf(state));
  });

  it("stays in a saved fight", () => {
    const { state } = open(text);
    const saved = (start) =>
      JSON.stringify({ format: REPLAY_FORMAT, version: REPLAY_VERSION, title: "", winner: null, frames: [], start });
    expect(lightOf(parseReplay(saved(state)).start)).toEqual(lightOf(state));
    expect(() => parseReplay(saved({ ...state, lighting: { ambient: "dark" } }))).toThrow("start.lighting.lamps");
  });

  it.each([
    [{ light: "gloomy" }, /light.*gloomy/],
    [{ lights: [{ at: [9, 0], ...TORCH }] }, /lights\[0\]/],
    [{ lights: [{ at: [0, 0], bright: -5, dim: 5 }] }, /lights\[0\]\.bright/],
    [{ lights: Array.from({ length: 1001 }, () => ({})) }, /1001 lights; the limit is 1000/],
  ])("is refused with its cause", (bad, cause) => {
    expect(refusalOf(duel(bad))).toMatch(cause);
  });
});
