import { describe, expect, it } from "vitest";
import { appraise } from "../../../src/engine/planning/reactions/reaction-worth.js";
import { fight, hero, monster, power } from "../../support/creatures.js";
import { harm, SLOTS } from "../rules/procedure/scripted-table.js";
import { cast } from "../rules/spells/support.js";
import { Then } from "../../../src/engine/model/build.js";
import { evaluateReaction } from "../../../src/engine/planning/reactions/reaction-values.js";

const blank = (spellLevel) => power("strange", [], { targeting: { type: "self" }, spellLevel });

/** The value in plain hit points: each of the creatures is hurt by just the damage that it takes. */
function judged(action, targets, { rules = "2014", unread = [] } = {}) {
  const state = fight(
    [monster("a", [1, 1]), monster("friend", [1, 2]), hero("b", [8, 1], { resources: SLOTS, unread })],
    { rules },
  );
  const appraisal = Object.assign(appraise(state, state.combatants[0]), { hurt: (_, damage) => damage });
  const spell = cast("counterspell", undefined, { rules, level: 3, cost: "reaction" });
  const { value, reason } = evaluateReaction(appraisal, spell, {
    event: "spell-cast",
    by: "b",
    action,
    targets,
  });
  return { value, key: reason.key.split(".").at(-1), ...reason.values };
}

describe("Counterspell against a spell that cannot be read", () => {
  it.each([
    [0, ["a"], 0],
    [2, [], 14],
    [3, ["a"], 21],
    [3, ["a", "friend"], 42],
    [3, ["b"], 21],
    // +3 against DC 14 succeeds half the time.
    [4, ["a"], 14],
  ])("of level %i on %j is worth %i", (level, targets, value) => {
    expect(judged(blank(level), targets)).toMatchObject({ value: expect.closeTo(value), key: "countersUnread", level });
  });

  it("counts the caster's save under the 2024 rules: +0 against DC 15", () => {
    expect(judged(blank(4), ["a"], { rules: "2024" })).toMatchObject({ value: expect.closeTo(0.7 * 28), chance: 70 });
  });

  it("takes the caster's highest slot where even the level is unknown", () => {
    expect(judged(undefined, ["a"])).toMatchObject({ value: 21, key: "countersUnknown", level: 3 });
  });

  it("does not take the part that was read for the whole", () => {
    const spell = power("strange", [{ outcomes: [Then.damage(harm("1"))] }], { spellLevel: 3 });
    expect(judged(spell, ["a"]).key).toBe("counters");
    expect(judged(spell, ["a"], { unread: [{ id: "strange" }] })).toMatchObject({ value: 21, key: "countersUnread" });
  });
});
