/** Spells that heal, guard, strengthen or move the caster's side. */
import { FOR_A_MINUTE, jaunts } from "../traits/building.js";
import { inEdition, spell, type Casting, type SpellPlugin, type Step } from "./plugin.js";
import { adds, blank, gives, harmless, only, onSelf, partly, targets, teleports } from "./steps.js";
import { Grant, If, Then, Until } from "../../../../engine/model/build.js";
import { sanctuary, thorns } from "../../../../engine/model/idioms.js";

const ALLY = targets("ally");
const LIVING = only([If.not(If.type("undead", "construct"))]);
const UNSEEN = { conditions: ["invisible"] } as const;
const BLURRED = { modifiers: [Grant.roll({ on: "attacked", mode: "disadvantage", illusory: true })] };
const OTHERWORLDLY = ["aberration", "celestial", "elemental", "fey", "fiend", "undead"];

const fireShield: Step = gives({
  modifiers: [
    Grant.resistance([{ type: "cold" }]),
    Grant.light({ bright: 10, dim: 20 }),
    thorns({ outcomes: [Then.damage([{ formula: "2d8", type: "fire", properties: ["mgc"] }])] }),
  ],
});

const MAGE_ARMOR_BONUS = 3;

/** For spells that set the AC. One that would not raise it is kept, and is worth nothing. The spell's own effect would count twice. */
function raisesAc(target: (casting: Casting) => number): Step {
  return (action, casting) =>
    gives({ modifiers: [Grant.ac(Math.max(0, target(casting) - (casting.ac ?? Infinity)))] })(action, {
      ...casting,
      effectSource: () => undefined,
    });
}

export const HELPING_SPELLS: readonly SpellPlugin[] = [
  ...inEdition(
    "2014",
    spell("cure-wounds healing-word heal", ALLY, LIVING),
    spell("mass-healing-word mass-cure-wounds", targets("ally", 6), LIVING),
  ),
  spell("cure-wounds healing-word", ALLY),
  spell("heal", ALLY, adds(Then.cure("blinded", "deafened", "poisoned"))),
  spell("mass-healing-word mass-cure-wounds", targets("ally", 6)),
  spell("lesser-restoration", ALLY, adds(Then.cure("blinded", "deafened", "paralyzed", "poisoned"))),
  spell("greater-restoration", ALLY, adds(Then.cure("charmed", "petrified"))),
  spell(
    "protection-from-poison",
    ALLY,
    adds(Then.cure("poisoned")),
    gives({
      modifiers: [
        Grant.resistance([{ type: "poison" }]),
        Grant.roll({ on: "save", mode: "advantage", if: [If.saveAgainst("poisoned")] }),
      ],
    }),
  ),
  spell(
    "bless",
    targets("ally", 3, 1),
    gives({ modifiers: [Grant.roll({ on: "attack", bonus: "1d4" }), Grant.roll({ on: "save", bonus: "1d4" })] }),
  ),
  spell("shield-of-faith", ALLY, gives({ modifiers: [Grant.ac(2)] })),
  spell(
    "haste",
    ALLY,
    gives({
      modifiers: [
        Grant.feature("hasted"),
        Grant.ac(2),
        Grant.speed({ factor: 2 }),
        Grant.roll({ on: "save", mode: "advantage", if: [If.saveOf("dex")] }),
      ],
    }),
  ),
  spell("longstrider", targets("ally", 1, 1), gives({ modifiers: [Grant.speed({ feet: 10 })] })),
  spell("stoneskin", ALLY, (action, casting) => {
    const bypasses = casting.rules === "2014" ? { bypasses: ["mgc"] } : {};
    return gives({
      modifiers: [Grant.resistance(["bludgeoning", "piercing", "slashing"].map((type) => ({ type, ...bypasses })))],
    })(action, casting);
  }),
  spell(
    "invisibility",
    (action, casting) => (action.id.endsWith("self-only") ? onSelf : targets("ally", 1, 1))(action, casting),
    gives(UNSEEN, [Until.after("attacks"), Until.after("casts")]),
  ),
  spell("greater-invisibility", ALLY, gives(UNSEEN)),
  spell("true-seeing", onSelf, gives({ modifiers: [Grant.sense("truesight", 120)] })),
  spell("see-invisibility", onSelf, gives({ modifiers: [Grant.feature("sees-invisible")] })),
  spell("blur", onSelf, gives(BLURRED)),
  spell(
    "protection-from-evil-and-good",
    ALLY,
    gives({ modifiers: [Grant.roll({ on: "attacked", mode: "disadvantage", if: [If.type(...OTHERWORLDLY)] })] }),
  ),
  partly(
    spell(
      "dispel-evil-and-good",
      onSelf,
      blank,
      (action) => ({ ...action, attack: undefined }),
      gives({ modifiers: [Grant.roll({ on: "attacked", mode: "disadvantage", if: [If.type(...OTHERWORLDLY)] })] }),
    ),
  ),
  partly(spell("freedom-of-movement", ALLY, gives({ modifiers: [Grant.feature("ignores-difficult-terrain")] }))),
  spell("fire-shield", onSelf, harmless, fireShield),
  spell(
    "divine-favor",
    onSelf,
    harmless,
    gives({
      modifiers: [
        Grant.rider({ if: [If.attack("weapon")], outcomes: [Then.damage([{ formula: "1d4", type: "radiant" }])] }),
      ],
    }),
  ),
  spell("sanctuary", ALLY, blank, (action, casting) => {
    const ward = { abilities: ["wis"], dc: casting.dc, half: false } as const;
    return gives({ modifiers: [sanctuary(ward)] }, [Until.after("attacks"), Until.after("casts")])(action, casting);
  }),
  spell(
    "mage-armor",
    onSelf,
    raisesAc(({ unarmored }) => (unarmored === undefined ? 0 : unarmored + MAGE_ARMOR_BONUS)),
  ),
  spell(
    "barkskin",
    onSelf,
    raisesAc(({ rules }) => (rules === "2014" ? 16 : 17)),
  ),
  // The weapon's own second attack holds the numbers.
  spell("shillelagh", onSelf, gives({}, FOR_A_MINUTE)),
  spell("etherealness", jaunts),
  spell("misty-step", teleports(30)),
  spell("dimension-door", teleports(500)),
  // Their data has a roll or an effect that is no use in a fight as it stands, so nothing is offered.
  spell("revivify goodberry aura-of-life warding-bond true-strike plane-shift contagion gaseous-form", () => []),
];
