import { expect, it } from "vitest";
import { bestiaryActor } from "../../sandbox/bestiary/index.js";
import { describeWith } from "../support/needs.js";
import { begin, eventually, PANEL, pointAt, press, sitDown } from "./ui-support.js";

describeWith("browser", "a withheld ability", () => {
  it("is listed with its restriction, and is played once the GM ticks it", async () => {
    const table = await sitDown({
      tokens: [
        { id: "dragon", actor: bestiaryActor("dragon"), at: [3, 2], linked: true },
        { id: "fighter", actor: "fighter", at: [5, 2] },
      ],
    });
    const { gm } = table;
    await gm.evaluate(async () => {
      const breath = canvas.scene.tokens.get("dragon").actor.items.find(({ name }) => name === "Cold Breath");
      const text = `${breath.system.description.value}<p>It can use this action only at night.</p>`;
      await breath.update({ "system.description.value": text });
    });
    const hasBreath = () =>
      gm.evaluate(() => {
        const { actions } = game.modules.get("npc-tactician").api.profileActor(canvas.scene.tokens.get("dragon").actor);
        return actions.some(({ id }) => id === "cold-breath");
      });
    await begin(gm);
    expect(await gm.locator(`${PANEL} [data-section=unread]`).textContent()).toMatch(/Cold Breath.*only at night/s);
    expect(await hasBreath()).toBe(false);

    await pointAt(table, gm, "dragon", { clickCount: 2 });
    await press(gm, "NPC Tactician: stat block");
    await gm.getByRole("region", { name: "Cold Breath" }).getByLabel("without the restriction").check();
    await press(gm, "Save");
    await eventually(hasBreath).toBe(true);
  });
});
