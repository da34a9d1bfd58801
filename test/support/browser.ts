/** Opens the sandbox page in Chromium, on the module as it comes out of its zip. */
import { execFile } from "node:child_process";
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { promisify } from "node:util";
import { unzipSync } from "fflate";
import { chromium, type Page } from "playwright-core";
import { afterAll, inject, vi } from "vitest";
import { buildPage, startServer } from "../../sandbox/server.js";
import { ENCOUNTERS, type EncounterName } from "../../sandbox/setup/encounters.js";
import type { TableSpec } from "../../sandbox/setup/table-spec.js";
import { CHROMIUM, ROOT, SRD_ACTORS } from "./needs.js";

const ROUTE_PREFIX = "/games/our-table/";
const LAPTOP = { width: 1366, height: 768 };
const PATIENCE_MS = 60_000;
const QUIET_FLAGS = [
  "--disable-background-networking",
  "--disable-component-update",
  "--disable-sync",
  "--disable-quic",
];

async function unpackModule(folder: string, moduleDir: string) {
  await promisify(execFile)(process.execPath, ["scripts/package.js", "--out", folder], { cwd: ROOT });
  for (const [path, bytes] of Object.entries(unzipSync(readFileSync(join(folder, "module.zip"))))) {
    mkdirSync(dirname(join(moduleDir, path)), { recursive: true });
    writeFileSync(join(moduleDir, path), bytes);
  }
}

/** The first test file that gets here builds, and the others wait for its verdict. */
async function buildOnce() {
  const folder = join(inject("runFolder"), "build");
  const [pageDir, moduleDir, verdict] = ["page", "module", "verdict.json"].map((name) => join(folder, name));
  if (claim(folder)) {
    const built = Promise.all([unpackModule(folder, moduleDir), buildPage(pageDir)]);
    const outcome = await built.then(
      () => ({}),
      (error) => ({ failure: String(error) }),
    );
    writeFileSync(verdict, JSON.stringify(outcome));
  }
  const { failure } = await vi.waitFor(() => JSON.parse(readFileSync(verdict, "utf8")), 2 * PATIENCE_MS);
  if (failure) throw new Error(failure);
  return { pageDir, moduleDir };
}

function claim(folder: string) {
  try {
    mkdirSync(folder);
    return true;
  } catch (error) {
    if (error.code !== "EEXIST") throw error;
    return false;
  }
}

async function launch() {
  const folders = await buildOnce();
  const browser = await chromium.launch({ executablePath: CHROMIUM, args: QUIET_FLAGS });
  const serve = (options) =>
    startServer({ port: 0, prefix: ROUTE_PREFIX, actorsDir: SRD_ACTORS, ...folders, ...options });
  const assets = await serve({ prefix: "/assets/", sharesModule: true });
  return { browser, servers: { assets, plain: await serve({}), redirecting: await serve({ moduleUrl: assets.url }) } };
}

/** The same servers and browser for all the tests of a file. */
let launched: ReturnType<typeof launch> | undefined;

afterAll(async () => {
  const running = await launched?.catch(() => undefined);
  await running?.browser.close();
  for (const { server } of Object.values(running?.servers ?? {})) server.close();
});

/** Waits until a page that was loaded or reloaded has started, and fails with the reason if it could not. */
export async function started(page: Page) {
  await page.waitForFunction(() => "sandbox" in globalThis || document.querySelector(".failure"));
  const [failure] = await page.locator(".failure").allTextContents();
  if (failure) throw new Error(`The sandbox did not start: ${failure}`);
  return page;
}

/**
 * The first GM holds the world. Tokens move without animation, unless the spec's habits say otherwise. With
 * `secondOrigin`, the module comes from another port than the page.
 */
export async function openTable(table: TableSpec | EncounterName, { secondOrigin = false } = {}) {
  const { browser, servers } = await (launched ??= launch());
  const { url } = secondOrigin ? servers.redirecting : servers.plain;
  const given: TableSpec = typeof table === "string" ? ENCOUNTERS[table] : table;
  const context = await browser.newContext({ viewport: LAPTOP });
  const errors: string[] = [];
  context.setDefaultTimeout(PATIENCE_MS);
  context.on("weberror", (thrown) => errors.push(thrown.error().stack ?? thrown.error().message));
  context.on("console", (line) => line.type() === "error" && errors.push(line.text()));
  const spec = { seed: 1, ...given, habits: { stepMs: 0, ...given.habits } };
  await context.addInitScript(`globalThis.sandboxTable = ${JSON.stringify(spec)}`);

  async function open(address: string) {
    const page = await context.newPage();
    await page.goto(address);
    return started(page);
  }

  const gm = await open(url);
  return {
    gm,
    /** Uncaught errors and console errors of all pages. */
    errors,
    join: async (userId: string) => open(`${url}?room=${await gm.evaluate("sandbox.session.room")}&user=${userId}`),
    /** The middle of a token in the window, for the mouse. */
    pointOf: (page: Page, id: string) =>
      page.evaluate<{ x: number; y: number }>(`{
        const token = canvas.scene.tokens.get(${JSON.stringify(id)});
        sandbox.board.toWindow(token.getCenterPoint(token._source));
      }`),
    close: () => context.close(),
  };
}
