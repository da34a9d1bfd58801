import { describe, expect, it } from "vitest";
import { Appraisal } from "../../../src/engine/scoring/appraisal.js";
import { Cohesion } from "../../../src/engine/scoring/position/cohesion.js";
import { Danger } from "../../../src/engine/scoring/position/danger.js";
import { PositionScorer } from "../../../src/engine/scoring/position/position.js";
import { emptyProjection } from "../../../src/engine/scoring/outcome/projection.js";
import { noTerms } from "../../../src/engine/scoring/terms.js";
import { DEFAULT_WEIGHTS } from "../../../src/engine/scoring/weights.js";
import { fight, hero, monster, power, weapon } from "../../support/creatures.js";
import { Then } from "../../../src/engine/model/build.js";

/** What a sword deals in a round. Every hit point is worth 1, so it is also the value of a turn. */
const SWORD = 4.725;
const PLAIN = { ...DEFAULT_WEIGHTS, futureWorth: 0, hpCap: 0, danger: 1, singledOut: 2, cohesion: 1, daring: 0.6 };
const appraise = (creatures, round = 1) =>
  new Appraisal({ ...fight(creatures, { size: [40, 9] }), round }, creatures[0], PLAIN);
const cell = (x, y = 0) => ({ position: { x, y, z: 0 }, span: 1 });

describe("being singled out", () => {
  const self = monster("self", [5, 0]);
  const ally = monster("ally", [6, 0]);
  const foes = [hero("one", [9, 0]), hero("two", [9, 1])];
  const costOfBoth = (creatures) => new Danger(appraise(creatures)).costOf(2 * SWORD);

  // 1 + 2 × ½ for two equal enemies × ½ for one ally.
  it("costs more than its damage", () => expect(costOfBoth([self, ally, ...foes])).toBeCloseTo(2 * SWORD * 1.5));

  it("costs no more for a creature alone, or against one enemy", () => {
    expect(costOfBoth([self, ...foes])).toBeCloseTo(2 * SWORD);
    expect(costOfBoth([self, ally, foes[0]])).toBeCloseTo(2 * SWORD);
  });

  it("shares an enemy's blow among all those beside it", () => {
    const ring = [self, monster("a", [7, 0]), monster("b", [6, 1]), hero("foe", [6, 0])];
    expect(new Danger(appraise(ring)).exposureAt(self, self).damage).toEqual([expect.closeTo(SWORD / 3)]);
  });
});

describe("cohesion", () => {
  const [self, foe] = [monster("self", [1, 0]), hero("foe", [39, 8])];
  const valueAt = (x, others = [monster("ally", [0, 0]), foe]) => {
    const appraisal = appraise([self, ...others]);
    return new Cohesion(appraisal, new Danger(appraisal).areaShare).at(cell(x));
  };

  it("is free within 10 ft of an ally, and costs by the stride beyond", () =>
    expect([2, 5].map((x) => valueAt(x))).toEqual([expect.closeTo(0), expect.closeTo(-0.45 * 0.5 * SWORD)]));

  it("loses the ally's aid past its stride", () => expect(valueAt(8)).toBeCloseTo(-(1 + 0.45) * SWORD));

  it("feels no pull from an ally more than 60 ft away", () => expect(valueAt(30)).toBe(valueAt(12)));

  it("is given up against an enemy with an area to use", () => {
    const breath = {
      ...power("breath", [{ outcomes: [Then.damage([{ formula: "6d6", type: "fire" }])] }], {
        spends: [{ resource: "breath", amount: 1 }],
      }),
      targeting: { type: "area", area: { shape: "cone", size: 30 }, range: 0, affects: "any" },
    };
    const stats = { actions: [weapon("sword"), breath], resources: { breath: { kind: "uses", max: 1 } } };
    const against = (left) =>
      valueAt(8, [monster("ally", [0, 0]), hero("foe", [39, 8], stats, { resources: { breath: left } })]);
    expect([1, 0].map(against)).toEqual([0, expect.closeTo(-1.45 * SWORD)]);
  });

  it("counts no ally that cannot act, and nothing without an enemy", () => {
    expect(valueAt(8, [monster("ally", [0, 0], {}, { statuses: ["paralyzed"] }), foe])).toBe(0);
    expect(valueAt(8, [monster("ally", [0, 0])])).toBe(0);
  });
});

describe("a stand-off", () => {
  function termsAt(x, { round = 1, foeAt = 12, hasActed = true } = {}) {
    const appraisal = appraise([monster("self", [0, 0]), hero("foe", [foeAt, 0])], round);
    const scorer = new PositionScorer(appraisal, { rumours: [], hasActed });
    const terms = noTerms();
    scorer.valueOf(scorer.spotAt(cell(x).position), scorer.aftermathOf(emptyProjection(appraisal)), terms);
    return terms;
  }

  it("makes the danger of stepping up count for less as patience runs out", () =>
    expect([1, 2, 4].map((round) => termsAt(11, { round }).danger / SWORD)).toEqual(
      [-1, -0.8, -0.4].map((share) => expect.closeTo(share)),
    ));

  it("is over once the enemy can strike", () => expect(termsAt(2, { round: 4, foeAt: 3 }).danger).toBeCloseTo(-SWORD));

  it("charges a turn that does nothing to anyone", () =>
    expect(termsAt(11, { hasActed: false }).attraction - termsAt(11).attraction).toBeCloseTo(-PLAIN.idleness * SWORD));
});

describe("a spent breath", () => {
  const breath = power("breath", [{ outcomes: [Then.damage([{ formula: "30", type: "fire" }])] }], {
    spends: [{ resource: "breath", amount: 1 }],
  });
  function damageFrom(resource, left) {
    const self = monster("self", [0, 0]);
    const stats = { actions: [weapon("sword"), breath], resources: { breath: { max: 1, ...resource } } };
    const dragon = hero("dragon", [1, 0], stats, { resources: { breath: left } });
    return new Danger(appraise([self, dragon])).exposureAt(self, self).damage[0];
  }

  it("still counts by half if it recharges", () =>
    expect([1, 0].map((left) => damageFrom({ kind: "recharge", rechargeOn: 5 }, left))).toEqual([30, 15]));

  it("does not count if it is gone for the day", () => expect(damageFrom({ kind: "uses" }, 0)).toBeCloseTo(SWORD));
});
