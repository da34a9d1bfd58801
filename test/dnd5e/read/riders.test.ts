import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { MAX_DESCRIPTION_LENGTH } from "../../../src/dnd5e/read/grammar/plain-text.js";
import { area, attack, feature, profileOf, saving, unreadIn, weapon } from "./sheet.js";
import { Grant, If, Save, Then, Until } from "../../../src/engine/model/build.js";
import { regurgitation } from "../../../src/engine/model/idioms.js";
import { damageIn, effectsIn } from "../../../src/engine/model/parts.js";

const HIT = "Melee Weapon Attack: +5 to hit, reach 5 ft., one target. Hit: 7 (1d8 + 3) slashing damage";
const con13 = { abilities: ["con"], dc: 13, half: false };
const ONE_MINUTE = { of: "bearer", edge: "end", count: 10 };

function bite(text, ...more) {
  const profile = profileOf([weapon("Bite", HIT + text, [attack(), ...more])]);
  const [{ impacts, requires }] = profile.actions;
  return { profile, requires, hit: impacts[0], riders: impacts.slice(1), unread: unreadIn(profile).bite };
}

describe("a rider", () => {
  it.each([
    [
      ". If the target is a creature, it must succeed on a DC 13 Constitution saving throw or be knocked prone.",
      [{ test: Save.of(con13), outcomes: [Then.effect({ conditions: ["prone"] })] }],
    ],
    [
      ". If the target is a Large or smaller creature, it has the Prone condition.",
      [{ if: [If.size("lg")], outcomes: [Then.effect({ conditions: ["prone"] })] }],
    ],
    [
      ", and the target must make a DC 13 Constitution saving throw, taking 10 (3d6) poison damage on a failed save, or half as much damage on a successful one.",
      [{ test: Save.of({ ...con13, half: true }), outcomes: [Then.damage([{ formula: "3d6", type: "poison" }])] }],
    ],
    [
      ". If the target is a creature other than an elf or undead, it must succeed on a DC 13 Constitution saving throw or be stunned for 1 minute. It can repeat the saving throw at the end of each of its turns.",
      [
        {
          if: [If.not(If.type("elf", "undead"))],
          outcomes: [
            Then.effect({ conditions: ["stunned"], ends: [{ kind: "turn", ...ONE_MINUTE }, Until.save(con13)] }),
          ],
        },
      ],
    ],
    [
      ", and the target is grappled (escape DC 12). Until this grapple ends, the target is restrained and takes 3 (1d6) acid damage at the start of each of its turns.",
      [
        {
          outcomes: [
            Then.effect({
              conditions: ["grappled", "restrained"],
              ends: [Until.escape(12)],
              modifiers: [
                Grant.ability({ event: "turn-start" }, "self", { outcomes: [Then.damage([{ formula: "1d6" }])] }),
              ],
            }),
          ],
        },
      ],
    ],
    [
      ", and the target is blinded until the end of the brute's next turn.",
      [{ outcomes: [Then.effect({ ends: [Until.turn("source", "end", 2)] })] }],
    ],
    [
      ", and the target is blinded until the end of its next turn.",
      [{ outcomes: [Then.effect({ ends: [Until.turn("bearer", "end")] })] }],
    ],
    [", and the target is pulled up to 15 feet toward the brute.", [{ outcomes: [Then.push(-15)] }]],
    [
      ". Its hit point maximum is reduced by an amount equal to the slashing damage taken, and the brute regains hit points equal to that amount.",
      [
        {
          outcomes: [
            { kind: "drain", type: "slashing" },
            { kind: "leech", type: "slashing" },
          ],
        },
      ],
    ],
    [
      ". If the target is a Medium or smaller creature and the brute moved 20+ feet straight toward it immediately before the hit, the target takes an extra 7 (2d6) piercing damage.",
      [{ if: [If.size("med"), If.charged(20)], outcomes: [Then.damage([{ formula: "2d6", type: "piercing" }])] }],
    ],
    [
      ", plus 2 (1d4) cold damage if the attack roll had Advantage.",
      [{ if: [If.advantage()], outcomes: [Then.damage([{ formula: "1d4", type: "cold" }])] }],
    ],
    [
      ". The target must succeed on a DC 13 Constitution saving throw or be poisoned for 1 minute. If the save fails by 5 or more, the target is also stunned for the same duration.",
      [
        {
          test: Save.of(con13),
          outcomes: [
            Then.effect({ conditions: ["poisoned"] }),
            Then.ifFailedBy(5, Then.effect({ conditions: ["stunned"], ends: [{ kind: "turn", ...ONE_MINUTE }] })),
          ],
        },
      ],
    ],
    [
      ". Constitution Saving Throw: DC 13. First Failure: The target has the Restrained condition and repeats the save at the end of its next turn. Second Failure: The target has the Petrified condition.",
      [
        {
          outcomes: [
            Then.effect({
              conditions: ["restrained"],
              ends: [{ kind: "worsens", save: con13, into: { conditions: ["petrified"] } }],
            }),
          ],
        },
      ],
    ],
    [
      ". If the target is a Small or smaller creature, it must succeed on a DC 12 Dexterity saving throw or be swallowed. While swallowed, it has total cover and takes 7 (2d6) acid damage each round. If the brute takes 15 damage or more on a single turn from within, it must make a DC 11 Constitution saving throw or regurgitate it.",
      [
        {
          if: [If.size("sm")],
          test: Save.of({ abilities: ["dex"], dc: 12 }),
          outcomes: [
            Then.cure("grappled"),
            Then.effect({ modifiers: [Grant.feature("swallowed"), {}, regurgitation("swallowed", 15, 11)] }),
          ],
        },
      ],
    ],
  ])("%s", (text, riders) => {
    const read = bite(text);
    expect(read.riders).toMatchObject(riders);
    expect(read.unread).toBeUndefined();
  });

  it("is never an action of its own, and takes its numbers from the data", () => {
    const text = ". The target must succeed on a [[/save]] saving throw or take [[/damage]] damage.";
    const { profile, riders } = bite(text, saving("con", 15, { damage: [["2d4", "poison"]] }));
    expect(profile.actions).toHaveLength(1);
    expect(riders).toEqual([
      {
        test: Save.of({ ...con13, dc: 15 }),
        outcomes: [Then.damage([{ formula: "2d4", type: "poison" }])],
        source: { itemId: "bite", activityId: "act1" },
      },
    ]);
  });

  it("replaces the damage where the text says or", () => {
    const { hit, riders } = bite(", or 2 (1d4) slashing damage if the swarm has half of its hit points or fewer.");
    expect(hit.if).toEqual([If.not(If.bloodied("self"))]);
    expect(riders).toEqual([
      { if: [If.bloodied("self")], outcomes: [Then.damage([{ formula: "1d4", type: "slashing" }])] },
    ]);
  });

  it("keeps a full mouth from biting another", () => {
    const { requires } = bite(". The target is grappled (escape DC 12), and the brute can't bite another target.");
    expect(requires).toEqual({ target: [If.holdsFewer(1)] });
  });

  it.each([
    [". If the moon is full, the target is paralyzed.", /moon is full/],
    [". When it rains, the target is grappled. Until this grapple ends, the target is restrained.", /rains/],
    [". The target can't be knocked prone by its friends.", /friends/],
    [". The target must succeed on a DC 13 Constitution saving throw or be hexed.", /hexed/],
    [". Das Ziel wird sofort zu Boden geworfen.", /Boden/],
  ])("that is not understood is reported and not applied: %s", (text, reason) => {
    const { riders, unread } = bite(text);
    expect(riders).toEqual([]);
    expect(unread).toMatch(reason);
  });

  it("of a second save is not taken for the first's", () => {
    const text =
      ". It must succeed on a DC 13 Constitution saving throw or be poisoned for 1 hour. It must also succeed on a DC 9 Wisdom saving throw or be stunned for 1 round.";
    const { riders, unread } = bite(text);
    expect(riders).toMatchObject([
      { test: Save.of(con13), outcomes: [Then.effect({ conditions: ["poisoned"] })] },
      { test: Save.against("wis", 9), outcomes: [Then.effect({ conditions: ["stunned"] })] },
    ]);
    expect(unread).toBeUndefined();
  });

  it("in another language comes from the data, and is reported", () => {
    const effects = [{ id: "fx", statuses: new Set(["poisoned"]), changes: [], duration: { rounds: 2 } }];
    const text = "[[/attack]]. [[/damage]]. Das Ziel muss einen [[/save]] bestehen oder wird vergiftet.";
    const profile = profileOf([
      weapon("Biss", text, [attack(), saving("con", 13, { effects: [{ _id: "fx" }] })], { effects }),
    ]);
    expect(profile.actions[0].impacts[1]).toMatchObject({
      test: Save.of({ dc: 13 }),
      outcomes: [Then.effect({ conditions: ["poisoned"], ends: [{ kind: "turn", ...{ count: 2 } }] })],
    });
    expect(unreadIn(profile).biss).toMatch(/not in English/);
  });
});

describe("a save action", () => {
  const actionsOf = (text, ...activities) => profileOf([feature("Howl", text, activities)]).actions;
  const CLEAN =
    "Each creature of the brute's choice within 30 feet of it must succeed on a DC 13 Wisdom saving throw or be frightened for 1 minute.";

  it("takes its area from the text where the data has none", () => {
    expect(actionsOf(CLEAN, saving("wis", 13))).toMatchObject([
      {
        targeting: { type: "area", area: { shape: "emanation", size: 30 }, affects: "enemy" },
        impacts: [{ outcomes: [Then.effect({ conditions: ["frightened"] })] }],
      },
    ]);
  });

  it.each([
    CLEAN.toUpperCase(),
    CLEAN.replace("30 feet", "9 m"),
    CLEAN.replace("30 feet", "30 ft."),
    CLEAN.replace("Wisdom saving throw", "WIS save"),
    CLEAN.replace("'", "’").replaceAll(" ", "\u00a0"),
    `<section class="secret"><p>${CLEAN.replace("frightened", "&amp;Reference[Frightened apply=false]")}</p></section>`,
    CLEAN.replace("DC 13 Wisdom", "[[/save wis 13]]"),
  ])("reads the same when written as %s", (text) => {
    expect(actionsOf(text, saving("wis", 13))).toEqual(actionsOf(CLEAN, saving("wis", 13)));
  });

  it("asks for one save where only small targets suffer more", () => {
    const text =
      "Dexterity Saving Throw: DC 13, each creature in a 15-foot Cone. Failure: 7 (2d6) Cold damage. If the target is a Medium or smaller creature, it has the Prone condition. Success: Half damage.";
    const [{ impacts }] = actionsOf(text, saving("dex", 13, { damage: [["2d6", "cold"]], ...area("cone", 15) }));
    expect(impacts).toMatchObject([
      {
        test: Save.of({ half: true }),
        outcomes: [Then.damage([{ formula: "2d6" }]), Then.if(If.size("med"), Then.effect({ id: "prone" }))],
      },
    ]);
  });

  it("gives each paragraph to the activity of its name", () => {
    const text = `<p>It picks one.</p><p><b>Low Note.</b> Each creature in the area must succeed on a DC 13 Wisdom saving throw or be deafened for 1 round.</p>
      <p><b>High Note.</b> Each creature in the area must succeed on a DC 13 Wisdom saving throw or be stunned for 1 round.</p>`;
    const notes = ["High Note", "Low Note"].map((name) => saving("wis", 13, { name, ...area("cone", 15) }));
    const read = actionsOf(text, ...notes).map(({ name, impacts }) => [name, ...effectsIn(impacts[0])[0].conditions]);
    expect(read).toEqual([
      ["Low Note", "deafened"],
      ["High Note", "stunned"],
    ]);
  });

  it("gives each lair action its own save", () => {
    const text = `<ul><li>Mud rises. Each creature there must succeed on a DC 12 Strength saving throw or be knocked prone.</li>
      <li>Each creature in the gas must succeed on a DC 14 Constitution saving throw or be poisoned for 1 round.</li></ul>`;
    const saves = [
      ["str", 12],
      ["con", 14],
    ].map(([ability, dc]) => saving(ability, dc, { cost: "lair", ...area("radius", 20) }));
    const read = actionsOf(text, ...saves).map(({ cost, impacts }) => [
      cost,
      impacts[0].test.dc,
      ...effectsIn(impacts[0])[0].conditions,
    ]);
    expect(read).toEqual([
      ["lair", 12, "prone"],
      ["lair", 14, "poisoned"],
    ]);
  });
});

describe("any description", () => {
  it("leaves the attack's own damage as the data has it", () => {
    const words =
      `. , the target brute's If is a Large or smaller creature must succeed on DC 13 Constitution saving throw be
      prone grappled (escape DC 12) Until this grapple ends for 1 minute Failure: Success: Second by 5 more takes extra
      7 (2d6) 9 (999d999) fire damage plus [[/damage]] [[/save]] [[lookup @a.b]] swallowed total <p> &#0; within 10 feet`.split(
        /\s+/,
      );
    const holds = (list) => {
      const profile = profileOf([weapon("Bite", `${HIT}. ${list.join(" ")}`, [attack(), saving("con", 13)])]);
      expect(profile.unread.map(({ why }) => why.key)).not.toContain("NPCTACTICIAN.Reading.failed");
      for (const { impacts } of profile.actions)
        expect(damageIn(impacts[0])).toEqual([{ formula: "1d8 + 3", type: "slashing" }]);
      expect(profile.actions.length + profile.unread.length).toBeGreaterThan(0);
    };
    fc.assert(fc.property(fc.array(fc.constantFrom(...words), { maxLength: 50 }), holds), { seed: 7, numRuns: 200 });
  });

  it.each(["<", "[[", "the ", "if the target is ", ". ", "&", "1", "(1d6+", "a swallowed ", "<section>"])(
    "of %j repeated to the limit is read or reported",
    (unit) => {
      const text = unit.repeat(Math.floor(MAX_DESCRIPTION_LENGTH / unit.length));
      const { actions } = profileOf([
        weapon("Bite", text),
        feature("Multiattack", text),
        feature("Odd", text, [saving("con", 13)]),
      ]);
      expect(actions.map(({ id }) => id)).toEqual(["bite"]);
    },
  );

  it("with dice past the limit is refused", () => {
    expect(unreadIn(profileOf([weapon("Bite", `${HIT}, and an extra 9 (999d999) fire damage.`)])).bite).toMatch(
      /dice|faces|d100/i,
    );
  });

  it("past the limit is refused", () => {
    expect(unreadIn(profileOf([weapon("Bite", "x".repeat(MAX_DESCRIPTION_LENGTH + 1))])).bite).toMatch(
      /longer than 20000/,
    );
  });
});
