/** The habits of dnd5e that the module works around. They are tested so that the stand-in keeps the real one's. */
import { describe, expect, it } from "vitest";
import { bless } from "./actions.js";

const activityOf = (item) => [...item.system.activities][0];
const quietly = () => ({ configure: false });

export function describeSystemHabits(open) {
  describe("dnd5e itself", () => {
    it("resolves to nothing, with a notification, when no slot is left", async () => {
      const stage = await open({ mage: "mage" });
      await stage.actor("mage").update({ "system.spells.spell3.value": 0 });
      expect(await activityOf(stage.item("mage", "Fireball")).use({ create: false }, quietly())).toBeUndefined();
      expect(stage.notices()).toHaveLength(1);
    });

    it("rolls base dice after an upcast", async () => {
      const stage = await open({ cleric: "cleric" });
      await stage.actor("cleric").update({ "system.spells.spell2.value": 1 });
      const cure = () => activityOf(stage.item("cleric", "Cure Wounds"));
      await cure().use({ spell: { slot: "spell2" }, subsequentActions: false }, quietly());
      await cure().rollDamage({}, quietly());
      expect(stage.dice()).toEqual([8]);
    });

    it("skips every defence for a bare number", async () => {
      const stage = await open({ skeleton: "skeleton" });
      await stage.actor("skeleton").applyDamage(4);
      await stage.actor("skeleton").applyDamage([{ value: 4, type: "poison" }]);
      expect(stage.hp("skeleton")).toBe(9);
    });

    it("remembers the last attack mode", async () => {
      const stage = await open({ bugbear: "bugbear" });
      await activityOf(stage.item("bugbear", "Javelin")).rollAttack({ attackMode: "thrown" }, quietly());
      const [roll] = await activityOf(stage.item("bugbear", "Javelin")).rollAttack({}, quietly());
      expect(roll.options.attackMode).toBe("thrown");
    });

    it("keeps an actor's own disadvantage whatever the caller passes", async () => {
      const stage = await open({ goblin: "goblin" });
      await stage.actor("goblin").toggleStatusEffect("restrained", { active: true });
      const rolls = [{ options: { disadvantage: false } }];
      await stage.actor("goblin").rollSavingThrow({ ability: "dex", disadvantage: false, rolls }, quietly());
      expect(stage.dice()).toEqual([20, 20]);
    });

    it("does not end concentration at 0 HP", async () => {
      const stage = await open({ cleric: "cleric" });
      await bless(stage, "cleric", []);
      await stage.actor("cleric").applyDamage(100);
      await stage.settle();
      expect([...stage.actor("cleric").statuses].sort()).toEqual(["bloodied", "concentrating"]);
    });
  });
}
