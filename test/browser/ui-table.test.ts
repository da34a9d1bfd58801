import { readFileSync } from "node:fs";
import { expect, it } from "vitest";
import { ENCOUNTERS } from "../../sandbox/setup/encounters.js";
import { parseScenario } from "../../src/scenario/parse.js";
import { describeWith } from "../support/needs.js";
import {
  begin,
  drawn,
  eventually,
  hostCalls,
  PANEL,
  pointAt,
  press,
  sitDown,
  stepTitles,
  tableState,
} from "./ui-support.js";

const MARKUP = "<img src=x onerror=globalThis.injected=true>";
const PROMPT = ".npc-tactician-prompt";

const tacticsOf = (page, id) =>
  page.evaluate((id) => canvas.scene.tokens.get(id).getFlag("npc-tactician", "tactics"), id);

describeWith("browser", "the interface", () => {
  it("suggests and previews without a roll or a write, and shows a player nothing", async () => {
    const table = await sitDown({
      users: ["gm", "player"],
      tokens: [
        { id: "bugbear", actor: "bugbear", at: [1, 2] },
        { id: "fighter", actor: "fighter", at: [5, 2], owner: "player" },
        { id: "wolf", actor: "wolf", at: [5, 7], hidden: true },
      ],
    });
    const { gm } = table;
    const player = await table.join("player");
    await gm.bringToFront();
    await gm.locator("#npc-tactician-hint").waitFor();
    const before = await tableState(gm);

    await begin(gm);
    expect(await gm.locator("#npc-tactician-hint").count()).toBe(0);
    expect((await stepTitles(gm)).slice(0, 2)).toEqual([expect.stringMatching(/^Move \d+ ft$/), "Morningstar"]);
    const ac = await gm.evaluate(() => canvas.scene.tokens.get("fighter").actor.system.attributes.ac.value);
    const chance = `${(21 - (ac - 4)) * 5}%`;
    expect(await gm.locator(`${PANEL} .steps`).textContent()).toContain(`${chance} to hit`);
    const suggested = await drawn(gm);
    expect(suggested.map(({ text }) => text)).toEqual(expect.arrayContaining(["1", "2", `${chance} hit`]));

    const score = gm.locator(`${PANEL} [data-section=score]`);
    expect(await score.locator("table").isVisible()).toBe(false);
    await score.locator("summary").click();
    const [total, ...terms] = (await score.locator(".number").allTextContents()).map((text) => +text.replace("−", "-"));
    expect(terms.length).toBeGreaterThan(1);
    expect(Math.abs(terms.reduce((sum, term) => sum + term) - total)).toBeLessThan(0.05 * (terms.length + 2));

    const calls = await hostCalls(gm);
    await pointAt(table, gm, "wolf");
    await eventually(() => gm.locator("#npc-tactician-preview").allTextContents()).toEqual([
      expect.stringMatching(/Wolf.*Bite/),
    ]);
    expect(await drawn(gm)).not.toBeNull();
    await gm.locator(`${PANEL} .reason`).hover();
    await eventually(() => gm.locator("#npc-tactician-preview").count()).toBe(0);
    expect(await drawn(gm)).toEqual(suggested);

    await gm.keyboard.press("KeyH");
    await eventually(() => drawn(gm, "danger")).not.toBeNull();
    expect(await hostCalls(gm)).toBe(calls);
    expect(await tableState(gm)).toEqual(before);

    await player.bringToFront();
    await player.locator(".combatant.active").waitFor();
    for (const id of ["wolf", "bugbear"]) await pointAt(table, player, id);
    await player.keyboard.press("KeyH");
    await player.keyboard.press("KeyG");
    await gm.bringToFront();
    await pointAt(table, gm, "wolf");
    await gm.locator("#npc-tactician-preview").waitFor();
    await gm.evaluate(() => game.settings.set("npc-tactician", "hover", "key"));
    await gm.locator("#npc-tactician-preview").waitFor({ state: "detached" });
    await gm.keyboard.down("KeyP");
    await gm.locator("#npc-tactician-preview").waitFor();
    expect([await drawn(player), await drawn(player, "danger")]).toEqual([null, null]);
    expect(await player.locator("[class*=npc-tactician]").count()).toBe(0);
    expect(player.workers()).toEqual([]);
    expect(await tableState(player)).toEqual(before);
  });

  it("moves the panel off a plan that it would hide, until the GM has put it somewhere", async () => {
    const { gm } = await sitDown({
      size: [21, 15],
      tokens: [
        { id: "east", actor: "bugbear", at: [19, 2] },
        { id: "west", actor: "bugbear", at: [3, 2] },
        { id: "fighter", actor: "fighter", at: [15, 2] },
        { id: "cleric", actor: "cleric", at: [7, 2] },
      ],
    });
    const left = async () => (await gm.locator(PANEL).boundingBox()).x;
    const turnTo = async (button) => {
      const before = await drawn(gm);
      await gm.locator(button).click();
      await eventually(async () => (await drawn(gm)) ?? before).not.toEqual(before);
    };
    await begin(gm);
    await eventually(left).toBe(110);
    await turnTo("#combat-nextTurn");
    await eventually(left).toBe(666);

    await gm.mouse.move(800, 85);
    await gm.mouse.down();
    await gm.mouse.move(790, 85);
    await gm.mouse.up();
    await turnTo("#combat-previousTurn");
    await gm.locator(`${PANEL} .reason`, { hasText: "Fighter" }).waitFor();
    expect(await left()).toBe(656);
    const opacity = () => gm.locator(PANEL).evaluate((panel) => Number(getComputedStyle(panel).opacity));
    await eventually(opacity).toBeLessThan(1);
    await gm.locator(PANEL).hover();
    await eventually(opacity).toBe(1);
  });

  it("draws the same plan and danger map in WebGL, as Foundry does, as on the sandbox's 2D canvas", async () => {
    const { gm } = await sitDown(ENCOUNTERS.dungeon);
    await begin(gm);
    await press(gm, "Danger", PANEL);
    await eventually(() => drawn(gm, "danger")).not.toBeNull();
    const { painted, different } = await gm.evaluate(() => {
      const [CLEARLY, size] = [64, { width: 1000, height: 720, backgroundAlpha: 0, antialias: true }];
      const [flat, webGl] = [PIXI.CanvasRenderer, PIXI.Renderer].map((Renderer) => {
        const renderer = new Renderer(size);
        renderer.render(canvas.stage);
        const copy = new OffscreenCanvas(size.width, size.height).getContext("2d");
        copy.fillRect(0, 0, size.width, size.height);
        copy.drawImage(renderer.view, 0, 0);
        return copy.getImageData(0, 0, size.width, size.height).data;
      });
      return {
        painted: flat.filter((value, index) => index % 4 < 3 && value > CLEARLY).length,
        different: flat.filter((value, index) => Math.abs(value - webGl[index]) > CLEARLY).length,
      };
    });
    expect(different / painted).toBeLessThan(0.02);
  });

  it("previews and chooses another plan, answers why not, and runs and undoes a turn in parts", async () => {
    const { gm } = await sitDown({
      tokens: [
        { id: "bugbear", actor: "bugbear", at: [1, 2] },
        { id: "fighter", actor: "fighter", at: [5, 2] },
        { id: "cleric", actor: "cleric", at: [9, 9] },
      ],
    });
    await begin(gm);
    const before = await tableState(gm);
    const reason = gm.locator(`${PANEL} .reason`);
    const [best, bestDrawn] = [await reason.innerText(), await drawn(gm)];
    const others = gm.locator(`${PANEL} [data-section=others] .offer`);
    expect(await others.count()).toBe(2);
    const second = await others.first().locator("span").first().innerText();
    const previews = [];
    for (const other of await others.all()) previews.push(await other.hover().then(() => drawn(gm)));
    expect(previews).not.toEqual([bestDrawn, bestDrawn]);
    expect(await reason.innerText()).toBe(best);
    await others.first().click();
    await eventually(() => reason.innerText()).toBe(second);
    await others.filter({ hasText: "best" }).click();
    await eventually(() => reason.innerText()).toBe(best);

    const whyNot = gm.locator(`${PANEL} [data-section=why-not]`);
    await whyNot.locator("summary").click();
    await whyNot.getByLabel("Target").selectOption({ label: "Cleric" });
    expect(await whyNot.locator(".offer").innerText()).toMatch(/Javelin.*Cleric/);
    await gm.locator(`${PANEL} [data-section=score] summary`).click();
    await whyNot.getByLabel("Target").selectOption({ label: "Fighter" });
    await whyNot.getByLabel("Target").selectOption({ label: "Cleric" });
    const bottomOf = (part) => part.evaluate((element) => element.getBoundingClientRect().bottom);
    await eventually(
      async () => (await bottomOf(whyNot)) - (await bottomOf(gm.locator(`${PANEL} .scroller`))),
    ).toBeLessThan(1);
    await whyNot.getByLabel("Action").selectOption({ label: "Morningstar" });
    await whyNot.locator(".impossible").waitFor();

    const [download] = await Promise.all([gm.waitForEvent("download"), press(gm, "Export", PANEL)]);
    expect(parseScenario(readFileSync(await download.path(), "utf8")).tokens).toHaveLength(3);

    await press(gm, "Move only", PANEL);
    await eventually(async () => (await stepTitles(gm))[0]).toBe("Morningstar");
    const moved = await tableState(gm);
    expect(moved.tokens.bugbear.x).toBeGreaterThan(before.tokens.bugbear.x);
    expect(moved.rolls).toBe(0);

    await gm.evaluate(() => sandbox.client.dice.script(19, 3, 4));
    await press(gm, "Next step", PANEL);
    await eventually(async () => (await tableState(gm)).tokens.fighter.hp).toBe(before.tokens.fighter.hp - 9);
    await press(gm, "Undo step Morningstar by Bugbear", PANEL);
    await eventually(async () => (await tableState(gm)).tokens).toEqual(moved.tokens);
    await press(gm, "Undo turn Turn of Bugbear", PANEL);
    await eventually(async () => (await tableState(gm)).tokens).toEqual(before.tokens);
    await press(gm, "Skip", PANEL);
    await eventually(() => gm.evaluate(() => game.combat.combatant.id)).toBe("fighter");
    await eventually(() => drawn(gm)).toBeNull();
  });

  it("keeps a name with markup as text in the panel, the prompts and the chat, and asks a player blind", async () => {
    const table = await sitDown({
      users: ["gm", "player"],
      tokens: [
        { id: "bugbear", actor: "bugbear", at: [4, 2], name: MARKUP },
        { id: "wizard", actor: "wizard", at: [5, 2], name: `${MARKUP} 2`, owner: "player" },
      ],
    });
    const { gm } = table;
    const player = await table.join("player");
    await gm.bringToFront();
    await begin(gm);
    expect(await gm.locator(`${PANEL} .name`).innerText()).toBe(MARKUP);
    expect(await gm.locator(`${PANEL} .steps`).innerText()).toContain(`${MARKUP} 2`);

    await gm.evaluate(() => sandbox.client.dice.script(11));
    await press(gm, "Run all", PANEL);
    await gm.locator(`${PANEL} .stop`).waitFor();
    await player.bringToFront();
    expect(await player.locator(`${PROMPT} .window-title`).innerText()).toContain(MARKUP);
    expect(await player.locator(`${PROMPT} .reason`).innerText()).toBe(`An attack is about to hit ${MARKUP} 2.`);
    expect(await player.locator(`${PROMPT} :is(.advice, .steps, .primary)`).count()).toBe(0);
    expect(await player.locator(`${PROMPT} [role=timer]`).innerText()).toMatch(/^\d+ s left$/);
    await press(player, "Decline", PROMPT);
    await player.locator(PROMPT).waitFor({ state: "detached" });

    await gm.bringToFront();
    expect(await gm.locator(".npc-tactician-summary").first().innerText()).toContain(MARKUP);
    await gm.locator("#combat-nextTurn").click();
    await player.evaluate(() => {
      const wizard = canvas.scene.tokens.get("wizard");
      void wizard.move({ x: wizard.x + 2 * canvas.grid.size, y: wizard.y, action: "walk" });
    });
    expect(await gm.locator(`${PROMPT} .reason`).innerText()).toContain(`${MARKUP} 2`);
    expect(await gm.locator(`${PROMPT} .advice`).innerText()).toMatch(/^Recommended: Morningstar\. \S/);
    const { rolls } = await tableState(gm);
    await gm.locator(`${PROMPT} .primary`).click();
    await eventually(async () => (await tableState(gm)).rolls).toBeGreaterThan(rolls);

    for (const page of [gm, player]) {
      expect(await page.locator("img[src=x]").count()).toBe(0);
      expect(await page.evaluate(() => globalThis.injected)).toBeUndefined();
    }
  });

  it("offers a Legendary Resistance, and draws a legendary action while it asks", async () => {
    const table = await sitDown({
      tokens: [
        { id: "cleric", actor: "cleric", at: [5, 2] },
        { id: "fighter", actor: "fighter", at: [9, 9] },
        { id: "dragon", actor: "dragon", at: [3, 2] },
      ],
    });
    const { gm } = table;
    await gm.locator("#combat-startCombat").click();
    await gm.locator("#action-bar [data-item=sacred-flame]").click();
    await pointAt(table, gm, "dragon", {});
    await gm.locator("#finish-action").waitFor();
    await gm.evaluate(async () => {
      const card = game.messages.find(({ type }) => type === "usage");
      const message = { data: { flags: { dnd5e: { originatingMessage: card.id } } } };
      sandbox.client.dice.script(1);
      await canvas.scene.tokens.get("dragon").actor.rollSavingThrow({ ability: "dex" }, { configure: false }, message);
    });
    expect(await gm.locator(PROMPT).innerText()).toMatch(/Legendary Resistance.*Recommended: .*\d+ s left/s);
    await press(gm, "Decline", PROMPT);
    await gm.locator(PROMPT).waitFor({ state: "detached" });

    await gm.locator("#combat-nextTurn").click();
    expect(await gm.locator(`${PROMPT} .steps`).innerText()).toMatch(/Tail Swipe\s+Cleric: \d+% to hit/);
    expect((await drawn(gm)).map(({ text }) => text)).toEqual(["1", expect.stringMatching(/% hit$/)]);
    const { rolls } = await tableState(gm);
    await press(gm, "Use it", PROMPT);
    await eventually(async () => (await tableState(gm)).rolls).toBeGreaterThan(rolls);
    expect(await drawn(gm)).toBeNull();
  });

  it("steers several tokens at once, runs them until the next player, and undoes that", async () => {
    const table = await sitDown({
      tokens: [
        { id: "wolf1", actor: "wolf", at: [1, 1] },
        { id: "wolf2", actor: "wolf", at: [1, 4] },
        { id: "fighter", actor: "fighter", at: [5, 2] },
        { id: "cleric", actor: "cleric", at: [5, 6] },
      ],
    });
    const { gm } = table;
    await pointAt(table, gm, "wolf2", {});
    await gm.keyboard.down("Shift");
    await pointAt(table, gm, "wolf1", {});
    await gm.keyboard.up("Shift");
    await pointAt(table, gm, "wolf1", { button: "right" });
    await press(gm, "Tactics and orders", "#token-hud");
    await gm.locator("#token-hud").getByLabel("Temperament").selectOption("brute");
    const chips = () => gm.locator(".npc-tactician-chip").allInnerTexts();
    await eventually(chips).toEqual(["Suggest · Brute", "Suggest · Brute"]);

    await press(gm, "Orders and more…");
    const tactics = gm.locator("#npc-tactician-tactics");
    await tactics.getByLabel("Mode: Every token of the actor").selectOption("off");
    await eventually(chips).toEqual(["Off · Brute", "Off · Brute"]);
    await tactics.getByLabel("Mode: This token").selectOption("suggest");
    await eventually(chips).toEqual(["Suggest · Brute", "Suggest · Brute"]);
    await tactics.getByRole("checkbox", { name: "Cleric" }).check();
    await eventually(async () => (await tacticsOf(gm, "wolf2")).orders?.spare).toHaveLength(1);
    await tactics.locator("[name=attack]").selectOption({ label: "Cleric" });
    await eventually(async () => (await tacticsOf(gm, "wolf1")).orders).toMatchObject({
      attack: expect.stringMatching(/cleric$/),
      spare: [],
    });
    const ordersOfWolf = async () => (await tacticsOf(gm, "wolf1")).orders;
    await tactics.locator("[name=hold]").selectOption({ label: "The place where it stands now" });
    await eventually(ordersOfWolf).toMatchObject({ hold: { z: 0 }, fleeTo: null });
    const { hold } = await ordersOfWolf();
    await tactics.locator("[name=fleeTo]").selectOption({ label: "Where Cleric stands now" });
    await eventually(ordersOfWolf).toMatchObject({ hold: null, fleeTo: { z: 0 } });
    expect((await ordersOfWolf()).fleeTo).not.toEqual(hold);
    await eventually(() => tactics.locator("[name=fleeTo] :checked").innerText()).toBe("The place that you chose");
    await tactics.locator("[name=fleeTo]").selectOption("");
    await eventually(ordersOfWolf).toMatchObject({ hold: null, fleeTo: null });
    await tactics.locator("[data-action=close]").click();

    await begin(gm);
    expect(await gm.locator(`${PANEL} .steps`).innerText()).toContain("Cleric");
    const before = await tableState(gm);
    await gm.evaluate(() => game.settings.set("npc-tactician", "pace", 600));
    await press(gm, "Run NPCs");
    await gm.locator(".npc-tactician-toolbar .stop").waitFor();
    await press(gm, "Stop", PANEL);
    await gm.locator(`${PANEL} .stop`).waitFor({ state: "detached" });
    expect(await tableState(gm)).toMatchObject({ rolls: 0, tokens: { wolf2: before.tokens.wolf2 } });

    await gm.evaluate(() => game.settings.set("npc-tactician", "pace", 0));
    await gm.evaluate(() => sandbox.client.dice.script(...Array(4).fill(1)));
    await press(gm, "Run NPCs");
    await eventually(() => gm.evaluate(() => game.combat.combatant.id)).toBe("fighter");
    expect((await tableState(gm)).tokens.wolf2).not.toEqual(before.tokens.wolf2);
    await press(gm, /^Undo turn Turn of Wolf/, PANEL);
    await eventually(async () => (await tableState(gm)).tokens.wolf2).toEqual(before.tokens.wolf2);
  });
});
