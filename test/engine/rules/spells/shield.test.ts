import { describe, expect, it } from "vitest";
import { exploreTurn } from "../../../../src/engine/planning/explorer.js";
import { shouldUseReaction } from "../../../../src/engine/planning/reactions/reactions.js";
import { afterDamageByHand } from "../../../../src/engine/rules/procedure/by-hand.js";
import { availableReactions } from "../../../../src/engine/rules/targeting/reaction-options.js";
import { getFullResolution } from "../../../../src/engine/rules/odds/resolution.js";
import { ANY_SPELL, fight, hero, monster, power } from "../../../support/creatures.js";
import { harm, ScriptedTable } from "../procedure/scripted-table.js";
import { cast, EDITIONS, effectOf } from "./support.js";
import { Then } from "../../../../src/engine/model/build.js";
import { countering } from "../../../../src/engine/model/idioms.js";

describe.each(EDITIONS)("Shield against Magic Missile (%s)", (rules) => {
  const missile = cast("magic-missile", { outcomes: [Then.damage(harm("1d4 + 1", "force"))] }, { rules });
  const shield = cast("shield", undefined, { rules, cost: "reaction" });
  const shielded = { effects: [effectOf(shield, "b")], reactionUsed: true };
  const scene = (state = {}, third = {}) => [
    monster("a", [1, 1], { actions: [missile] }),
    hero("b", [5, 1], { actions: [shield] }, state),
    hero("c", [5, 3], third),
  ];

  it("is offered once to a target, and stops only its own darts", () => {
    const table = new ScriptedTable(scene(), { rules });
    table.use("a", "magic-missile", ["b", "b", "c"], [3]);
    expect(table.offers).toMatchObject([{ id: "b", event: "spell-cast" }]);
    expect([table.of("b").hp, table.of("c").hp]).toEqual([30, 26]);
    expect(table.lines.filter(({ key }) => key.endsWith("Play.blocked"))).toHaveLength(1);
  });

  it("is not offered against darts for someone else, or against another spell", () => {
    const state = fight(scene(), { rules });
    const options = (action, targets) =>
      availableReactions(state, "b", { event: "spell-cast", by: "a", action, targets });
    expect(options(missile, ["c"])).toEqual([]);
    expect(options({ ...missile, id: "magic-stone" }, ["b"])).toEqual([]);
    expect(options({ ...missile, id: "magic-missile-3day" }, ["b"])).toEqual([shield]);
  });

  it("is kept when an ally later in the order counters the spell", () => {
    const counter = power("counter", [], {
      cost: "reaction",
      spellLevel: 3,
      when: ANY_SPELL,
      impacts: [countering({ checkBonus: 0 })],
    });
    const table = new ScriptedTable(scene({}, { actions: [counter] }), { rules });
    table.use("a", "magic-missile", ["b", "b", "b"]);
    expect(table.of("b")).toMatchObject({ hp: 30, reactionUsed: false });
  });

  it("works while it is up, in the odds, the plan and the roll", () => {
    const table = new ScriptedTable(scene({ ...shielded, hp: 3 }), { rules });
    const odds = (id) => getFullResolution(missile, table.of("a"), table.of(id), table.state).expectedDamage;
    expect([odds("b"), odds("c")]).toEqual([0, 3.5]);
    const { steps } = exploreTurn(table.state, "a").bestPath;
    expect(steps.find(({ id }) => id === "magic-missile").targets).toEqual(["c", "c", "c"]);
    table.use("a", "magic-missile", ["b", "b", "b"]);
    expect(table.of("b").hp).toBe(3);
  });

  it.each([
    [["b"], 11],
    [["b", "c"], 7],
    [["b", "c", "c"], 4],
  ])("against the targets %j is advised for about %i damage", (targets, amount) => {
    const trigger = { event: "spell-cast", by: "a", action: missile, targets };
    expect(shouldUseReaction(fight(scene({ hp: 8 }), { rules }), "b", trigger, [shield])).toMatchObject({
      use: shield,
      reason: { key: expect.stringContaining("blocks"), values: { amount } },
    });
  });

  it.each([
    ["is up", shielded, false, 9],
    ["is cast at darts that named no target", {}, true, 9],
    ["was declined", {}, false, 2],
  ])("after 7 damage by hand, when it %s", (_, state, unannounced, hp) => {
    const table = new ScriptedTable(scene({ ...state, hp: 2 }), { rules });
    table.run(afterDamageByHand("b", { amount: 7, hpBefore: 9, by: "a", action: missile, unannounced }));
    expect(table.of("b").hp).toBe(hp);
  });

  it("gives back the temporary HP of a creature that was unhurt", () => {
    const table = new ScriptedTable(scene({ ...shielded, hp: 28 }), { rules });
    table.run(afterDamageByHand("b", { amount: 7, hpBefore: 35, by: "a", action: missile }));
    expect(table.of("b")).toMatchObject({ hp: 30, temporaryHp: 5 });
  });
});
