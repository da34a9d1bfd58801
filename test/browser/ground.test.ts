import { expect, it } from "vitest";
import { describeWith } from "../support/needs.js";
import { begin, eventually, sitDown, stepTitles } from "./ui-support.js";

describeWith("browser", "the ground at the table", () => {
  it("lets the GM tell a token of secret doors, and mark regions as water or a ledge", async () => {
    const { gm } = await sitDown({
      size: [10, 3],
      settings: { "npc-tactician.knowsPositions": true },
      walls: [{ from: [3, 0], to: [3, 3], door: 2 }],
      terrain: [{ at: [8, 0], factor: 2 }],
      water: [{ at: [8, 2] }],
      tokens: [
        { id: "bugbear", actor: "bugbear", at: [1, 1] },
        { id: "fighter", actor: "fighter", at: [5, 1] },
      ],
    });
    await begin(gm);
    expect((await stepTitles(gm)).join()).not.toMatch(/door/i);
    await gm.click(".npc-tactician-chip");
    await gm.check("#npc-tactician-secret-doors");
    await eventually(async () => (await stepTitles(gm)).join()).toMatch(/door/i);
    await gm.uncheck("#npc-tactician-secret-doors");
    await eventually(async () => (await stepTitles(gm)).join()).not.toMatch(/door/i);

    await gm.click(".npc-tactician-toolbar button:text('Scene')");
    const selects = gm.locator("#npc-tactician-scene fieldset select");
    const marks = () => gm.evaluate(() => canvas.scene.regions.map(({ flags }) => flags["npc-tactician"]?.ground.kind));
    await eventually(() => selects.evaluateAll((fields) => fields.map(({ value }) => value))).toEqual(["", "water"]);
    await selects.first().selectOption("ledge");
    await gm.locator("#npc-tactician-scene fieldset .notice.warning").waitFor();
    await selects.first().selectOption("water");
    await selects.last().selectOption("");
    await eventually(marks).toEqual(["water", null]);
  });
});
