import { describe, expect, it } from "vitest";
import { withArrows } from "../../scripts/shrink.js";

describe("functions that the build writes as arrows", () => {
  it.each([
    ["are called before they are declared", "const a = f(); function f() { return g() + 1 } function g() { return 1 }"],
    ["are reached through a closure", "const h = () => f(); const a = h(); function f() { return 2 }"],
    ["call each other", "const a = f(2); function f(n) { return n && g(n) } function g(n) { return f(n - 1) + 1 }"],
    [
      "are called by a generator",
      "const [a] = f(); function* f() { yield g() } function g({ n = 2 } = {}) { return n }",
    ],
    ["are called by a constructor", "const { a } = new F(); function F() { this.a = g() } function g() { return 2 }"],
    ["are asynchronous", "const a = f(); async function f() { return await 2 }"],
  ])("work when they %s", async (_, code) => {
    const rewritten = withArrows(code);
    expect(rewritten).toMatch(/let [fg] = /);
    expect(await new Function(`${rewritten}; return a`)()).toBe(2);
  });
});
