import { describe, expect, it } from "vitest";
import { toldApart } from "../../src/ui/choices.js";
import { dangerGrades } from "../../src/ui/overlay/draw-danger.js";

describe("the grades of danger", () => {
  it.each([
    [[], []],
    [[4.2, 3.9], [[4]]],
    [
      [0, 50, 50, 50],
      [[0], [50]],
    ],
    [
      [0, 50, 51, 52],
      [[0], [50], [51], [52]],
    ],
    [
      [56, 0, 50, 51, 52, 53, 54],
      [[0], [50, 51], [52, 53], [54, 56]],
    ],
  ])("of %j are %j", (dangers, grades) => {
    expect(dangerGrades({ cells: dangers.map((danger) => ({ danger })) })).toEqual(grades);
  });
});

it("labels that are alike get numbers", () => {
  expect(toldApart(["Claw", "Bite", "Claw"])).toEqual(["Claw 1", "Bite", "Claw 2"]);
});
