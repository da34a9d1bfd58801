import { describe, expect, it } from "vitest";
import { setUpTable } from "../support/table.js";

async function dragonFight(settings) {
  const tokens = [
    { id: "dragon", actor: "dragon", at: [0, 0] },
    { id: "wizard", actor: "wizard", at: [5, 0] },
  ];
  const table = await setUpTable({ tokens, settings });
  const item = (id, name) => table.token(id).actor.items.find((each) => each.name === name);
  const activity = (id, name) => item(id, name).system.activities.contents[0];
  return { table, item, activity, dialogs: () => table.gm.calls.filter((call) => call.startsWith("dialog")) };
}

describe("the stand-in for dnd5e", () => {
  it("shows each dialog that a caller forgot to switch off", async () => {
    const { table, activity, dialogs } = await dragonFight();
    await activity("dragon", "Claw").use();
    await activity("dragon", "Claw").use({}, { configure: false });
    await activity("wizard", "Fireball").use({}, { configure: false });
    await table.settle();
    expect(dialogs()).toEqual(["dialog: usage", "dialog: roll", "dialog: template"]);
  });

  it("deletes a concentration's dependents only after the call has returned", async () => {
    const { table, item } = await dragonFight();
    const [wizard, dragon] = ["wizard", "dragon"].map((id) => table.token(id).actor);
    const { uuid } = await wizard.beginConcentrating(item("wizard", "Fireball"));
    await dragon.createEmbeddedDocuments("ActiveEffect", [{ name: "Held", flags: { dnd5e: { dependentOn: uuid } } }]);
    await wizard.endConcentration();
    expect(dragon.effects.size).toBe(1);
    await table.settle();
    expect(dragon.effects.size).toBe(0);
  });

  it.each([
    ["no", 0],
    ["yes", 1],
  ])("with automatic recharge set to %s, starts a turn with %i breath", async (autoRecharge, left) => {
    const { table, item } = await dragonFight({ "dnd5e.autoRecharge": autoRecharge });
    await item("dragon", "Cold Breath").update({ "system.uses.spent": 1 });
    table.dice.script(5);
    await table.combat().startCombat();
    await table.settle();
    expect(item("dragon", "Cold Breath").system.uses.value).toBe(left);
  });

  it("gives legendary actions back at the end of the creature's own turn", async () => {
    const { table } = await dragonFight();
    const { actor } = table.token("dragon");
    await actor.update({ "system.resources.legact.spent": 2 });
    const left = [];
    for (const step of ["startCombat", "nextTurn"]) {
      await table.combat()[step]();
      await table.settle();
      left.push(actor.system.resources.legact.value);
    }
    expect(left).toEqual([0, 2]);
  });
});
