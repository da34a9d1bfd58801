/** Monsters' reactions from the sheet to the table. */
import { describe, expect, it } from "vitest";
import { textOf } from "../../../src/cli/texts.js";
import { boardOf } from "../../../src/engine/board/board.js";
import { shouldUseReaction } from "../../../src/engine/planning/reactions/reactions.js";
import { afterMoveByHand } from "../../../src/engine/rules/procedure/by-hand.js";
import { makesCheck } from "../../../src/engine/rules/procedure/d20.js";
import { isTaskForGm } from "../../../src/engine/rules/procedure/look.js";
import { statsOf } from "../../../src/engine/rules/creature/effective-stats.js";
import { surroundingsOf } from "../../../src/engine/rules/perception/light.js";
import { catches } from "../../../src/engine/board/areas.js";
import { playFight } from "../../../src/engine/simulation/fight.js";
import { focus } from "../../../src/engine/simulation/policies/focus.js";
import { harm, save, ScriptedTable } from "../../engine/rules/procedure/scripted-table.js";
import { hero, monster, weapon as blade } from "../../support/creatures.js";
import { feature, profileOf, saving, utility, weapon } from "./sheet.js";
import { Save, Then } from "../../../src/engine/model/build.js";

const ARMS = [
  blade("sword", { type: "slashing" }),
  blade("club", { type: "bludgeoning" }),
  blade("rock", { type: "bludgeoning", range: 60, longRange: 240 }),
  {
    ...blade("flame"),
    attack: undefined,
    impacts: [{ test: Save.of(save("dex", 13)), outcomes: [Then.damage(harm("10"))] }],
  },
];
const reaction = (name, text, activity = utility("reaction")) => feature(name, text, [activity]);

/** `m` has AC 15, 40 HP and +2 to saves. All weapons are +5 for 1d8+3. Every offer is weighed, and then taken. */
function stage(item, { body, state, at = [2, 1], others = [], actions = ARMS } = {}) {
  const profile = profileOf([weapon("Claw"), item].flat(), {
    attributes: { movement: { walk: 30, swim: 40, units: "ft" } },
  });
  const self = monster("m", [1, 1], { ...profile, ...body }, state);
  const table = new ScriptedTable([self, hero("h", at, { actions }), ...others]);
  Object.assign(table, { advised: [], reasons: [], scripted: [], tasks: [], partly: profile.unread.length > 0 });
  table.chooseReaction = ({ state, id, trigger, options }) => {
    if (trigger.event === "leaves-reach") return null;
    const { use, reason } = shouldUseReaction(state, id, trigger, options);
    table.advised.push(use !== null);
    table.reasons.push(textOf(reason));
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
    const item = reaction(
      "Redirect Attack",
      "When it is attacked, the brute chooses a Small or Medium ally within 5 feet of itself. The brute and that ally swap places, and the ally becomes the target instead.",
    );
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
    const text =
      "If a creature ends its move within 120 feet of it, the brute teleports up to 120 feet, but its destination must be within 10 feet of the triggering creature.";
    const table = stage(reaction("Pursuit", text), { at: [9, 1] });
    const move = { from: { x: 8, y: 1, z: 0 }, path: [{ x: 9, y: 1, z: 0 }] };
    if (kind === "planned") expect(table.walk("h", [[9, 2]]).replan).toBe(true);
    else table.run(afterMoveByHand("h", move));
    expect(boardOf(table.state.board).distance(table.of("m"), table.of("h"))).toBe(5);
    expect([table.advised, table.partly]).toEqual([[true], false]);
  });
});

describe("a reaction that helps", () => {
  it("guards an ally until the guardian's next turn", () => {
    const item = reaction("Protection", "Its ward has a +5 bonus to AC until the start of the brute's next turn.");
    const table = stage(item, { others: [monster("a", [1, 2], { ac: 12, maxHp: 40 })] });
    table.use("h", "sword", ["a"], [10]);
    expect([statsOf(table.of("a")).ac, table.advised, table.partly]).toEqual([17, [true], false]);
    table.start("m");
    expect(statsOf(table.of("a")).ac).toBe(12);
  });

  it("guards only the ally that a standing order names, and says when it has had to guess", () => {
    const item = reaction("Shield", "It grants a +2 bonus to the wearer's AC.");
    const others = [monster("a", [1, 2], { ac: 14, maxHp: 40 }), monster("b", [2, 2], { ac: 14, maxHp: 40 })];
    const bound = stage(item, { others, state: { orders: { guard: "b" } } });
    bound.use("h", "sword", ["a"], [10, 4]);
    bound.use("h", "sword", ["b"], [10]);
    expect([bound.of("a").hp, bound.of("b").hp]).toEqual([33, 40]);
    const free = stage(item, { others });
    free.use("h", "sword", ["a"], [10]);
    expect([...bound.reasons, ...free.reasons].map((reason) => reason.includes("amulet"))).toEqual([false, true]);
  });

  it.each([
    [11, true],
    [10, false],
  ])("adds to its own ability check: a roll of %d makes DC 13, %s", (die, made) => {
    const item = reaction("Burst of Ingenuity", "For a friend within 30 feet, it adds 2 to the roll.");
    const table = stage(item, { body: { skills: { stealth: 0 } } });
    expect(table.run(makesCheck(table.of("m"), "stealth", 13, ["Play.hides", "Play.failsToHide"]), [die])).toBe(made);
  });

  it.each([
    [9, 40, [true]],
    [8, 30, []],
  ])("adds to a save only where that turns it: a roll of %d leaves %d HP", (die, hp, advised) => {
    const table = stage(reaction("Burst of Ingenuity", "For a friend within 30 feet, it adds 2 to the roll."));
    table.use("h", "flame", ["m"], [die]);
    expect([table.of("m").hp, table.advised, table.partly]).toEqual([hp, advised, false]);
  });

  it("turns a hit, teleports to where the most enemies stand, and blinds them until its next turn ends", () => {
    const text =
      "It adds 2 to its AC against the attack and teleports up to 60 feet. Foes within 5 feet of its destination are blinded until the end of the brute's next turn.";
    const table = stage(reaction("Sand Step", text), { others: [hero("a", [6, 3]), hero("b", [8, 5])] });
    table.use("h", "sword", ["m"], [11]);
    expect(table.of("m")).toMatchObject({ hp: 40, position: { x: 7, y: 4 } });
    expect(["h", "a", "b"].map((id) => table.conditions(id))).toEqual([[], ["blinded"], ["blinded"]]);
    expect([table.advised, table.partly]).toEqual([[true], false]);
    table.end("m");
    expect(table.conditions("a")).toEqual([]);
  });
});

describe("a reaction that changes the field", () => {
  const SPLIT = reaction(
    "Split",
    "Trigger: While it is Large or Medium and has 10+ Hit Points, it becomes bloodied or is subjected to lightning or slashing damage. Response: The brute splits into two new brutes.",
  );
  const halvesOf = (table) =>
    table.state.combatants
      .filter(({ side }) => side === "monsters")
      .map(({ hp, maxHp, profile }) => [hp, maxHp, profile.size]);

  it("splits an ooze that is immune to the blow", () => {
    const body = profileOf([], { traits: { di: { value: new Set(["slashing"]) } } });
    const table = stage(SPLIT, { body: { ...body, actions: profileOf([SPLIT]).actions }, state: { hp: 39 } });
    table.use("h", "sword", ["m"], [15, 4]);
    expect(halvesOf(table)).toEqual(Array(2).fill([19, 19, "sm"]));
    expect(table).toMatchObject({ advised: [true], scripted: [true], partly: false });
  });

  it("splits an ooze as it becomes bloodied", () => {
    const table = stage(SPLIT, { state: { hp: 24 }, body: { size: "lg" }, at: [3, 1] });
    table.use("h", "club", ["m"], [15, 4]);
    expect(halvesOf(table)).toEqual(Array(2).fill([8, 8, "med"]));
    const [first, second] = table.state.combatants;
    expect([first.span, second.span, boardOf(table.state.board).distance(first, second)]).toEqual([1, 1, 5]);
  });

  it("gives both halves their turns in a refereed fight", () => {
    const { state } = stage(SPLIT, { actions: [blade("sword", { type: "slashing", bonus: 20 })] });
    const turns = new Set();
    const watch = ({ id }) => turns.add(id);
    const { illegal } = playFight(state, { policies: { party: focus, monsters: focus }, seed: 1, turnId: "h", watch });
    expect([illegal, [...turns]]).toEqual([[], ["h", "m", "m/2"]]);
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

  it("releases ink and swims off unseen, which is advised once it is bloodied", () => {
    const item = reaction("Ink Cloud", "If it takes damage, ink fills a 10-foot cube.");
    const table = stage(item, { state: { hp: 24, position: { x: 3, y: 1, z: 0 } } });
    const inked = table.of("m");
    table.use("h", "sword", ["m"], [15, 4]);
    expect(boardOf(table.state.board).distance(table.of("m"), table.of("h"))).toBe(45);
    const isObscured = (state, body) =>
      surroundingsOf(state).fogs.some((fog) => catches(boardOf(state.board), fog, body));
    expect([isObscured(table.state, inked), isObscured(table.state, table.of("m"))]).toEqual([true, false]);
    expect([table.advised, table.partly]).toEqual([[true], false]);
    const healthy = stage(reaction("Ink Cloud", "If a foe ends its turn within 5 feet, ink fills a 5-foot cube."));
    healthy.end("h");
    expect(healthy.advised).toEqual([false]);
  });

  it.each([
    [10, [expect.stringContaining("−1 penalty")]],
    [11, []],
  ])("answers a hit with antennae, and leaves the GM the gear of one who saves with a %d", (die, tasks) => {
    const table = stage([
      reaction("Reflexive Antennae", "Its feelers lash out when it is hit."),
      feature("Antennae", "It rusts a thing.", [saving("dex", 11)]),
    ]);
    table.use("h", "sword", ["m"], [15, die, 4]);
    expect([table.tasks, table.advised, table.reasons]).toEqual([tasks, [true], [expect.stringContaining("you pick")]]);
  });
});
