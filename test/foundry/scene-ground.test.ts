import { describe, expect, it, vi } from "vitest";
import { tableFromScenario } from "../../sandbox/setup/from-scenario.js";
import { bestiaryActor } from "../../sandbox/bestiary/index.js";
import { printScenario, scenarioFromState } from "../../src/scenario/export.js";
import { duel, open } from "../scenario/samples.js";
import { type FightSpec, openFight, thug } from "../table-cases/support.js";

const pair = (z = 0) =>
  [
    { id: "thug", actor: thug(), at: [1, 2, z] },
    { id: "fighter", actor: "fighter", at: [6, 2, z] },
  ] as const;

async function table(spec: Partial<FightSpec>, sceneChange?: object) {
  const fight = await openFight({ tokens: pair(), size: [10, 8], ...spec });
  if (sceneChange) await fight.table.gm.canvas.scene!.update({ ...sceneChange });
  return fight;
}

const heights = ({ combatants }) => combatants.map(({ position }) => position.z);

async function playFirstTurn(fight) {
  await fight.start();
  await fight.press("runAll");
  return { attacks: fight.rolls("attack").length, elevation: fight.table.token("thug").position.elevation };
}

describe("the floor of a scene", () => {
  it.each([
    [13, -2],
    [13, 4],
    [14, -2],
  ] as const)("on generation %d carries a fight %d cells from zero", async (generation, z) => {
    const fight = await table({ tokens: pair(z), habits: { generation } });
    expect(await playFirstTurn(fight)).toEqual({ attacks: 1, elevation: 5 * z });
  });

  it("follows the walkers down, and the terrain there", async () => {
    const fight = await table({ terrain: [{ at: [3, 3], factor: 3 }] });
    await fight.table.gm.canvas.scene!.regions.get("costly0")!.update({ elevation: { bottom: -20, top: -5 } });
    expect((await fight.state()).board.terrain).toEqual([]);
    for (const id of ["thug", "fighter"]) await fight.table.token(id).update({ elevation: -10 });
    const state = await fight.state();
    expect([heights(state), state.board.terrain]).toEqual([[0, 0], [{ cell: 33, factor: 3 }]]);
  });

  it("stays where it is when one creature is in a pit", async () => {
    const [first, second] = pair();
    expect(heights(await (await table({ tokens: [first, { ...second, at: [6, 2, -2] }] })).state())).toEqual([0, -2]);
  });

  it("does not rise with a flier under a ledge", async () => {
    const fight = await table({ tokens: [{ id: "dragon", actor: "dragon", at: [1, 2] }, pair(2)[1]] });
    expect(heights(await fight.state())).toEqual([0, 2]);
    await fight.table.token("dragon").update({ elevation: 5 });
    expect(heights(await fight.state())).toEqual([1, 2]);
  });

  it.each([
    [{ bottom: 20, top: 40 }, 4],
    [{ bottom: null, top: -10 }, -2],
    [{ bottom: null, top: 20 }, 0],
  ])("is the base of a level of %j", async (levelElevation, z) => {
    const fight = await table({ tokens: pair(z), habits: { generation: 14 } }, { levelElevation });
    const { canvas } = fight.table.gm;
    vi.spyOn(canvas, "level", "get").mockReturnValue(canvas.scene!.levels!.get(canvas.level!.id));
    expect(heights(await fight.state())).toEqual([0, 0]);
  });
});

describe("a scene with levels", () => {
  it.each([
    ["a roof at 15 ft", 15, true, 2],
    ["a roof at 12 ft", 12, true, 2],
    ["its own floor", 0, true, 6],
    ["mist", 10, false, 6],
  ])("with %s has a ceiling of whole cells under it", async (_, elevation, move, ceiling) => {
    const scene = { surfaces: [{ elevation, move, region: "slab" }], levelElevation: { bottom: 0, top: 10 } };
    const fight = await table({ habits: { generation: 14 } }, scene);
    await fight.table.gm.canvas.scene!.createEmbeddedDocuments("Region", [{ _id: "slab" }], { keepId: true });
    const { canvas } = fight.table.gm;
    vi.spyOn(canvas, "level", "get").mockReturnValue(canvas.scene!.levels!.get(canvas.level!.id));
    expect((await fight.state()).board.ceiling).toBe(ceiling);
  });

  const region = { polygonTree: { testPoint: () => true } };
  it.each([
    ["no function", undefined],
    ["a set", () => new Set([{ elevation: 15, region }])],
    ["a promise", () => Promise.resolve([])],
    ["a range for an elevation", () => [{ elevation: { top: 15 }, region }]],
    ["no outline", () => [{ elevation: 15, region: {} }]],
  ])("is refused if its surfaces come as %s", async (_, value) => {
    const fight = await table({ habits: { generation: 14 } });
    Object.defineProperty(fight.table.gm.canvas.scene, "getSurfaces", { value });
    await fight.table.gm.canvas.scene!.update({ name: "Tower" });
    await fight.start();
    expect([fight.shown().suggestion, fight.notices()]).toEqual([
      undefined,
      [expect.stringMatching(/floors and roofs/)],
    ]);
  });

  it.each([13, 14] as const)(
    "has stairs on generation %d, which a plan goes round and an export keeps",
    async (generation) => {
      const stairs = [
        [3, 1],
        [3, 2],
        [3, 3],
      ] as const;
      const fight = await table({ stairs, habits: { generation } });
      const state = await fight.state();
      expect(open(printScenario(scenarioFromState(state, state.combatants[0].id))).state.board.stairs).toEqual([
        13, 23, 33,
      ]);
      expect((await playFirstTurn(fight)).attacks).toBe(1);
      const { sceneRect } = fight.table.gm.canvas.dimensions!;
      const crossings = fight.table.token("thug").movementHistory.filter(({ x }) => x - sceneRect.x === 300);
      expect(crossings.map(({ y }) => Math.abs((y - sceneRect.y) / 100 - 2))).toEqual([2]);
    },
  );
});

describe("a scene", () => {
  it.each([
    [10, "ft", 10],
    [2, "m", 6.67],
    [1.524, "m", 5],
    [3.048, "m", 10],
  ])("with cells of %d %s has melee", async (distance, units, cellFeet) => {
    const [first, second] = pair();
    const fight = await table({ tokens: [first, { ...second, at: [4, 2] }], grid: { distance, units } });
    expect((await fight.state()).board.cellFeet).toBe(cellFeet);
    expect((await playFirstTurn(fight)).attacks).toBe(1);
  });

  it("may be long", async () => {
    expect((await playFirstTurn(await table({ size: [501, 10] }))).attacks).toBe(1);
  });

  it("may hold more dead than the limit of combatants", async () => {
    const actor = thug();
    const dead = Array.from({ length: 199 }, (_, n) => ({
      id: `dead${n}`,
      actor,
      at: [n % 20, 4 + Math.floor(n / 20)] as const,
      hp: 0,
      statuses: ["dead"],
    }));
    expect((await playFirstTurn(await table({ tokens: [...pair(), ...dead], size: [20, 14] }))).attacks).toBe(1);
  });

  it("is read while another is viewed", async () => {
    const fight = await table({ walls: [{ from: [4, 0], to: [4, 8] }] });
    const viewed = await fight.state();
    fight.table.gm.canvas.view(null);
    expect(await fight.state()).toEqual(viewed);
  });
});

describe("a file that is opened and exported again", () => {
  it("keeps its doors, and what is left of the turn", async () => {
    const walls = [
      { from: [3, 0], to: [3, 1], door: "closed" },
      { from: [3, 1], to: [3, 2], door: "locked" },
      { from: [3, 2], to: [3, 3], door: "closed", secret: true },
      { from: [3, 3], to: [3, 4], door: "open" },
    ];
    const file = duel({ walls, budget: { actions: 0, bonus: false, feetMoved: 30 } });
    const { spec } = await tableFromScenario(file, async (key) => bestiaryActor(key));
    const fight = await openFight(spec);
    const state = await fight.state();
    expect(JSON.parse(printScenario(scenarioFromState(state, state.combatants[0].id))).walls).toEqual(walls);
    await fight.table.settle();
    await fight.press("suggest");
    await fight.press("runAll");
    expect([fight.rolls("attack").length, fight.cell("token0")]).toEqual([0, [1, 1]]);
  });
});
