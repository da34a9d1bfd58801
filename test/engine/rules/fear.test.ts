import { describe, expect, it } from "vitest";
import { sourcesOfFear } from "../../../src/engine/rules/creature/fear.js";
import { hero, monster } from "../../support/creatures.js";
import { condition, ScriptedTable } from "./procedure/scripted-table.js";

function frightened(sourceId, stats = {}) {
  const effects = [{ ...condition("frightened"), key: "fear", sourceId }];
  return new ScriptedTable([
    monster("a", [5, 5], stats, { effects }),
    monster("friend", [5, 7]),
    hero("b", [9, 5]),
    hero("c", [15, 5]),
    hero("fallen", [2, 5], { character: true }, { hp: 0 }),
    hero("hidden", [1, 5], {}, { hidden: true }),
  ]);
}

describe("fear", () => {
  it.each([
    ["c", ["c"]],
    [undefined, ["b", "c"]],
    ["a", ["b", "c"]],
    ["fallen", []],
    ["gone", []],
  ])("with the source %s is of %j", (sourceId, ids) => {
    const table = frightened(sourceId);
    expect(sourcesOfFear(table.state, table.of("a")).map(({ id }) => id)).toEqual(ids);
  });

  it("is of nobody for a creature that is immune", () => {
    const table = frightened(undefined, { conditionImmunities: ["frightened"] });
    expect(sourcesOfFear(table.state, table.of("a"))).toEqual([]);
  });

  it("with no source allows a step away from the enemy, and none towards it", () => {
    expect(frightened(undefined).walk("a", [[6, 5]]).refusal?.key).toContain("frightened");
    expect(frightened(undefined).walk("a", [[4, 5]]).refusal).toBeUndefined();
  });
});
