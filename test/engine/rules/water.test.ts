import { describe, expect, it } from "vitest";
import { isInWater } from "../../../src/engine/rules/movement/water.js";
import { fight, hero, monster } from "../../support/creatures.js";
import { plan } from "../planning/first-plan.js";
import { columns, move, moves, on, price, speeds } from "./ground.js";

describe("water", () => {
  const river = { water: columns(3, 5) };
  const shark = speeds({ walk: 0, swim: 40 });
  const wade = move([[3], [4]]);
  it.each([
    ["double without a swimming speed", {}, river, 20],
    [
      "triple where it is also difficult",
      {},
      { ...river, terrain: columns(3, 5).map((cell) => ({ cell, factor: 2 })) },
      30,
    ],
    ["nothing more with a swimming speed", speeds({ swim: 30 }), river, 10],
  ])("costs %s", (_, stats, board, feet) => expect(price(monster("m", [2, 2], stats), on(board), wade)).toBe(feet));

  it("is planned as one step for each mode", () => {
    expect(moves(plan([monster("m", [1, 2], speeds({ swim: 30 })), hero("h", [8, 2])], on(river)))).toEqual([
      "walk 5",
      "swim 15",
      "walk 10",
    ]);
  });

  it("keeps in one that cannot leave it, which bites from the bank's edge and no farther", () => {
    expect(price(monster("m", [5, 2], shark), on(river), move([[6]], "swim"))).toBe("leavesWater");
    expect(plan([monster("m", [3, 2], shark), hero("h", [6, 2])], on(river)).targets).toEqual(["h"]);
    expect(plan([monster("m", [3, 2], shark), hero("h", [8, 2])], on(river)).cause).toBe("noRoute");
  });

  it("fills a whole scene at every height, where nobody falls or flies", () => {
    const deep = on({}, { options: { underwater: true } });
    expect(
      price(
        monster("m", [2, 2], { fly: 60 }),
        deep,
        move(
          [
            [3, 1],
            [4, 2],
          ],
          "fly",
        ),
      ),
    ).toBe(20);
    expect(plan([monster("m", [2, 2], shark), hero("h", [6, 2, 4])], deep).targets).toEqual(["h"]);
  });

  it.each([
    ["a swimmer", [4, 2], {}, river, true],
    ["one on the bank", [2, 2], {}, river, false],
    ["a flier over it", [4, 2], { fly: 40 }, river, false],
    ["a shark where no water is marked", [2, 2], shark, {}, true],
    ["a stranded shark", [2, 2], shark, river, false],
  ])("holds %s or not", (_, at, stats, board, isIn) => {
    const creature = monster("m", at, stats);
    expect(isInWater(fight([creature], on(board)), creature)).toBe(isIn);
  });
});
