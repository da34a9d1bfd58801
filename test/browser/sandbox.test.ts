import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, it, onTestFinished } from "vitest";
import { bestiaryActor } from "../../sandbox/bestiary/index.js";
import { readActor } from "../../src/dnd5e/read/actor.js";
import { reviveActor } from "../../src/dnd5e/read/recording.js";
import { openBoard } from "../../src/engine/board/notation.js";
import { message } from "../../src/engine/message.js";
import { newCombatant } from "../../src/engine/rules/creature/creature.js";
import { DEFAULT_OPTIONS } from "../../src/engine/model/state.js";
import { REPLAY_FORMAT, REPLAY_VERSION } from "../../src/engine/simulation/replay.js";
import { openTable, started } from "../support/browser.js";
import { describeWith, ROOT } from "../support/needs.js";

const REASON = "#npc-tactician-panel .reason";
const eventually = (read) => expect.poll(read, { timeout: 60_000, interval: 100 });

async function open(spec) {
  const table = await openTable(spec);
  onTestFinished(async () => {
    await table.close();
    expect(table.errors).toEqual([]);
  });
  return table;
}

async function reloading(page, action) {
  await Promise.all([page.waitForEvent("load"), action()]);
  await started(page);
}

const upload = (page, text) =>
  page.setInputFiles("#file", { name: "fight.json", mimeType: "application/json", buffer: Buffer.from(text) });

/** The cell and hit points of a token. */
const standing = (page, id) =>
  page.evaluate((tokenId) => {
    const { _source, actor } = canvas.scene.tokens.get(tokenId);
    const { sceneX, sceneY, size } = canvas.dimensions;
    return { at: [(_source.x - sceneX) / size, (_source.y - sceneY) / size], hp: actor.system.attributes.hp.value };
  }, id);

describeWith("browser", "the sandbox page", () => {
  it("says what it is, changes the encounter, and keeps the fight over a change of language", async () => {
    const { gm } = await open("ambush");
    expect(await gm.locator("#toolbar").textContent()).toContain("This is not Foundry");
    await reloading(gm, () => gm.selectOption("#encounter", "dungeon"));
    await gm.click("#combat-startCombat");
    await gm.locator(REASON).waitFor();

    await gm.selectOption("#theme", "light");
    await gm.click("#settings");
    await gm.check('[id="npc-tactician.flanking"]');
    await reloading(gm, () => gm.selectOption("#language", "de"));
    expect(await gm.locator("body.theme-light .encounter-title").textContent()).toBe("Runde 1");
    expect(await gm.locator(".combatant.active .name").textContent()).toBe("Mage");
    expect(await gm.evaluate(() => game.settings.get("npc-tactician", "flanking"))).toBe(true);
  });

  it("lets a person play a hero by hand, and the NPCs react", async () => {
    const table = await open({
      size: [10, 3],
      walls: [{ from: [3, 0], to: [3, 3], door: 1 }],
      settings: { "npc-tactician.mode": "autopilot", "npc-tactician.pace": 0 },
      tokens: [
        { id: "fighter", actor: "fighter", at: [0, 1], owner: "player" },
        { id: "mage", actor: "mage", at: [6, 1], hp: 12 },
      ],
    });
    const { gm } = table;
    const { x: left, y } = await table.pointOf(gm, "fighter");
    const cell = ((await table.pointOf(gm, "mage")).x - left) / 6;
    const click = (column) => gm.mouse.click(left + column * cell, y);
    async function drag(from, to, reached = to) {
      await gm.mouse.move(left + from * cell, y);
      await gm.mouse.down();
      await gm.mouse.move(left + to * cell, y);
      await gm.mouse.up();
      await eventually(() => standing(gm, "fighter")).toMatchObject({ at: [reached, 1] });
    }
    async function strike(...dice) {
      await gm.evaluate((results) => sandbox.client.dice.script(...results), dice);
      await gm.click("#action-bar [data-item=longsword]");
      await click(6);
    }

    await gm.click("#combat-startCombat");
    await drag(0, 5, 2);
    await click(2.5);
    await drag(2, 5);

    // 7 + 7 beats the mage's AC of 12, but not once Shield has made it 17.
    await strike(7);
    await eventually(() => gm.locator("#action-bar").textContent()).toContain("14 misses Mage");
    await gm.click("#finish-action");
    await strike(15, 3);
    await gm.click("#finish-action");
    await eventually(() => standing(gm, "mage")).toMatchObject({ hp: 12 - (3 + 4) });

    const [player] = await Promise.all([gm.context().waitForEvent("page"), gm.click("#player-view")]);
    await started(player);
    expect(await player.locator(".token-resource").allTextContents()).toEqual(["44/44"]);
    expect(await player.locator("#chat-log").textContent()).toContain("Shield");
    expect(await player.locator("#chat-log .whisper").count()).toBe(0);
  });

  it("gives no secret door away to a player's pointer, and moves no token on a cancelled drag", async () => {
    const table = await open({
      size: [10, 3],
      walls: [{ from: [3, 0], to: [3, 3], door: 2 }],
      settings: { "npc-tactician.mode": "off" },
      tokens: [
        { id: "fighter", actor: "fighter", at: [0, 1], owner: "player" },
        { id: "goblin", actor: "goblin", at: [5, 1] },
      ],
    });
    const { gm } = table;
    async function pointsAt(page, column) {
      const [{ x: left, y }, { x: right }] = [
        await table.pointOf(page, "fighter"),
        await table.pointOf(page, "goblin"),
      ];
      await page.mouse.move(left + (column * (right - left)) / 5, y);
      return (await page.locator("#board.pointing").count()) === 1;
    }

    await pointsAt(gm, 0);
    await gm.mouse.down();
    await pointsAt(gm, 2);
    await gm.dispatchEvent("#board", "pointercancel");
    expect(await pointsAt(gm, 1)).toBe(false);
    await gm.mouse.up();
    expect(await pointsAt(gm, 2.5)).toBe(true);

    const [player] = await Promise.all([gm.context().waitForEvent("page"), gm.click("#player-view")]);
    await started(player);
    expect([await pointsAt(player, 0), await pointsAt(player, 2.5)]).toEqual([true, false]);
    expect(await standing(gm, "fighter")).toMatchObject({ at: [0, 1] });
  });

  it("aims darts and areas by hand, and rolls a death saving throw", async () => {
    const table = await open({
      size: [12, 3],
      settings: { "npc-tactician.mode": "off" },
      tokens: [
        { id: "wizard", actor: "wizard", at: [0, 1] },
        { id: "cleric", actor: "cleric", at: [0, 0], hp: 0 },
        { id: "near", actor: "bugbear", at: [2, 1] },
        { id: "far", actor: "bugbear", at: [9, 1] },
      ],
    });
    const { gm } = table;
    async function cast(item, targets, dice) {
      await gm.evaluate((results) => sandbox.client.dice.script(...results), dice);
      await gm.click(`#action-bar [data-item=${item}]`);
      for (const id of targets) await table.pointOf(gm, id).then(({ x, y }) => gm.mouse.click(x, y));
      await gm.click("#finish-action");
    }
    const hitPoints = () => Promise.all(["near", "far"].map(async (id) => (await standing(gm, id)).hp));

    await gm.click("#combat-startCombat");
    await cast("magic-missile", ["near", "far", "far"], [2]);
    await eventually(hitPoints).toEqual([27 - 3, 27 - 6]);
    await cast("fireball", ["far"], [2, 2, 2, 2, 2, 2, 2, 2, 20]);
    await eventually(hitPoints).toEqual([24, 21 - 8]);
    expect(await gm.locator("[data-item=fireball] small").textContent()).toBe("×1");

    await gm.click("#combat-nextTurn");
    await gm.evaluate(() => sandbox.client.dice.script(20));
    await gm.click("#death-save");
    await eventually(() => standing(gm, "cleric")).toMatchObject({ hp: 1 });

    const isOut = () => gm.evaluate(() => canvas.scene.tokens.get("wizard").actor.statuses.has("unconscious"));
    for (const hp of [0, 5]) {
      await table.pointOf(gm, "wizard").then(({ x, y }) => gm.mouse.click(x, y, { button: "right" }));
      await gm.fill("#token-hud input", String(hp));
      await gm.press("#token-hud input", "Enter");
      await eventually(isOut).toBe(hp === 0);
      await table.pointOf(gm, "far").then(({ x, y }) => gm.mouse.click(x, y));
    }
  });

  it("offers no Resolve while a reaction is open, nor once the spell is countered", async () => {
    const table = await open({
      size: [12, 3],
      tokens: [
        { id: "wizard", actor: "wizard", at: [0, 1] },
        { id: "mage", actor: "mage", at: [9, 1] },
      ],
    });
    const { gm } = table;
    await gm.click("#combat-startCombat");
    await gm.click("#action-bar [data-item=fireball]");
    await table.pointOf(gm, "mage").then(({ x, y }) => gm.mouse.click(x, y));
    const counter = gm.locator(".npc-tactician-prompt button", { hasText: "Counterspell" }).first();
    await counter.waitFor();
    expect(await gm.locator("#action-bar button").allTextContents()).toEqual(["Cancel"]);
    await counter.click();
    await eventually(() => gm.locator("#action-bar").textContent()).toBe("The spell was countered.Cancel");
  });

  it("names the fault in a bad file, opens a scenario, and replays a fight", async () => {
    const { gm } = await open({ size: [4, 4], tokens: [{ id: "goblin", actor: "goblin", at: [0, 0] }] });
    const scenario = readFileSync(join(ROOT, "examples/ambush.json"), "utf8");
    await upload(gm, JSON.stringify({ ...JSON.parse(scenario), turn: "nobody" }));
    expect(await gm.locator("#notifications .error").textContent()).toContain("nobody");

    await reloading(gm, () => upload(gm, scenario));
    expect(await gm.locator(REASON).textContent()).toContain("Bite");
    await gm.click("#combat-nextTurn");
    await reloading(gm, () => gm.click("#restart"));
    expect(await gm.locator(REASON).textContent()).toContain("Bite");

    const combatants = [
      ["wolf", "monsters", 0],
      ["wizard", "party", 3],
    ].map(([id, side, x]) => {
      const { profile } = readActor(reviveActor(bestiaryActor(id)), { rules: "2014" });
      return newCombatant({ id, side, profile, position: { x, y: 0, z: 0 } });
    });
    const path = [1, 2].map((x) => ({ x, y: 0, z: 0 }));
    const frame = (id, position, hp, rest) => ({
      round: 1,
      id: "wolf",
      lines: [],
      changes: [{ id, position, hp, dead: false, conditions: [] }],
      ...rest,
    });
    const replay = {
      ...{ format: REPLAY_FORMAT, version: REPLAY_VERSION, title: "A bite", winner: "monsters" },
      start: { rules: "2014", options: DEFAULT_OPTIONS, round: 1, board: openBoard(5, 2), combatants },
      frames: [
        frame("wolf", path[1], 11, { step: { type: "move", mode: "walk", path } }),
        frame("wizard", combatants[1].position, 0, { lines: [message("Sandbox.round", { round: 1 })] }),
      ],
    };
    await upload(gm, JSON.stringify({ ...replay, frames: [frame("ghost", path[0], 1)] }));
    expect(await gm.locator("#notifications .error").textContent()).toContain('"ghost"');
    await reloading(gm, () => upload(gm, JSON.stringify(replay)));
    await gm.click("#replay-play");
    await eventually(() => gm.locator("#replay-outcome").textContent()).toBe("The monsters won.");
    expect([await standing(gm, "token0"), await standing(gm, "token1")]).toEqual([
      { at: [2, 0], hp: 11 },
      { at: [3, 0], hp: 0 },
    ]);
    expect(await gm.locator("#chat-log").textContent()).toContain("Round 1");
  });
});
