import { describe, expect, it } from "vitest";
import { type FightSpec, openFight, thug } from "../table-cases/support.js";
import { bestiaryActor } from "../../sandbox/bestiary/index.js";
import { tableFromScenario } from "../../sandbox/setup/from-scenario.js";
import { duel } from "../scenario/samples.js";

const tokens = [
  { id: "thug", actor: thug(), at: [1, 2] },
  { id: "fighter", actor: "fighter", at: [2, 2] },
] as const;

async function table(spec: Partial<FightSpec> = {}) {
  const fight = await openFight({ tokens, size: [10, 8], ...spec });
  const scene = fight.table.gm.canvas.scene!;
  const set = (change) => fight.as("gm", ({ setSceneSettings }) => setSceneSettings(scene as never, change));
  async function assumed() {
    await fight.rest();
    const { lighting, options, board, combatants } = await fight.state();
    const { sunlight, underwater } = options;
    const { ceiling, shootThrough } = board;
    return { light: lighting?.ambient, sunlight, underwater, ceiling, shootThrough, z: combatants[0]!.position.z };
  }
  return { fight, scene, set, assumed };
}

describe("what the GM sets for a scene", () => {
  it("goes before the world's settings and the scene's light, until it is cleared", async () => {
    const { set, assumed } = await table({ light: "dark", set: { sunlight: true, ceiling: 40 } });
    const defaults = { light: "dark", sunlight: true, ceiling: 8, z: 0 };
    const own = { light: "dim", sunlight: false, underwater: true, shootThrough: true };
    expect(await assumed()).toEqual(defaults);
    await set({ ...own, ceiling: 10, floor: -15 });
    expect(await assumed()).toEqual({ ...own, ceiling: 2, z: 3 });
    await set({ light: undefined, sunlight: undefined, underwater: undefined, shootThrough: undefined });
    await set({ ceiling: undefined, floor: undefined });
    expect(await assumed()).toEqual(defaults);
  });

  it("comes with a scenario file", async () => {
    const text = duel({ options: { underwater: true }, shootThrough: true });
    const { spec } = await tableFromScenario(text, (key) => Promise.resolve(bestiaryActor(key)));
    expect(await (await table(spec)).assumed()).toMatchObject({ underwater: true, shootThrough: true });
  });

  it("is bright in sunlight", async () => {
    const { assumed } = await table({ light: "dark", sceneSettings: { sunlight: true } });
    expect(await assumed()).toMatchObject({ light: undefined, sunlight: true });
  });

  it("refuses a bad value, and keeps what was set", async () => {
    const { set, assumed } = await table({ sceneSettings: { ceiling: 10 } });
    await expect(set({ light: "dim", ceiling: -5 })).rejects.toThrow("Scene.ceiling");
    expect(await assumed()).toMatchObject({ light: undefined, ceiling: 2 });
  });

  it.each([
    ["newer", { version: 2, light: "dark" }, /newer version/],
    ["damaged", { light: "gloomy" }, /conditions stored on Scene cannot be read/],
  ])("keeps Autopilot off while it is %s", async (_, sceneSettings, notice) => {
    const { fight, assumed } = await table({ sceneSettings, set: { mode: "autopilot" } });
    await fight.start();
    expect([fight.rolls("attack").length, (await assumed()).light]).toEqual([0, undefined]);
    expect(fight.notices().join()).toMatch(notice);
  });

  it("is left alone when a newer version wrote it", async () => {
    const { scene, set } = await table({ sceneSettings: { version: 2, light: "dark" } });
    await expect(set({ light: "dim" })).rejects.toThrow("notOverwritten");
    expect(scene.getFlag("npc-tactician", "scene")).toEqual({ version: 2, light: "dark" });
  });
});
