import { describe, expect, it } from "vitest";
import { readEffects } from "../../../src/dnd5e/perform/effects/effects.js";
import { setUpTable } from "../../support/table.js";
import { actionFrom, attack, begin, SHIELD } from "./suite/actions.js";
import { onStandIn } from "./suite/hosts.js";
import { Grant, Until } from "../../../src/engine/model/build.js";

const UNTIL_END_OF_NEXT_TURN = { ...SHIELD, ends: [Until.turn("bearer", "end")] };

async function storedEffects(open) {
  const stage = await open({ mage: "mage" });
  await globalThis.game.combat.startCombat();
  for (const effect of [SHIELD, UNTIL_END_OF_NEXT_TURN, { ...SHIELD, ends: [] }]) {
    await stage.table.addEffect({ id: "mage", effect, sourceId: "mage" });
  }
  return stage.actor("mage").toObject().effects;
}

async function storedAttack(open) {
  const stage = await open({ goblin: "goblin", foe: "skeleton" });
  const scimitar = actionFrom(stage.item("goblin", "Scimitar"));
  await begin(stage, "goblin", scimitar, ["foe"]);
  await attack(stage, "goblin", scimitar, "foe");
  const [card, roll] = stage.messages();
  return { cardId: card.id, roll: roll.toObject() };
}

describe("Foundry 13 and dnd5e 5.3", () => {
  const open = onStandIn(setUpTable, { generation: 13, systemVersion: "5.3.3" });

  it("times an effect in rounds that outlast the rules' own ending", async () => {
    const effects = await storedEffects(open);
    expect(effects.map(({ duration }) => [duration.startRound, duration.rounds])).toEqual([
      [1, 1],
      [1, 2],
      [1, undefined],
    ]);
  });

  it("links a roll to its card by a flag", async () => {
    const { cardId, roll } = await storedAttack(open);
    expect([roll.flags.dnd5e.originatingMessage, roll.system.origin]).toEqual([cardId, undefined]);
  });
});

describe("Foundry 14 and dnd5e 6", () => {
  const open = onStandIn(setUpTable, { generation: 14, systemVersion: "6.0.0" });

  it("times an effect by its start and a value, and puts its numbers on the actor", async () => {
    const effects = await storedEffects(open);
    expect(effects.map(({ duration }) => duration)).toEqual([
      { value: 1, units: "rounds" },
      { value: 2, units: "rounds" },
      {},
    ]);
    expect(effects[0]).toMatchObject({ start: { round: 1, turn: 0 }, changes: [] });
    expect(effects[0].system.changes).toEqual([{ key: "system.attributes.ac.bonus", type: "add", value: "5" }]);
  });

  it("lets the host expire an effect that has a duration, and shows one without as temporary", async () => {
    await storedEffects(open);
    const { effects } = globalThis.canvas.scene.tokens.get("mage").actor;
    expect(effects.map((effect) => [effect.isExpiryTrackable, effect.getFlag("dnd5e", "isTemporary")])).toEqual([
      [true, undefined],
      [true, undefined],
      [false, true],
    ]);
  });

  it("gives a bonus under its new key, which counts once and also for a save rolled by hand", async () => {
    const stage = await open({ mage: "mage" });
    const effect = { id: "boon", name: "Boon", modifiers: [Grant.roll({ on: "save", bonus: "2" })], ends: [] };
    const saveOf = () => stage.actor("mage").system.abilities.dex.save.value;
    const before = saveOf();
    await stage.table.addEffect({ id: "mage", effect, sourceId: "mage" });
    expect(stage.actor("mage").toObject().effects[0].system.changes[0].key).toBe("system.rolls.ability.save.bonus");
    expect([saveOf() - before, readEffects(stage.actor("mage"))[0].modifiers]).toEqual([2, undefined]);
  });

  it("links a roll to its card by its origin", async () => {
    const { cardId, roll } = await storedAttack(open);
    expect([roll.flags.dnd5e, roll.system.origin]).toEqual([undefined, cardId]);
  });
});
