import { describe, expect, it } from "vitest";
import { tableFromScenario } from "../../sandbox/setup/from-scenario.js";
import { bestiaryActor } from "../../sandbox/bestiary/index.js";
import { printScenario, scenarioFromState } from "../../src/scenario/export.js";
import { duel, open, refusalOf } from "../scenario/samples.js";
import { InlineWorker } from "../support/inline-worker.js";
import { creature, type FightSpec, openFight, thug } from "./support.js";

const partition = (door = {}, x = 4, [from, to] = [2, 3]) =>
  [
    { from: [x, from], to: [x, to], door: 1, ...door },
    { from: [x, 0], to: [x, from] },
    { from: [x, to], to: [x, 5] },
  ] as const;
const pair = (actor = thug(), z = 0) =>
  [
    { id: "thug", actor, at: [2, 2, z] },
    { id: "fighter", actor: "fighter", at: [6, 2] },
  ] as const;

async function begin(spec: Partial<FightSpec>) {
  const fight = await openFight({ tokens: pair(), size: [10, 5], ...spec, set: { knowsPositions: true } });
  await fight.start();
  return { fight, door: fight.table.gm.canvas.scene!.walls.get("wall0")! };
}

describe("a door at the table", () => {
  it("is opened on the way, posts no new board to the worker, and is shut again by undo", async () => {
    const { fight, door } = await begin({ walls: partition() });
    const before = (await fight.state()).board;
    await fight.press("runAll");
    expect([door.ds, fight.cell("thug")[0], fight.rolls("attack").length]).toEqual([1, 5, 1]);
    const boards = InlineWorker.started.flatMap(({ received }) => received).filter(({ part }) => part?.walls);
    expect(boards).toHaveLength(1);
    await fight.press("undoTurn");
    expect([door.ds, fight.cell("thug")]).toEqual([0, [2, 2]]);
    expect((await fight.state()).board).toBe(before);
  });

  it("that is secret needs the token's tactic, and stays shut once it is locked", async () => {
    const { fight, door } = await begin({ walls: partition({ door: 2 }) });
    const opens = () => fight.shown().suggestion!.chosen.steps.some(({ type }) => type === "door");
    expect(opens()).toBe(false);
    await fight.as("gm", ({ flags }) => flags.setTactics(fight.table.token("thug") as never, { secretDoors: true }));
    await fight.rest();
    expect(opens()).toBe(true);
    await door.update({ ds: 2 });
    await fight.press("runAll");
    expect([door.ds, fight.rolls("attack").length]).toEqual([2, 0]);
  });

  it("that is off the grid lets the token through", async () => {
    const { fight } = await begin({ walls: partition({}, 4.5, [1.5, 2.5]) });
    await fight.press("runAll");
    expect(fight.rolls("attack")).toHaveLength(1);
  });
});

describe("the ground at the table", () => {
  it("has a token climb a wall of the Wall Height module and swim, each as its own kind of movement", async () => {
    const { fight } = await begin({
      tokens: pair(thug({ speeds: { walk: 40 } })),
      walls: [{ from: [3, 0], to: [3, 5], flags: { "wall-height": { top: 5, bottom: 0 } } }],
      water: [{ at: [4, 0], size: [1, 5] }],
    });
    await fight.press("runAll");
    const { movementHistory, position } = fight.table.token("thug");
    expect([...new Set(movementHistory.map(({ action }) => action))]).toEqual(["climb", "swim", "walk"]);
    expect([position.elevation, fight.rolls("attack").length]).toEqual([0, 1]);
  });

  it("takes a rider along, and back with undo", async () => {
    const mount = thug({ size: "lg", type: "beast" });
    const { fight } = await begin({ tokens: [...pair(mount), { id: "rider", actor: creature({}), at: [2, 3] }] });
    await fight.press("runAll");
    const [x, y] = fight.cell("thug");
    expect([x, fight.cell("rider")]).toEqual([4, [x, y + 1]]);
    await fight.press("undoTurn");
    expect(fight.cell("rider")).toEqual([2, 3]);
  });

  describe("has a rider follow a mount that a person drags", () => {
    async function saddle() {
      const horse = { id: "horse", actor: creature({ size: "lg", type: "beast" }), at: [5, 2], side: "party" } as const;
      const { fight } = await begin({ size: [20, 5], tokens: [...pair(), horse], users: ["gm", "player"] });
      await fight.next();
      return fight;
    }

    it("on the rider's turn, by one cell or far, and back again", async () => {
      const fight = await saddle();
      await fight.drag("gm", "horse", [[6, 2]]);
      expect(fight.cell("fighter")).toEqual([7, 2]);
      const { position } = fight.table.token("horse");
      await fight.drag(
        "gm",
        "horse",
        [8, 10, 12, 14].map((x) => [x, 1] as const),
      );
      expect(fight.cell("fighter")).toEqual([15, 1]);
      await fight.table.token("horse").move([{ ...position, action: "displace" }], { method: "undo" });
      await fight.rest();
      expect(fight.cell("fighter")).toEqual([7, 2]);
    });

    it("from outside the tracker, but not twice when both are dragged", async () => {
      const fight = await saddle();
      await fight.table.combat().combatants.get("horse")!.delete();
      await fight.drag("gm", "horse", [[9, 2]]);
      expect(fight.cell("fighter")).toEqual([10, 2]);
      await Promise.all([fight.drag("gm", "fighter", [[9, 2]], "displace"), fight.drag("gm", "horse", [[8, 2]])]);
      expect(fight.cell("fighter")).toEqual([9, 2]);
    });
  });

  it("has a marked ledge that is solid, and a surface of Foundry 14 that is hollow", async () => {
    const { fight } = await begin({ ledges: [{ at: [2, 2], z: 2 }], habits: { generation: 14 } });
    expect((await fight.state()).board.ledges).toEqual([{ cell: 22, z: 2 }]);
    const scene = fight.table.gm.canvas.scene!;
    const region = scene.regions.get("ledge2")!;
    Object.defineProperty(scene, "getSurfaces", { value: () => [{ elevation: 15, move: true, region }] });
    await region.update({ "flags.npc-tactician.ground.kind": null });
    const { ledges, ceiling } = (await fight.state()).board;
    expect([ledges, ceiling]).toEqual([[{ cell: 22, z: 3, hollow: true }], 6]);
  });
});

describe("the ground in a scenario", () => {
  const keys = {
    walls: [{ from: [3, 0], to: [3, 6], top: 10, bottom: 5 }],
    water: [{ at: [5, 0], size: [2, 2] }],
    ledges: [{ at: [0, 4], size: [2, 1], z: 2 }],
    budget: { interacted: true },
  };

  it("is kept by an export, and by the sandbox's table", async () => {
    const { state, scenario } = open(duel(keys, { usesSecretDoors: true }));
    const facts = ({ board: { walls, water, ledges }, combatants }) => [
      walls,
      water,
      ledges,
      combatants[0].usesSecretDoors,
    ];
    expect(facts(state).slice(1)).toEqual([
      [5, 6, 13, 14],
      [
        { cell: 32, z: 2 },
        { cell: 33, z: 2 },
      ],
      true,
    ]);
    expect(facts(open(printScenario(scenarioFromState(state, "goblin"))).state)).toEqual(facts(state));
    const fight = await openFight(
      (await tableFromScenario(printScenario(scenario), async (key) => bestiaryActor(key))).spec,
    );
    expect(facts(await fight.state())).toEqual(facts(state));
  });

  it.each([
    [{ water: [{ at: [7, 0], size: [2, 1] }] }, /water\[0\]/],
    [{ ledges: [{ at: [1, 1], z: 0 }] }, /ledges\[0\]\.z/],
    [{ walls: [{ from: [0, 0], to: [1, 1], top: 5, bottom: 5 }] }, /walls\[0\] has its top at 5/],
  ])("is refused for %j", (faulty, cause) => expect(refusalOf(duel(faulty))).toMatch(cause));
});
