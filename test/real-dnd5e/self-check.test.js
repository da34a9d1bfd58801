import { expect, it } from "vitest";
import { dummyData } from "../../src/foundry/self-check/dummy.js";
import { SYSTEM_PROBES } from "../../src/foundry/self-check/probes/system.js";
import { runProbes } from "../../src/foundry/self-check/report.js";
import { describeOnRealDnd5e } from "../support/real-dnd5e/suite.js";

describeOnRealDnd5e("2024", "The self-check", () => {
  it("passes every probe that needs no canvas, on the creature that it makes", async () => {
    const { Actor, canvas } = globalThis;
    const { id: actorId } = await Actor.create(dummyData("Dummy"));
    const [attacker, target] = await canvas.scene.createEmbeddedDocuments("Token", [{ actorId }, { actorId }]);
    const lines = await runProbes(SYSTEM_PROBES, { attacker, target });
    expect(lines.filter(({ verdict }) => verdict !== "passed")).toEqual([]);
    expect(lines).toHaveLength(6);
  });
});
