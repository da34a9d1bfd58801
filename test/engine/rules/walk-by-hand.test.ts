import { describe, expect, it } from "vitest";
import { statusEffect } from "../../../src/engine/rules/creature/creature.js";
import { freshBudget } from "../../../src/engine/rules/economy/budget.js";
import { afterWalk, walkPath } from "../../../src/engine/rules/movement/walk-path.js";
import { fight, hero, monster } from "../../support/creatures.js";

const cells = (...points) => points.map(([x, y, z = 0]) => ({ x, y, z }));
const grid = (diagonals) => ({ grid: { kind: "square", diagonals } });
const walker = monster("self", [0, 0]);
const EAST = cells([1, 0], [2, 0]);

function measure({ self = walker, others = [], board = {}, path = EAST, mode = "walk" }) {
  const state = fight([self, ...others], { board });
  return {
    byHand: afterWalk(state, self, freshBudget(), [self.position, ...path]),
    planned: walkPath(state, self, { path, mode }, freshBudget()),
  };
}

describe("a walk by hand", () => {
  it.each([
    ["in the open", {}, 10],
    ["over difficult terrain", { board: { terrain: [{ cell: 1, factor: 2 }] } }, 15],
    ["crawling", { self: { ...walker, effects: [statusEffect("prone")] } }, 20],
    ["through an ally's space", { others: [monster("ally", [1, 0])] }, 15],
    ["on alternating diagonals", { board: grid("alternating-1"), path: cells([1, 1], [2, 2], [3, 3]) }, 20],
    [
      "up a slope, which alternates like a diagonal",
      {
        self: monster("self", [0, 0], { speeds: { ...walker.profile.speeds, fly: 60 } }),
        board: grid("alternating-1"),
        path: cells([1, 0, 1], [2, 0, 2]),
        mode: "fly",
      },
      15,
    ],
  ])("costs what a planned one does %s", (_, walk, feet) => {
    const { byHand, planned } = measure(walk);
    expect([byHand.feetMoved, planned.feet]).toEqual([feet, feet]);
    expect(byHand.oddDiagonal).toBe(planned.budget.oddDiagonal);
  });

  it.each([
    ["through an enemy's space", { others: [hero("foe", [1, 0])] }, 15],
    ["along a forbidden diagonal", { board: grid("illegal"), path: cells([1, 1]) }, 10],
  ])("is measured %s, where a planned one is refused", (_, walk, feet) => {
    const { byHand, planned } = measure(walk);
    expect([byHand.feetMoved, "refusal" in planned]).toEqual([feet, true]);
  });
});
