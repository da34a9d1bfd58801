import { join } from "node:path";
import { afterEach, beforeEach, expect, vi } from "vitest";
import { describeWith, DND5E_DIR, SHARED } from "../needs.js";
import { readJson } from "./client/compendium.js";
import { startWorld } from "./world.js";

const SOURCE_FOLDER = join(SHARED, "srd/source");
/** dnd5e prepares a whole actor after every write, and one test may play hundreds of them. This only catches a hang. */
const PATIENCE_MS = 3_600_000;

/** The paths of one edition's SRD actors, such as `monsters-2024/wolf`. */
export function actorPaths(rules) {
  return readJson(SOURCE_FOLDER, "creatures.json")
    .filter(({ edition }) => String(edition) === rules)
    .map(({ file }) => file.replace(/\.json$/, ""));
}

/**
 * A suite on the real dnd5e, at most one to a file. Each test starts in an empty world, and fails if dnd5e tried to
 * open a window.
 */
export function describeOnRealDnd5e(rules, name, body) {
  vi.setConfig({ testTimeout: PATIENCE_MS });
  describeWith(["dnd5e", "shared"], `${name}, on the real dnd5e with the ${rules} rules`, async () => {
    const world = await startWorld({ systemFolder: DND5E_DIR, sourceFolder: SOURCE_FOLDER, rules });
    beforeEach(() => world.clear());
    afterEach(async () => {
      await world.settled();
      expect(world.windows).toEqual([]);
    });
    await body(world);
  });
}
