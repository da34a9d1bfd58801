import { setImmediate } from "node:timers/promises";
import { expect, it } from "vitest";
import { readEffects } from "../../../src/dnd5e/perform/effects/effects.js";
import { readActor } from "../../../src/dnd5e/read/actor.js";
import { reviveActor } from "../../../src/dnd5e/read/recording.js";
import { SRD_ACTORS } from "../../support/needs.js";
import { readJson } from "../../support/real-dnd5e/world.js";
import { recordingDifferences } from "../../support/real-dnd5e/recording-differences.js";
import { actorPaths } from "../../support/real-dnd5e/suite.js";

export function describeReading(world, rules, actorCount) {
  it(`prepares all ${actorCount} actors as they were recorded, and reads the same from both`, async () => {
    const paths = actorPaths(rules);
    expect(paths).toHaveLength(actorCount);
    for (const path of paths) {
      const recording = readJson(SRD_ACTORS, `${path}.json`);
      const actor = world.prepare(path);
      const [real, recorded] = [actor, reviveActor(recording)].map((each) => ({
        ...readActor(each, { rules }),
        effects: readEffects(each),
      }));
      expect.soft(real, path).toEqual(recorded);
      // After the reading, so that this also shows that reading changes nothing.
      expect.soft(recordingDifferences(actor, recording)).toEqual([]);
      await setImmediate();
    }
  });
}
