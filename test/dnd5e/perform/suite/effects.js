import { describe, expect, it } from "vitest";
import { readEffects } from "../../../../src/dnd5e/perform/effects/effects.js";
import { actionFrom, attack, basicAction, begin, BLESS, bless, hurt, SHIELD } from "./actions.js";
import { Grant, If, Until } from "../../../../src/engine/model/build.js";
import { ofKind } from "../../../../src/engine/model/parts.js";

const HELD = {
  id: "hold-person",
  name: "Hold Person",
  conditions: ["paralyzed"],
  ends: [Until.save({ abilities: ["wis"], dc: 13, half: false })],
};

const effectsOn = (stage, id) =>
  readEffects(stage.actor(id), (uuid) => Object.keys(stage.tokens).find((key) => stage.actor(key).uuid === uuid));
const byHand = (stage, id, data) => stage.actor(id).createEmbeddedDocuments("ActiveEffect", [data]);

export function describeEffects(open) {
  describe("effects", () => {
    it("gives back what was applied, once, with its statuses on the token", async () => {
      const stage = await open({ mage: "mage", goblin: "goblin" });
      await stage.table.addEffect({ id: "goblin", effect: HELD, sourceId: "mage" });
      expect(effectsOn(stage, "goblin")).toEqual([{ ...HELD, key: expect.any(String), sourceId: "mage" }]);
      expect([...stage.actor("goblin").statuses].sort()).toEqual(["incapacitated", "paralyzed"]);
    });

    it("lets the token HUD take off a condition that the module applied", async () => {
      const stage = await open({ goblin: "goblin" });
      await stage.table.addEffect({ id: "goblin", effect: HELD, sourceId: "gone" });
      await stage.actor("goblin").toggleStatusEffect("paralyzed");
      expect(effectsOn(stage, "goblin")).toEqual([]);
    });

    it("keeps two doses of one condition apart", async () => {
      const stage = await open({ goblin: "goblin" });
      for (const sourceId of ["a", "b"]) await stage.table.addEffect({ id: "goblin", effect: HELD, sourceId });
      await stage.table.removeEffect({ id: "goblin", key: effectsOn(stage, "goblin")[0].key });
      expect(effectsOn(stage, "goblin")).toMatchObject([{ sourceId: "b", conditions: ["paralyzed"] }]);
    });

    it("replaces an ending whole, and does not mind an effect that is gone", async () => {
      const stage = await open({ goblin: "goblin" });
      await stage.table.addEffect({ id: "goblin", effect: HELD, sourceId: "goblin" });
      const [{ key }] = effectsOn(stage, "goblin");
      await stage.table.updateEffect({ id: "goblin", key, ends: [Until.after("damaged")] });
      expect(effectsOn(stage, "goblin")[0].ends).toEqual([Until.after("damaged")]);
      await stage.table.removeEffect({ id: "goblin", key });
      await stage.table.removeEffect({ id: "goblin", key });
      await stage.table.updateEffect({ id: "goblin", key, ends: [] });
      expect(effectsOn(stage, "goblin")).toEqual([]);
    });

    it("does not mind another module setting or removing the same status a moment earlier", async () => {
      const stage = await open({ goblin: "goblin" });
      const rival = (status, active) =>
        stage
          .actor("goblin")
          .toggleStatusEffect(status, { active })
          .catch(() => {});
      await Promise.all([rival("dead", true), stage.table.change({ id: "goblin", change: { dead: true } })]);
      await Promise.all([
        rival("paralyzed", true),
        stage.table.addEffect({ id: "goblin", effect: HELD, sourceId: "a" }),
      ]);
      await rival("prone", true);
      await Promise.all([rival("prone", false), stage.table.removeEffect({ id: "goblin", key: "status:prone" })]);
      expect(effectsOn(stage, "goblin")).toContainEqual(expect.objectContaining(HELD));
      expect([...stage.actor("goblin").statuses].sort()).toEqual(["dead", "incapacitated", "paralyzed"]);
    });

    it("leaves a creature prone after it wakes", async () => {
      const stage = await open({ cleric: "cleric" });
      const effect = { id: "unconscious", name: "", conditions: ["unconscious"], ends: [] };
      await stage.table.addEffect({ id: "cleric", effect, sourceId: "cleric" });
      const { key } = effectsOn(stage, "cleric").find(({ id }) => id === "unconscious");
      await stage.table.removeEffect({ id: "cleric", key });
      await stage.settle();
      expect(effectsOn(stage, "cleric").map(({ id }) => id)).toEqual(["prone"]);
    });

    it("reads and removes a status that a person set, and leaves the rest of their effect", async () => {
      const stage = await open({ goblin: "goblin" });
      await stage.actor("goblin").toggleStatusEffect("stunned", { active: true });
      await byHand(stage, "goblin", { name: "Net", statuses: ["prone", "restrained"] });
      await byHand(stage, "goblin", { name: "Off", statuses: ["blinded"], disabled: true });
      const keys = () => effectsOn(stage, "goblin").map(({ key }) => key);
      expect(keys()).toEqual(["status:stunned", "status:prone", "status:restrained"]);
      for (const key of keys().slice(0, 2)) await stage.table.removeEffect({ id: "goblin", key });
      expect([...stage.actor("goblin").statuses]).toEqual(["restrained"]);
    });

    it.each([
      ["is not JSON", { version: 1, effect: "{" }],
      ["has the wrong types", { version: 1, effect: JSON.stringify({ ...HELD, rolls: 3 }) }],
      ["is from a later version", { version: 3, effect: JSON.stringify(HELD) }],
    ])("falls back on the statuses of an effect whose flag %s", async (_, flag) => {
      const stage = await open({ goblin: "goblin" });
      await byHand(stage, "goblin", { name: "Odd", statuses: ["prone"], flags: { "npc-tactician": flag } });
      expect(effectsOn(stage, "goblin").map(({ key }) => key)).toEqual(["status:prone"]);
    });

    it("counts Shield's +5 once, between the actor's AC and the layer", async () => {
      const stage = await open({ mage: "mage" });
      await stage.table.addEffect({ id: "mage", effect: SHIELD, sourceId: "mage" });
      expect(
        stage.actor("mage").system.attributes.ac.value +
          (ofKind(effectsOn(stage, "mage")[0].modifiers, "ac")?.bonus ?? 0),
      ).toBe(17);
    });

    it.each(["written by the module", "copied from the spell"])("rolls one d4 for a Bless %s", async (how) => {
      const stage = await open({ cleric: "cleric", goblin: "goblin" });
      const spell = stage.item("cleric", "Bless");
      const source = how.startsWith("copied") ? { itemId: spell.id, effectId: [...spell.effects][0].id } : undefined;
      await bless(stage, "cleric", ["goblin"], { ...BLESS, source });
      const bonusOn = (on) => effectsOn(stage, "goblin")[0].modifiers?.find((roll) => roll.on === on)?.bonus;
      await attack(stage, "goblin", actionFrom(stage.item("goblin", "Scimitar")), "cleric", {
        bonus: bonusOn("attack"),
      });
      await stage.table.rollSave({ id: "goblin", ability: "wis", dc: 10, mode: "normal", bonus: bonusOn("save") });
      expect(stage.dice()).toEqual([20, 4, 20, 4]);
    });

    it("resists damage once, by the actor's numbers or by the effect's rules", async () => {
      const stage = await open({ mage: "mage" });
      const effect = { id: "ward", name: "Ward", modifiers: [Grant.resistance([{ type: "fire" }])], ends: [] };
      await stage.table.addEffect({ id: "mage", effect, sourceId: "mage" });
      const amount = ofKind(effectsOn(stage, "mage")[0].modifiers, "resistance") ? 4 : 8;
      expect(await hurt(stage, "mage", amount, "fire")).toBe(4);
    });

    it("leaves to the rules a bonus that depends on the situation", async () => {
      const stage = await open({ goblin: "goblin" });
      const rolls = [{ on: "save", if: [If.saveOf("dex")], bonus: "-2" }];
      await stage.table.addEffect({
        id: "goblin",
        effect: { id: "slow", name: "Slow", modifiers: [...rolls.map(Grant.roll)], ends: [] },
        sourceId: "goblin",
      });
      expect(effectsOn(stage, "goblin")[0].modifiers).toEqual(rolls.map(Grant.roll));
      expect(stage.actor("goblin").system.abilities.dex.save.value).toBe(2);
    });

    it("shows Disengage to other modules until the end of the turn", async () => {
      const stage = await open({ goblin: "goblin" });
      await begin(stage, "goblin", basicAction("disengage", { maneuvers: ["disengage"] }));
      expect(effectsOn(stage, "goblin")).toMatchObject([{ ends: [Until.turn("bearer", "end")] }]);
      expect(stage.actor("goblin").flags["gambits-premades"].oaImmunity).toBeTruthy();
    });

    it("knows a Disengage that a person noted", async () => {
      const stage = await open({ goblin: "goblin" });
      await byHand(stage, "goblin", { name: " DISENGAGED " });
      await byHand(stage, "goblin", { name: "Slow" });
      expect(effectsOn(stage, "goblin")).toMatchObject([{ id: "disengage", modifiers: [Grant.feature("agile")] }]);
    });
  });

  describe("concentration", () => {
    const concentratingOn = (stage) => [...stage.actor("cleric").concentration.items].map(({ name }) => name);

    it.each([false, true])("has ended, with its dependents, once the call returns (tracking off: %s)", async (off) => {
      const stage = await open({ cleric: "cleric", goblin: "goblin" });
      await globalThis.game.settings.set("dnd5e", "disableConcentration", off);
      await bless(stage, "cleric", ["goblin", "cleric"]);
      expect(concentratingOn(stage)).toEqual(["Bless"]);
      await stage.table.endConcentration({ id: "cleric" });
      expect([concentratingOn(stage), effectsOn(stage, "goblin"), effectsOn(stage, "cleric")]).toEqual([[], [], []]);
    });

    it.each([false, true])("gives way to a new spell before that has any effect (tracking off: %s)", async (off) => {
      const stage = await open({ cleric: "cleric", goblin: "goblin" });
      await globalThis.game.settings.set("dnd5e", "disableConcentration", off);
      await bless(stage, "cleric", ["goblin"]);
      await bless(stage, "cleric", []);
      expect([stage.actor("cleric").concentration.effects.size, effectsOn(stage, "goblin")]).toEqual([1, []]);
    });

    it("goes on when the spell is used again without a new casting", async () => {
      const stage = await open({ cleric: "cleric", goblin: "goblin" });
      await bless(stage, "cleric", ["goblin"]);
      await begin(stage, "cleric", actionFrom(stage.item("cleric", "Bless")));
      await stage.settle();
      expect(effectsOn(stage, "goblin")).toHaveLength(1);
    });

    it("is known to hold a condition that a player applied from a chat card", async () => {
      const stage = await open({ cleric: "cleric", goblin: "goblin" });
      await bless(stage, "cleric", []);
      const [{ uuid }] = stage.actor("cleric").concentration.effects;
      await byHand(stage, "goblin", { name: "Held", statuses: ["paralyzed"], flags: { dnd5e: { dependentOn: uuid } } });
      expect(effectsOn(stage, "goblin")).toMatchObject([
        { id: "paralyzed", sourceId: "cleric", ends: [Until.concentration()] },
      ]);
    });
  });
}
