import { expect, it } from "vitest";
import { actorLoader } from "../../../src/cli/files.js";
import { spellEffect } from "../../../src/dnd5e/perform/effects/known-effects.js";
import { readActor } from "../../../src/dnd5e/read/actor.js";
import { exploreTurn } from "../../../src/engine/planning/explorer.js";
import { newCombatant } from "../../../src/engine/rules/creature/creature.js";
import { statsOf } from "../../../src/engine/rules/creature/effective-stats.js";
import { stateFromScenario } from "../../../src/scenario/state.js";
import { describeWith, SRD_ACTORS } from "../../support/needs.js";
import { feature, profileOf } from "./sheet.js";

it("knows the light of a spell that a person has applied", () => {
  expect(["light", "daylight"].map((id) => spellEffect(id)!.modifiers)).toEqual([
    [{ kind: "light", bright: 20, dim: 40 }],
    [{ kind: "light", bright: 60, dim: 120, priority: 1 }],
  ]);
});

it.each([
  ["While underwater, the beast has advantage on attack rolls.", [{ kind: "inWater", who: "self" }]],
  ["While in sunlight, the beast has disadvantage on attack rolls.", [{ kind: "sunlight" }]],
  [
    "The beast has disadvantage on attack rolls if the target is in direct sunlight.",
    [{ kind: "sunlight", who: "target" }],
  ],
])("reads where a trait holds: %s", (text, wanted) => {
  expect(profileOf([feature("Native", text)]).traits[0].modifiers).toMatchObject([{ kind: "roll", if: wanted }]);
});

describeWith("shared", "the SRD's senses and lights", () => {
  const load = actorLoader(SRD_ACTORS);
  function stats(actor) {
    const { profile } = readActor(load(actor), { rules: actor.includes("2014") ? "2014" : "2024" });
    return statsOf(newCombatant({ id: "a", side: "monsters", profile, position: { x: 0, y: 0, z: 0 } }));
  }

  function plan(rules, monster, at, keys = {}) {
    const tokens = [
      { id: "self", actor: `monsters-${rules}/${monster}`, side: "monsters", at: [0, 0] },
      { id: "guard", actor: `monsters-${rules}/guard`, side: "party", at: [at, 0] },
    ];
    const state = stateFromScenario({ rules, size: [30, 3], tokens, turn: "self", ...keys }, load);
    return exploreTurn(state, "self").bestPath.steps;
  }

  it.each(["monsters-2014/imp", "monsters-2014/bone-devil", "heroes-2024/sefris-warlock-11"])(
    "give %s Devil's Sight to 120 ft",
    (actor) => expect(stats(actor).senses.devilsSight).toBe(120),
  );

  it.each([
    ["monsters-2014/azer", 10, 20],
    ["monsters-2014/fire-elemental", 30, 60],
    ["monsters-2014/will-o-wisp", 5, 10],
    ["monsters-2024/azer-sentinel", 10, 20],
  ])("let %s shed light", (actor, bright, dim) => {
    expect(stats(actor).glows).toMatchObject([{ bright, dim }]);
  });

  it.each(["2014", "2024"])("let the dragon turtle of %s scald under water", (rules) => {
    const { actions } = stats(`monsters-${rules}/dragon-turtle`).profile;
    expect(actions.find(({ id }) => id === "steam-breath").properties).toContain("scalding");
  });

  it("let an octopus ink, and a seahorse dash, only in water", () => {
    const actionOf = (actor, item) => stats(actor).profile.actions.find(({ id }) => id === item);
    const wanted = [
      actionOf("monsters-2014/giant-octopus", "ink-cloud").requires.self,
      actionOf("monsters-2024/giant-octopus", "ink-cloud").when.if,
      actionOf("monsters-2024/giant-seahorse", "bubble-dash").requires.self,
    ];
    for (const each of wanted) expect(each).toContainEqual({ kind: "inWater", who: "self" });
  });

  it("know who is blind beyond its blindsight", () => {
    expect(["grimlock", "bat"].map((name) => stats(`monsters-2014/${name}`).profile.sightless)).toEqual([
      true,
      undefined,
    ]);
  });

  it.each(["2014", "2024"])("let the shadow of %s hide as a bonus action in the dark alone", (rules) => {
    const hides = (light) =>
      plan(rules, "shadow", 8, { light }).some(({ id, cost }) => id === "hide" && cost === "bonus");
    expect(["dark", "bright"].map(hides)).toEqual([true, false]);
  });

  it.each([
    ["bright", "disadvantage"],
    ["dim", "normal"],
  ])("give a cloaker in %s light %s", (light, mode) => {
    expect(plan("2014", "cloaker", 2, { light }).find(({ odds }) => odds?.[0]?.mode).odds[0].mode).toBe(mode);
  });
});
