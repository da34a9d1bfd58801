/** Monsters' reactions from the sheet to the table. */
import { describe, expect, it } from "vitest";
import { textOf } from "../../../src/cli/texts.js";
import { boardOf } from "../../../src/engine/board/board.js";
import { shouldUseReaction } from "../../../src/engine/planning/reactions.js";
import { afterMoveByHand } from "../../../src/engine/rules/procedure/by-hand.js";
import { isTaskForGm } from "../../../src/engine/rules/reaction-aims.js";
import { standingOf } from "../../../src/engine/rules/standing.js";
import { focus } from "../../../src/engine/simulation/policies/focus.js";
import { harm, save, ScriptedTable } from "../../engine/rules/procedure/scripted-table.js";
import { hero, monster, weapon as blade } from "../../support/creatures.js";
import { feature, profileOf, saving, utility, weapon } from "./sheet.js";

const ARMS = [
  blade("sword", { type: "slashing" }),
  blade("club", { type: "bludgeoning" }),
  blade("rock", { type: "bludgeoning", range: 60, longRange: 240 }),
  { ...blade("flame"), attack: undefined, impacts: [{ save: save("dex", 13), damage: harm("10") }] },
];
const reaction = (name, text, activity = utility("reaction")) => feature(name, text, [activity]);

/** `m` has AC 15, 40 HP and +2 to saves. All weapons are +5 for 1d8+3. Every offer is weighed, and then taken. */
function stage(item, { body, state, at = [2, 1], others = [], actions = ARMS } = {}) {
  const profile = profileOf([weapon("Claw"), item], { attributes: { movement: { walk: 30, swim: 40, units: "ft" } } });
  const self = monster("m", [1, 1], { ...profile, ...body }, state);
  const table = new ScriptedTable([self, hero("h", at, { actions }), ...others]);
  Object.assign(table, { advised: [], scripted: [], tasks: [], partly: profile.unread.length > 0 });
  table.chooseReaction = ({ state, id, trigger, options }) => {
    if (trigger.event === "leaves-reach") return null;
    table.advised.push(shouldUseReaction(state, id, trigger, options).use !== null);
    table.scripted.push(focus.react(state, id, trigger, options) !== null);
    return options[0].key;
  };
  table.report = (line) => isTaskForGm(line) && table.tasks.push(textOf(line));
  return table;
}

describe("a reaction that is played", () => {
  it("frightens an enemy for the turn that it starts nearby", () => {
    const text =
      "When a foe starts its turn within 30 feet of the brute, the brute leers. The target must succeed on a DC 14 Wisdom saving throw or be frightened until the end of its turn.";
    const mask = reaction("Unnerving Mask", text, saving("wis", 14, { cost: "reaction" }));
    const table = stage(mask, { actions: [blade("sword")] });
    table.start("h", [2]);
    expect([table.conditions("h"), table.advised, table.partly]).toEqual([["frightened"], [true], false]);
    table.end("h");
    expect(table.conditions("h")).toEqual([]);
    const far = stage(mask, { at: [8, 1] });
    far.start("h");
    expect(far.advised).toEqual([]);
  });

  it("redirects an attack to an ally, if there is one", () => {
    const item = reaction("Redirect Attack", "It grabs an ally within 5 feet, and the two swap places.");
    const table = stage(item, { state: { hp: 5 }, others: [monster("a", [1, 2], { maxHp: 40 })] });
    table.use("h", "sword", ["m"], [15, 4]);
    expect(table.of("m")).toMatchObject({ hp: 5, position: { x: 1, y: 2 }, reactionUsed: true });
    expect(table.of("a")).toMatchObject({ hp: 33, position: { x: 1, y: 1 } });
    expect([table.advised, table.partly]).toEqual([[true], false]);
    const alone = stage(item);
    alone.use("h", "sword", ["m"], [15, 4]);
    expect(alone.advised).toEqual([]);
  });

  it.each([
    [8, 40],
    [7, 33],
  ])("catches a rock by a save: a roll of %d leaves %d HP", (die, hp) => {
    const item = reaction("Rock Catching", "It may catch a stone.", saving("dex", 10));
    const table = stage(item, { at: [6, 1] });
    table.use("h", "rock", ["m"], [15, 4, die]);
    expect([table.of("m").hp, table.advised, table.partly]).toEqual([hp, [true], false]);
  });

  it.each(["planned", "by hand"])("pursues an enemy after a move that is %s", (kind) => {
    const text = "If a foe ends its move within 120 feet, it teleports to within 10 feet of the triggering foe.";
    const table = stage(reaction("Pursuit", text), { at: [9, 1] });
    const move = { from: { x: 8, y: 1, z: 0 }, path: [{ x: 9, y: 1, z: 0 }] };
    if (kind === "planned") expect(table.walk("h", [[9, 2]]).replan).toBe(true);
    else table.run(afterMoveByHand("h", move));
    expect(boardOf(table.state.board).distance(table.of("m"), table.of("h"))).toBe(5);
    expect([table.advised, table.partly]).toEqual([[true], false]);
  });
});

describe("a reaction that is played in part", () => {
  it("guards an ally until the guardian's next turn", () => {
    const item = reaction("Protection", "Its ward has a +5 bonus to AC until the start of the brute's next turn.");
    const table = stage(item, { others: [monster("a", [1, 2], { ac: 12, maxHp: 40 })] });
    table.use("h", "sword", ["a"], [10]);
    expect([standingOf(table.of("a")).ac, table.advised, table.partly]).toEqual([17, [true], true]);
    table.start("m");
    expect(standingOf(table.of("a")).ac).toBe(12);
  });

  it.each([
    [9, 40, [true]],
    [8, 30, []],
  ])("adds to a save only where that turns it: a roll of %d leaves %d HP", (die, hp, advised) => {
    const table = stage(reaction("Burst of Ingenuity", "For a friend within 30 feet, it adds 2 to the roll."));
    table.use("h", "flame", ["m"], [die]);
    expect([table.of("m").hp, table.advised, table.partly]).toEqual([hp, advised, true]);
  });

  it("turns a hit, and leaves the teleport to the GM", () => {
    const text =
      "It adds 2 to its AC against the attack and teleports up to 60 feet. Foes within 5 feet of its destination are blinded.";
    const table = stage(reaction("Sand Step", text));
    table.use("h", "sword", ["m"], [11]);
    expect([table.advised, table.partly, table.tasks]).toEqual([[true], true, [expect.stringContaining("60 ft")]]);
  });
});

describe("a reaction that the GM carries out", () => {
  const SPLIT = reaction(
    "Split",
    "With 10+ Hit Points, it divides when it becomes bloodied or is subjected to lightning or slashing damage.",
  );
  const expectTask = (table, words) => {
    expect(table.tasks).toEqual([expect.stringContaining(words)]);
    expect(table).toMatchObject({ advised: [false], scripted: [false], partly: true });
    expect(table.of("m").reactionUsed).toBe(true);
  };

  it("splits an ooze that is immune to the blow", () => {
    const body = profileOf([], { traits: { di: { value: new Set(["slashing"]) } } });
    const table = stage(SPLIT, { body: { ...body, actions: profileOf([SPLIT]).actions }, state: { hp: 39 } });
    table.use("h", "sword", ["m"], [15, 4]);
    expectTask(table, "19 HP");
  });

  it("splits an ooze as it becomes bloodied", () => {
    const table = stage(SPLIT, { state: { hp: 24 } });
    table.use("h", "club", ["m"], [15, 4]);
    expectTask(table, "8 HP");
  });

  it.each([
    ["club", 40, "med"],
    ["club", 20, "med"],
    ["sword", 16, "med"],
    ["sword", 40, "sm"],
  ])("does not split for a %s at %d HP and size %s", (key, hp, size) => {
    const table = stage(SPLIT, { state: { hp }, body: { size } });
    table.use("h", key, ["m"], [15, 4]);
    expect(table.advised).toEqual([]);
  });

  it("releases ink after damage, or as a creature ends its turn nearby", () => {
    const hurt = stage(reaction("Ink Cloud", "If it takes damage, ink fills a 10-foot cube."));
    hurt.use("h", "sword", ["m"], [15, 4]);
    expectTask(hurt, "10 ft cube");
    const shy = stage(reaction("Ink Cloud", "If a foe ends its turn within 5 feet, ink fills a 5-foot cube."));
    shy.end("h");
    expectTask(shy, "up to 40 ft");
  });

  it("answers a hit with antennae", () => {
    const table = stage(reaction("Reflexive Antennae", "Its feelers lash out when it is hit."));
    table.use("h", "sword", ["m"], [15, 4]);
    expectTask(table, "Antennae");
  });
});
