import { describe, expect, it } from "vitest";
import { playFight } from "../../../src/engine/simulation/fight.js";
import { focus } from "../../../src/engine/simulation/policies/focus.js";
import { mook, mookPlus } from "../../../src/engine/simulation/policies/mook.js";
import { bonusManeuver, fight, hero, monster, power, weapon } from "../../support/creatures.js";
import { bow, MAGE, VETERAN } from "./roster.js";
import { Then } from "../../../src/engine/model/build.js";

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
