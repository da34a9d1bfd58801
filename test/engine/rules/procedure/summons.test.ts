import { describe, expect, it } from "vitest";
import { textOf } from "../../../../src/cli/texts.js";
import { Until } from "../../../../src/engine/model/build.js";
import { appraise } from "../../../../src/engine/planning/reactions/reaction-worth.js";
import { estimateRemainingConcentrationValue } from "../../../../src/engine/scoring/estimate/effect-value.js";
import { summoningValue } from "../../../../src/engine/scoring/estimate/reinforcements.js";
import { playFight } from "../../../../src/engine/simulation/fight.js";
import { policyNamed } from "../../../../src/engine/simulation/policies/named.js";
import { sayAction } from "../../../../src/engine/wording/say-back.js";
import { printScenario, scenarioFromState } from "../../../../src/scenario/export.js";
import { parseScenario } from "../../../../src/scenario/parse.js";
import { stateFromScenario } from "../../../../src/scenario/state.js";
import { fight, hero, monster, power, profile, weapon } from "../../../support/creatures.js";
import { plan } from "../../planning/first-plan.js";
import { ScriptedTable } from "./scripted-table.js";

const HOUND = profile({ name: "Hound", maxHp: 11 });
const summoning = (more) => ({ kind: "summon", creature: "Hound", count: "2", within: 15, ends: [], ...more });
const call = (more, rest) =>
  power("call", [{ outcomes: [summoning(more)] }], {
    targeting: { type: "self" },
    spends: [{ resource: "calls", amount: 1 }],
    ...rest,
  });
const caller = (more, rest, summonable = { Hound: HOUND }) =>
  monster("a", [2, 5], {
    actions: [call(more, rest), weapon("sword")],
    resources: { calls: { kind: "uses", max: 1 } },
    summonable,
  });
const foe = (x = 12, stats = {}) => hero("b", [x, 5], stats);
const hounds = ({ state }) => state.combatants.filter(({ name, dead }) => name === "Hound" && !dead);
const said = ({ lines }) => lines.map((line) => textOf(line));

describe("a summoning", () => {
  it("brings the rolled number, as near to the enemy as its range allows, and right after the summoner", () => {
    const table = new ScriptedTable([caller({ count: "1d4" }), foe()]);
    table.use("a", "call", [], [3]);
    expect(table.state.combatants.map(({ name }) => name)).toEqual(["a", "Hound", "Hound", "Hound", "b"]);
    expect(hounds(table).map(({ side, hp, position }) => [side, hp, position.x])).toEqual(
      Array(3).fill(["monsters", 11, 5]),
    );
    expect(new Set(hounds(table).map(({ position }) => position.y)).size).toBe(3);
  });

  it("puts nobody into a wall or behind one, and says how many found no room", () => {
    const map = ["#####", "#..#.", "#####"];
    const creatures = [{ ...caller(), position: { x: 1, y: 1, z: 0 } }, hero("b", [4, 1])];
    const table = new ScriptedTable(creatures, { map });
    table.use("a", "call");
    expect(hounds(table).map(({ position }) => position)).toEqual([{ x: 2, y: 1, z: 0 }]);
    expect(said(table)).toContain("1 × Hound could not be placed for a.");
  });

  it("with a delay of 2 comes at the start of the summoner's second turn from now, once", () => {
    const table = new ScriptedTable([caller({ delay: "1d4" }), foe()]);
    table.use("a", "call", [], [2]);
    const counts = [1, 2, 3].map(() => (table.end("a"), table.start("a"), hounds(table).length));
    expect([counts, table.of("a").effects]).toEqual([[0, 2, 2], []]);
  });

  it.each([
    ["its time is up", [Until.turn("source", "start")], (table) => table.start("a")],
    ["concentration ends", [Until.concentration()], (table) => table.endConcentration({ id: "a" })],
    [
      "the summoner dies",
      [{ kind: "sourceFalls" }],
      (table) => table.change({ id: "a", change: { hp: 0, dead: true } }),
    ],
    [
      "the summoner is too far away",
      [{ kind: "sourceFalls", beyond: 15 }],
      (table) => table.move({ id: "a", path: [{ x: 1, y: 5, z: 0 }] }),
    ],
  ])("ends when %s", (_, ends, bringAbout) => {
    const table = new ScriptedTable([caller({ ends }, { concentration: true }), foe()]);
    table.use("a", "call");
    table.end("b");
    expect(hounds(table)).toHaveLength(2);
    bringAbout(table);
    table.end("b");
    expect([hounds(table), said(table).filter((line) => line === "Hound leaves the fight.").length]).toEqual([[], 2]);
  });

  it("brings nothing without a stat block, and nothing for a creature that was itself summoned", () => {
    for (const summoner of [caller({}, {}, {}), { ...caller(), marks: ["summoned"] }]) {
      const table = new ScriptedTable([summoner, foe()]);
      table.use("a", "call");
      expect(table.state.combatants).toHaveLength(2);
    }
  });

  it("is said back", () => {
    const action = call({ count: "2d4", delay: "1d4", ends: [{ kind: "sourceFalls" }] });
    expect(textOf(sayAction(action, []))).toContain(
      "calls 2d4 × Hound, to arrive within 15 ft in 1d4 rounds (until the user dies)",
    );
  });

  it("survives being saved as a scenario", () => {
    const text = printScenario(scenarioFromState(fight([caller(), foe()]), "a"));
    expect(stateFromScenario(parseScenario(text)).combatants[0].profile.summonable.Hound.maxHp).toBe(11);
  });
});

describe("a plan", () => {
  it("values two hounds by their blows: 3/4 of 0.6 × 7.5 + 0.05 × 4.5 a turn each", () => {
    const state = fight([caller(), foe(12, { maxHp: 200 })]);
    const appraisal = appraise(state, state.combatants[0]);
    const valueOf = (more) =>
      summoningValue(appraisal, appraisal.self, summoning(more)) / appraisal.worthOfOpponents(appraisal.self);
    expect(valueOf()).toBeCloseTo(2 * 0.75 * 4.725 * appraisal.horizon);
    expect(valueOf({ delay: "1" })).toBeCloseTo(2 * 0.75 * 4.725 * (appraisal.horizon - 1));
    expect(valueOf({ ends: [Until.turn("source", "start")] })).toBeCloseTo(2 * 0.75 * 4.725);
  });

  it("summons in place of an attack, unless they would come too late or there is no stat block", () => {
    const calls = (summoner) => plan([summoner, foe(3, { maxHp: 60 })]).outline.includes("call");
    expect([caller(), caller({ delay: "9" }), caller({}, {}, {})].map(calls)).toEqual([true, false, false]);
  });

  it("counts the summoned among what a concentration is worth", () => {
    const table = new ScriptedTable([caller({ ends: [Until.concentration()] }, { concentration: true }), foe()]);
    table.use("a", "call");
    expect(estimateRemainingConcentrationValue(appraise(table.state, table.of("a")), table.of("a"))).toBeGreaterThan(
      2 * 4.725,
    );
  });

  it("lets the summoned take their turns in a refereed fight", () => {
    const tactician = policyNamed("tactician");
    const actors = new Set();
    const watch = ({ id, what }) => what.type === "action" && actors.add(id);
    const state = fight([caller({ ends: [{ kind: "sourceFalls" }] }), foe(8, { maxHp: 60 })]);
    const { illegal, winner } = playFight(state, {
      policies: { monsters: tactician, party: tactician },
      seed: 1,
      watch,
    });
    expect([illegal, actors.size, winner]).toEqual([[], 4, "monsters"]);
  });
});
