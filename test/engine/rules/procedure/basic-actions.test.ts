import { describe, expect, it } from "vitest";
import { Until } from "../../../../src/engine/model/build.js";
import { afterDoorByHand, afterMoveByHand } from "../../../../src/engine/rules/procedure/by-hand.js";
import { withDoorsOpened } from "../../../../src/engine/rules/movement/doors.js";
import { hero, monster, weapon } from "../../../support/creatures.js";
import { actionStep, ScriptedTable } from "./scripted-table.js";

const at = (x, y) => ({ x, y, z: 0 });
const bow = weapon("bow", { range: 30, longRange: 120 });
const row = (from, to, y = 1) => Array.from({ length: from - to + 1 }, (_, n) => [from - n, y]);
const offered = ({ offers }) => offers.map(({ id, at: { x, y } }) => [id, x, y]);

describe("a readied attack", () => {
  function waiting(key = "bow", { place = [11, 1], walker = {}, state = {}, ...options } = {}) {
    const archer = monster("a", [1, 1], { actions: [weapon("sword"), bow] }, state);
    const table = new ScriptedTable([archer, hero("b", place, {}, walker)], options);
    table.use("a", `ready:${key}`);
    return table;
  }

  it("goes off once, in the first cell within range, and the walk goes on", () => {
    const table = waiting();
    // 9 + 5 meets AC 14, for 4 + 3.
    expect(table.walk("b", row(10, 5), [9, 4]).replan).toBe(true);
    expect(offered(table)).toEqual([["a", 7, 1]]);
    expect([table.of("b").hp, table.of("b").position]).toEqual([23, at(5, 1)]);
    expect([table.of("a").reactionUsed, table.of("a").effects]).toEqual([true, []]);
  });

  it("halts a walker that it drops", () => {
    const table = waiting("bow", { walker: { hp: 7 } });
    table.walk("b", row(10, 5), [9, 4]);
    expect([table.of("b").hp, table.of("b").position]).toEqual([0, at(7, 1)]);
  });

  it("in melee waits for the reach", () => {
    const table = waiting("sword", { place: [6, 1] });
    table.walk("b", row(5, 2), [8]);
    expect([offered(table), table.of("b").hp]).toEqual([[["a", 2, 1]], 30]);
  });

  it("needs sight of the walker", () => {
    const table = waiting("bow", { walker: { statuses: ["invisible"] } });
    table.walk("b", row(10, 5));
    expect(table.offers).toEqual([]);
  });

  it("strikes a hidden enemy once its attack has given it away", () => {
    const table = waiting("sword", { place: [2, 1], walker: { statuses: ["hiding"] } });
    table.use("b", "sword", ["a"], [2, 3, 9, 1]);
    expect([table.of("a").hp, table.of("b").hp]).toEqual([30, 26]);
  });

  it("is lost as its next turn starts", () => {
    const table = waiting();
    table.start("a");
    table.walk("b", row(10, 5));
    expect(table.offers).toEqual([]);
  });

  it("is made by a token that the GM has hidden", () => {
    const table = waiting("bow", { state: { hidden: true } });
    table.walk("b", row(10, 5), [9, 4]);
    expect(table.of("b").hp).toBe(23);
  });

  it("answers a move by hand as from the first cell within range, and is offered once", () => {
    const table = waiting("bow", { declines: true });
    table.move({ id: "b", path: [at(5, 1)] });
    table.run(afterMoveByHand("b", { from: at(11, 1), path: row(10, 5).map(([x, y]) => at(x, y)) }));
    expect(offered(table)).toEqual([["a", 7, 1]]);
  });

  const door = { from: { x: 4, y: 0 }, to: { x: 4, y: 3 }, solid: true, sight: "blocked", door: "closed" };
  const behindDoor = () => waiting("bow", { place: [4, 1], size: [8, 3], board: { walls: [door] } });

  it("strikes whoever opens a door", () => {
    const table = behindDoor();
    table.budget = { ...table.budget, actions: 1, done: [] };
    table.step("b", { type: "door", doors: [door], cost: "free" }, [9, 4]);
    expect(table.of("b").hp).toBe(23);
  });

  it("strikes through a door that is opened by hand", () => {
    const table = behindDoor();
    table.run(afterDoorByHand("b"));
    table.state = { ...table.state, board: withDoorsOpened(table.state.board, [door]) };
    table.run(afterDoorByHand("b"), [9, 4]);
    expect(table.of("b").hp).toBe(23);
  });
});

describe("Help", () => {
  function helped() {
    const table = new ScriptedTable([monster("a", [1, 1]), monster("c", [3, 1]), hero("b", [2, 1])]);
    table.use("a", "help", ["b"]);
    return table;
  }

  it("gives advantage to one attack by another", () => {
    const table = helped();
    table.use("a", "sword", ["b"], [2]);
    table.use("c", "sword", ["b"], [2, 9, 4]);
    table.use("c", "sword", ["b"], [2]);
    expect([table.of("b").hp, table.of("b").effects]).toEqual([23, []]);
  });

  it("ends as the helper's next turn starts", () => {
    const table = helped();
    table.start("b");
    expect(table.of("b").effects).toHaveLength(1);
    table.start("a");
    expect(table.of("b").effects).toEqual([]);
  });

  it("reaches 5 ft", () => {
    const table = new ScriptedTable([monster("a", [1, 1]), hero("b", [3, 1])]);
    expect(table.step("a", actionStep("help", ["b"])).refusal.key).toBe("NPCTACTICIAN.Refusal.outOfReach");
  });
});

describe("Search", () => {
  const lurking = (rules, place = [4, 1]) =>
    new ScriptedTable(
      [
        monster("a", [1, 1], { skills: { perception: 2 } }),
        hero("b", place, { skills: { stealth: 3, perception: 0 } }, { statuses: ["hiding"] }),
      ],
      { rules },
    );

  it.each([
    ["2014", 11, ["hiding"]],
    ["2014", 12, []],
    ["2024", 12, ["hiding"]],
    ["2024", 13, []],
  ])("in %s, with a %i and +2 against passive Stealth 13, leaves %j", (rules, die, conditions) => {
    const table = lurking(rules);
    table.use("a", "search", [], [die]);
    expect(table.conditions("b")).toEqual(conditions);
  });

  it("is against the check with which the other hid", () => {
    const pair = [monster("a", [0, 0]), hero("b", [2, 0])];
    const table = new ScriptedTable(pair, { rules: "2024", map: [".#.", "..."] });
    table.use("b", "hide", [], [18]);
    table.move({ id: "a", path: [at(2, 1)] });
    table.use("a", "search", [], [17]);
    expect(table.conditions("b")).toEqual(["hiding"]);
    table.use("a", "search", [], [18]);
    expect(table.conditions("b")).toEqual([]);
  });

  it("finds nobody behind a wall", () => {
    const pair = [monster("a", [0, 0]), hero("b", [2, 0], {}, { statuses: ["hiding"] })];
    const table = new ScriptedTable(pair, { map: [".#."] });
    table.use("a", "search", [], [20]);
    expect(table.conditions("b")).toEqual(["hiding"]);
  });
});

describe("waking", () => {
  const effect = (conditions, ends) => ({ key: "e", id: "spell", name: "Spell", conditions, ends, sourceId: "b" });
  it.each([
    ["ends a sleep", { effects: [effect(["unconscious"], [Until.after("damaged")])] }, []],
    ["ends a stupor", { effects: [effect(["charmed", "incapacitated"], [Until.after("damaged")])] }, []],
    ["ends the bare status", { statuses: ["unconscious", "prone"] }, ["prone"]],
    ["leaves a paralysis", { effects: [effect(["paralyzed"], [])] }, ["incapacitated", "paralyzed"]],
    [
      "leaves the turned undead",
      { effects: [effect(["frightened", "incapacitated"], [Until.after("damaged")])] },
      ["frightened", "incapacitated"],
    ],
  ])("%s", (_, state, left) => {
    const table = new ScriptedTable([monster("a", [1, 1]), monster("c", [2, 1], {}, state), hero("b", [9, 1])]);
    table.use("a", "wake", ["c"]);
    expect(table.conditions("c")).toEqual(left);
  });
});
