import { describe } from "vitest";
import { tableOver } from "../../support/real-dnd5e/real-table.js";
import { setUpTable } from "../../support/table.js";
import { describeMidi } from "./suite.js";

async function open(cast, midi, policy) {
  const entries = Object.entries(cast);
  const tokens = entries.map(([id, { name, at, side }]) => ({ id, actor: name, at, side }));
  const { token, dice } = await setUpTable({ tokens, rules: "2014", plugins: [midi] });
  const placed = Object.fromEntries(entries.map(([id, place]) => [id, { ...place, token: token(id) }]));
  return {
    ...tableOver(placed, "2014", policy),
    script: (...results) => dice.script(...results),
    rolled: () => dice.log,
  };
}

describe("Midi-QOL, on the stand-in", () => describeMidi(open));
