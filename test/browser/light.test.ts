import { expect, it } from "vitest";
import { started } from "../support/browser.js";
import { describeWith } from "../support/needs.js";
import { begin, eventually, PANEL, press, sitDown, stepTitles, tableState } from "./ui-support.js";

const TORCH = { bright: 20, dim: 40 };
const assumed = (page) => page.locator("#npc-tactician-assumed").textContent();

/** How much of the map the dark covers in a cell, from 0 to 100. */
const shadeAt = (page, cell) =>
  page.evaluate(([x, y]) => {
    const picture = document.querySelector("#light");
    const scale = (picture.width * canvas.grid.size) / canvas.dimensions.sceneWidth;
    return Math.round(picture.getContext("2d").getImageData((x + 0.5) * scale, (y + 0.5) * scale, 1, 1).data[3] / 2.55);
  }, cell);

describeWith("browser", "light at the table", () => {
  it("is drawn, named in the odds, and can be set for the scene", async () => {
    const { gm } = await sitDown({
      size: [16, 3],
      light: "dark",
      walls: [{ from: [14, 0], to: [14, 3] }],
      tokens: [
        { id: "skeleton", actor: "skeleton", at: [0, 1], statuses: ["grappled"] },
        { id: "fighter", actor: "fighter", at: [12, 1], light: TORCH },
      ],
    });
    await begin(gm);
    const shades = () => Promise.all([1, 6, 10, 15].map((x) => shadeAt(gm, [x, 1])));
    expect(await shades()).toEqual([66, 33, 0, 66]);
    expect(await assumed(gm)).toBe("Darkness · ceiling 30 ft");
    expect(await gm.locator(`${PANEL} .steps`).textContent()).toContain("attacker unseen in the dark");

    await gm.click("#npc-tactician-open-scene");
    await gm.selectOption("#npc-tactician-scene-light", "bright");
    await eventually(() => assumed(gm)).toBe("Bright light · ceiling 30 ft");
    expect(await gm.locator(`${PANEL} .steps`).textContent()).not.toContain("unseen");
    expect(await shades()).toEqual([0, 0, 0, 0]);

    const ceiling = gm.locator("#npc-tactician-scene-ceiling");
    for (const feet of ["10", "-5"]) {
      await ceiling.fill(feet);
      await ceiling.blur();
      await eventually(() => assumed(gm)).toBe("Bright light · ceiling 10 ft");
    }
    await eventually(() => ceiling.inputValue()).toBe("10");
    expect(await gm.locator("#notifications").textContent()).toContain("no valid value");
  });

  it("lets a goblin open a door in the dark and shoot a torch-bearer with advantage, and undoes it all", async () => {
    const { gm } = await sitDown({
      map: ["...#############", "................", "...#############"],
      light: "dark",
      settings: { "npc-tactician.knowsPositions": true },
      walls: [{ from: [3, 1], to: [3, 2], door: 1 }],
      tokens: [
        { id: "goblin", actor: "goblin", at: [0, 0] },
        { id: "fighter", actor: "fighter", at: [14, 1], light: TORCH },
      ],
    });
    const doorState = () => gm.evaluate(() => canvas.scene.walls.get("wall0").ds);
    await begin(gm);
    const before = await tableState(gm);
    expect((await stepTitles(gm)).join()).toMatch(/door.*Shortbow/i);
    expect(await gm.locator(`${PANEL} .steps`).textContent()).toContain("advantage: attacker unseen in the dark");

    await gm.evaluate(() => sandbox.client.dice.script(2, 19, 4));
    await press(gm, "Run all", PANEL);
    await eventually(async () => (await tableState(gm)).tokens.fighter.hp).toBe(before.tokens.fighter.hp - 6);
    expect(await doorState()).toBe(1);

    await gm.click("#npc-tactician-undo-turn");
    await eventually(async () => [(await tableState(gm)).tokens, await doorState()]).toEqual([before.tokens, 0]);
  });

  it("opens a scene from Export Data", async () => {
    const { gm } = await sitDown({ tokens: [] });
    const scene = {
      name: "Yard",
      width: 1500,
      height: 1000,
      grid: { size: 100 },
      lights: [{ x: 450, y: 350, config: TORCH }],
    };
    const file = {
      name: "fvtt-Scene-yard.json",
      mimeType: "application/json",
      buffer: Buffer.from(JSON.stringify(scene)),
    };
    await Promise.all([gm.waitForEvent("load"), gm.setInputFiles("#file", file)]);
    await started(gm);
    await begin(gm);
    expect(await assumed(gm)).toBe("Darkness · lights: 1 · ceiling 30 ft");
  });
});
