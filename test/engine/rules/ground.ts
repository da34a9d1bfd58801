import { Grant } from "../../../src/engine/model/build.js";
import { freshBudget } from "../../../src/engine/rules/economy/budget.js";
import { walkPath } from "../../../src/engine/rules/movement/walk-path.js";
import { fight, hero } from "../../support/creatures.js";
import { trait } from "./procedure/scripted-table.js";

export const WIDTH = 14;
export const speeds = (given) => ({ speeds: { walk: 30, fly: 0, swim: 0, climb: 0, burrow: 0, ...given } });
export const gifted = (...modifiers) => ({
  traits: [trait("gift", { modifiers: modifiers.map((each) => (each.kind ? each : Grant.feature(each))) })],
});
/** Every cell of these columns. */
export const columns = (from, to) =>
  Array.from({ length: 5 * WIDTH }, (_, cell) => cell).filter((cell) => cell % WIDTH >= from && cell % WIDTH <= to);
export const cliff = (from, to, z, more = {}) => ({ ledges: columns(from, to).map((cell) => ({ cell, z, ...more })) });
export const wallAt = (x, more = {}) => ({
  walls: [{ from: { x, y: 0 }, to: { x, y: 5 }, solid: true, sight: "blocked", ...more }],
});
export const on = (board = {}, more = {}) => ({ size: [WIDTH, 5], board, ...more });
/** Along row 2, as `[x, z]`. */
export const move = (cells, mode = "walk", more = {}) => ({
  type: "move",
  mode,
  path: cells.map(([x, z = 0]) => ({ x, y: 2, z })),
  ...more,
});
export const far = hero("h", [13, 0]);
export const moves = ({ steps }) =>
  steps.filter(({ type }) => type === "move").map(({ mode, feet }) => `${mode} ${feet}`);

/** The feet that a path costs, or the name of its refusal. */
export function price(mover, table, step, budget = {}, others = [far]) {
  const walked = walkPath(fight([mover, ...others], table), mover, step, { ...freshBudget(), ...budget });
  return walked.refusal?.key.split(".").at(-1) ?? walked.feet;
}
