import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, it } from "vitest";
import { sayAction } from "../../src/engine/wording/say-back.js";
import { localize } from "../../src/foundry/host/host.js";
import { decimal, distance, percent, say, signed } from "../../src/ui/wording.js";
import { ROOT } from "../support/needs.js";
import { speak } from "./speak.js";

it.each([
  [0, "0%"],
  [0.0025, "<1%"],
  [0.005, "1%"],
  [0.5775, "58%"],
  [0.9975, ">99%"],
  [0.7 + 0.2 + 0.1, "100%"],
])("shows a chance of %d as %s", (chance, shown) => {
  speak();
  expect(percent(chance)).toBe(shown);
});

it("signs a score, but not one that rounds to zero", () => {
  speak();
  expect([3.75, -1.24, -0.01].map(signed)).toEqual(["+3.8", "−1.2", "0"]);
});

it("uses the language's decimal mark and the scene's unit", () => {
  speak("de", { distance: 1.5, units: "m" });
  expect([decimal(2.5), distance(5)]).toEqual(["2,5", "7,5 m"]);
});

it.each([
  [{ distance: 1.5, units: "m" }, "9 m", "6 m, up to 1 (long range 18 m)"],
  [{ distance: 5, units: "ft" }, "30 ft", "20 ft, up to 1 (long range 60 ft)"],
  [{ distance: 1, units: "squares" }, "30 ft", "20 ft, up to 1 (long range 60 ft)"],
  [null, "30 ft", "20 ft, up to 1 (long range 60 ft)"],
])("gives the lengths of summaries and stat blocks on a grid of %j", (grid, speed, range) => {
  speak("en", grid);
  expect(say("Play.moves", { name: "Wolf", feet: 30 })).toBe(`Wolf moves ${speed}.`);
  expect(say("Sheet.Speed.fly", { feet: 30 })).toBe(`fly ${speed}`);
  const targeting = { type: "creatures", affects: "enemy", count: 1, range: 20, longRange: 60 };
  expect(localize(sayAction({ name: "Dart", cost: "action", targeting, impacts: [] }, []))).toContain(range);
});

it.each(["en", "de"])("has a text in %s for every key that the interface names", (lang) => {
  speak(lang);
  const files = ["templates", "src/ui"].flatMap((folder) =>
    readdirSync(join(ROOT, folder), { recursive: true })
      .filter((file) => /\.(hbs|ts)$/.test(file))
      .map((file) => readFileSync(join(ROOT, folder, file), "utf8")),
  );
  const keys = files.flatMap((text) => [...text.matchAll(/(?:["']NPCTACTICIAN\.|say\(")([\w.]+)["']/g)]);
  expect(keys.length).toBeGreaterThan(100);
  for (const [, key] of keys) expect(game.i18n.localize(`NPCTACTICIAN.${key}`)).not.toBe("");
});

it("has no template that writes a value unescaped", () => {
  for (const file of readdirSync(join(ROOT, "templates"))) {
    expect(readFileSync(join(ROOT, "templates", file), "utf8"), file).not.toMatch(/\{\{[{&]/);
  }
});
