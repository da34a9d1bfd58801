import { readdirSync } from "node:fs";
import { join } from "node:path";
import { expect, it } from "vitest";
import { monsterFight } from "../../../bench/positions.js";
import { actorLoader } from "../../../src/cli/files.js";
import { playFight } from "../../../src/engine/simulation/fight.js";
import { focus } from "../../../src/engine/simulation/policies/focus.js";
import { tactician } from "../../../src/engine/simulation/policies/tactician.js";
import { describeWith, SHARED, SRD_ACTORS } from "../../support/needs.js";

/** Every so many monsters fight, which keeps the suite quick. */
const STEP = 120;

describeWith("shared", "a third-party monster", () => {
  it.each(["compendium", "imported"])("of the folder %s fights to the end with no refused step", (folder) => {
    const [heroes, monsters] = [actorLoader(SRD_ACTORS), actorLoader(SHARED)];
    const load = (actor, ...rest) => (actor.startsWith("third-party") ? monsters : heroes)(actor, ...rest);
    const files = readdirSync(join(SHARED, "third-party", folder)).filter((_, index) => index % STEP === 7);
    expect(files.length).toBeGreaterThan(1);
    for (const [seed, file] of files.entries()) {
      const state = monsterFight(`third-party/${folder}/${file}`, "2014", load);
      const { illegal } = playFight(state, { policies: { monsters: tactician({}), party: focus }, seed });
      expect(illegal, file).toEqual([]);
    }
  });
});
