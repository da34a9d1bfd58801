import { expect, it } from "vitest";
import { bestiaryActor } from "../../sandbox/bestiary/index.js";
import { describeWith } from "../support/needs.js";
import { begin, eventually, PANEL, pointAt, press, sitDown, stepTitles } from "./ui-support.js";
import { Save, Then } from "../../src/engine/model/build.js";

const SHEET = ".npc-tactician-corrections";

describeWith("browser", "the windows", () => {
  it("shows what is unread, fixes a disagreement, and keeps corrections through export and import", async () => {
    const dragon = bestiaryActor("dragon");
    const table = await sitDown({
      tokens: [
        { id: "dragon", actor: dragon, at: [3, 2], linked: true },
        { id: "fighter", actor: "fighter", at: [5, 2] },
      ],
    });
    const { gm } = table;
    await gm.evaluate(async () => {
      const { items } = canvas.scene.tokens.get("dragon").actor;
      const named = (name) => items.find((item) => item.name === name);
      await named("Multiattack").update({ "system.description.value": "<p>Il attaque comme bon lui semble.</p>" });
      await named("Cold Breath").update({ name: "Cold Breath (Recharge 6)", "system.uses.recovery": [] });
    });
    await begin(gm);
    expect(await gm.locator(`${PANEL} [data-section=unread]`).innerText()).toContain("Multiattack");
    const disagreements = gm.locator(`${PANEL} [data-section=disagreements]`);
    expect(await disagreements.innerText()).toMatch(/Cold Breath.*Recharge/is);
    await press(gm, "Fix", PANEL);
    await eventually(() => disagreements.innerText()).not.toMatch(/Cold Breath/);
    expect(await disagreements.getByRole("button").allInnerTexts()).toEqual(["Take back the last fix"]);

    await pointAt(table, gm, "dragon", { clickCount: 2 });
    await press(gm, "NPC Tactician: stat block");
    const sheet = gm.locator(SHEET);
    await sheet.getByRole("region", { name: "Cold Breath" }).getByLabel("Forbid").check();
    await press(gm, "Set the routine");
    await sheet.locator("[name=option]").first().selectOption({ label: "Claw" });
    await sheet.getByLabel("How many times").fill("4");
    await press(gm, "Attach a rider");
    await sheet.locator("[name=action]").selectOption({ label: "Claw" });
    await sheet.getByLabel("Saving throw").selectOption("con");
    await sheet.getByLabel("Condition").selectOption("poisoned");
    await press(gm, "Save");
    expect(await sheet.getByRole("alert").innerText()).toContain("“DC” must be a whole number");
    await sheet.locator("[name=dc]").fill("13");
    await press(gm, "Save");
    await sheet.waitFor({ state: "detached" });
    await eventually(async () => (await stepTitles(gm)).filter((title) => title === "Claw")).toHaveLength(4);

    const [original, imported] = await gm.evaluate(async () => {
      const { actor } = canvas.scene.tokens.get("dragon");
      const file = JSON.stringify({ ...actor.toObject(), _id: undefined });
      const { api } = game.modules.get("npc-tactician");
      return [api.profileActor(actor), api.profileActor(await Actor.create(JSON.parse(file)))];
    });
    expect(imported).toEqual(original);
    expect(imported.multiattack.map(({ slots }) => slots.map(({ count }) => count))).toEqual([[4]]);
    expect(imported.actions.map(({ id }) => id)).not.toContain("cold-breath");
    expect(imported.actions.find(({ id }) => id === "claw").impacts.at(-1)).toMatchObject({
      test: Save.of({ abilities: ["con"], dc: 13 }),
      outcomes: [Then.effect({ conditions: ["poisoned"] })],
    });
  });

  it("forecasts a fight before it starts, and reports the self-check, in German", async () => {
    const { gm } = await sitDown({
      tokens: [
        { id: "goblin", actor: "goblin", at: [4, 2] },
        { id: "fighter", actor: "fighter", at: [5, 2] },
      ],
    });
    await Promise.all([gm.waitForEvent("load"), gm.locator("#language").selectOption("de")]);
    await press(gm, "Verstanden");
    await press(gm, "Prognose");
    const forecast = gm.locator("#npc-tactician-forecast");
    await forecast.getByText("200 Kämpfe gespielt").waitFor();
    expect(await forecast.locator(".headline").innerText()).toMatch(/^100\s%.*Intervall: 98\s% bis 100\s%/s);
    expect(await forecast.locator(".heroes tr").last().innerText()).toMatch(/^Fighter\s+0\s%\s+0\s%/);
    expect(await forecast.locator("polyline").count()).toBe(2);
    expect(await forecast.locator("[data-section=method] p").count()).toBeGreaterThan(0);
    expect(await gm.locator("body").innerText()).not.toContain("NPCTACTICIAN");
    await forecast.evaluate((window) => {
      const cancel = () => window.querySelector("[data-action=cancel]")?.click();
      new MutationObserver(cancel).observe(window, { childList: true, subtree: true });
    });
    await press(gm, "Neu berechnen");
    await forecast.getByText("Nach 0 von 200 Kämpfen abgebrochen").waitFor();
    await forecast.locator("[data-action=close]").click();

    await gm.locator("#settings").click();
    await press(gm, "Selbsttest öffnen");
    await press(gm, "Selbsttest starten");
    const report = gm.locator("#npc-tactician-self-check");
    expect(await report.getByLabel("Bericht", { exact: true }).inputValue()).toContain("dnd5e");
    expect(await report.locator(".check").count()).toBeGreaterThan(5);
    // A script that fails in a worker would only make the planner fall back on the main thread.
    expect(await report.getByLabel("Bericht", { exact: true }).inputValue()).toMatch(/thread\W+worker/);
    expect(await report.innerText()).not.toContain("NPCTACTICIAN");
  });
});
