import { expect, it } from "vitest";
import { feature, profileOf, utility } from "./sheet.js";

it.each([
  [
    "A creature that starts its turn within 10 feet of the brute hums away half its speed.",
    { event: "turn-start", whose: "anyone", within: 10 },
  ],
  ["When the brute dies, it hums a dirge that steals 1d6 years from each creature nearby.", { event: "death" }],
  ["At the start of each of its turns, the brute hums away 1d4 of its damage.", { event: "turn-start" }],
  ["A creature that hits the brute with a melee attack hums away half its speed.", { event: "struck" }],
  [
    "The brute hums away half its speed when it takes fire damage.",
    { if: expect.arrayContaining([{ kind: "damageType", types: ["fire"] }]) },
  ],
])("knows when to hand over %j", (text, when) => {
  for (const activities of [[], [utility("reaction")]]) {
    const { unread, traits, actions } = profileOf([feature("Drone", text, activities)]);
    expect(unread[0].sentences).toMatchObject([{ text: expect.stringContaining("hums"), when }]);
    expect([...traits, ...actions]).toEqual([]);
  }
});
