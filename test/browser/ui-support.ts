import axe from "axe-core";
import { expect, onTestFinished } from "vitest";
import { openTable } from "../support/browser.js";

export const PANEL = "#npc-tactician-panel";
const PATIENCE = { timeout: 30_000, interval: 50 };

/** Opens a table that plays without pauses, and fails its test on any error in a page. */
export async function sitDown(spec) {
  const settings = { "npc-tactician.pace": 0, "npc-tactician.endTurn": false, ...spec.settings };
  const table = await openTable({ size: [10, 10], ...spec, settings });
  onTestFinished(async () => {
    await table.close();
    expect(table.errors).toEqual([]);
  });
  return table;
}

export const eventually = (read) => expect.poll(read, PATIENCE);

export const press = (page, name, within = "body") =>
  page.locator(within).getByRole("button", { name, exact: true }).click();

export async function begin(page) {
  await page.locator("#combat-startCombat").click();
  await page.locator(`${PANEL} .reason`).waitFor();
}

export const stepTitles = (page) => page.locator(`${PANEL} .steps li > strong`).allTextContents();

/** The labels that are drawn on the canvas with their places, or `null` when there is no such drawing. */
export const drawn = (page, layer = "plan") =>
  page.evaluate((name) => {
    const labels = ({ name: text, isSprite, parent, children }) =>
      isSprite ? [{ text, x: parent.x, y: parent.y }] : children.flatMap(labels);
    const drawing = canvas.interface.children.find((child) => child.name === name);
    return drawing ? labels(drawing) : null;
  }, `npc-tactician.${layer}`);

/** Where each token is and how it fares, and how many rolls are in the chat. */
export const tableState = (page) =>
  page.evaluate(() => ({
    tokens: Object.fromEntries(
      canvas.scene.tokens.map(({ id, _source: { x, y }, actor }) => [
        id,
        { x, y, hp: actor.system.attributes.hp.value },
      ]),
    ),
    rolls: game.messages.filter(({ rolls }) => rolls.length > 0).length,
  }));

/** The stand-in notes every write, move, query and roll. */
export const hostCalls = (page) => page.evaluate(() => sandbox.client.calls.length);

export async function pointAt(table, page, id, click) {
  const { x, y } = await table.pointOf(page, id);
  await page.mouse.move(x, y);
  if (click) await page.mouse.click(x, y, click);
}

/** What axe-core finds in the module's elements that are open, in each theme. */
export async function violations(gm) {
  await gm.evaluate(axe.source);
  return gm.evaluate(async () => {
    const found = [];
    for (const theme of ["light", "dark"]) {
      document.body.className = `theme-${theme}`;
      for (const ours of document.querySelectorAll(".npc-tactician, .npc-tactician-chip")) {
        // Contrast is only measured in the window that lies on top.
        const { zIndex } = ours.style;
        ours.style.zIndex = 99999;
        // A window's frame is the host's.
        const { violations } = await globalThis.axe.run(ours.querySelector(".window-content") ?? ours, {
          resultTypes: ["violations"],
        });
        ours.style.zIndex = zIndex;
        found.push(...violations.flatMap(({ id, nodes }) => nodes.map(({ html }) => `${theme} ${id}: ${html}`)));
      }
    }
    return found;
  });
}
