import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { Chart } from "../../../src/dnd5e/read/grammar/chart.js";
import { cutsFrom } from "../../../src/dnd5e/read/grammar/cuts.js";
import { grammar } from "../../../src/dnd5e/read/grammar/phrases/index.js";
import { tokenize } from "../../../src/dnd5e/read/grammar/tokens.js";
import { Grant, If } from "../../../src/engine/model/build.js";
import { feature, profileOf, utility, weapon } from "./sheet.js";

const RUNS = { seed: 16, numRuns: 40 };
const UNKNOWN = "On a new moon, whoever watched forgets its next attack.";

const numbers = fc.record({
  feet: fc.constantFrom(10, 15, 30, 60),
  dc: fc.integer({ min: 8, max: 25 }),
  dice: fc.integer({ min: 1, max: 12 }),
});
const shape = fc.record({
  aim: fc.constantFrom(
    "Each creature within FEET feet of the brute",
    "The brute coughs up soot in a FEET-foot cone. Each creature in that area",
    "The brute points at one Large or smaller creature it can see within FEET feet. The target",
    "Any creature that starts its turn within FEET feet of the brute",
    "When the brute dies, it bursts. Each creature within FEET feet of it",
  ),
  harm: fc.constantFrom(
    "must make a DC NUMBER Dexterity saving throw, taking DICEd6 fire damage on a failed save, or half as much on a success.",
    "must succeed on a DC NUMBER Wisdom saving throw or take DICEd8 psychic damage and be stunned until the end of its next turn.",
    "must make a DC NUMBER Constitution saving throw. On a failure, it takes DICEd4 cold damage, and its speed is halved for 1 minute.",
  ),
});
const write = ({ aim, harm }, { feet, dc, dice }) =>
  `${aim} ${harm}`.replace("FEET", feet).replace("NUMBER", dc).replace("DICE", dice);

function readingOf(text) {
  const { actions, traits, unread } = profileOf([feature("Knack", text, [utility()])]);
  return { actions, traits, unread };
}

describe("a text made of known phrases", () => {
  it("is read whole, as one ability", () => {
    const holds = (parts, values) => {
      const { actions, traits, unread } = readingOf(write(parts, values));
      expect([actions.length + traits.length, unread]).toEqual([1, []]);
    };
    fc.assert(fc.property(shape, numbers, holds), RUNS);
  });

  it("reads the same with other spacing, case and punctuation", () => {
    const gap = fc.constantFrom("  ", "\n", "\u00a0", " &nbsp;");
    const comma = fc.constantFrom(",", ";", " —", " ,");
    const holds = (parts, values, space, mark, loud) => {
      const text = write(parts, values);
      const changed = text.replaceAll(",", mark).replaceAll(" ", space).replace(/\.$/, "");
      expect(readingOf(loud ? changed.toUpperCase() : changed.toLowerCase())).toEqual(readingOf(text));
    };
    fc.assert(fc.property(shape, numbers, gap, comma, fc.boolean(), holds), RUNS);
  });

  it("reads differently when a number changes", () => {
    const holds = (parts, values, key) => {
      const changed = { ...values, [key]: values[key] + 5 };
      expect(readingOf(write(parts, changed))).not.toEqual(readingOf(write(parts, values)));
    };
    fc.assert(fc.property(shape, numbers, fc.constantFrom("feet", "dc", "dice"), holds), RUNS);
  });

  it("is reported, with that sentence, when an unknown rule is added", () => {
    const holds = (parts, values) => {
      expect(readingOf(`${write(parts, values)} ${UNKNOWN}`).unread).toMatchObject([
        { sentences: [{ text: UNKNOWN.slice(0, -1) }] },
      ]);
    };
    fc.assert(fc.property(shape, numbers, holds), RUNS);
  });
});

describe("any text", () => {
  const words =
    `The brute it its target creature each a one within 10 feet of must make succeed on DC 13 Strength saving throw
    or and be is takes 2d6 fire damage prone grappled swallowed until for 1 minute if when while hits with attack has advantage
    rolls . , : ( ) bite uses moves up to speed dies failure success half start turn`.split(/\s+/);
  const salad = (maxLength) =>
    fc.array(fc.constantFrom(...words), { maxLength, size: "max" }).map((list) => list.join(" "));

  it("is read or reported, and never fails", () => {
    const holds = (text) => {
      const items = [
        weapon("Bite", text),
        ...["", "action", "reaction"].map((cost) => feature(`Knack ${cost}`, text, [utility(cost)])),
      ];
      expect(JSON.stringify(profileOf(items).unread)).not.toContain("Reading.failed");
    };
    fc.assert(fc.property(fc.oneof(salad(40), fc.string({ unit: "binary" })), holds), { ...RUNS, numRuns: 80 });
  });

  it.each([
    "The target is knocked prone and takes 2d6 fire damage",
    "Each creature within 10 feet of the brute that can see it",
    "and blinded, deafened, stunned",
    "The brute waves and howls",
  ])("takes steps in proportion to its sentences: %s", (words) => {
    const names = { self: new Set(["brute"]), items: [] };
    const stepsFor = (count) =>
      tokenize(`${words}. `.repeat(count)).reduce((sum, tokens) => {
        const chart = new Chart(grammar(), tokens, names);
        cutsFrom(chart, 0);
        return sum + chart.steps;
      }, 0);
    expect(stepsFor(1)).toBeGreaterThan(0);
    expect(stepsFor(40)).toBeLessThanOrEqual(40 * stepsFor(1));
  });

  it("takes a bounded number of steps for each word of a sentence", () => {
    const holds = (text) => {
      for (const tokens of tokenize(text.replaceAll(".", ""))) {
        const chart = new Chart(grammar(), tokens, { self: new Set(["brute"]), items: [] });
        tokens.forEach((_, at) => chart.matches("unit", at));
        expect(chart.steps / tokens.length).toBeLessThan(3000);
      }
    };
    fc.assert(fc.property(salad(120), holds), RUNS);
  });
});

describe("the text decides what an ability is", () => {
  it("and a familiar name does not", () => {
    const { traits } = profileOf([
      feature("Pack Tactics", "The brute has advantage on saving throws against being charmed."),
    ]);
    expect(traits[0].modifiers).toEqual([
      Grant.roll({ on: "save", mode: "advantage", if: [If.saveAgainst("charmed")] }),
    ]);
  });

  it("even if one trait holds two", () => {
    const text =
      "The brute takes 5 radiant damage when it starts its turn in sunlight. While in sunlight, it has disadvantage on attack rolls.";
    const { traits, unread } = profileOf([feature("Pale", text)]);
    expect([traits[0].modifiers.map(({ kind }) => kind), unread]).toEqual([["ability", "roll"], []]);
  });

  it.each([
    "While in darkness, the brute's AC includes its Wisdom modifier.",
    "It has advantage on Wisdom (Perception) checks made to listen, and it loses its resistance to cold.",
  ])("and a rule does not hide in words that change nothing: %s", (text) => {
    expect(profileOf([feature("Knack", text)]).unread).toHaveLength(1);
  });

  it("and an effect that nothing ends is withheld", () => {
    const { actions } = readingOf(
      "One creature within 30 feet must succeed on a DC 12 Wisdom saving throw or be stunned.",
    );
    expect(actions).toEqual([]);
  });
});
