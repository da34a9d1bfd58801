import { describe, expect, it } from "vitest";
import { textOf } from "../../../src/cli/texts.js";
import { Grant, If, Then, Until } from "../../../src/engine/model/build.js";
import { exploreTurn } from "../../../src/engine/planning/explorer.js";
import { evaluateSituationalModifiers } from "../../../src/engine/rules/modifiers/situational-modifiers.js";
import { lightOn } from "../../../src/engine/rules/perception/light.js";
import { knowsOf } from "../../../src/engine/rules/perception/knowledge.js";
import { perceives } from "../../../src/engine/rules/perception/perception.js";
import { findHiders } from "../../../src/engine/rules/procedure/maneuvers.js";
import { runSync } from "../../../src/engine/rules/procedure/run.js";
import { canHide, canTeleportTo } from "../../../src/engine/rules/targeting/targeting.js";
import { Referee } from "../../../src/engine/simulation/referee.js";
import { bonusManeuver, fight, hero, monster, power, weapon } from "../../support/creatures.js";

const bow = weapon("bow", { range: 150, longRange: 600 });
const TORCH = { light: { bright: 20, dim: 40 } };
const senses = (given) => ({ senses: { darkvision: 0, blindsight: 0, tremorsense: 0, truesight: 0, ...given } });
const trait = (...modifiers) => ({ traits: [{ id: "trait", name: "Trait", modifiers }] });
const DARKVISION = senses({ darkvision: 60 });
const DEVIL = { ...DARKVISION, ...trait(Grant.sense("devilsSight")) };
const lamp = (x, y, bright, dim = bright, more = {}) => ({ position: { x, y, z: 0 }, bright, dim, ...more });

function unlit(creatures, { ambient = "dark", lamps = [], ...table } = {}) {
  return { ...fight(creatures, { size: [30, 9], ...table }), lighting: { ambient, lamps } };
}

/** A bystander who keeps up a sphere of 15 ft around this cell. */
function keeper(x, veil) {
  const area = { shape: "sphere", size: 15 };
  const placement = { area, origin: { x: x + 0.5, y: 0.5 }, z: 0, direction: 0 };
  const modifiers = [Grant.zone({ area, placement, affects: "any", events: [], [veil]: true })];
  return hero(
    "keeper",
    [29, 8],
    {},
    { side: "neutral", effects: [{ key: "z", id: "z", name: "", modifiers, ends: [] }] },
  );
}

function shot({ at = 6, stats, own, theirStats, theirs, others = [], ...table }) {
  const [self, target] = [monster("self", [0, 0], stats, own), hero("target", [at, 0], theirStats, theirs)];
  const state = unlit([self, target, ...others], table);
  return evaluateSituationalModifiers({ state, self, target, action: bow });
}

describe("a shot in the dark", () => {
  const day = { ambient: "bright" };
  const inDarkness = { ...day, others: [keeper(6, "darkness")] };
  it.each([
    ["when neither sees", {}, "normal"],
    ["in dim light", { ambient: "dim", stats: DARKVISION }, "normal"],
    ["at the end of darkvision", { stats: DARKVISION, at: 12 }, "advantage"],
    ["one cell past it", { stats: DARKVISION, at: 13 }, "normal"],
    ["at one who has darkvision", { theirStats: DARKVISION }, "disadvantage"],
    ["from past a torch's light", { theirs: TORCH, at: 9 }, "advantage"],
    ["from the rim of its light", { theirs: TORCH, at: 8 }, "normal"],
    ["by its bearer", { own: TORCH, at: 9 }, "disadvantage"],
    ["by one who glows", { stats: trait(Grant.light({ bright: 10, dim: 20 })) }, "disadvantage"],
    ["by the torch of the fallen", { others: [hero("x", [9, 0], {}, { ...TORCH, hp: 0, dead: true })] }, "advantage"],
    ["but not of the hidden", { others: [hero("x", [9, 0], {}, { ...TORCH, hidden: true })] }, "normal"],
    ["with blindsight", { stats: senses({ blindsight: 30 }) }, "advantage"],
    ["with tremorsense, which is no sight", { stats: senses({ tremorsense: 60 }) }, "normal"],
    [
      "by day, past a blind creature's blindsight",
      { ...day, theirStats: { ...senses({ blindsight: 25 }), sightless: true } },
      "advantage",
    ],
    ["by day, within it", { ...day, theirStats: { ...senses({ blindsight: 30 }), sightless: true } }, "normal"],
    ["with darkvision, into magical darkness", { ...inDarkness, stats: DARKVISION }, "normal"],
    ["with Devil's Sight", { ...inDarkness, stats: DEVIL }, "advantage"],
    ["with truesight", { ...inDarkness, stats: senses({ truesight: 30 }) }, "advantage"],
    ["with truesight that falls short", { ...inDarkness, stats: senses({ truesight: 25 }) }, "normal"],
    ["with Devil's Sight, through it", { ...inDarkness, stats: DEVIL, at: 20 }, "advantage"],
    ["with Devil's Sight, into fog", { ...day, others: [keeper(6, "obscures")], stats: DEVIL }, "normal"],
    [
      "with blindsight, through fog",
      { ...day, others: [keeper(6, "obscures")], stats: senses({ blindsight: 60 }), at: 12 },
      "advantage",
    ],
    ["at one who dodges what it cannot see", { stats: DARKVISION, theirs: { statuses: ["dodging"] } }, "advantage"],
  ])("%s", (_, given, mode) => {
    expect(shot(given).mode).toBe(mode);
  });

  it.each([
    [{ stats: DARKVISION }, ["attacker unseen in the dark"]],
    [inDarkness, ["attacker unseen in magical darkness", "target unseen in magical darkness"]],
    [
      { ...day, others: [keeper(6, "obscures")], theirStats: senses({ blindsight: 30 }) },
      ["target unseen in a heavily obscured area"],
    ],
  ])("names its cause", (given, causes) => {
    expect(shot(given).sources.map((source) => textOf(source))).toEqual(causes);
  });
});

describe("traits that ask for light", () => {
  const shunning = (wanted) => ({
    ...DEVIL,
    ...trait(Grant.roll({ on: "attack", mode: "disadvantage", if: [wanted] })),
  });
  const [sun, glare] = [shunning(If.is("sunlight")), shunning(If.light(["bright"], "self"))];
  const outdoors = { ambient: "bright", options: { sunlight: true } };
  it.each([
    ["in sunlight", { ...outdoors, stats: sun }, true],
    ["at night, whatever the setting", { ...outdoors, ambient: "dim", stats: sun }, false],
    ["in magical darkness by day", { ...outdoors, stats: sun, others: [keeper(0, "darkness")] }, false],
    ["by a lamp", { stats: sun, lamps: [lamp(0, 0, 60)] }, false],
    ["by a lamp of sunlight", { stats: sun, lamps: [lamp(0, 0, 60, 60, { sunlight: true })] }, true],
    ["in a torch's bright light", { stats: glare, theirs: TORCH, at: 4 }, true],
    ["in its dim light", { stats: glare, theirs: TORCH, at: 5 }, false],
  ])("%s", (_, given, applies) => {
    expect(shot(given).sources.some((source) => textOf(source) === "Trait")).toBe(applies);
  });
});

describe("the dark", () => {
  it("shows a large creature that has one cell in the light", () => {
    const ogre = monster("ogre", [4, 0], { size: "lg" });
    const state = unlit([ogre, hero("guard", [20, 0])], { lamps: [lamp(6, 1, 0, 5)] });
    expect([lightOn(state, ogre), perceives(state, state.combatants[1], ogre)]).toEqual(["dim", true]);
  });

  it("keeps a side from knowing of an enemy that is out of earshot", () => {
    const known = (x) => {
      const state = unlit([monster("self", [0, 0]), hero("other", [x, 0])], { options: { knowsPositions: false } });
      return knowsOf(state, ...state.combatants);
    };
    expect([6, 7].map(known)).toEqual([true, false]);
  });

  it("leaves a teleport only the places that are seen", () => {
    const state = unlit([monster("self", [0, 0])], { lamps: [lamp(5, 0, 5)] });
    expect([3, 4].map((x) => canTeleportTo(state, state.combatants[0], 30, { x, y: 0, z: 0 }))).toEqual([false, true]);
  });

  it.each([
    ["a guard", {}, {}, true],
    ["a dwarf", DARKVISION, {}, false],
    ["a guard with a torch", {}, TORCH, false],
  ])("lets a creature hide, and stay hidden, or not, from %s", (_, stats, own, hides) => {
    const watcher = hero("watcher", [6, 0], stats, own);
    const open = unlit([monster("self", [0, 0]), watcher]);
    expect(canHide(open, open.combatants[0])).toBe(hides);
    const referee = new Referee(
      unlit([monster("self", [0, 0], {}, { statuses: ["hiding"] }), watcher]),
      () => 1,
      () => ({}),
    );
    runSync(
      findHiders(() => true),
      referee,
    );
    expect(referee.state.combatants[0].effects.length).toBe(Number(hides));
  });
});

describe("a plan in the dark", () => {
  const best = (state) => exploreTurn(state, state.combatants[0].id).bestPath;
  const attackOf = ({ steps }) => steps.find(({ key }) => key === "bow" || key === "sword").odds[0];

  it("steps out of a torch's light to shoot, and stays out: 1 - 0.4²", () => {
    const state = unlit([monster("self", [7, 0], { actions: [bow] }), hero("guard", [0, 0], {}, TORCH)]);
    const plan = best(state);
    expect(attackOf(plan).hitChance).toBeCloseTo(0.84);
    expect(lightOn(state, { ...state.combatants[0], position: plan.finalCell })).toBe("dark");
  });

  it("brings its own torch near enough to see", () => {
    const state = unlit([monster("self", [0, 0], { actions: [bow] }, TORCH), hero("guard", [12, 0], { speed: 0 })]);
    expect(attackOf(best(state)).hitChance).toBeCloseTo(0.6);
  });

  it("ends where an archer cannot see it, when it has nothing to shoot with", () => {
    const lamps = [lamp(14, 1, 100, 100, { beam: { angle: 180, direction: 270 } })];
    const state = unlit([monster("self", [0, 0], DARKVISION), hero("archer", [29, 0], { actions: [bow] })], { lamps });
    expect(best(state).finalCell.y).toBeGreaterThan(1);
  });

  it("strikes from the dim side, when bright light hampers it, even while blessed", () => {
    const glare = Grant.roll({ on: "attack", mode: "disadvantage", if: [If.light(["bright"], "self")] });
    const stats = trait(glare, Grant.roll({ on: "attack", bonus: "1" }));
    const state = unlit([monster("self", [2, 2], stats), hero("guard", [5, 2])], { lamps: [lamp(2, 2, 15, 60)] });
    expect(attackOf(best(state)).hitChance).toBeCloseTo(0.65);
  });

  it("does not hide in the sight of an enemy that it has not noticed", () => {
    const hides = (eyes) => {
      const self = monster("self", [0, 0], { actions: [bow, bonusManeuver("hide")], speed: 0 });
      const others = [hero("guard", [12, 0], { actions: [bow] }, TORCH), hero("lurker", [0, 8], eyes)];
      return best(unlit([self, ...others], { options: { knowsPositions: false } })).steps.some(
        ({ id }) => id === "hide",
      );
    };
    expect([{}, DARKVISION].map(hides)).toEqual([true, false]);
  });

  it("casts Darkness only if it sees through it", () => {
    const area = { shape: "sphere", size: 15 };
    const effect = {
      id: "darkness",
      name: "",
      modifiers: [Grant.zone({ area, affects: "any", events: [], darkness: true })],
      ends: [Until.concentration()],
    };
    const darkness = {
      ...power("darkness", [{ on: "self", outcomes: [Then.effect(effect)] }], { concentration: true }),
      targeting: { type: "area", area, range: 60, affects: "any" },
    };
    const guards = [3, 4, 5].map((y) =>
      hero(`guard${y}`, [6, y], { maxHp: 60, actions: [weapon("maul", { damage: "4d6 + 4" })] }),
    );
    const casts = (eyes) => {
      const self = monster("self", [5, 4], { ...eyes, maxHp: 150, actions: [weapon("sword"), darkness] });
      return best(unlit([self, ...guards], { ambient: "bright" })).steps.some(({ key }) => key === "darkness");
    };
    expect([DEVIL, DARKVISION].map(casts)).toEqual([true, false]);
  });

  it("walks into the dark for a bonus action that needs it", () => {
    const hide = { ...bonusManeuver("hide"), requires: { self: [If.light(["dim", "dark"], "self")] } };
    const guard = hero("guard", [0, 0], { actions: [bow] });
    const lurk = (table) => best(unlit([monster("self", [6, 0], { actions: [bow, hide] }), guard], table)).steps;
    const steps = lurk({ lamps: [lamp(0, 0, 35)] }).map(({ key, type }) => key ?? type);
    expect(steps.indexOf("bonus-hide")).toBeGreaterThan(steps.indexOf("move"));
    expect(steps).toContain("move");
    const walled = { ambient: "bright", map: [".......", "....###", "......."] };
    expect(lurk(walled).map(({ key }) => key)).not.toContain("bonus-hide");
  });
});
