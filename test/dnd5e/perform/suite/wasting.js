import { describe, expect, it } from "vitest";
import { journalOf, storedTable } from "./undo.js";

export function describeWasting(open) {
  describe("changes to the sheet's own numbers", () => {
    it("sets a level of exhaustion, which undo takes back", async () => {
      const stage = await open({ goblin: "goblin" });
      const [journal, before] = [journalOf(stage), await storedTable(stage)];
      await journal.step(async () => {
        await stage.table.change({ id: "goblin", change: { exhaustion: 2 } });
        expect(stage.actor("goblin").system.attributes.exhaustion).toBe(2);
      });
      await stage.settle();
      expect([await journal.undoStep(), await storedTable(stage)]).toEqual([[], before]);
    });
  });
}
