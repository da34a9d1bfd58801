/** Who counts as unseen, where the table can tell what the party sees. */
import { describe, expect, it } from "vitest";
import { createSystemTable } from "../../../src/dnd5e/perform/table.js";
import { readFight } from "../../../src/foundry/fight/read-fight.js";
import { registerSettings } from "../../../src/foundry/settings.js";
import { setUpTable } from "../../support/table.js";
import { basicAction, begin } from "./suite/actions.js";

const MAP = ["...#...", "...#...", "...#..."];
const [IN_SIGHT, BEHIND_THE_WALL] = [
  [2, 1],
  [5, 1],
];
const DASH = basicAction("dash");
const SHOT = basicAction("shot", { attack: { kind: "ranged", bonus: 4 } });

describe("the card of a goblin", () => {
  it.each([
    ["that dashes in sight", { at: IN_SIGHT }, DASH, [], 1],
    ["that dashes behind a wall", { at: BEHIND_THE_WALL }, DASH, [], 0],
    ["of the party's that dashes behind a wall", { at: BEHIND_THE_WALL, side: "party" }, DASH, [], 1],
    ["that attacks the hero from behind a wall", { at: BEHIND_THE_WALL }, SHOT, ["hero"], 1],
    ["that attacks a wolf behind a wall", { at: BEHIND_THE_WALL }, SHOT, ["wolf"], 0],
  ])("%s", async (_case, goblin, action, targets, cards) => {
    const { gm, token, combat } = await setUpTable({
      map: MAP,
      tokens: [
        { id: "goblin", actor: "goblin", ...goblin },
        { id: "wolf", actor: "wolf", at: [6, 1], side: "neutral" },
        { id: "hero", actor: "fighter", at: [0, 1] },
      ],
    });
    registerSettings(() => undefined);
    const read = async () => (await readFight(combat())).state;
    const table = createSystemTable({ tokenOf: (uuid) => gm.fromUuid(uuid), read });
    await begin(
      { table },
      token("goblin").uuid,
      action,
      targets.map((id) => token(id).uuid),
    );
    expect(gm.collection("ChatMessage").size).toBe(cards);
  });
});
