import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { MAX_ATTACKS, MAX_MULTIATTACK_LENGTH, MAX_ROUTINES } from "../../../src/dnd5e/read/multiattack/limits.js";
import {
  activity,
  area,
  attack,
  bow,
  feature,
  profileOf,
  routinesIn,
  saving,
  spell,
  unreadIn,
  utility,
  weapon,
} from "./sheet.js";

const SEED = 20_240;

function withMultiattack(text, more = []) {
  const items = [
    weapon("Bite"),
    weapon("Claws"),
    weapon("Knife", "", [attack()], {
      modes: ["oneHanded", "thrown"],
      range: { value: 20, long: 60, reach: 5, units: "ft" },
    }),
    bow("Longbow"),
    feature("Bog Breath", "", [saving("con", 13, { damage: [["4d6", "poison"]], ...area("cone", 15) })]),
    spell("Mud Dart", 0, attack({ actionType: "rsak" })),
    ...more,
  ];
  return profileOf([feature("Multiattack", text, [utility()]), ...items]);
}

describe("each family of sentences", () => {
  it.each([
    ["The brute makes three claw attacks.", ["3 claws"]],
    ["The brute makes three attacks: one with its bite and two with its claws.", ["1 bite + 2 claws"]],
    ["The brute makes two Claw attacks and one Bite attack.", ["2 claws + 1 bite"]],
    ["The brute can use its Bog Breath. It then makes two bite attacks.", ["1 bog-breath + 2 bite"]],
    ["The brute makes one Bite attack and uses Bog Breath if available.", ["1 bite + 1 bog-breath"]],
    ["The brute makes four attacks, using Bite or Longbow in any combination.", ["4 bite|longbow"]],
    [
      "The brute makes two attacks, using Claws or Longbow in any combination. It can replace one attack with a use of Bog Breath.",
      ["1 claws|longbow + 1 bog-breath|claws|longbow"],
    ],
    ["The brute makes three Claw attacks. It can replace any attack with a Bite attack.", ["3 bite|claws"]],
    [
      "The brute makes three attacks: one with its bite and two with its claws. It can make one longbow attack in place of its two claw attacks.",
      ["1 bite + 2 claws", "1 bite + 1 longbow"],
    ],
    [
      "The brute makes two Bite attacks. It can replace one attack with a use of Spellcasting to cast Mud Dart.",
      ["1 bite + 1 bite|mud-dart"],
    ],
    ["The brute makes two bite attacks or three longbow attacks.", ["2 bite", "3 longbow"]],
    [
      "The brute makes two bite attacks. Alternatively, it makes two ranged attacks with its knives.",
      ["2 bite", "2 thrown-knife"],
    ],
    ["The brute makes two melee attacks.", ["2 bite|claws|knife"]],
    [
      "The brute makes two melee attacks, only one of which can be a bite attack.",
      ["1 claws|knife + 1 bite|claws|knife"],
    ],
    [
      "The brute makes two melee attacks, each one with a different weapon.",
      ["1 bite + 1 claws|knife", "1 claws + 1 knife"],
    ],
    ["The brute makes two claw attacks. It can't make both attacks against the same target.", ["2 claws, different"]],
    [
      "The brute makes one attack with its claws. If that attack hits, the brute can make one bite attack against the same target.",
      ["1 claws + 1 bite after a hit"],
    ],
    [
      "In swamp form, the brute makes two bite attacks. In upright form, it makes two longbow attacks.",
      ["2 bite", "2 longbow"],
    ],
    ["The brute attacks twice with its claws.", ["2 claws"]],
    ["The brute makes one claw attack and casts one spell.", ["1 claws + 1 mud-dart"]],
  ])("%s", (text, routines) => {
    const profile = withMultiattack(text);
    expect(routinesIn(profile)).toEqual(routines);
    expect(profile.unread).toEqual([]);
  });

  it("counts heads", () => {
    const heads = feature("Crown", "The brute has three heads.");
    expect(routinesIn(withMultiattack("The brute makes as many bite attacks as it has heads.", [heads]))).toEqual([
      "3 bite",
    ]);
  });

  it("has a routine for each total of a rolled number, up to the limit", () => {
    const profile = withMultiattack("The brute makes 2d2 claw attacks.");
    expect(routinesIn(profile)).toEqual(["2 claws", "2 claws + 1 claws", "2 claws + 2 claws"]);
    expect(unreadIn(withMultiattack("The brute makes 9d99 claw attacks.")).multiattack).toMatch(/more than 20/);
  });

  it("allows a swap that is for flight only in the air", () => {
    const { multiattack, actions } = withMultiattack(
      "It makes two Bite attacks. While flying, it can use its Claws in place of one other attack.",
    );
    const swapped = actions.filter(({ id, key }) => id === "claws" && multiattack[0].slots[1].options.includes(key));
    expect(swapped).toMatchObject([{ routineOnly: true, requires: { self: [{ kind: "aloft", who: "self" }] } }]);
  });

  it("allows the further attack only after the action that earns it", () => {
    const hurry = feature("Hurry", "The brute takes the Dash and Disengage actions.", [utility("bonus")]);
    const { multiattack, actions } = withMultiattack(
      "It makes two Bite attacks, or it makes three Bite attacks if it used Hurry this turn.",
      [hurry],
    );
    const extra = actions.find(({ key }) => key === multiattack[1].slots[1].options[0]);
    expect(multiattack[1].slots.map(({ count }) => count)).toEqual([2, 1]);
    expect(extra).toMatchObject({ id: "bite", routineOnly: true, requires: { priorAction: { ids: ["hurry"] } } });
  });
});

describe("as people write it", () => {
  it.each([
    "THE BRUTE MAKES THREE ATTACKS: ONE WITH ITS BITE AND TWO WITH ITS CLAWS.",
    "The brute makes 3 attacks: 1 with its bite and 2 with its claw",
    "The\u00a0brute makes three&nbsp;attacks:\r\none with its  bite and two with its claws.",
    '<div class="rollable"><p><em><strong>Multiattack.</strong></em> The brute makes three attacks: one with its <a href="#">Bite</a> and two with its <span>Claws</span>.</p></div>',
    "The brute makes three attacks—one with its bite and two with its claws.",
    "The brute makes three attacks: one with its [[/item .bite]]{maw} and two with its [[/item Claws]].",
    "The brute makes one @UUID[.bite] attack and two [[/item claws]] attacks.",
    "Old Grendla makes three attacks: one with her bite and two with her claws.",
  ])("%s", (text) => {
    expect(routinesIn(withMultiattack(text))).toEqual(["1 bite + 2 claws"]);
  });

  it("finds a renamed item by its identifier, and one with a note by its name", () => {
    const items = [weapon("Schwanz", "", [attack()], { identifier: "tail" }), weapon("Tusks (Boar Form Only)")];
    const profile = withMultiattack("It makes one tail attack and one tusk attack.", items);
    expect(routinesIn(profile)).toEqual(["1 tail + 1 tusks-boar-form-only"]);
  });
});

describe("in German", () => {
  it.each([
    ["Der Rohling führt drei Angriffe aus: einen mit seinem Biss und zwei mit seinen Klauen.", "1 biss + 2 klaue"],
    ["Der Rohling greift zweimal mit seinen Klauen an.", "2 klaue"],
    ["Der Rohling führt zwei Klauenangriffe und einen Biss-Angriff aus.", "2 klaue + 1 biss"],
    ["Der Rohling führt zwei Angriffe mit [[/item .biss]] oder [[/item .klaue]] aus.", "2 biss|klaue"],
    ["Er kann sein [[/item .bog_breath]] einsetzen. Dann führt er zwei Bissangriffe aus.", "1 bog-breath + 2 biss"],
    [
      "Er führt zwei Klauenangriffe aus. Er kann einen Angriff durch einen Bissangriff ersetzen.",
      "1 klaue + 1 biss|klaue",
    ],
  ])("%s", (text, routine) => {
    const profile = withMultiattack(text, [weapon("Biss"), weapon("Klaue")]);
    expect([routinesIn(profile), profile.unread]).toEqual([[routine], []]);
  });
});

describe("a rider on several hits", () => {
  it("is a save that follows the second hit of the attack that it names", () => {
    const { traits, unread } = withMultiattack(
      "It makes two Claw attacks and one Bite attack. If both Claw attacks hit a Small or smaller creature, the target must succeed on a DC 12 Strength saving throw or be knocked prone.",
    );
    const save = { test: { kind: "save", dc: 12 }, outcomes: [{ effect: { conditions: ["prone"] } }] };
    const hits = { kind: "hits", count: 2, ids: ["claws"] };
    expect(traits[0].modifiers).toMatchObject([
      { kind: "rider", impacts: [{ if: [{ kind: "size", atMost: "sm" }], test: hits, outcomes: [{ impact: save }] }] },
    ]);
    expect(unread).toEqual([]);
  });
});

describe("what cannot be read", () => {
  it.each([
    ["La brute attaque deux fois avec ses griffes.", /not in English/],
    ["The brute makes two halberd attacks.", /two halberd attacks/],
    ["The brute makes three attacks: one with its bite and one with its claws.", /three attacks/],
    ["The brute makes two bite attacks, but never against a dwarf.", /dwarf/],
    ["The brute makes two bite attacks. It can't bite a creature twice.", /twice/],
    ["If it is angry, the brute makes two bite attacks.", /angry/],
    ["The brute makes 99 bite attacks.", /more than 20 attacks/],
    ["", /names no attack/],
    [
      `The brute makes two bite attacks${" and one claw attack".repeat(MAX_MULTIATTACK_LENGTH / 10)}.`,
      /longer than 1000/,
    ],
  ])("leaves one attack: %#", (text, reason) => {
    const profile = withMultiattack(text);
    expect(profile.multiattack).toEqual([]);
    expect(unreadIn(profile).multiattack).toMatch(/played as one attack/);
    expect(unreadIn(profile).multiattack).toMatch(reason);
  });

  it("keeps the routine when a later sentence could only add to it", () => {
    const profile = withMultiattack("The brute makes two claw attacks. If both hit, it rends the target.");
    expect(routinesIn(profile)).toEqual(["2 claws"]);
    expect(unreadIn(profile).multiattack).toMatch(/rends/);
  });

  it("leaves out a named item that is not played", () => {
    const call = feature("Call Frogs", "Frogs come.", [activity("summon")]);
    const profile = withMultiattack("The brute makes two bite attacks and uses Call Frogs.", [call]);
    expect(routinesIn(profile)).toEqual(["2 bite"]);
    expect(Object.keys(unreadIn(profile))).toEqual(["call-frogs"]);
  });
});

describe("for any text", () => {
  const words = `The brute It makes can uses use replace one two three 7 0 1d4 any attack attacks melee ranged with its
    using or and , : . - in place of instead combination only which be each a different weapon twice If that hits
    Alternatively, Bite Claws Knife Longbow Bog Breath to cast Mud Dart [[/item [[/item]] ]] ( ) <p> #0 <i0>`.split(
    /\s+/,
  );
  const salad = fc
    .array(fc.constantFrom(...words), { maxLength: 40 })
    .map((list) => `The brute makes two ${list.join(" ")}`);

  it("gives routines within the limits, or says why there are none", () => {
    const holds = (text) => {
      const { multiattack, actions, unread } = withMultiattack(text);
      expect(unread.map(({ why }) => why.key)).not.toContain("NPCTACTICIAN.Reading.failed");
      expect(multiattack.length > 0 || unread.length > 0).toBe(true);
      expect(multiattack.length).toBeLessThanOrEqual(MAX_ROUTINES);
      for (const { slots } of multiattack) {
        expect(slots.reduce((sum, { count }) => sum + count, 0)).toBeLessThanOrEqual(MAX_ATTACKS);
        for (const key of slots.flatMap(({ options }) => options))
          expect(actions.some((action) => action.key === key)).toBe(true);
      }
    };
    fc.assert(fc.property(fc.oneof(salad, fc.string({ unit: "binary", maxLength: 300 })), holds), {
      seed: SEED,
      numRuns: 250,
    });
  });

  it("reads back any list of attacks, however it is spelt", () => {
    const numbers = ["one", "two", "three", "four"];
    const term = fc.record({
      count: fc.integer({ min: 1, max: 4 }),
      name: fc.constantFrom("bite", "claws", "longbow"),
      digit: fc.boolean(),
    });
    const space = fc.constantFrom(" ", "  ", "\u00a0", "&nbsp;", "\n");
    const holds = (terms, gap, loud) => {
      const list = terms
        .map(({ count, name, digit }) => `${digit ? count : numbers[count - 1]} ${name} attacks`)
        .join(" and ");
      const text = `The brute makes ${list}.`.replaceAll(" ", gap);
      const expected = terms.map(({ count, name }) => `${count} ${name}`).join(" + ");
      expect(routinesIn(withMultiattack(loud ? text.toUpperCase() : text))).toEqual([expected]);
    };
    fc.assert(fc.property(fc.array(term, { minLength: 1, maxLength: 4 }), space, fc.boolean(), holds), {
      seed: SEED,
      numRuns: 100,
    });
  });

  it("refuses alternatives that multiply", () => {
    const text = `It makes one bite attack and one claw attack and one knife attack.${" It can replace one attack with a longbow attack.".repeat(15)}`;
    expect(unreadIn(withMultiattack(text)).multiattack).toMatch(/32 alternatives/);
  });
});
