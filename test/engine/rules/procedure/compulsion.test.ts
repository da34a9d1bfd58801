import { textOf } from "../../../../src/cli/texts.js";
import { Grant, Save, Then, Until } from "../../../../src/engine/model/build.js";
import { confusion, Must } from "../../../../src/engine/model/compulsions.js";
import { exploreTurn } from "../../../../src/engine/planning/explorer.js";
import { isTaskForGm } from "../../../../src/engine/rules/procedure/look.js";
import { playFight } from "../../../../src/engine/simulation/fight.js";
import { policyNamed } from "../../../../src/engine/simulation/policies/named.js";
import { hero, monster, power, weapon } from "../../../support/creatures.js";
import { harm, save, ScriptedTable } from "./scripted-table.js";
import { describe, expect, it } from "vitest";
import { withAllegiances } from "../../../../src/engine/rules/creature/allegiance.js";

const under = (modifiers, more = {}) => ({
  key: "spell",
  id: "spell",
  name: "Spell",
  sourceId: "witch",
  modifiers,
  ends: [],
  ...more,
});
const witch = (at = [6, 5]) => hero("witch", at);
const planOf = (table, id = "a") => exploreTurn(table.state, id).bestPath;
const tableWith = (effect, others = [witch()], options = {}) =>
  new ScriptedTable([monster("a", [8, 5], {}, { effects: [effect] }), ...others], options);
const actionsIn = ({ steps }) =>
  steps.filter(({ type }) => type === "action").map(({ id, targets }) => [id, ...targets]);
const tasksOf = ({ lines }) => lines.filter(isTaskForGm).map((line) => textOf(line));

describe("a creature that must flee", () => {
  it.each([
    [true, 20, [["dash"]], "Must get as far from witch as it can (Spell), with the Dash action"],
    [false, 14, [], "Must get as far from witch as it can (Spell)"],
  ])("with Dash %s, goes from column 8 to %i", (dashes, x, actions, reason) => {
    const plan = planOf(tableWith(under([Must.flee(dashes)])));
    expect([plan.finalCell.x, actionsIn(plan), textOf(plan.reason)]).toEqual([x, actions, reason]);
  });

  it("runs while it is incapacitated, but not while it is paralyzed", () => {
    const columnWith = (condition) => planOf(tableWith(under([Must.flee()], { conditions: [condition] }))).finalCell.x;
    expect([columnWith("incapacitated"), columnWith("paralyzed")]).toEqual([14, 8]);
  });

  it("is refused an attack", () => {
    const table = tableWith(under([Must.flee(true)]), [witch([7, 5])]);
    expect(() => table.use("a", "sword", ["witch"])).toThrow("Compulsion.refused");
  });

  it("flees under a scripted policy too", () => {
    const { state } = tableWith(under([Must.flee(true)], { ends: [Until.turn("bearer", "end")] }));
    let column;
    const watch = ({ id, what, after }) => id === "a" && what === "end" && (column ??= after.combatants[0].position.x);
    const { illegal } = playFight(state, {
      policies: { monsters: policyNamed("mook"), party: policyNamed("mook") },
      seed: 1,
      watch,
    });
    expect([column, illegal]).toEqual([20, []]);
  });
});

describe("a creature that is lured", () => {
  const lure = under([Must.approach()], { conditions: ["charmed", "incapacitated"] });

  it("walks up to the source through an opportunity attack, and stops beside it", () => {
    const plan = planOf(tableWith(lure, [witch([2, 5]), hero("guard", [9, 5])]));
    expect([plan.finalCell.x, plan.steps[0].provokes, actionsIn(plan)]).toEqual([3, ["guard"], []]);
  });

  it("goes round a wall, though that leads away at first", () => {
    const map = ["........", ".######.", ".#....#.", ".#....#.", ".#....#.", "........"];
    const table = new ScriptedTable([monster("a", [3, 2], { speed: 10 }, { effects: [lure] }), witch([3, 0])], { map });
    expect(planOf(table).finalCell.y).toBe(4);
  });
});

describe("confusion", () => {
  const confused = (others) => tableWith(under(confusion({ id: "spell", name: "Spell" })), others);

  it("sends a creature east on a 1 and a 3", () => {
    const table = confused();
    table.start("a", [1, 3]);
    const plan = planOf(table);
    expect([plan.finalCell, textOf(plan.reason)]).toEqual([
      { x: 14, y: 5, z: 0 },
      "Must use all its movement to go east (Spell)",
    ]);
  });

  it.each([2, 6])("costs the turn on a %i, and only that turn", (roll) => {
    const table = confused();
    table.start("a", [roll]);
    expect(textOf(planOf(table).reason)).toBe("Does nothing in this turn (Spell)");
    table.end("a");
    table.start("a", [9]);
    expect(actionsIn(planOf(table))).toEqual([["sword", "witch"]]);
  });

  it("makes one attack on the creature in reach that the die picks, even a friend", () => {
    const table = confused([witch([7, 5]), monster("friend", [9, 5]), hero("far", [12, 5])]);
    table.start("a", [7, 2]);
    expect(actionsIn(planOf(table))).toEqual([["sword", "friend"]]);
    expect(() => table.use("a", "sword", ["witch"])).toThrow("Compulsion.refused");
    table.use("a", "sword", ["friend"], [10, 4]);
    expect([table.of("friend").hp, exploreTurn(table.state, "a", { budget: table.budget }).bestPath.steps]).toEqual([
      23,
      [{ type: "pass" }],
    ]);
  });

  it("is told to the GM when a person plays the creature", () => {
    const table = confused([monster("witch", [7, 5])]);
    table.start("a", [8], { byHand: true });
    expect(tasksOf(table)).toEqual(["The turn of a: Must make one melee attack on witch (Spell)."]);
  });
});

describe("a controlled creature", () => {
  const thrall = (more) => under([Must.obey()], { conditions: ["charmed"], ...more });

  it("attacks its own side, and says why", () => {
    const table = tableWith(thrall(), [witch([7, 5]), monster("friend", [9, 5])]);
    const plan = planOf(table);
    expect(actionsIn(plan)).toEqual([["sword", "friend"]]);
    expect(textOf(plan.reason)).toMatch(/^Obeys witch \(Spell\): sword at friend/);
    table.use("a", "sword", ["friend"], [10, 4]);
    expect([table.of("friend").hp, table.of("a").side]).toEqual([23, "monsters"]);
  });

  it("is spared by its friends while they have anyone else to fight", () => {
    const table = tableWith(thrall(), [witch([13, 5]), monster("friend", [9, 5])]);
    expect(actionsIn(planOf(table, "friend"))).toEqual([["sword", "witch"]]);
  });

  it("is its own master beyond the reach of the control", () => {
    const sideAt = (x) =>
      withAllegiances(tableWith(under([{ kind: "controlled", within: 10 }]), [witch([x, 5])]).state).combatants[0].side;
    expect([sideAt(6), sideAt(5)]).toEqual(["party", "monsters"]);
  });

  it("uses only weapons when only its body is taken", () => {
    const blast = power("blast", [{ outcomes: [Then.damage(harm("100"))] }]);
    const effects = [under([{ kind: "controlled", bodyOnly: true }])];
    const table = new ScriptedTable([
      monster("a", [8, 5], { actions: [blast, weapon("sword")] }, { effects }),
      witch(),
      monster("friend", [9, 5]),
    ]);
    expect(actionsIn(planOf(table))).toEqual([["sword", "friend"]]);
  });

  it.each([
    [undefined, "witch", false],
    ["others", "witch", true],
    ["others", "guard", false],
    ["sourceSide", "guard", false],
  ])("that saves on damage from %s, when %s hits it, stays charmed: %s", (from, by, stays) => {
    const charm = under([], { conditions: ["charmed"], ends: [{ kind: "saveOnDamage", save: save("wis", 12), from }] });
    const table = tableWith(charm, [witch([7, 5]), hero("guard", [9, 5])]);
    table.use(by, "sword", ["a"], [10, 1, ...(stays ? [] : [12])]);
    expect(table.conditions("a").includes("charmed")).toBe(stays);
  });

  it("is free, and immune, once its master has died", () => {
    const table = tableWith(
      thrall({ modifiers: [Must.obey(), Grant.feature("immune-afterwards")], ends: [{ kind: "sourceFalls" }] }),
    );
    table.change({ id: "witch", change: { dead: true, hp: 0 } });
    table.end("a");
    expect([table.of("a").effects, table.of("a").marks]).toEqual([[], ["immune:witch:spell"]]);
  });

  it("is worth more to its master than a blow", () => {
    const enslave = power("enslave", [{ test: Save.against("wis", 15), outcomes: [Then.effect(thrall())] }]);
    const table = new ScriptedTable([
      monster("a", [8, 5], { actions: [weapon("sword"), enslave] }),
      hero("b", [7, 5]),
      hero("c", [7, 6]),
    ]);
    expect(actionsIn(planOf(table))[0][0]).toBe("enslave");
  });
});

describe("a creature that recoils", () => {
  const whispered = (stats) => {
    const table = new ScriptedTable([
      monster("a", [8, 5], stats),
      hero("witch", [6, 5], { actions: [power("whisper", [{ outcomes: [{ kind: "recoil" }] }])] }),
      hero("b", [16, 5]),
    ]);
    table.use("witch", "whisper", ["a"]);
    return table;
  };

  it("spends its reaction to run from the source, even towards another enemy", () => {
    const table = whispered();
    table.use("witch", "whisper", ["a"]);
    expect([table.of("a").position.x, table.of("a").reactionUsed]).toEqual([14, true]);
  });

  it("is left to its player if it is a character", () => {
    const table = whispered({ character: true });
    expect([table.of("a").position.x, tasksOf(table).length]).toEqual([8, 1]);
  });
});

it("makes immune whoever shakes off a song against which a first save would have", () => {
  const lure = { id: "song", name: "Song", conditions: ["charmed"], ends: [Until.save(save("wis", 11))] };
  const song = power("song", [
    { test: Save.of({ ...save("wis", 11), grantsImmunity: true }), outcomes: [Then.effect(lure)] },
  ]);
  const table = new ScriptedTable([monster("a", [1, 1], { actions: [song] }), hero("b", [5, 1])]);
  table.use("a", "song", ["b"], [10]);
  table.end("b", [11]);
  table.use("a", "song", ["b"]);
  expect(table.conditions("b")).toEqual([]);
});
