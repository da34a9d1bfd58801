/** What is set can be seen, the map can be read, and every window can be used without a mouse or sharp eyes. */
import { expect, it } from "vitest";
import { ENCOUNTERS } from "../../sandbox/setup/encounters.js";
import { describeWith } from "../support/needs.js";
import { begin, drawn, eventually, PANEL, pointAt, press, sitDown, violations } from "./ui-support.js";

const TACTICS = "#npc-tactician-tactics";
const FORECAST = "#npc-tactician-forecast";
const TOKENS = [
  { id: "goblin", name: "Goblin", actor: "goblin", at: [2, 4], initiative: 20 },
  { id: "lurker", name: "Lurker", actor: "goblin", at: [2, 8], initiative: 15, hidden: true },
  { id: "east", name: "Guard", actor: "fighter", at: [5, 4], initiative: 10 },
  { id: "north", name: "Guard", actor: "fighter", at: [2, 2], initiative: 9 },
  { id: "corpse", name: "Corpse", actor: "fighter", at: [8, 8], initiative: 8 },
];

const chip = (gm, id) => gm.locator(`[data-combatant-id=${id}] .npc-tactician-chip`);
const hasFocus = (locator) => eventually(() => locator.evaluate((element) => element === document.activeElement));

describeWith("browser", "a GM at the table", () => {
  it("sees orders, mixed choices, what decided a mode, and which namesake is which", async () => {
    const table = await sitDown({ tokens: TOKENS });
    const { gm } = table;
    await gm.evaluate(() => canvas.scene.tokens.get("corpse").actor.toggleStatusEffect("dead", { active: true }));
    await begin(gm);
    await chip(gm, "goblin").click();
    await hasFocus(gm.locator(TACTICS)).toBe(true);
    const attack = gm.locator("#npc-tactician-order-attack");
    const guards = ["Guard (→ 15 ft)", "Guard (↑ 10 ft)"];
    expect(await attack.locator("option").allInnerTexts()).toEqual(["No order", ...guards]);
    await attack.selectOption({ label: guards[0] });
    await gm.locator("#npc-tactician-order-defend").selectOption("here");
    await gm.locator(TACTICS).getByRole("checkbox", { name: guards[1] }).check();

    const orders = ["Attack: Guard", "Never attack: Guard", "Defend a place"];
    await eventually(() => chip(gm, "goblin").innerText()).toBe(["Suggest", ...orders].join(" · "));
    await eventually(() => gm.locator(`${PANEL} .who .badge`).allInnerTexts()).toEqual(expect.arrayContaining(orders));
    expect((await drawn(gm)).map(({ text }) => text)).toContain("Defend a place");
    expect(await chip(gm, "goblin").getAttribute("title")).toBe("Suggest, as set for the world");
    await gm.locator(`${TACTICS} [data-action=close]`).click();
    await pointAt(table, gm, "goblin", { button: "right" });
    await press(gm, "Tactics and orders", ".npc-tactician-hud");
    expect(await gm.locator(".hud-palette p").allInnerTexts()).toEqual(["Suggest, as set for the world", ...orders]);

    const fightMode = gm.locator(".npc-tactician-toolbar select");
    await gm.evaluate(() => game.combat.update({ turn: 2 }));
    // After a key, the browser takes any focus for the keyboard's.
    await gm.keyboard.press("Tab");
    await fightMode.focus();
    await fightMode.selectOption("autopilot");
    await eventually(() => chip(gm, "goblin").getAttribute("title")).toBe("Autopilot, as set for the fight");
    expect(await chip(gm, "lurker").getAttribute("title")).toMatch(/^Suggest: a hidden or neutral token is held back/);
    await hasFocus(fightMode).toBe(true);

    await gm.evaluate(() => ["goblin", "lurker"].map((id) => canvas.tokens.get(id).control({ releaseOthers: false })));
    await chip(gm, "goblin").click();
    expect(await gm.locator(`${TACTICS} .checks`).first().innerText()).toMatch(/↑ 10 ft\)\s\(mixed\)/);
  });

  it("reads the dragon's danger by its legend, and finds no label on a target or a number", async () => {
    const { gm } = await sitDown(ENCOUNTERS.dragon);
    await begin(gm);
    const boxes = await gm.evaluate(() => {
      const { size } = canvas.grid;
      const [, ...pills] = canvas.interface.children.find(({ name }) => name === "npc-tactician.plan").children;
      const targets = canvas.scene.tokens.filter(({ name }) => ["Fighter", "Wizard", "Cleric"].includes(name));
      return [
        ...pills.map(({ x, y, width, height, children }) => ({ x, y, width, height, text: children[0].name })),
        ...targets.map(({ x, y }) => ({ x: x + size / 2, y: y + size / 2, width: size * 0.8, height: size * 0.8 })),
      ];
    });
    const captions = boxes.filter(({ text }) => text?.includes("%"));
    expect(captions).toHaveLength(3);
    const covers = (a, b) =>
      2 * Math.abs(a.x - b.x) < a.width + b.width && 2 * Math.abs(a.y - b.y) < a.height + b.height;
    expect(captions.flatMap((a) => boxes.filter((b) => a !== b && covers(a, b)))).toEqual([]);

    await press(gm, "Danger", PANEL);
    await gm.locator(`${PANEL} .legend`).waitFor();
    const grades = await gm.locator(`${PANEL} .legend > span`).allInnerTexts();
    const bounds = grades.flatMap((grade) => grade.split("–").map(Number));
    expect(bounds).toEqual([...new Set(bounds)].sort((a, b) => a - b));
    const marks = await gm.evaluate(() => {
      const [graphics] = canvas.interface.children.find(({ name }) => name === "npc-tactician.danger").children;
      return new Set(graphics.geometry.graphicsData.map(({ shape }) => shape.radius)).size;
    });
    expect(marks).toBeGreaterThan(1);
    expect(grades).toHaveLength(marks);
    const hiddenSafeCells = () =>
      gm.evaluate((panel) => {
        const [graphics] = canvas.interface.children.find(({ name }) => name === "npc-tactician.danger").children;
        const squares = graphics.geometry.graphicsData.filter(({ shape }) => !shape.radius);
        const points = squares.map(({ shape }) => canvas.clientCoordinatesFromCanvas(shape));
        return points.filter(({ x, y }) => document.elementFromPoint(x, y)?.closest(panel)).length;
      }, PANEL);
    await eventually(hiddenSafeCells).toBe(0);
  });

  it("keeps a forecast over a double click on Cancel, sees it age, and meets no barrier in any window", async () => {
    const table = await sitDown({ tokens: TOKENS.slice(0, 3) });
    const { gm } = table;
    const closeAll = () =>
      gm.evaluate(() =>
        document.querySelectorAll(".npc-tactician [data-action=close]").forEach((close) => close.click()),
      );
    expect(await violations(gm)).toEqual([]);
    await begin(gm);
    await press(gm, "Forecast");
    await gm.locator(`${FORECAST} .headline`).waitFor();
    await gm.locator("#npc-tactician-forecast-cancel").dblclick({ force: true, delay: 100 });
    await eventually(() => gm.locator(`${FORECAST} .progress`).innerText()).not.toMatch(/Playing/);
    expect(await gm.locator(`${FORECAST} .headline`).count()).toBe(1);
    const setHp = (hp) =>
      gm.evaluate(
        (value) => canvas.scene.tokens.get("goblin").actor.update({ "system.attributes.hp.value": value }),
        hp,
      );
    const stale = () => gm.locator(FORECAST).getByText("The table has changed").count();
    expect(await stale()).toBe(0);
    await setHp(1);
    await eventually(stale).toBe(1);
    await setHp(7);
    await eventually(stale).toBe(0);

    await gm.evaluate(() => document.querySelectorAll(".npc-tactician details").forEach((each) => (each.open = true)));
    await chip(gm, "goblin").click();
    await press(gm, "Scene", ".npc-tactician-toolbar");
    await gm.locator("#npc-tactician-scene").waitFor();
    expect(await violations(gm)).toEqual([]);
    await closeAll();
    await pointAt(table, gm, "goblin", { clickCount: 2 });
    await press(gm, "NPC Tactician: stat block");
    await gm.locator(".npc-tactician-corrections").waitFor();
    await gm.evaluate(() => {
      for (const [key, { type }] of game.settings.menus)
        if (key.startsWith("npc-tactician")) new type().render({ force: true });
    });
    await gm.locator("#npc-tactician-self-check").waitFor();
    expect(await violations(gm)).toEqual([]);
  });
});
