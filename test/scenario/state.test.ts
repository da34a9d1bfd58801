import { readdirSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { actorLoader } from "../../src/cli/files.js";
import { has } from "../../src/engine/rules/creature/effective-stats.js";
import type { SimulationState } from "../../src/engine/model/state.js";
import { printScenario, scenarioFromState } from "../../src/scenario/export.js";
import { parseScenario } from "../../src/scenario/parse.js";
import { stateFromScenario } from "../../src/scenario/state.js";
import { describeWith, SRD_ACTORS } from "../support/needs.js";
import { duel, EXAMPLE, open } from "./samples.js";
import { Until } from "../../src/engine/model/build.js";

const reopened = (state: SimulationState) =>
  stateFromScenario(parseScenario(printScenario(scenarioFromState(state, state.combatants[0]!.id))));

describe("the state of a scenario", () => {
  it("is optimal, fair, and without optional rules", () => {
    const { state } = open(duel());
    expect(state.combatants.map(({ temperament }) => temperament)).toEqual(["optimal", "optimal"]);
    expect(state.options).toMatchObject({ lethality: "fair", morale: false, flanking: false, knowsPositions: true });
  });

  it("has a monster at 0 HP dead, and a character unconscious", () => {
    const [goblin, wizard] = open(duel({}, { hp: 0 }, { hp: 0 })).state.combatants;
    expect([goblin!.dead, wizard!.dead, has(wizard!, "unconscious")]).toEqual([true, false, true]);
  });

  it("sets only the slots that it names", () => {
    const full = open(duel()).state.combatants[1]!.resources;
    expect(open(duel({}, {}, { slots: { 1: 0, 9: 0 } })).state.combatants[1]!.resources).toEqual({
      ...full,
      spell1: 0,
    });
  });

  it("keeps closed and locked doors, and leaves open ones out", () => {
    const walls = ["open", "closed", "locked"].map((door, y) => ({ from: [3, y], to: [3, y + 1], door }));
    expect(open(duel({ walls })).state.board.walls.map(({ from }) => from.y)).toEqual([1, 2]);
  });

  it("gives an attack's trigger the weapon that reaches, and the AC to beat", () => {
    const trigger = { event: "attacked", by: "goblin", action: "shortbow", total: 14 };
    const opened = open(duel({ turn: "wizard", trigger }));
    expect(opened.trigger).toMatchObject({
      targets: ["wizard"],
      ac: opened.state.combatants[1]!.profile.ac,
      action: { id: "shortbow" },
      damageTypes: ["piercing"],
    });
  });
});

describe("an exported position", () => {
  it("opens as the same state, with no actor file", () => {
    const { state } = open(
      duel(
        {
          round: 3,
          grid: { kind: "hex", staggered: "columns", shifted: "even" },
          cellFeet: 10,
          options: { flanking: true, lethality: "ruthless" },
          walls: [{ from: [0.25, 3], to: [7, 3.5], sight: "limited", solid: false, blocksFrom: "left" }],
          terrain: [
            { at: [2, 2], factor: 2 },
            { at: [3, 2], factor: 77 },
          ],
        },
        {
          name: "<b>Grik</b>",
          at: [1, 1, 2],
          hp: 3,
          statuses: ["poisoned"],
          temperament: "auto",
          orders: { spare: ["wizard"], hold: [0, 0], fleeTo: [1, 0], reach: [2, 0], defend: [3, 0] },
        },
        { hp: 0, slots: { 1: 1 }, deathSaves: { successes: 1, failures: 2 }, reactionUsed: true, lastSeenAt: [5, 5] },
      ).replace("77", "1e999"),
    );
    expect(state.board.terrain[1]!.factor).toBe(Infinity);
    expect(reopened(state)).toEqual(state);
  });

  it("writes equal stat blocks once", () => {
    const { state } = open(EXAMPLE);
    expect(Object.keys(scenarioFromState(structuredClone(state), "wolf").profiles!)).toHaveLength(4);
    expect(reopened(state)).toEqual(state);
  });

  it("drops an order about a token that has left the fight", () => {
    const { state } = open(duel({}, { orders: { attack: "wizard" } }));
    expect(reopened({ ...state, combatants: state.combatants.slice(0, 1) }).combatants[0]!.orders).toEqual({});
  });
});

describeWith("shared", "a scenario of SRD actors", () => {
  const stateOf = (rules: string, tokens: object[]) =>
    stateFromScenario(
      parseScenario(JSON.stringify({ rules, size: [9, 9], tokens, turn: "a" })),
      actorLoader(SRD_ACTORS),
    );

  it("ties a target's status to the spell that is kept up on it", () => {
    const concentration = { spell: "hold-person", targets: ["b"] };
    const [caster, target] = stateOf("2014", [
      { id: "a", actor: "monsters-2014/cult-fanatic", side: "monsters", at: [0, 0], concentration },
      { id: "b", actor: "monsters-2014/veteran", side: "party", at: [3, 0], statuses: ["paralyzed", "prone"] },
    ]).combatants;
    expect(caster).toMatchObject({ concentratingOn: "hold-person", effects: [] });
    expect(target!.effects).toMatchObject([
      { conditions: ["prone"], ends: [] },
      {
        conditions: ["paralyzed"],
        sourceId: "a",
        ends: [{ kind: "turn" }, Until.concentration(), { kind: "save", save: { dc: 11 } }],
      },
    ]);
  });

  it.each(["monsters-2014", "monsters-2024", "heroes-2014", "heroes-2024"])("can export each of %s", (folder) => {
    for (const file of readdirSync(join(SRD_ACTORS, folder))) {
      const state = stateOf(folder.slice(-4), [{ id: "a", actor: `${folder}/${file}`, side: "party", at: [0, 0] }]);
      // Through JSON, in which -0 is 0.
      const plain = (value: unknown) => JSON.parse(JSON.stringify(value));
      expect(plain(reopened(state)), file).toEqual(plain(state));
    }
  });
});
