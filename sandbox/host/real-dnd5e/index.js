/**
 * Plugs the real dnd5e into the core, in Node. It sets its edition once and for all, and lives in globals, so a thread
 * can run it for one client only.
 */
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { HEADLESS_APPLICATIONS } from "../applications/headless.js";
import { Client } from "../client.js";
import { habitsOf } from "../habits.js";
import { compendiumPacks } from "./compendium.js";
import { addGlobals, applicationsWith } from "./globals.js";

/** What dnd5e does at these hooks is interface work, and the migration of an older world. */
const SKIPPED_HOOKS = ["setup", "ready"];

const readJson = (...path) => JSON.parse(readFileSync(join(...path), "utf8"));

/** Until the result is called, dnd5e's banner is not shown, and its listeners for the skipped hooks are dropped. */
function muffle(hooks) {
  const { console } = globalThis;
  const { on } = hooks;
  globalThis.console = { ...console, log() {}, groupCollapsed() {}, groupEnd() {} };
  hooks.on = (name, ...rest) => SKIPPED_HOOKS.includes(name) || on.call(hooks, name, ...rest);
  return () => {
    globalThis.console = console;
    hooks.on = on;
  };
}

/** A client with the dnd5e of `folder` loaded, ready for `start`. A window that dnd5e tries to open is among its `calls`. */
export async function clientWithRealDnd5e(folder, { userId, link, dice }) {
  const manifest = readJson(folder, "system.json");
  const install = (client) => addGlobals(client, manifest, compendiumPacks(folder, manifest));
  const habits = habitsOf({ systemVersion: manifest.version });
  const client = new Client({ userId, link, dice, habits, plugins: [{ id: manifest.id, install }] });
  client.i18n.add(readJson(folder, "lang/en.json"));
  Object.assign(globalThis, client.globals);

  const { hooks } = client;
  let release;
  hooks.once("init", () => void (release = muffle(hooks)));
  release = muffle(hooks);
  await import(/* @vite-ignore */ pathToFileURL(join(folder, "dnd5e.mjs")).href).finally(release);
  hooks.once("init", () => release());
  // A module may make windows, though they never open.
  client.globals.foundry.applications = applicationsWith(HEADLESS_APPLICATIONS.api);
  return client;
}
