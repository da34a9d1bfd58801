import { afterEach, beforeEach, expect, vi } from "vitest";
import { describeWith } from "../needs.js";
import { readJson, RealWorld, SOURCE_FOLDER } from "./world.js";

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
 * open a window or a hook threw.
 */
export function describeOnRealDnd5e(rules, name, body, load) {
  vi.setConfig({ testTimeout: PATIENCE_MS });
  describeWith(["dnd5e", "shared"], `${name}, on the real dnd5e with the ${rules} rules`, async () => {
    const world = await new RealWorld().start(rules, load);
    beforeEach(() => world.clear());
    afterEach(async () => {
      await world.settled();
      expect([world.takeWindows(), world.client.hooks.errors.splice(0)]).toEqual([[], []]);
    });
    await body(world);
  });
}
