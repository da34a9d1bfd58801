import { existsSync } from "node:fs";
import { delimiter, join, resolve } from "node:path";
import { describe, it } from "vitest";

export const ROOT = resolve(import.meta.dirname, "../..");
export const SHARED = resolve(ROOT, "../shared");
/** Prepared SRD actors, in `monsters-2014/` and its siblings. */
export const SRD_ACTORS = join(SHARED, "srd/live");
export const SCENARIOS = join(SHARED, "scenarios");
/** An unpacked copy of the dnd5e system's source. */
export const DND5E_DIR = process.env.DND5E_DIR ? resolve(process.env.DND5E_DIR) : undefined;

const BROWSER_NAMES = ["chromium", "chromium-browser", "google-chrome"];
export const CHROMIUM = BROWSER_NAMES.flatMap((name) =>
  (process.env.PATH ?? "").split(delimiter).map((folder) => join(folder, name)),
).find((path) => existsSync(path));

const NEEDS = {
  shared: { met: existsSync(SRD_ACTORS), what: "the SRD actors and scenarios in ../shared", requiredInCi: true },
  browser: { met: CHROMIUM !== undefined, what: "Chromium on PATH", requiredInCi: true },
  dnd5e: { met: DND5E_DIR !== undefined, what: "DND5E_DIR, a copy of dnd5e 5.3.3", requiredInCi: false },
};
export type Need = keyof typeof NEEDS;

/**
 * A `describe` for a suite that needs something from outside the checkout. Without it the body never runs, so it may
 * read files freely; the suite then says that it was skipped, or fails where CI must have what it needs.
 */
export function describeWith(needs: Need | readonly Need[], name: string, body: () => void | Promise<void>): void {
  const missing = [needs]
    .flat()
    .map((need) => NEEDS[need])
    .filter(({ met }) => !met);
  if (missing.length === 0) return void describe(name, body);

  const reason = `needs ${missing.map(({ what }) => what).join(" and ")}`;
  if (process.env.CI && missing.some(({ requiredInCi }) => requiredInCi)) {
    return it(name, () => {
      throw new Error(`This suite ${reason}.`);
    });
  }
  process.stderr.write(`Skipped "${name}": it ${reason}.\n`);
  it.skip(`${name} (${reason})`);
}
