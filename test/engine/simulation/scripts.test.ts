import { describe, expect, it } from "vitest";
import { playFight } from "../../../src/engine/simulation/fight.js";
import { expert } from "../../../src/engine/simulation/policies/expert.js";
import { focus } from "../../../src/engine/simulation/policies/focus.js";
import { mook, mookPlus } from "../../../src/engine/simulation/policies/mook.js";
import { bonusManeuver, fight, hero, monster, power, weapon } from "../../support/creatures.js";
import { bow, MAGE, VETERAN } from "./roster.js";
import { Save, Then } from "../../../src/engine/model/build.js";

/** The first turn of the first creature: its actions as `key target`, and where it ends. */
function firstTurn(policy, combatants, options) {
  const happenings = [];
  const { illegal } = playFight(fight(combatants, options), {
    seed: 3,
    policies: { monsters: policy, party: policy },
    watch: (each) => happenings.push(each),
  });
  expect(illegal).toEqual([]);
  const turn = happenings.slice(0, happenings.findIndex(({ what }) => what === "end") + 1);
  const actions = turn
    .filter(({ what }) => what.type === "action")
    .map(({ what }) => [what.key, ...what.targets].join(" "));
  return { actions, ...turn.at(-1).after.combatants[0].position };
}

const armoury = {
  ...VETERAN,
  actions: [weapon("club", { damage: "1d4" }), weapon("maul", { damage: "2d6 + 3" }), weapon("sword"), bow],
};
const nearAndWeak = () => [
  monster("a", [5, 5], armoury),
  hero("near", [7, 5], { maxHp: 90 }),
  hero("weak", [1, 5], { maxHp: 60 }),
];

describe("mook", () => {
  it("makes one attack with its first weapon on the nearest enemy", () => {
    expect(firstTurn(mook, nearAndWeak()).actions).toEqual(["club near"]);
  });

  it("shoots when it cannot close, and dashes when it cannot shoot", () => {
    expect(firstTurn(mook, [monster("a", [0, 0], armoury), hero("b", [15, 0])]).actions).toEqual(["bow b"]);
    expect(firstTurn(mook, [monster("a", [0, 0]), hero("b", [15, 0])])).toMatchObject({ actions: ["dash"], x: 12 });
  });

  it("goes by the path, not by the distance", () => {
    const map = ["..#....", "..#....", "..#....", "..#....", "......."];
    expect(
      firstTurn(mook, [monster("a", [1, 0]), hero("behind", [3, 0]), hero("open", [0, 4])], { map }).actions,
    ).toEqual(["sword open"]);
  });
});

describe("mook+", () => {
  it("prefers two swords to one maul", () => {
    expect(firstTurn(mookPlus, nearAndWeak()).actions).toEqual(["sword near", "sword near"]);
  });
});

describe("focus", () => {
  it("keeps the movement that an action takes", () => {
    const leap = weapon("leap", { damage: "30", takesFeet: 15 });
    const turn = (x) =>
      firstTurn(focus, [monster("a", [0, 0], { actions: [weapon("sword"), leap] }), hero("b", [x, 0], { maxHp: 90 })])
        .actions;
    expect([turn(4), turn(5)]).toEqual([["leap b"], ["sword b"]]);
  });

  it("goes for the weakest enemy that it can reach", () => {
    expect(firstTurn(focus, nearAndWeak()).actions).toEqual(["sword weak", "sword weak"]);
  });

  it("places a blast on the most enemies, clear of its ally", () => {
    const foes = [hero("b", [15, 5]), hero("c", [16, 6]), hero("d", [15, 7])].map((foe) => ({ ...foe, hp: 99 }));
    expect(firstTurn(focus, [monster("a", [1, 5], MAGE), monster("ally", [14, 6]), ...foes]).actions).toEqual([
      "fireball b c d",
    ]);
  });

  it("heals an ally at 0 HP with its bonus action, and still attacks", () => {
    const word = power("word", [{ outcomes: [Then.heal("1d4")] }], { cost: "bonus", affects: "ally" });
    const cast = [
      monster("a", [1, 1], { actions: [bow, word] }),
      monster("down", [2, 1], { character: true }, { hp: 0 }),
      hero("b", [12, 1]),
    ];
    expect(firstTurn(focus, cast).actions).toEqual(["word down", "bow b"]);
  });

  it("steps back with an archer only when that does not provoke", () => {
    expect(firstTurn(focus, [monster("a", [10, 1], { actions: [bow] }), hero("b", [13, 1])]).x).toBe(4);
    expect(firstTurn(focus, [monster("a", [10, 1], { actions: [bow] }), hero("b", [11, 1])]).x).toBe(10);
    const nimble = { actions: [bow, bonusManeuver("disengage")] };
    expect(firstTurn(focus, [monster("a", [10, 1], nimble), hero("b", [11, 1])]).actions).toEqual([
      "bonus-disengage",
      "bow b",
    ]);
  });

  it("flies up to an enemy in the air", () => {
    expect(firstTurn(focus, [monster("a", [1, 1], { fly: 60 }), hero("b", [6, 1, 4], { fly: 60 })]).actions).toEqual([
      "sword b",
    ]);
  });
});

describe("expert", () => {
  const ogre = (id, at, more) => hero(id, at, { maxHp: 90, actions: [weapon("club", { damage: "4d8" })], ...more });
  const effect = (id, rules) => Then.effect({ id, name: id, ends: [{ kind: "concentration" }], ...rules });
  const hold = power(
    "hold",
    [{ test: Save.of({ abilities: ["wis"], dc: 15 }), outcomes: [effect("hold", { conditions: ["paralyzed"] })] }],
    { spellLevel: 2, concentration: true },
  );
  const bless = power(
    "bless",
    [{ outcomes: [effect("bless", { modifiers: [{ kind: "roll", on: "attack", bonus: "1d4" }] })] }],
    { affects: "ally", count: 2, spellLevel: 1, concentration: true },
  );
  const priest = (spell) =>
    monster("a", [1, 1], { actions: [weapon("sling", { damage: "1d4", range: 60, longRange: 90 }), spell] });
  const friend = monster("friend", [2, 1], { actions: [weapon("axe", { damage: "6d8" })] });

  it("holds the enemy that hits hardest, unless it would shrug that off", () => {
    const cast = (more) => [priest(hold), friend, hero("weak", [9, 1], { actions: [] }), ogre("ogre", [9, 3], more)];
    expect(firstTurn(expert, cast()).actions).toEqual(["hold ogre"]);
    expect(firstTurn(focus, cast()).actions).toEqual(["sling weak"]);
    const immune = cast({ conditionImmunities: ["paralyzed"] }).filter(({ id }) => id !== "weak");
    expect(firstTurn(expert, immune).actions).toEqual(["sling ogre"]);
  });

  it("blesses its side when that adds more than its own attack", () => {
    expect(firstTurn(expert, [priest(bless), friend, ogre("ogre", [9, 3])]).actions).toEqual(["bless friend a"]);
  });

  it("goes for a caster before one with somewhat fewer HP", () => {
    const cast = [monster("a", [5, 5]), hero("weak", [7, 5], { maxHp: 20 }), hero("mage", [1, 5], MAGE)];
    expect(firstTurn(expert, cast).actions).toEqual(["sword mage"]);
  });

  it("stops short of a charge, but runs at archers", () => {
    expect(firstTurn(expert, [monster("a", [0, 0]), hero("b", [11, 0])])).toMatchObject({ actions: ["dodge"], x: 3 });
    const archer = hero("b", [11, 0], { actions: [bow] });
    expect(firstTurn(expert, [monster("a", [0, 0]), archer])).toMatchObject({ actions: ["dash"], x: 10 });
  });
});
