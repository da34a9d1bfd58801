import { describe, expect, it } from "vitest";
import { registerTrait } from "../../../src/dnd5e/read/catalogue/traits/registry.js";
import {
  activity,
  area,
  attack,
  feature,
  profileOf,
  routinesIn,
  saving,
  spell,
  spending,
  unreadIn,
  utility,
  weapon,
} from "./sheet.js";
import { Grant, If, Save, Then, Until } from "../../../src/engine/model/build.js";
import { countering, endurance, thorns } from "../../../src/engine/model/idioms.js";
import { damageIn } from "../../../src/engine/model/parts.js";
import { acBonusOf } from "../../../src/engine/rules/targeting/reaction-options.js";
import { altering, HALVES } from "../../support/creatures.js";

const MINUTE = { value: 1, units: "minute", concentration: true };
const passive = (type, rest) => activity(type, { cost: "", ...rest });

describe("a trait", () => {
  it.each([
    [
      "by its identifier, in any language",
      feature("Rudeltaktik", "Im Rudel kämpft er deutlich besser.", [], { identifier: "pack-tactics" }),
    ],
    [
      "by its wording, under any name",
      feature(
        "Mob",
        "The brute has advantage on attack rolls against a creature if at least one of its allies is within 5 feet of it.",
      ),
    ],
  ])("is known %s", (_, item) => {
    expect(profileOf([item])).toMatchObject({ traits: [{ modifiers: [Grant.feature("pack-tactics")] }], unread: [] });
  });

  it("can differ between the editions", () => {
    const whenIn = (rules) => profileOf([feature("Blood Frenzy")], { rules }).traits[0].modifiers[0].if;
    expect([whenIn("2014"), whenIn("2024")]).toEqual([[If.is("wounded"), If.attack("melee")], [If.is("wounded")]]);
  });

  it.each([
    [
      feature(
        "Pop",
        "When the brute dies, it explodes. Each creature within 10 feet must succeed on a DC 11 Dexterity saving throw or be blinded for 1 minute.",
        [saving("dex", 11, { cost: "" })],
      ),
      {
        modifiers: [
          Grant.ability(
            { event: "death" },
            { size: 10 },
            { test: Save.of({ dc: 11 }), outcomes: [Then.effect({ conditions: ["blinded"] })] },
          ),
        ],
      },
    ],
    [
      feature(
        "Reek",
        "Any creature that starts its turn within 5 feet of it must succeed on a DC 11 Constitution saving throw or be poisoned until the start of its next turn.",
        [saving("con", 11, { cost: "" })],
      ),
      {
        modifiers: [
          Grant.zone({
            area: { shape: "emanation", size: 5 },
            events: ["turn-start"],
            impacts: [{ outcomes: [Then.effect({ conditions: ["poisoned"] })] }],
          }),
        ],
      },
    ],
    [
      feature("Thorns", "A creature that hits it with an attack while within 5 feet takes 3 (1d6) piercing damage."),
      { modifiers: [thorns({ outcomes: [Then.damage([{ formula: "1d6", type: "piercing" }])] })] },
    ],
    [
      feature(
        "Knit",
        "The brute regains 5 hit points at the start of its turn. If it takes cold or radiant damage, this trait doesn't function on its next turn.",
      ),
      {
        modifiers: [
          Grant.ability(
            { event: "turn-start", if: [If.up(), { kind: "hurtBy", types: ["cold", "radiant"], not: true }] },
            "self",
            { outcomes: [Then.heal("5")] },
          ),
        ],
      },
    ],
    [
      feature(
        "Relentless",
        "If it takes 9 damage or less that would reduce it to 0 hp, it drops to 1 hp instead.",
        [],
        { uses: { max: 1 } },
      ),
      { modifiers: [endurance("item.relentless", 9)] },
    ],
  ])("goes off by itself (%#)", (item, layer) => {
    expect(profileOf([item])).toMatchObject({ traits: [layer], actions: [], unread: [] });
  });

  it("grants each maneuver as a bonus action of that name", () => {
    const { actions } = profileOf([feature("Nimble Escape")]);
    expect(actions.map(({ id, cost, maneuvers }) => [id, cost, ...maneuvers])).toEqual([
      ["disengage", "bonus", "disengage"],
      ["hide", "bonus", "hide"],
    ]);
  });

  it("adds Sneak Attack to weapons, in their damage type, and not to spells", () => {
    const sneak = feature("Sneak Attack", "", [passive("damage", { damage: [["3d6", ""]] })]);
    const { actions } = profileOf([weapon("Knife"), spell("Mud Dart", 0, attack({ actionType: "rsak" })), sneak]);
    expect(actions.map(({ impacts }) => impacts[1])).toEqual([
      {
        if: [If.sneak()],
        oncePerTurn: "sneak-attack",
        outcomes: [Then.damage([{ formula: "3d6", type: "slashing" }])],
      },
      undefined,
    ]);
  });

  it("makes weapons magical that the data leaves plain", () => {
    const [{ impacts }] = profileOf([weapon("Axe"), feature("Magic Weapons")]).actions;
    expect(impacts).toEqual([
      { outcomes: [Then.damage([{ formula: "1d8 + 3", type: "slashing", properties: ["mgc"] }])] },
    ]);
  });

  it("joins a pounce to the attack that it names, with its bonus attack", () => {
    const text = `If the brute moves at least 15 feet straight toward a creature and then hits it with its claws on the same turn, it must succeed
      on a DC 12 Strength saving throw or be knocked prone. If it is prone, the brute can make one bite attack against it as a bonus action.`;
    const { actions, unread } = profileOf([
      weapon("Bite"),
      weapon("Claw"),
      feature("Spring", text, [saving("str", 12, { cost: "" })]),
    ]);
    expect(actions).toMatchObject([
      { id: "bite", impacts: [{}] },
      {
        id: "claw",
        impacts: [{}, { if: [If.charged(15)], test: Save.of({ dc: 12 }), outcomes: [Then.effect({ id: "prone" })] }],
      },
      {
        id: "bite",
        cost: "bonus",
        requires: { priorAction: { ids: ["claw"], outcome: "hit" }, target: [If.has(["prone"])] },
      },
    ]);
    expect(unread).toEqual([]);
  });

  it.each([
    [
      "Parry",
      "The brute adds 4 to its AC against one melee attack.",
      { event: "attacked", if: [If.attack("melee")] },
      { kind: "armor", bonus: 4 },
    ],
    ["Parry", "Der Rohling pariert einen Nahkampfangriff.", { event: "attacked" }, { kind: "armor", bonus: 2 }],
    ["Uncanny Dodge", "", { event: "attacked" }, HALVES],
    [
      "Flash",
      "When the brute is attacked, it can impose disadvantage on the attack roll.",
      { event: "targeted" },
      { kind: "disadvantage" },
    ],
  ])("%s is a reaction: %s", (name, text, when, change) => {
    expect(profileOf([feature(name, text, [utility("reaction")])]).actions).toMatchObject([
      { cost: "reaction", when, impacts: [altering(change)] },
    ]);
  });

  it("gives a character the best of its Extra Attacks once", () => {
    const profile = profileOf([weapon("Axe"), feature("Extra Attack"), feature("Two Extra Attacks")], {
      type: "character",
      rules: "2024",
    });
    expect(routinesIn(profile)).toEqual(["3 axe"]);
  });

  it("gives a weapon its mastery only for one who has mastered it", () => {
    const maul = weapon("Maul", "", [attack({ ability: "str" })], { mastery: "topple" });
    maul.system.type = { baseItem: "maul" };
    const riderFor = (...mastered) =>
      profileOf([maul], {
        type: "character",
        rules: "2024",
        traits: { weaponProf: { mastery: { value: new Set(mastered) } } },
      }).actions[0].impacts[1];
    expect(riderFor("maul")).toMatchObject({
      test: Save.of({ abilities: ["con"], dc: 12 }),
      outcomes: [Then.effect({ id: "prone" })],
    });
    expect(riderFor("pike")).toBeUndefined();
  });
});

describe("a registered trait", () => {
  const stubborn = {
    ids: ["stubborn"],
    read: ({ id, name }) => ({ traits: [{ id, name, modifiers: [Grant.roll({ on: "save", mode: "advantage" })] }] }),
  };

  it.each([
    [{ traits: [{ id: "a", name: "", rolls: [] }] }, 'unknown key "traits.0.rolls"'],
    [{ amend: (action) => ({ ...action, impacts: [{ damage: [] }] }) }, 'unknown key "impacts.0.damage"'],
  ])("is refused by name if it returns the shape of the first release: %j", (reading, cause) => {
    const remove = registerTrait({ ids: ["stubborn"], read: () => reading });
    const profile = profileOf([feature("Stubborn"), weapon("Bite")]);
    remove();
    expect([unreadIn(profile).stubborn, profile.traits]).toEqual([expect.stringContaining(cause), []]);
  });

  it("is read until it is removed", () => {
    const remove = registerTrait(stubborn);
    expect(profileOf([feature("Stubborn")]).traits).toMatchObject([{ id: "stubborn" }]);
    remove();
    expect(profileOf([feature("Stubborn")]).traits).toEqual([]);
  });

  it("is asked before ours, and spoils only its own item if it throws", () => {
    const remove = registerTrait({ ids: ["pack-tactics"], read: () => JSON.parse("{") });
    const profile = profileOf([feature("Pack Tactics"), weapon("Bite")]);
    remove();
    expect(profile).toMatchObject({ traits: [], actions: [{ id: "bite" }], unread: [{ id: "pack-tactics" }] });
  });

  it("that throws while changing an action is blamed itself", () => {
    const remove = registerTrait({ ids: ["stubborn"], read: () => ({ amend: () => JSON.parse("{") }) });
    const profile = profileOf([feature("Stubborn"), weapon("Bite")]);
    remove();
    expect(profile).toMatchObject({ actions: [{ id: "bite" }], unread: [{ id: "stubborn" }] });
  });

  it.each([undefined, { ids: "stubborn", read() {} }, { ids: ["x"] }, { ...stubborn, rules: "2020" }])(
    "is refused if it is %j",
    (plugin) => {
      expect(() => registerTrait(plugin)).toThrow(/badPlugin/);
    },
  );
});

describe("a spell", () => {
  const cast = (item, more) => profileOf([item], { slots: [4, 3, 3, 1], ...more });
  const burst = () => saving("dex", 13, { damage: [["3d6", "fire"]], perLevel: "1d6", ...area("sphere", 10) });

  it("needs no plugin if its data is enough, and has an action for each slot level", () => {
    const { actions, unread } = cast(spell("Ember Burst", 2, burst()));
    expect(
      actions.map(({ spellLevel, spends, impacts, source }) => [
        spellLevel,
        spends[0].resource,
        source.slot,
        damageIn(impacts[0])[0].formula,
      ]),
    ).toEqual([
      [2, "spell2", "spell2", "3d6"],
      [3, "spell3", "spell3", "3d6 + 1d6"],
      [4, "spell4", "spell4", "3d6 + 1d6 + 1d6"],
    ]);
    expect(actions[0].targeting).toEqual({
      type: "area",
      area: { shape: "sphere", size: 10 },
      range: 60,
      affects: "any",
    });
    expect(unread).toEqual([]);
  });

  it("is played and reported if its text has more to it", () => {
    const profile = cast(spell("Ember Burst", 4, burst(), { text: "A target that fails is also blinded." }));
    expect(profile.actions).toHaveLength(1);
    expect(unreadIn(profile)["ember-burst"]).toMatch(/Only its rolls/);
  });

  it("that gains nothing from a higher slot has one to spare, and a reaction has them all", () => {
    expect(cast(spell("Shield of Faith", 1, utility("bonus"))).actions.map(({ spellLevel }) => spellLevel)).toEqual([
      1, 2,
    ]);
    expect(cast(spell("Shield", 1, utility("reaction"))).actions.map(({ spellLevel }) => spellLevel)).toEqual([
      1, 2, 3, 4,
    ]);
  });

  it("gains darts and not dice from a higher slot", () => {
    const { actions } = cast(
      spell("Magic Missile", 1, activity("damage", { damage: [["1d4 + 1", "force"]], perLevel: "1d4" })),
    );
    expect(actions[2]).toMatchObject({
      targeting: { count: 5, repeats: true },
      impacts: [{ outcomes: [Then.damage([{ formula: "1d4 + 1" }])] }],
    });
    expect(actions[2].impacts[0].source).toBeUndefined();
  });

  it("holds a person while the caster concentrates", () => {
    expect(cast(spell("Hold Person", 2, saving("wis", 13), { duration: MINUTE })).actions[1]).toMatchObject({
      concentration: true,
      targeting: { count: 2 },
      requires: { target: [If.type("humanoid")] },
      impacts: [
        {
          outcomes: [
            Then.effect({
              conditions: ["paralyzed"],
              spellLevel: 3,
              ends: [{ kind: "turn", count: 10 }, Until.concentration(), { kind: "save", save: { dc: 13 } }],
            }),
          ],
        },
      ],
    });
  });

  it("raises AC once with Shield", () => {
    const [shield] = cast(spell("Shield", 1, utility("reaction"))).actions;
    expect(acBonusOf(shield)).toBe(5);
  });

  it.each([
    ["2014", { checkBonus: 3 }],
    ["2024", { save: { abilities: ["con"], dc: 13, half: false } }],
  ])("counters by the rule of %s", (rules, counters) => {
    expect(cast(spell("Counterspell", 3, utility("reaction")), { rules }).actions[0]).toMatchObject({
      when: { event: "spell-cast" },
      impacts: [countering(counters)],
    });
  });

  it("is offered once when a feature casts it, at the feature's level and price", () => {
    const cachedSpell = spell("Ember Burst", 2, burst(), { prepared: 0, flags: { dnd5e: { cachedFor: "x" } } });
    const casting = activity("cast", {
      cost: "bonus",
      cachedSpell,
      spell: { level: 4 },
      uses: { max: 2, value: 2 },
      ...spending("activityUses"),
    });
    expect(profileOf([feature("Spellcasting", "", [casting]), cachedSpell], { rules: "2024" })).toMatchObject({
      actions: [
        {
          id: "ember-burst",
          cost: "bonus",
          spellLevel: 4,
          spends: [{ resource: "activity.spellcasting.act0" }],
          source: { itemId: "ember_burst" },
        },
      ],
      resources: { "activity.spellcasting.act0": { kind: "uses", max: 2 } },
      unread: [],
    });
  });

  it("is ignored if it is peaceful or slow, and unread if it is unknown or has no slot", () => {
    const spells = [
      spell("Light", 0, saving("dex", 13)),
      spell("Long Chant", 1, utility("minute")),
      spell("Odd Wind", 1, utility()),
      spell("Big Burst", 9, burst()),
    ];
    const profile = profileOf(spells, { slots: [1] });
    expect(profile).toMatchObject({ actions: [], ignored: ["light", "long-chant"] });
    expect(unreadIn(profile)).toEqual({
      "odd-wind": expect.stringMatching(/no rule/),
      "big-burst": expect.stringMatching(/level 9/),
    });
  });
});
