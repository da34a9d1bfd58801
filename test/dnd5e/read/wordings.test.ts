import { describe, expect, it } from "vitest";
import { Grant, If, Save, Then, Until } from "../../../src/engine/model/build.js";
import { effectsIn } from "../../../src/engine/model/parts.js";
import { exploreTurn } from "../../../src/engine/planning/explorer.js";

import { ScriptedTable } from "../../engine/rules/procedure/scripted-table.js";
import { hero, monster } from "../../support/creatures.js";
import { attack, feature, profileOf, read, recharging, saving, spending, utility, weapon } from "./sheet.js";

const HEAD = "Melee Weapon Attack: +5 to hit, reach 5 ft., one target.";
const HIT = `${HEAD} Hit: 7 (1d8 + 3) slashing damage`;
const SAVE = "must succeed on a DC 13 Constitution saving throw or";
const BLAST = `Each creature within 10 feet of the brute ${SAVE} take 7 (2d6) cold damage.`;
const cold = Then.damage([{ formula: "2d6", type: "cold" }]);

const biting = (text) => profileOf([weapon("Bite", HIT + text)]);
const acting = (text) => profileOf([feature("Knack", text, [utility()])]);
const rules = ({ actions, unread }) => ({ actions, unread });

describe("description is passed over", () => {
  it.each([
    `The brute's mane bristles, startling nearby creatures. ${BLAST}`,
    BLAST.replace("damage.", "damage as rime and sleet creep over it."),
    BLAST.replace("must", "must also immediately"),
    `${BLAST} Each structure there crumbles.`,
    `${BLAST} A humanoid killed like this rises 3 days later as a wisp.`,
  ])("%s", (text) => {
    expect(rules(acting(text))).toEqual(rules(acting(BLAST)));
  });

  it.each([
    `The brute singles out a creature that has wronged it. The target ${SAVE} take 7 (2d6) cold damage.`,
    `${BLAST} The brute then crumbles.`,
    `This does not trouble the bald. ${BLAST}`,
    BLAST.replace("damage.", "damage as rime creeps over it and is bewildered."),
    BLAST.replace("damage.", "damage as it stumbles, dropping its shield."),
    `${BLAST} If the brute is in object form, the target sticks to it.`,
  ])("but not where it may hide a rule: %s", (text) => {
    expect(acting(text).unread).toHaveLength(1);
  });
});

describe("a rider", () => {
  const burn = (event) => [Grant.ability({ event }, "self", { outcomes: [cold] })];

  it.each([
    [
      ", and the target takes 7 (2d6) cold damage at the start of its next turn.",
      { modifiers: burn("turn-start"), ends: [Until.turn("bearer", "end")] },
    ],
    [
      ", and the target is restrained by sticky reeds. A creature, including the target, can use its action to tear the reeds away with a DC 14 Strength check. The effect ends if the reeds are destroyed.",
      { conditions: ["restrained"], ends: [Until.escape(14)] },
    ],
    [
      ", and the target has disadvantage on attack rolls against creatures other than the brute until the end of its next turn.",
      { modifiers: [Grant.roll({ on: "attack", mode: "disadvantage", if: [If.not(If.is("isSource"))] })] },
    ],
  ])("gives an effect: %s", (text, effect) => {
    const { actions, unread } = biting(text);
    expect([actions[0].impacts.flatMap(effectsIn), unread]).toMatchObject([[effect], []]);
  });

  it("feeds on a share of the damage", () => {
    const { impacts } = biting(". The brute gains temporary hit points equal to half the damage dealt.").actions[0];
    expect(impacts[1].outcomes).toEqual([{ kind: "leech", type: "ALL", factor: 0.5, temporary: true }]);
  });
});

describe("a save", () => {
  it("is withheld if the text exempts some creatures in words that are not read", () => {
    const { actions, unread } = acting(`${BLAST} The chill has no effect on oozes.`);
    expect([actions, unread.length]).toEqual([[], 1]);
  });

  it("does not give a failure the damage of a success", () => {
    const text = `One creature within 30 feet must make a DC 13 Constitution saving throw. On a failure, it is stunned for 1 minute. On a success, it takes 7 (2d6) cold damage.`;
    const [impact] = profileOf([feature("Knack", text, [saving("con", 13, { damage: [["2d6", "cold"]] })])]).actions[0]
      .impacts;
    expect([impact.outcomes.map(({ kind }) => kind), impact.otherwise.outcomes]).toEqual([["effect"], [cold]]);
  });
});

describe("an attack", () => {
  it("without an attack activity has the numbers of its text, the item's cost, and a notice", () => {
    const text = `Ranged Spell Attack: +7 to hit, range 30/60 ft., one target. Hit: 1 acid damage, and the target ${SAVE} be knocked prone.`;
    const stored = saving("con", 13, { damage: [["1", "acid"]], ...spending("itemUses") });
    const { profile, disagreements } = read([feature("Spit", text, [stored], recharging("5"))]);
    expect(profile.actions).toMatchObject([
      {
        attack: { kind: "ranged", weapon: false, bonus: 7 },
        targeting: { range: 30, longRange: 60 },
        spends: [{ amount: 1 }],
        impacts: [
          { outcomes: [Then.damage([{ formula: "1", type: "acid" }])] },
          { test: Save.against("con", 13), outcomes: [{ effect: { conditions: ["prone"] } }] },
        ],
      },
    ]);
    expect(disagreements.map(({ what }) => what.key)).toEqual(["NPCTACTICIAN.Disagreement.noAttack"]);
  });

  it("on a held or helpless creature needs the attacker's own hold", () => {
    const text = HIT.replace("one target", "one creature that is grappled by the brute, stunned, or restrained");
    expect(profileOf([weapon("Sip", text)]).actions[0].requires.target).toEqual([
      If.any([If.grappled()], [If.has(["stunned", "restrained"])]),
    ]);
  });

  it("on a creature in the attacker's space is made from inside that space", () => {
    const profile = profileOf([
      weapon("Nips", HIT.replace("one target", "one creature in the brute's space"), [attack()]),
      feature("Throng", "The brute can occupy another creature's space and vice versa."),
    ]);
    const { state, budget } = new ScriptedTable([monster("m", [1, 1], profile), hero("h", [2, 1])]);
    const [move, nip] = exploreTurn(state, "m", { budget }).bestPath.steps;
    expect([move.path.at(-1), nip.targets]).toMatchObject([{ x: 2, y: 1 }, { length: 1 }]);
  });
});

it("options under headings are one action each, and spend the same uses", () => {
  const text = `The brute uses one of the following belches: Cold Belch. ${BLAST} Foul Belch. The brute retches in a 15-foot cone. Each creature in that area must succeed on a DC 11 Wisdom saving throw or be poisoned for 1 minute.`;
  const stored = saving("con", 13, { damage: [["2d6", "cold"]], ...spending("itemUses") });
  const { actions, unread } = profileOf([feature("Belches", text, [stored], recharging("5"))]);
  const spends = [{ resource: "item.belches", amount: 1 }];
  expect([actions, unread]).toMatchObject([
    [
      { name: "Cold Belch", spends, impacts: [{ test: { dc: 13 }, outcomes: [cold] }] },
      { name: "Foul Belch", spends, targeting: { area: { shape: "cone" } }, impacts: [{ test: { dc: 11 } }] },
    ],
    [],
  ]);
});

it("a proviso on how a trait looks holds for what it does", () => {
  const text = `While in sunlight, the brute's shell gleams. Any creature that starts its turn within 10 feet of it ${SAVE} take 7 (2d6) cold damage.`;
  const [zone] = profileOf([feature("Gleam", text)]).traits[0].modifiers;
  expect(zone.impacts[0].if).toMatchObject([{ kind: "sunlight" }]);
});

describe("what is not read makes nothing stronger", () => {
  it("withholds a rider whose trigger goes on in unread words", () => {
    const text =
      "The brute deals an extra 7 (2d6) cold damage when it hits a creature with a weapon attack, and has sung today.";
    const { actions, unread } = profileOf([weapon("Bite", HIT), feature("Knack", text)]);
    expect([actions[0].impacts.length, unread.length]).toEqual([1, 1]);
  });

  it("does not give an enemy what is for a friend", () => {
    const text = `The brute touches one creature within 30 feet. If the target is a friendly creature, it gains a +2 bonus to AC for 1 minute.`;
    expect(acting(text).unread).toHaveLength(1);
  });

  it("notices a rule that is added to a short ability that is found by its name", () => {
    const catching = (text) => profileOf([feature("Rock Catching", text, [saving("dex", 10, { cost: "reaction" })])]);
    expect(catching("It may catch a stone.").unread).toEqual([]);
    expect(catching("It may catch a stone. Then it loses its next turn.").unread).toHaveLength(1);
  });
});

it("takes the range of a ranged attack from its text, where the data has none", () => {
  const text = "Ranged Weapon Attack: +5 to hit, range 20/60 ft., one target. Hit: 7 (1d8 + 3) slashing damage.";
  expect(profileOf([weapon("Shard", text)]).actions).toMatchObject([
    { attack: { kind: "ranged" }, targeting: { range: 20, longRange: 60 } },
  ]);
});

it("lets a creature swallow the one whom it holds, though it can bite no other", () => {
  const bite = weapon(
    "Bite",
    `${HIT}, and the target is grappled (escape DC 13). Until this grapple ends, the brute can't bite another target.`,
  );
  const text =
    "The brute makes one bite attack against a creature it is grappling. If the attack hits, the target is swallowed.";
  const { actions } = profileOf([bite, feature("Gulp", text, [utility()])]);
  expect(actions.map(({ requires }) => requires.target)).toEqual([[If.holdsFewer(1)], [If.grappled()]]);
});

it("makes a creature immune after the lesser of two effects too", () => {
  const text = `Each creature within 10 feet of the brute ${SAVE} be poisoned for 1 minute. If the save fails by 5 or more, it is stunned for 1 minute. If a creature's saving throw is successful or the effect ends for it, it is immune to the brute's Knack for 24 hours.`;
  const [lesser] = acting(text).actions[0].impacts[0].outcomes;
  expect(lesser.effect).toMatchObject({ conditions: ["poisoned"], modifiers: [Grant.feature("immune-afterwards")] });
});

it("ends an effect with the action that its text names", () => {
  const fade = feature("Fade", "The brute turns invisible until it attacks or uses Chill.", [utility()]);
  const profile = profileOf([
    fade,
    feature("Chill", `One creature within 10 feet ${SAVE} be knocked prone.`, [saving("con", 13)]),
  ]);
  const table = new ScriptedTable([monster("m", [1, 1], profile), hero("h", [2, 1])]);
  table.use("m", profile.actions[0].key);
  expect(table.of("m").effects).toHaveLength(1);
  table.use("m", profile.actions[1].key, ["h"], [20]);
  expect(table.of("m").effects).toEqual([]);
});
