import { describe, expect, it } from "vitest";
import { floorUnder } from "../../src/engine/board/floor.js";
import { freshBudget } from "../../src/engine/rules/economy/budget.js";
import { statsOf } from "../../src/engine/rules/creature/effective-stats.js";
import { parseReplay, REPLAY_FORMAT } from "../../src/engine/simulation/replay.js";
import { budgetFromScenario } from "../../src/scenario/budget.js";
import { printScenario, scenarioFromState } from "../../src/scenario/export.js";
import { parseJson } from "../../src/scenario/json.js";
import { duel, GOBLIN, open, refusalOf, WIZARD } from "./samples.js";

describe("what is left of a turn", () => {
  const budgetIn = (text: string) => {
    const { scenario, state } = open(text);
    return budgetFromScenario(scenario, state);
  };

  it("is all of it but what the file names", () => {
    expect(budgetIn(duel())).toBeUndefined();
    expect(budgetIn(duel({ budget: { feetMoved: 10 } }))).toEqual({ ...freshBudget(), feetMoved: 10 });
  });

  it("survives an export, less the targets that have left", () => {
    const done = (targets) => [{ key: "scimitar", targets, paid: "routine", hit: true }];
    const budget = { ...freshBudget(), actions: 0, routineLength: 1, feetMoved: 15, runUp: { x: 0, y: 1, z: 0 } };
    const exported = scenarioFromState(open(duel()).state, "goblin", { ...budget, done: done(["wizard", "gone"]) });
    expect(budgetIn(printScenario(exported))).toEqual({ ...budget, done: done(["wizard"]) });
  });

  it.each([
    [{ actions: -1 }, "budget.actions is -1"],
    [{ routineLength: 1 }, "budget.routineLength is 1, but must be at most 0"],
    [{ done: [{ key: "bite", paid: "action", targets: ["orc"] }] }, 'unknown token "orc"'],
  ])("is refused as %j", (budget, cause) => {
    expect(refusalOf(duel({ budget }))).toContain(cause);
  });
});

describe("a token", () => {
  it("may bear any status of dnd5e", () => {
    const [goblin] = open(duel({}, { statuses: ["marked", "Burning", "sleeping"] })).state.combatants;
    expect([...statsOf(goblin).conditions].sort()).toEqual(["incapacitated", "prone", "unconscious"]);
  });
});

describe("the floor", () => {
  it.each([
    ["a cellar", [-2, -2], [], -2],
    ["a pit", [0, -2], [], 0],
    ["a ledge", [2, 0], [], 0],
    ["a ledge in a cellar", [1, -3], [], -3],
    ["a pit in a cellar", [-2, -2, -4], [], -2],
    ["a tower", [8, 8], [10], 8],
    ["a flier under a ledge", [2], [0], 0],
    ["fliers alone", [], [3, 5], 0],
    ["fliers in a chasm", [], [-3, 5], -3],
  ])("of %s", (_, walkers, fliers, floor) => {
    const creatures = [
      ...walkers.map((height) => ({ height, walks: true })),
      ...fliers.map((height) => ({ height, walks: false })),
    ];
    expect(floorUnder(creatures)).toBe(floor);
  });

  it("of a file below zero becomes the state's zero", () => {
    const sunk = duel({}, { at: [1, 1, -2], orders: { hold: [2, 2, -2] } }, { at: [4, 1, -1], lastSeenAt: [4, 2, -2] });
    const level = duel({}, { orders: { hold: [2, 2] } }, { at: [4, 1, 1], lastSeenAt: [4, 2] });
    expect(open(sunk).state).toEqual(open(level).state);
  });
});

describe("the limits of a file", () => {
  const dead = (count: number) => Array.from({ length: count }, (_, n) => ({ ...GOBLIN, id: `dead${n}`, hp: 0 }));

  it("allow a long map and many dead", () => {
    expect(open(duel({ size: [501, 10], tokens: [GOBLIN, WIZARD, ...dead(500)] })).state.combatants).toHaveLength(502);
  });

  it("hold for the dead in the end", () => {
    expect(refusalOf(duel({ tokens: [GOBLIN, ...dead(10_000)] }))).toContain("the fallen included");
  });

  it("hold for the length of the walls", () => {
    const walls = new Array(41).fill({ from: [0, 1], to: [500_000, 1] });
    expect(refusalOf(duel({ size: [500_000, 2], walls }))).toContain("walls of the map together");
  });

  it("refuse deep nesting in an actor or a replay, but not brackets in a text", () => {
    const deep = `${"[".repeat(100_000)}${"]".repeat(100_000)}`;
    expect(() => parseJson(`{"system": ${deep}}`)).toThrow("Scenario.tooDeep");
    expect(() => parseReplay(`{"format": "${REPLAY_FORMAT}", "frames": ${deep}}`)).toThrow("Scenario.tooDeep");
    expect(parseJson(JSON.stringify({ about: `\\"${deep}` }))).toHaveProperty("about");
  });
});
