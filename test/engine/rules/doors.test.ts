import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { Board, boardOf } from "../../../src/engine/board/board.js";
import { doorsOf, lineageOf, withDoorStates } from "../../../src/engine/board/doors.js";
import { openBoard } from "../../../src/engine/board/notation.js";
import { bendsOf } from "../../../src/engine/board/passages.js";
import { exploreTurn } from "../../../src/engine/planning/explorer.js";
import { freshBudget } from "../../../src/engine/rules/economy/budget.js";
import { opensDoors } from "../../../src/engine/rules/movement/doors.js";
import { playFight } from "../../../src/engine/simulation/fight.js";
import { mook } from "../../../src/engine/simulation/policies/mook.js";
import { tactician } from "../../../src/engine/simulation/policies/tactician.js";
import { fight, hero, monster, weapon } from "../../support/creatures.js";
import { plan } from "../planning/first-plan.js";
import { ScriptedTable } from "./procedure/scripted-table.js";

const wall = ([x0, y0], [x1, y1], more = {}) => ({
  from: { x: x0, y: y0 },
  to: { x: x1, y: y1 },
  solid: true,
  sight: "blocked",
  ...more,
});
/** A wall from edge to edge at `x`, with a door in row 2. */
const partition = (x, door = {}) => [
  wall([x, 0], [x, 2]),
  wall([x, 2], [x, 3], { door: "closed", ...door }),
  wall([x, 3], [x, 5]),
];
const rooms = (...walls) => ({ size: [16, 5], board: { walls: walls.flat() } });
const doorAt = (x, cost = "free") => ({ type: "door", doors: [{ from: { x, y: 2 }, to: { x, y: 3 } }], cost });
const wits = (int) => ({ abilities: { str: 10, dex: 10, con: 10, int, wis: 10, cha: 10 } });
const wolf = { creatureType: "beast", actions: [weapon("bite")] };
const keyOf = (refusal) => refusal?.key.split(".").at(-1);

describe("who opens doors", () => {
  it.each([
    ["an ogre", { creatureType: "giant", ...wits(5) }, true],
    ["a skeleton with a sword", { creatureType: "undead", ...wits(6) }, true],
    ["a zombie", { creatureType: "undead", ...wits(4) }, false],
    ["an ape", { creatureType: "beast", ...wits(6) }, false],
    ["a worg", { creatureType: "monstrosity", actions: [weapon("bite")] }, false],
  ])("%s", (_, stats, opens) => expect(opensDoors(monster("m", [0, 0], stats))).toBe(opens));
});

describe("opening a door", () => {
  it("is free once, costs the action the second time, and is then over", () => {
    const walls = [...partition(3), ...partition(4), wall([3, 2], [4, 2], { door: "closed" })];
    const table = new ScriptedTable([monster("m", [3, 2]), hero("h", [9, 2])], rooms(walls));
    expect(table.step("m", doorAt(3)).budget).toMatchObject({ actions: 1, interacted: true });
    expect(keyOf(table.step("m", doorAt(4)).refusal)).toBe("noTimeLeft");
    expect(table.step("m", doorAt(4, "action")).budget.actions).toBe(0);
    const third = { type: "door", doors: [{ from: { x: 3, y: 2 }, to: { x: 4, y: 2 } }], cost: "action" };
    expect(keyOf(table.step("m", third).refusal)).toBe("noTimeLeft");
    expect(table.state.board.openDoors).toHaveLength(2);
  });

  it.each([
    ["a locked door", [5, 2], { door: "locked" }, {}, "isLocked"],
    ["a secret door", [5, 2], { secret: true }, {}, "cannotOpen"],
    ["a secret door that it knows", [5, 2], { secret: true }, { usesSecretDoors: true }, undefined],
    ["a door from the cell beside it", [5, 1], {}, {}, undefined],
    ["a door from 10 ft", [4, 2], {}, {}, "outOfReach"],
  ])("%s", (_, at, door, facts, refusal) => {
    const table = new ScriptedTable([monster("m", at, {}, facts), hero("h", [9, 2])], rooms(partition(6, door)));
    expect(keyOf(table.step("m", doorAt(6)).refusal)).toBe(refusal);
  });
});

describe("a plan", () => {
  it("walks to the door, opens it, walks on and strikes", () => {
    const { outline, steps, finalCell } = plan([monster("m", [3, 2]), hero("h", [9, 2])], rooms(partition(6)));
    expect(outline).toEqual(["move", "door", "move", "sword"]);
    expect([steps[0].feet, steps[1], steps[2].feet, finalCell.x]).toEqual([10, doorAt(6), 15, 8]);
  });

  it("spends its action on a second door, and Dashes to a far one", () => {
    const second = plan([monster("m", [3, 2]), hero("h", [15, 2])], rooms(partition(4), partition(6)));
    expect(second.steps.filter(({ type }) => type === "door")).toEqual([doorAt(4), doorAt(6, "action")]);
    const far = plan([monster("m", [0, 2], { speed: 20 }), hero("h", [15, 2], { speed: 0 })], rooms(partition(6)));
    expect([far.outline, far.finalCell.x]).toEqual([["dash", "move", "door", "move"], 8]);
  });

  it("opens both leaves of a double door for a Large creature, and squeezes through a single one", () => {
    const leaves = [wall([6, 0], [6, 1]), wall([6, 1], [6, 2], { door: "closed" }), ...partition(6).slice(1)];
    const ogre = monster("m", [3, 1], { size: "lg" });
    expect(plan([ogre, hero("h", [9, 2])], rooms(leaves)).steps.find(({ type }) => type === "door").doors).toHaveLength(
      2,
    );
    expect(plan([ogre, hero("h", [9, 2])], rooms(partition(6))).outline).toContain("door");
  });

  it("leaves a door shut where an open way is as short", () => {
    const walls = [wall([6, 2], [6, 3], { door: "closed" })];
    expect(plan([monster("m", [0, 2]), hero("h", [15, 2])], rooms(walls)).outline).not.toContain("door");
  });

  it.each([
    ["a beast", wolf, {}, "barsClosed"],
    ["anyone at a locked door", {}, { door: "locked" }, "barsLocked"],
  ])("of %s waits, and names the door", (_, stats, door, cause) => {
    const { bestPath, outline } = plan([monster("m", [9, 2], stats), hero("h", [2, 2])], rooms(partition(6, door)));
    expect(outline).not.toContain("door");
    const { key, values } = bestPath.reason.values.cause;
    expect([keyOf({ key }), values.feet, keyOf(values.bearing)]).toEqual([cause, 20, "west"]);
  });

  it("knows nothing of a secret door, unless the GM allows it", () => {
    const table = rooms(partition(6, { secret: true }));
    expect(plan([monster("m", [4, 2]), hero("h", [8, 2])], table).cause).toBe("noRoute");
    expect(plan([monster("m", [4, 2], {}, { usesSecretDoors: true }), hero("h", [8, 2])], table).targets).toEqual([
      "h",
    ]);
  });

  it("that is kept has the same steps and score, until the door is locked", () => {
    const creatures = [monster("m", [3, 2]), hero("h", [9, 2])];
    const { bestPath } = plan(creatures, rooms(partition(6)));
    const options = { keep: bestPath.steps, budget: freshBudget() };
    expect(exploreTurn(fight(creatures, rooms(partition(6))), "m", options).kept).toEqual(bestPath);
    expect(
      keyOf(exploreTurn(fight(creatures, rooms(partition(6, { door: "locked" }))), "m", options).kept.refusal),
    ).toBe("isLocked");
  });

  it.each([
    ["the planner", tactician({})],
    ["a script", mook],
  ])("of %s brings a fight across three doors to an end", (_, policy) => {
    const state = fight([monster("m", [0, 0]), hero("h", [15, 4])], rooms(partition(4), partition(8), partition(12)));
    const {
      winner,
      illegal,
      state: end,
    } = playFight(state, { policies: { monsters: policy, party: policy }, seed: 1 });
    expect([winner === null, illegal, end.board.openDoors.length]).toEqual([false, [], 3]);
  });
});

describe("a doorway off the grid", () => {
  const passes = (walls, openDoors = []) => {
    const board = boardOf(openBoard(9, 5, { walls, openDoors }));
    const reached = new Set([0]);
    for (const cell of reached) for (const { to } of board.stepsFrom(cell, 1)) reached.add(to);
    return reached.has(8);
  };
  const sides = (x, from, to) => [wall([x, -1], [x, from]), wall([x, to], [x, 6])];

  it.each([
    [4.5, 1.5, 2.5],
    [4.4, 1.7, 2.3],
    [4.5, 1.6, 2.4],
    [4, 1.55, 1.95],
  ])("at x = %d from %d to %d lets a creature through only while it is open", (x, from, to) => {
    const door = wall([x, from], [x, to], { door: "closed" });
    expect([passes(sides(x, from, to), [door]), passes([...sides(x, from, to), door])]).toEqual([true, false]);
  });

  it("needs no door, if it is wider than a slit", () => {
    expect([passes(sides(4.5, 1.5, 2.5)), passes(sides(4.5, 1.7, 2.3))]).toEqual([true, false]);
  });

  it("bends the way at its middle, and only there", () => {
    const board = boardOf(openBoard(9, 5, { walls: sides(4.5, 1.5, 2.5) }));
    const bends = (x) => bendsOf(board, { x, y: 1, z: 0 }, { x: x + 1, y: 1, z: 0 });
    expect([bends(2), bends(3).at(-1)]).toEqual([[], { x: 4.5, y: 2 }]);
  });
});

describe("a board whose doors have changed", () => {
  const quarter = fc.integer({ min: 0, max: 64 }).map((n) => n / 4);
  const offset = fc.integer({ min: -8, max: 8 }).map((n) => n / 4);
  const line = fc.tuple(quarter, quarter, offset, offset).map(([x, y, dx, dy]) => wall([x, y], [x + dx, y + dy]));
  const door = fc.tuple(line, fc.constantFrom("open", "closed", "locked"), fc.constantFrom("open", "closed", "locked"));
  const body = fc.record({
    position: fc.record({ x: fc.nat(14), y: fc.nat(14), z: fc.constant(0) }),
    span: fc.constantFrom(1, 2),
  });

  it("answers as one that is built anew", () => {
    const property = fc.property(
      fc.array(line, { maxLength: 25 }),
      fc.array(door, { minLength: 1, maxLength: 4 }),
      fc.array(fc.tuple(body, body), { minLength: 20, maxLength: 20 }),
      (walls, doors, pairs) => {
        const shut = doors.filter(([, state]) => state !== "open").map(([each, state]) => ({ ...each, door: state }));
        const openDoors = doors.filter(([, state]) => state === "open").map(([each]) => ({ ...each, door: "closed" }));
        const root = openBoard(16, 16, { walls: [...walls, ...shut], openDoors });
        const changed = withDoorStates(
          root,
          doorsOf(root).map((_, index) => doors[index][2]),
        );
        const answers = (board) =>
          pairs.map(([a, b]) => [
            board.cover(a, b, []),
            board.canSee(a, b),
            board.exitsFrom(board.indexOf(a.position.x, a.position.y), a.span),
          ]);
        answers(boardOf(root));
        expect(answers(boardOf(changed))).toEqual(answers(new Board({ ...changed })));
      },
    );
    fc.assert(property, { seed: 17, numRuns: 60 });
  });

  it("shares what is far from the door, and is the first board again once the door is shut", () => {
    const root = openBoard(30, 5, { walls: partition(6) });
    const opened = withDoorStates(root, ["open"]);
    expect(lineageOf(opened).root).toBe(root);
    expect(boardOf(opened).exitsFrom(20, 1)).toBe(boardOf(root).exitsFrom(20, 1));
    expect(withDoorStates(opened, ["closed"])).toBe(root);
  });

  it("has at most 2,000 doors", () => {
    const doors = (count) => openBoard(9, 9, { walls: Array(count).fill(partition(6)[1]) });
    expect(boardOf(doors(2000)).isOpen).toBe(false);
    expect(() => boardOf(doors(2001))).toThrow(/doors/);
  });
});
