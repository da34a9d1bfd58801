import { describe, expect, it } from "vitest";
import { bless, hurt } from "./actions.js";

export function describeVitals(open) {
  describe("hit points", () => {
    it.each([
      [5, "slashing", 1, 5],
      [5, "bludgeoning", 1, 10],
      [5, "poison", 1, 0],
      [7, "fire", 0.5, 3],
      [3, "", 1, 3],
      [40, "fire", 1, 40],
    ])("a skeleton dealt %i %s times %d takes %i", async (amount, type, factor, taken) => {
      const stage = await open({ skeleton: "skeleton" });
      expect(await hurt(stage, "skeleton", amount, type, factor)).toBe(taken);
      expect(stage.hp("skeleton")).toBe(Math.max(0, 13 - taken));
    });

    it("hurts only the token that was hit", async () => {
      const stage = await open({ first: "goblin", second: "goblin" });
      await hurt(stage, "second", 3);
      expect([stage.hp("first"), stage.hp("second")]).toEqual([7, 4]);
    });

    it("takes temporary HP first, keeps the larger of two, and heals up to the maximum", async () => {
      const stage = await open({ goblin: "goblin" });
      await stage.table.heal({ id: "goblin", amount: 4, temporary: true });
      await stage.table.heal({ id: "goblin", amount: 2, temporary: true });
      expect([await hurt(stage, "goblin", 6), stage.hp("goblin")]).toEqual([6, 5]);
      await stage.table.heal({ id: "goblin", amount: 9, temporary: false });
      expect(stage.hp("goblin")).toBe(7);
    });

    it("drains the maximum twice over, and with it the hit points", async () => {
      const stage = await open({ mage: "mage" });
      await stage.table.change({ id: "mage", change: { maxHp: 30 } });
      await stage.table.change({ id: "mage", change: { maxHp: 25, hp: 20 } });
      expect(stage.actor("mage").system.attributes.hp).toMatchObject({ value: 20, max: 40, effectiveMax: 25 });
    });

    it("notes death saves and death", async () => {
      const stage = await open({ cleric: "cleric" });
      await stage.table.change({
        id: "cleric",
        change: { hp: 0, deathSaves: { successes: 1, failures: 3 }, dead: true },
      });
      expect(stage.actor("cleric").system.attributes.death).toMatchObject({ success: 1, failure: 3 });
      expect([stage.hp("cleric"), stage.actor("cleric").statuses.has("dead")]).toEqual([0, true]);
    });

    it("keeps dnd5e from asking for a concentration save, but only for its own damage", async () => {
      const stage = await open({ cleric: "cleric" });
      const whispers = async () => (
        await stage.settle(),
        stage.messages().filter(({ whisper }) => whisper?.length).length
      );
      await bless(stage, "cleric", []);
      await hurt(stage, "cleric", 2);
      await stage.table.change({ id: "cleric", change: { hp: 5 } });
      expect(await whispers()).toBe(0);
      await stage.actor("cleric").applyDamage(1);
      expect(await whispers()).toBe(1);
    });
  });
}
