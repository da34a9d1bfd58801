import { describe, expect, it } from "vitest";
import { freshBudget } from "../../../src/engine/rules/economy/budget.js";
import { hero, monster, weapon } from "../../support/creatures.js";
import { plan } from "../planning/first-plan.js";
import { ScriptedTable } from "./procedure/scripted-table.js";
import { WIDTH, far, move, moves, on, price } from "./ground.js";

describe("a rider", () => {
  const pair = () => [
    monster("horse", [2, 2], { size: "lg", creatureType: "beast", speed: 60 }),
    monster("m", [3, 3]),
    far,
  ];
  it("keeps its seat while its mount moves, and makes no move of its own", () => {
    const table = new ScriptedTable(pair(), on());
    table.step("horse", move([[3], [4], [5]]));
    expect([table.of("m").position, table.budget.feetMoved]).toEqual([{ x: 6, y: 3, z: 0 }, 15]);
    const [horse, rider] = pair();
    expect(moves(plan([rider, horse, far], on()))).toEqual([]);
  });
});

describe("a grappler", () => {
  const grappled = { key: "held", id: "grappled", name: "", conditions: ["grappled"], ends: [], sourceId: "m" };
  const captive = (at, stats = {}) => hero("h", at, stats, { effects: [grappled] });
  const dragging = move([[3], [4]], "walk", { drags: true });
  const mud = { terrain: [{ cell: 2 * WIDTH + 3, factor: 2 }] };

  it.each([
    ["2014", "med", 30],
    ["2024", "med", 25],
    ["2014", "tiny", 15],
  ])("under the %s rules drags a %s creature through 5 ft of mud and 5 ft more for %d ft", (rules, size, feet) =>
    expect(price(monster("m", [2, 2]), on(mud, { rules }), dragging, {}, [captive([1, 2], { size })])).toBe(feet),
  );

  it("brings its captive along and keeps its hold", () => {
    const table = new ScriptedTable([monster("m", [2, 2]), captive([1, 2])], on());
    table.step("m", dragging);
    expect([table.of("h").position, table.conditions("h")]).toEqual([{ x: 3, y: 2, z: 0 }, ["grappled"]]);
  });

  it("plans to drag it away from its friends", () => {
    const { steps, finalCell } = plan(
      [
        monster("m", [8, 2], { speed: 60 }),
        hero("h", [7, 2], {}, { effects: [{ ...grappled, conditions: ["grappled", "restrained"] }] }),
        hero("friend", [4, 2], { speed: 20, actions: [weapon("maul", { damage: "4d8" })] }),
      ],
      on(),
      { budget: { ...freshBudget(), actions: 0 } },
    );
    expect([steps[0].drags, finalCell.x]).toEqual([true, 13]);
  });
});
