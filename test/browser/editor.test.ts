import { expect, it } from "vitest";
import { describeWith } from "../support/needs.js";
import { eventually, press, sitDown, violations } from "./ui-support.js";

const SHEET = ".npc-tactician-corrections";
const ODD = "The target hums away half its speed per verse.";

describeWith("browser", "the stat block window", () => {
  it("is reached from the readiness report, marks what is unread, and edits an ability for two actors", async () => {
    const { gm } = await sitDown({ tokens: [{ id: "dragon", actor: "dragon", at: [3, 2], linked: true }] });
    await gm.evaluate(async (odd) => {
      const { actor } = canvas.scene.tokens.get("dragon");
      const named = (name) => actor.items.find((item) => item.name === name);
      const head = "Melee Weapon Attack: +19 to hit, reach 5 ft., one target. Hit: 11 (2d6 + 4) slashing damage.";
      await named("Claw").update({ "system.description.value": `<p>${head} ${odd}</p>` });
      await named("Cold Breath").update({ name: "Cold Breath (Recharge 6)", "system.uses.recovery": [] });
      await Actor.create({ ...actor.toObject(), _id: undefined, name: "<b>Twin</b>" });
    }, ODD);
    const openSheet = async (report, run, statBlock) => {
      await gm.locator("#settings").click();
      await press(gm, report);
      await press(gm, run);
      const row = gm.locator("#npc-tactician-readiness tr", { hasText: "<b>Twin</b>" });
      expect(await row.innerText()).toContain("Claw");
      await row.getByRole("button", { name: statBlock }).click();
    };
    await openSheet("Open the report", "Read them", "Stat block");
    const sheet = gm.locator(SHEET);
    const claw = sheet.getByRole("region", { name: "Claw" });
    expect(await claw.locator("mark").first().innerText()).toContain("hums");

    const findings = sheet.locator("[data-section=disagreements]");
    await press(gm, "Fix all");
    await eventually(() => findings.innerText()).not.toMatch(/Recharge/);
    await press(gm, "Take back the last fix");
    await eventually(() => findings.innerText()).toMatch(/Recharge/);

    await claw.getByRole("button", { name: "Edit" }).click();
    await claw.getByLabel("Dice", { exact: true }).first().fill("5d4");
    expect(await claw.locator(".said").first().innerText()).toContain("5d4");
    await claw.getByLabel("Type a rule").fill("The target is knocked prone.");
    expect(await claw.locator("[data-live=heard]").innerText()).toMatch(/On a hit.*prone/);
    await press(gm, "Add this rule");
    await eventually(() => claw.locator(".said").first().innerText()).toContain("prone");
    await claw.getByLabel("Add… Results").first().selectOption({ label: "Condition or effect" });
    await press(gm, "Save");
    expect(await sheet.getByRole("alert").innerText()).toContain("does nothing");
    await claw.getByLabel("Add… Effect").first().selectOption({ label: "Conditions" });
    await sheet.locator("[data-action=close]").click();
    await sheet.getByRole("alertdialog").waitFor();
    expect(await violations(gm)).toEqual([]);
    await press(gm, "Keep editing");
    await press(gm, "Save for all 2 actors with this item");
    const played = () =>
      gm.evaluate(() => {
        const { api } = game.modules.get("npc-tactician");
        const claws = game.actors.map((actor) => api.profileActor(actor).actions.find(({ id }) => id === "claw"));
        return claws.filter((action) => /5d4.*blinded.*prone/.test(JSON.stringify(action))).length;
      });
    await eventually(played).toBe(2);
    await claw.getByRole("button", { name: "Edit" }).waitFor();
    await sheet.locator("[data-action=close]").click();
    await sheet.waitFor({ state: "detached" });

    await Promise.all([gm.waitForEvent("load"), gm.locator("#language").selectOption("de")]);
    await openSheet("Bericht öffnen", "Einlesen", "Werteblock");
    await claw.getByRole("button", { name: "Bearbeiten" }).click();
    await claw.locator(".editor").waitFor();
    expect(await claw.locator(".said").first().innerText()).toMatch(/Nahkampfangriff.*5d4/);
    expect(await gm.locator("body").innerText()).not.toContain("NPCTACTICIAN");
  });
});
