import { readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { describeWith, ROOT } from "../support/needs.js";
import { effectFlag, storedEffect } from "../../src/dnd5e/perform/effects/effect-flag.js";
import { Grant, If, Save, Then, Until } from "../../src/engine/model/build.js";
import { fortitude, regurgitation } from "../../src/engine/model/idioms.js";
import { exploreTurn } from "../../src/engine/planning/explorer.js";
import { parseReplay } from "../../src/engine/simulation/replay.js";
import { printScenario, scenarioFromState } from "../../src/scenario/export.js";
import { parseScenario } from "../../src/scenario/parse.js";
import { stateFromScenario } from "../../src/scenario/state.js";

const fire = [{ formula: "1d6", type: "fire" }];
const con = { abilities: ["con"], dc: 12, half: false };
const action = (rest) => ({
  key: "a",
  id: "a",
  name: "A",
  cost: "action",
  targeting: { type: "self" },
  impacts: [],
  ...rest,
});
const file = (profile, more = {}) =>
  JSON.stringify({
    rules: "2014",
    size: [4, 4],
    turn: "x",
    tokens: [{ id: "x", profile: "p", side: "monsters", at: [0, 0] }],
    profiles: { p: { name: "P", ac: 10, maxHp: 10, ...profile } },
    ...more,
  });
const opened = (profile, more) => parseScenario(file(profile, more)).profiles.p;

describe("version 1", () => {
  it("gives an impact's fields as outcomes, in the order in which they happened", () => {
    const stunned = { id: "s", name: "", conditions: ["stunned"], ends: { escape: "contest", on: ["damaged"] } };
    const impact = {
      when: { largerThan: "sm", advantage: false },
      save: con,
      push: 5,
      drains: "fire",
      damage: fire,
      badly: { by: 5, effects: [stunned] },
    };
    expect(opened({ actions: [action({ impacts: [impact] })] }, { version: 1 }).actions[0].impacts).toEqual([
      {
        if: [If.not(If.size("sm")), If.not(If.advantage())],
        test: Save.of(con),
        outcomes: [
          Then.damage(fire),
          { kind: "drain", type: "fire" },
          Then.push(5),
          Then.ifFailedBy(5, Then.effect({ ...stunned, ends: [Until.escape(), Until.after("damaged")] })),
        ],
      },
    ]);
  });

  it("gives a reaction's rule as a trigger and alterations", () => {
    const reaction = { event: "attacked", guards: 5, bound: true, acBonus: 2, retort: "b", byHand: true };
    expect(opened({ actions: [action({ reaction })] }).actions[0]).toMatchObject({
      when: { event: "attacked", whose: "ward", within: 5 },
      impacts: [{ outcomes: [Then.alter({ kind: "armor", bonus: 2 }), Then.if(If.is("foiled"), Then.use("b"))] }],
    });
  });

  it("gives a trait's fields as modifiers, with one table for a shared roll", () => {
    const rolled = (total) => ({ event: "turn-start", roll: { formula: "1d4", total }, impact: { damage: fire } });
    const [{ modifiers }] = opened({
      traits: [{ id: "t", name: "T", features: ["undead-fortitude"], ac: 1, triggers: [rolled(2), rolled(3)] }],
    }).traits;
    expect(modifiers).toMatchObject([
      fortitude(),
      Grant.ac(1),
      { impacts: [{ outcomes: [{ rows: [{ from: 2 }, { from: 3 }] }] }] },
    ]);
  });

  it("leaves a file without a version alone if it has today's shapes", () => {
    const profile = {
      actions: [
        action({
          when: { event: "damaged" },
          requires: { self: [If.up()] },
          impacts: [{ if: [If.sneak()], test: Save.of(con), outcomes: [Then.push(5)] }],
        }),
      ],
      traits: [{ id: "t", name: "", modifiers: [fortitude()] }],
    };
    expect(opened(profile)).toEqual(opened(profile, { version: 2 }));
  });

  it.each([
    [{ impacts: [{ damgae: fire }] }, "damgae"],
    [{ impacts: [{ when: { maxSzie: "sm" } }] }, "maxSzie"],
    [{ impacts: [{ effects: [{ id: "e", name: "", ends: { trun: 1 } }] }] }, "trun"],
    [{ impacts: [{ damage: 3 }] }, "parts"],
    [{ impacts: 3 }, "impacts"],
    [{ reaction: { event: "attacked", acBouns: 1 } }, "acBouns"],
  ])("still refuses %j by name", (rest, name) => expect(() => opened({ actions: [action(rest)] })).toThrow(name));

  it("reads an effect's flag, and writes it back as version 2", () => {
    const old = {
      id: "swallowed",
      name: "Gulp",
      sourceId: "x",
      features: ["swallowed"],
      ends: { strain: { damage: 9, dc: 12 }, turn: { of: "source", edge: "end", count: 2 } },
    };
    const effect = storedEffect({ flags: { "npc-tactician": { version: 1, effect: JSON.stringify(old) } } });
    expect(effect).toEqual({
      id: "swallowed",
      name: "Gulp",
      sourceId: "x",
      modifiers: [Grant.feature("swallowed"), regurgitation("swallowed", 9, 12)],
      ends: [Until.turn("source", "end", 2)],
    });
    const flags = effectFlag(effect);
    expect([flags["npc-tactician"].version, storedEffect({ flags })]).toEqual([2, effect]);
  });
});

describeWith("shared", "what the first release wrote", () => {
  const textOfFile = (name) => readFileSync(join(ROOT, "../shared/released/8180c12", `${name}.json`), "utf8");
  const keysOf = (profiles) =>
    profiles.map(({ actions, traits }) => [actions.map(({ key }) => key), traits.map(({ id }) => id)]);

  it.each(["casters-2014", "dragon-2024", "grapplers-2014", "heroes-2024"])(
    "opens whole and is planned: %s",
    (name) => {
      const scenario = parseScenario(textOfFile(name));
      expect(keysOf(Object.values(scenario.profiles))).toEqual(
        keysOf(Object.values(JSON.parse(textOfFile(name)).profiles)),
      );
      expect(parseScenario(printScenario(scenario))).toEqual(scenario);
      expect(exploreTurn(stateFromScenario(scenario), scenario.turn).bestPath.steps.length).toBeGreaterThan(0);
    },
  );

  it("opens the replay, with stat blocks of today's shape", () => {
    const { version, start, frames } = parseReplay(textOfFile("replay"));
    expect([version, frames]).toEqual([2, JSON.parse(textOfFile("replay")).frames]);
    const id = start.combatants[0].id;
    expect(parseScenario(printScenario(scenarioFromState(start, id))).tokens).toHaveLength(start.combatants.length);
  });
});
