import { describe, expect, it } from "vitest";
import { boardOf } from "../../../src/engine/board/board.js";
import { openBoard } from "../../../src/engine/board/notation.js";
import { Then } from "../../../src/engine/model/build.js";
import { freshBudget } from "../../../src/engine/rules/economy/budget.js";
import { settle } from "../../../src/engine/rules/procedure/settle.js";
import { hero, monster, power, weapon } from "../../support/creatures.js";
import { archer, plan } from "../planning/first-plan.js";
import { ScriptedTable } from "./procedure/scripted-table.js";
import { WIDTH, cliff, far, gifted, move, moves, on, price, speeds, wallAt } from "./ground.js";

describe("climbing", () => {
  const up = move([
    [2, 1],
    [3, 2],
    [4, 2],
  ]);
  it.each([
    ["costs double without a climbing speed", {}, 25],
    ["costs nothing more with one", speeds({ climb: 30 }), 15],
    ["is leapt by a creature that leaps as high", gifted({ kind: "leap", high: 10 }), 15],
    ["goes no farther than the climbing speed", speeds({ climb: 5 }), "tooFar"],
  ])("a ledge of 10 ft %s", (_, stats, feet) =>
    expect(price(monster("m", [2, 2], stats), on(cliff(3, 6, 2)), up)).toBe(feet),
  );

  it("is not walking into the ledge, or on the air beside it", () => {
    expect(price(monster("m", [2, 2]), on(cliff(3, 6, 2)), move([[3]]))).toBe("wayBlocked");
    expect(
      price(
        monster("m", [6, 2, 2]),
        on(cliff(3, 6, 2)),
        move([
          [7, 2],
          [8, 2],
        ]),
      ),
    ).toBe("cannotFly");
    expect(price(monster("m", [6, 2, 2]), on(), move([[7, 2]]))).toBe("occupied");
  });

  it("lets no Large creature edge its own ledge along", () =>
    expect(price(monster("m", [6, 2, 4], { size: "lg" }), on(), move([[7, 4]]))).toBe("occupied"));

  it("leaves a way under a balcony, but none up through it", () => {
    const table = on(cliff(3, 6, 2, { hollow: true }));
    expect(price(monster("m", [2, 2]), table, move([[3], [4]]))).toBe(10);
    expect(
      price(
        monster("m", [4, 2], speeds({ fly: 30 })),
        table,
        move(
          [
            [4, 1],
            [4, 2],
          ],
          "fly",
        ),
      ),
    ).toBe("wayBlocked");
  });

  it.each([
    [5, {}, [[3, 1], [4]], 15],
    [10, {}, [[2, 1], [3, 2], [3, 1], [4]], 35],
    [
      15,
      {},
      [
        [2, 1],
        [2, 2],
        [3, 3],
      ],
      "cannotFly",
    ],
    [
      15,
      speeds({ climb: 30 }),
      [
        [2, 1],
        [2, 2],
        [3, 3],
      ],
      15,
    ],
  ])("a wall of %d ft", (top, stats, cells, feet) =>
    expect(price(monster("m", [2, 2], stats), on(wallAt(3, { top })), move(cells), { dashes: 1 })).toBe(feet),
  );

  it("takes a spider along the ceiling that it hangs from, and drops it when it is knocked prone", () => {
    const spider = { ...speeds({ climb: 30 }), ...gifted("spider-climb") };
    expect(
      price(
        monster("m", [5, 2, 4], spider),
        on(wallAt(1)),
        move([
          [4, 4],
          [3, 4],
          [2, 4],
        ]),
      ),
    ).toBe(15);
    const table = new ScriptedTable([monster("m", [5, 2, 4], spider, { statuses: ["prone"] }), far], on(wallAt(1)));
    table.run(settle(), [3, 4]);
    expect([table.of("m").position.z, table.of("m").hp]).toEqual([0, 23]);
  });

  it("is planned up to an archer, over more than one turn", () => {
    const { finalCell } = plan(
      [monster("m", [2, 2], { speed: 15 }), hero("h", [9, 2, 6], archer)],
      on(cliff(3, 13, 6)),
    );
    expect(finalCell).toMatchObject({ x: 2, z: 3 });
  });

  it("is planned down from a ledge that only the creature shows, and not from one that it shares with its enemy", () => {
    const down = plan([monster("m", [2, 2, 2]), hero("h", [7, 2])], on());
    expect([moves(down), down.finalCell.z, down.targets]).toEqual([["climb 15", "walk 10"], 0, ["h"]]);
    const along = plan([monster("m", [2, 2, 2]), hero("h", [7, 2, 2]), hero("below", [13, 4])], on());
    expect([moves(along), along.finalCell.z]).toEqual([["walk 20"], 2]);
  });
});

describe("a wall with a height", () => {
  const at = (x, z = 0) => ({ position: { x, y: 2, z }, span: 1 });
  it.each([
    [{ top: 3 }, 8, 0, "half"],
    [{ top: 3 }, 3, 0, "none"],
    [{ top: 10 }, 4, 0, "total"],
    [{ top: 10 }, 4, 6, "none"],
    [{ bottom: 10 }, 4, 0, "none"],
  ])("of %j at x = %d gives, against an archer %d cells up, the cover %s", (heights, x, z, cover) =>
    expect(boardOf(openBoard(WIDTH, 5, wallAt(x, heights))).cover(at(2, z), at(8), [])).toBe(cover),
  );

  it("that can be seen through stops shots, unless the scene says otherwise", () => {
    const bars = wallAt(4, { sight: "open" });
    const boards = [bars, { ...bars, shootThrough: true }].map((data) => boardOf(openBoard(WIDTH, 5, data)));
    expect(boards.map((board) => board.cover(at(2), at(8), []))).toEqual(["total", "none"]);
    expect(boards[1].stepsFrom(3, 1).map(({ to }) => to)).not.toContain(4);
  });

  it("hides one who is under a balcony from one who is on it", () => {
    const board = boardOf(openBoard(WIDTH, 5, cliff(3, 6, 2, { hollow: true })));
    expect([board.canSee(at(5, 2), at(4)), board.canSee(at(6, 2), at(7))]).toEqual([false, true]);
  });
});

describe("a fall", () => {
  it.each([
    [2, [4], 26],
    [5, [6, 5], 19],
  ])("of a jump from %d cells rolls 1d6 for each 10 ft, and leaves the creature prone", (z, dice, hp) => {
    const table = new ScriptedTable([monster("m", [6, 2, z]), far], on(cliff(3, 6, z)));
    const cells = Array.from({ length: z }, (_, n) => [7, z - 1 - n]);
    expect(table.step("m", move(cells, "jump"), dice)).toMatchObject({ replan: true, budget: { feetMoved: 5 * z } });
    expect([table.of("m").hp, table.conditions("m")]).toEqual([hp, ["prone"]]);
  });

  it("is chosen by a creature that can spare the hit points, and not by one that cannot", () => {
    const from = (hp) =>
      plan(
        [
          monster("m", [6, 2, 4], { speed: 35, maxHp: hp, actions: [weapon("maul", { damage: "6d8" })] }),
          hero("h", [8, 2]),
          hero("b", [13, 4], archer),
        ],
        on(cliff(3, 6, 4)),
        { budget: { ...freshBudget(), feetMoved: 15 } },
      );
    expect([moves(from(200))[0], from(200).targets]).toEqual(["jump 20", ["h"]]);
    expect(moves(from(4))).not.toContain("jump 20");
  });

  it("of a flier ends on the ledge below it", () => {
    const table = new ScriptedTable(
      [monster("m", [4, 2, 5], { fly: 30 }, { statuses: ["prone"] }), far],
      on(cliff(3, 6, 2)),
    );
    table.run(settle(), [2]);
    expect([table.of("m").position.z, table.of("m").hp]).toEqual([2, 28]);
  });

  it("follows a push over the edge", () => {
    const pusher = monster("m", [5, 2, 4], { actions: [power("gust", [{ outcomes: [Then.push(10)] }])] });
    const table = new ScriptedTable([pusher, hero("h", [6, 2, 4])], on(cliff(3, 6, 4)));
    table.use("m", "gust", ["h"], [1, 2]);
    expect([table.of("h").position, table.of("h").hp, table.conditions("h")]).toEqual([
      { x: 8, y: 2, z: 0 },
      27,
      ["prone"],
    ]);
  });

  it("is what a shove is planned for, from the side that sends the target over", () => {
    const shoving = (x) =>
      plan(
        [monster("m", [5, 4, 12], { actions: [weapon("fist", { damage: "1" })] }), hero("h", [x, 2, 12])],
        on(cliff(0, 6, 12)),
      );
    expect(shoving(6).outline.slice(0, 2)).toEqual(["move", "shove-away"]);
    expect(shoving(6).steps[0].path.at(-1).x).toBe(5);
    expect(shoving(3).outline).not.toContain("shove-away");
  });
});

describe("burrowing", () => {
  const digger = speeds({ burrow: 10 });
  it("counts against the burrowing speed, and the walk after it against the other", () => {
    expect(price(monster("m", [2, 2, -1], digger), on(), move([[3, -1], [4], [5], [6]], "burrow"))).toBe(20);
    expect(price(monster("m", [2, 2, -1], digger), on(), move([[3, -1], [4, -1], [5]], "burrow"))).toBe("tooFar");
    expect(price(monster("m", [2, 2], digger), on(), move([[3], [4], [5, -1]]))).toBe("tooFar");
    expect(price(monster("m", [2, 2]), on(), move([[3, -1]]))).toBe("cannotFly");
  });

  it("puts a creature out of reach, and it comes up to strike", () => {
    const pair = [monster("m", [2, 2, -1], digger), hero("h", [3, 2])];
    expect(plan(pair.toReversed(), on()).targets).toEqual([]);
    const { steps, targets } = plan(pair, on());
    expect([steps[0].mode, steps[0].path.at(-1).z, targets]).toEqual(["burrow", 0, ["h"]]);
  });

  it("is how a creature nears archers that it cannot reach yet", () => {
    const { finalCell } = plan(
      [monster("m", [0, 2], speeds({ walk: 20, burrow: 20 })), hero("h", [13, 2], archer)],
      on(),
    );
    expect(finalCell.z).toBe(-1);
  });

  it("passes under a wall only with Earth Glide", () => {
    const across = (more) =>
      plan([monster("m", [2, 2], { ...speeds({ burrow: 30 }), ...more }), hero("h", [6, 2])], on(wallAt(4)));
    expect([across({}).cause, across(gifted("earth-glide")).targets]).toEqual(["noRoute", ["h"]]);
  });
});
