import { describe, expect, it } from "vitest";
import { boardOf } from "../../src/engine/board/board.js";
import { MoveRules } from "../../src/engine/rules/movement/move-rules.js";
import { scenarioFromState } from "../../src/scenario/export.js";
import { type FightSpec, openFight, thug } from "../table-cases/support.js";

const tokens = [
  { id: "thug", actor: thug(), at: [1, 2] },
  { id: "fighter", actor: "fighter", at: [6, 3] },
] as const;

async function read(spec: Partial<FightSpec>) {
  const state = await (await openFight({ tokens, size: [10, 8], ...spec })).state();
  const [a, b] = state.combatants;
  return { state, board: boardOf(state.board), a: a!, b: b! };
}

describe("a scene as a board", () => {
  it("leaves out the padding, and keeps terrain, height and size", async () => {
    const { state, a, b } = await read({
      map: ["......", "..~~..", "......", "......"],
      tokens: [
        { id: "ogre", actor: "ogre", at: [0, 2] },
        { id: "fighter", actor: "fighter", at: [5, 0, 2] },
      ],
    });
    expect(state.board).toMatchObject({ width: 6, height: 4, cellFeet: 5, ceiling: 6 });
    expect(state.board.terrain).toMatchObject([8, 9].map((cell) => ({ cell, factor: 2 })));
    expect([a.position, a.span, b.position]).toEqual([{ x: 0, y: 2, z: 0 }, 2, { x: 5, y: 0, z: 2 }]);
  });

  it("lets difficult terrain spare a disposition, also in an exported position", async () => {
    const { state } = await read({ terrain: [{ at: [2, 2], factor: 2, spares: ["monsters"] }] });
    const exported = scenarioFromState(state, state.combatants[0].id);
    expect(exported.terrain).toEqual([{ at: [2, 2], factor: 2, spares: ["monsters"] }]);
    const factorFor = (mover) => new MoveRules(state, mover, "walk").at({ x: 2, y: 2, z: 0 }).factor;
    const [, hero] = state.combatants;
    const ignoring = (kind) => ({ ...hero, profile: { ...hero.profile, ignoredTerrain: [kind] } });
    expect([...state.combatants, ignoring("nonmagical"), ignoring("magical")].map(factorFor)).toEqual([1, 2, 1, 2]);
  });

  it.each([
    [1.5, "m", 5],
    [3, " Meter ", 10],
    [10, "ft.", 10],
    [1, "squares", 5],
  ])("takes cells of %d %s as %d ft", async (distance, units, feet) => {
    expect((await read({ grid: { distance, units } })).state.board.cellFeet).toBe(feet);
  });

  it("follows the diagonal rule", async () => {
    expect((await read({ grid: { diagonals: 4 } })).state.board.grid).toEqual({
      kind: "square",
      diagonals: "alternating-1",
    });
  });

  it.each([
    ["a wall", {}, false, false],
    ["a window", { sight: 30 }, true, false],
    ["a curtain", { move: 0 }, false, true],
    ["an open door", { door: 1, ds: 1 }, true, true],
    ["a locked door", { door: 1, ds: 2 }, false, false],
    ["a secret door", { door: 2, ds: 0 }, false, false],
  ])("reads %s", async (_, fields, sight, effect) => {
    const { board, a, b } = await read({ walls: [{ from: [4, 0], to: [4, 8], ...fields }] });
    expect([board.canSee(a, b), board.hasLineOfEffect(a, b)]).toEqual([sight, effect]);
  });

  it.each([1, 2])("agrees with the host on a one-way wall of direction %d", async (dir) => {
    const fight = await openFight({ tokens, size: [10, 8], walls: [{ from: [4, 0], to: [4, 8], dir }] });
    const { board, combatants } = await fight.state();
    const [west, east] = ["thug", "fighter"].map((id) => fight.table.token(id).object!);
    const blocked = [west!.checkCollision(east!.center), east!.checkCollision(west!.center)];
    const [a, b] = combatants;
    expect([!boardOf(board).hasLineOfEffect(a!, b!), !boardOf(board).hasLineOfEffect(b!, a!)]).toEqual(blocked);
    expect(blocked.filter(Boolean)).toHaveLength(1);
  });

  it.each([0, 2, 3, 4, 5])(
    "plays a turn on grid type %d, ending beside the enemy by the host's measure",
    async (type) => {
      const fight = await openFight({ tokens, size: [10, 8], grid: { type }, set: { mode: "autopilot" } });
      const { grid } = fight.table.gm.canvas;
      const gap = () => grid!.measurePath(tokens.map(({ id }) => fight.table.token(id).object!.center)).distance;
      const { board, combatants } = await fight.state();
      expect(boardOf(board).distance(combatants[0]!, combatants[1]!)).toBeCloseTo(gap(), -0.7);
      await fight.start();
      expect(fight.rolls("attack")).toHaveLength(1);
      expect(gap()).toBeLessThan(type === 0 ? 7.1 : 5.1);
      expect(fight.notices()).toEqual([]);
    },
  );

  it.each([2, 3, 4, 5])("has no floor in the padding of hex grid type %d", async (type) => {
    const fight = await openFight({ tokens, size: [10, 8], grid: { type } });
    const map = (await fight.as("gm", ({ readFight }) => readFight(fight.table.combat() as never))).map;
    const board = boardOf(map.board);
    const { x, y, width, height } = fight.table.gm.canvas.dimensions!.sceneRect;
    const floor = Array.from({ length: map.board.width * map.board.height }, (_, cell) => cell).filter((cell) =>
      board.isFloor(cell),
    );
    const centres = floor.map((cell) => map.toCanvas(board.centreOf({ position: board.positionOf(cell), span: 1 })));
    expect(
      centres.filter((at) => at.x < x - 1 || at.y < y - 1 || at.x > x + width + 1 || at.y > y + height + 1),
    ).toEqual([]);
    expect(floor.length).toBeGreaterThanOrEqual(10 * 8);
  });

  it("squeezes a Large creature through a narrow corridor", async () => {
    const fight = await openFight({
      set: { mode: "autopilot", knowsPositions: true },
      map: ["..##.....", "..##.....", ".........", "..##.....", "..##....."],
      tokens: [
        { id: "ogre", actor: thug({ size: "lg", speeds: { walk: 60 } }), at: [0, 0] },
        { id: "fighter", actor: "fighter", at: [7, 4] },
      ],
    });
    await fight.start();
    expect([fight.cell("ogre")[0]! > 3, fight.notices()]).toEqual([true, []]);
  });

  it("keeps board and profiles while they are unchanged, and reads them again when they change", async () => {
    const fight = await openFight({ tokens, walls: [{ from: [4, 0], to: [4, 8], door: 1, ds: 0 }] });
    const before = await fight.state();
    await fight.actor("thug").update({ "system.attributes.hp.value": 3 });
    const hurt = await fight.state();
    expect([
      hurt.board === before.board,
      hurt.combatants[0]!.profile === before.combatants[0]!.profile,
      hurt.combatants[0]!.hp,
    ]).toEqual([true, true, 3]);
    await fight.actor("thug").items.contents[0].update({ name: "Cudgel" });
    await fight.table.gm.canvas.scene!.walls.get("wall0")!.update({ ds: 1 });
    const changed = await fight.state();
    expect([changed.board.walls, changed.combatants[0]!.profile.actions[0]!.name]).toEqual([[], "Cudgel"]);
  });

  it("names a token that is off the map or on another level, and counts a bystander as neutral", async () => {
    const more = [
      { id: "stray", name: "Stray", actor: thug(), at: [-1, 0] },
      { id: "upstairs", name: "Upstairs", actor: thug(), at: [3, 3] },
      { id: "bystander", actor: thug(), at: [4, 4] },
    ] as const;
    const fight = await openFight({ tokens: [...tokens, ...more], habits: { generation: 14 } });
    await fight.table.token("upstairs").update({ level: "attic" });
    await fight.table.combat().combatants.get("bystander")!.delete();
    await fight.start();
    expect(fight.notices()).toEqual([
      "Stray is left out. Its token is outside the map.",
      "Upstairs is left out. Its token is on a level that you are not viewing.",
    ]);
    expect((await fight.state()).combatants.map(({ side }) => side)).toEqual(["monsters", "party", "neutral"]);
  });

  it.each([
    ["cells", { size: [1001, 1000] }, /cells in all/],
    [
      "combatants",
      { tokens: Array.from({ length: 201 }, (_, x) => ({ id: `t${x}`, actor: x ? undefined : "goblin", at: [x, 0] })) },
      /200/,
    ],
  ])("refuses too many %s, naming the limit", async (_, spec, limit) => {
    const fight = await openFight({ tokens, ...spec } as FightSpec);
    await fight.start();
    expect(fight.notices().join()).toMatch(limit);
    expect([fight.shown().suggestion, fight.shown().activity]).toEqual([undefined, "idle"]);
  });
});
