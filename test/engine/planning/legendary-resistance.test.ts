import { describe, expect, it } from "vitest";
import { shouldResist } from "../../../src/engine/planning/reactions/reactions.js";
import { resistsLegendarily } from "../../../src/engine/rules/procedure/d20.js";
import { hero, monster, power, weapon } from "../../support/creatures.js";
import { harm, save, ScriptedTable } from "../rules/procedure/scripted-table.js";
import { Save, Then } from "../../../src/engine/model/build.js";

const DRAGON = {
  maxHp: 200,
  actions: [weapon("bite", { bonus: 12, damage: "10d10" })],
  resources: { legres: { kind: "legendary-resistances", max: 1 } },
};
// On average 7, and at most 12.
const blast = { test: Save.of(save("con", 15, true)), outcomes: [Then.damage(harm("2d6"))] };

class AdvisedTable extends ScriptedTable {
  constructor(impact, state) {
    const spell = power("spell", [impact], { count: 2 });
    super([
      hero("a", [1, 1], { actions: [spell] }),
      monster("kobold", [5, 3]),
      monster("dragon", [5, 1], DRAGON, state),
    ]);
  }

  chooseResistance({ state, id, sourceId, impact }) {
    return shouldResist(state, id, sourceId, impact);
  }

  get dragon() {
    const { hp, resources } = this.of("dragon");
    return [hp, resources.legres];
  }
}

describe("Legendary Resistance", () => {
  it.each([
    [[6, 5], 6, 0],
    [[1, 1], 9, 1],
  ])("on 11 HP against the dice %j leaves %i HP and %i uses", (dice, hp, left) => {
    const first = new AdvisedTable(blast, { hp: 11 });
    first.use("a", "spell", ["dragon"], [1, ...dice]);
    const second = new AdvisedTable(blast, { hp: 11 });
    second.use("a", "spell", ["kobold", "dragon"], [1, ...dice, 1]);
    expect([first.dragon, second.dragon]).toEqual([
      [hp, left],
      [hp, left],
    ]);
  });

  it("is not spent where half the damage kills too, or where temporary HP take the rest", () => {
    const doomed = new AdvisedTable(blast, { hp: 6 });
    doomed.use("a", "spell", ["dragon"], [1, 6, 6]);
    const padded = new AdvisedTable(blast, { hp: 11, temporaryHp: 100 });
    padded.use("a", "spell", ["dragon"], [1, 6, 6]);
    expect([doomed.dragon, padded.dragon]).toEqual([
      [0, 1],
      [11, 1],
    ]);
  });

  it("goes on damage that is not yet rolled if the dice could kill, and rolls none that it avoids", () => {
    const table = new AdvisedTable({ ...blast, test: Save.of(save("con", 15)) }, { hp: 12 });
    table.use("a", "spell", ["dragon"], [1]);
    expect(table.dragon).toEqual([12, 0]);
  });

  it.each([
    [11, true],
    [2, false],
  ])("on 11 HP against %i damage that a player has rolled is spent: %s", (amount, spent) => {
    const threat = { sourceId: "a", impact: blast, rolled: [{ amount, type: "fire" }] };
    expect(new AdvisedTable(blast, { hp: 11 }).run(resistsLegendarily("dragon", threat))).toBe(spent);
  });
});
