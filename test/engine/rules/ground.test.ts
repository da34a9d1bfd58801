import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { footingOf } from "../../../src/engine/rules/movement/footing.js";
import { playFight } from "../../../src/engine/simulation/fight.js";
import { focus } from "../../../src/engine/simulation/policies/focus.js";
import { mook } from "../../../src/engine/simulation/policies/mook.js";
import { tactician } from "../../../src/engine/simulation/policies/tactician.js";
import { fight, hero, monster } from "../../support/creatures.js";
import { archer, plan } from "../planning/first-plan.js";
import { cliff, columns, gifted, move, on, price, speeds, wallAt } from "./ground.js";

describe("an incorporeal creature", () => {
  const ghost = monster("m", [2, 2], gifted("incorporeal"));
  it("passes a wall or rock as difficult terrain, and does not stop inside", () => {
    expect(price(ghost, on(wallAt(4)), move([[3], [4], [5]]))).toBe(20);
    expect(price(ghost, on({ rock: columns(3, 3) }), move([[3]]))).toBe("occupied");
    expect(plan([ghost, hero("h", [6, 2])], on({ rock: columns(3, 3) })).targets).toEqual(["h"]);
  });
});

describe("a fight on rough ground", () => {
  const kinds = [
    {},
    archer,
    { fly: 40 },
    speeds({ swim: 40 }),
    speeds({ burrow: 20 }),
    { ...speeds({ climb: 30 }), ...gifted("spider-climb") },
    gifted("incorporeal"),
    { size: "lg" },
  ];
  const kind = fc.constantFrom(...kinds);
  const policy = fc.constantFrom(tactician({}), mook, focus);

  it("has no illegal step, and leaves no walker in the air", () => {
    const property = fc.property(
      fc.tuple(kind, kind, kind),
      fc.tuple(policy, policy),
      fc.integer({ min: 1, max: 8 }),
      fc.boolean(),
      fc.nat(),
      ([a, b, c], [monsters, party], z, isMarked, seed) => {
        const board = { ...(isMarked && cliff(11, 13, z)), ...wallAt(3, { top: 5 }), water: columns(6, 7) };
        const state = fight(
          [monster("a", [0, 0], a), monster("b", [0, 3], b), hero("c", [12, 1, z], c), hero("d", [9, 4])],
          on(board),
        );
        const { illegal, state: end } = playFight(state, { policies: { monsters, party }, seed });
        expect(illegal).toEqual([]);
        const footing = footingOf({ ...end, combatants: [] });
        const walkers = end.combatants.filter(
          ({ profile, dead }) => !dead && profile.speeds.fly + profile.speeds.climb === 0,
        );
        for (const walker of isMarked ? walkers : [])
          expect(footing.mediumAt(walker) !== "air" || footing.sideAt(walker)).toBeTruthy();
      },
    );
    fc.assert(property, { seed: 3, numRuns: 8 });
  });
});
