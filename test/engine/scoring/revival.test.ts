import { describe, expect, it } from "vitest";
import { exploreTurn } from "../../../src/engine/planning/explorer.js";
import { Appraisal } from "../../../src/engine/scoring/appraisal.js";
import { lossesOf } from "../../../src/engine/scoring/estimate/revival.js";
import { DEFAULT_WEIGHTS } from "../../../src/engine/scoring/weights.js";
import { fight, hero, monster, power, weapon } from "../../support/creatures.js";
import { Then } from "../../../src/engine/model/build.js";

/** What a sword deals in a round. */
const SWORD = 4.725;
const self = monster("self", [1, 1]);
const fighter = (state = {}, character = true) => hero("fighter", [0, 1], { character }, state);

function healer({ cost = "bonus", slots = 1 } = {}) {
  const cure = power("cure", [{ outcomes: [Then.heal("1d4")] }], {
    affects: "ally",
    cost,
    spends: [{ resource: "cure", amount: 1 }],
  });
  const stats = { character: true, actions: [weapon("sword"), cure], resources: { cure: { kind: "uses", max: 1 } } };
  return hero("healer", [2, 1], stats, { resources: { cure: slots } });
}

function swordsLost(...party) {
  const appraisal = new Appraisal(fight([self, ...party]), self, DEFAULT_WEIGHTS);
  const standing = party.filter(({ hp }) => hp > 0);
  return lossesOf(appraisal, standing).map((loss) => Number((loss / SWORD).toFixed(3)));
}

describe("a healer behind the characters", () => {
  it.each([
    ["half a character's threat with a bonus action", {}, [0.5, 1.5]],
    ["a fifth of it with an action", { cost: "action" }, [0.8, 1.2]],
    ["none of it with nothing left to spend", { slots: 0 }, [1, 1]],
  ])("answers for %s", (_, cure, expected) => expect(swordsLost(fighter(), healer(cure))).toEqual(expected));

  it("answers for a fallen character, but not for a dead one or a creature that dies at 0 HP", () => {
    expect(swordsLost(fighter({ hp: 0 }), healer())).toEqual([1.5]);
    expect(swordsLost(fighter({ hp: 0, dead: true }), healer())).toEqual([1]);
    expect(swordsLost(fighter({}, false), healer())).toEqual([1, 1]);
  });

  it.each([
    ["ruthless", 1, "healer"],
    ["ruthless", 0, "fighter"],
    ["fair", 1, "fighter"],
  ])("at %s, with %i cures left, the blow goes to the %s", (lethality, slots, target) => {
    const state = fight([self, fighter({ hp: 5 }), { ...healer({ slots }), hp: 6 }]);
    const { bestPath } = exploreTurn({ ...state, options: { ...state.options, lethality } }, "self");
    expect(bestPath.steps.find(({ type }) => type === "action").targets).toEqual([target]);
  });
});
