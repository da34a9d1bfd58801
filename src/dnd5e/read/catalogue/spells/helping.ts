/** Spells that heal, guard, strengthen or move the caster's side. */
import { FOR_A_MINUTE } from "../traits/building.js";
import { inEdition, spell, type Casting, type SpellPlugin, type Step } from "./plugin.js";
import { adds, changes, gives, harmless, onSelf, only, partly, targets, teleports } from "./steps.js";

const ALLY = targets("ally");
const LIVING = only({ notCreatureTypes: ["undead", "construct"] });
const UNSEEN = { conditions: ["invisible"] } as const;
const BLURRED = { rolls: [{ on: "attacked", mode: "disadvantage", illusory: true }] } as const;
const OTHERWORLDLY = ["aberration", "celestial", "elemental", "fey", "fiend", "undead"];

const fireShield: Step = gives({
  resistances: [{ type: "cold" }],
  triggers: [{ event: "struck", impact: { damage: [{ formula: "2d8", type: "fire", properties: ["mgc"] }] } }],
});

const MAGE_ARMOR_BONUS = 3;

/** For spells that set the AC. One that would not raise it is kept, and is worth nothing. The spell's own effect would count twice. */
function raisesAc(target: (casting: Casting) => number): Step {
  return (action, casting) =>
    gives({ ac: Math.max(0, target(casting) - (casting.ac ?? Infinity)) })(action, {
      ...casting,
      effectSource: () => undefined,
    });
}

const nothingYet: Step = changes(() => ({}));

export const HELPING_SPELLS: readonly SpellPlugin[] = [
  ...inEdition(
    "2014",
    spell("cure-wounds healing-word heal", ALLY, LIVING),
    spell("mass-healing-word mass-cure-wounds", targets("ally", 6), LIVING),
  ),
  spell("cure-wounds healing-word", ALLY),
  spell("heal", ALLY, adds({ cures: ["blinded", "deafened", "poisoned"] })),
  spell("mass-healing-word mass-cure-wounds", targets("ally", 6)),
  spell("lesser-restoration", ALLY, adds({ cures: ["blinded", "deafened", "paralyzed", "poisoned"] })),
  spell("greater-restoration", ALLY, adds({ cures: ["charmed", "petrified"] })),
  spell(
    "protection-from-poison",
    ALLY,
    adds({ cures: ["poisoned"] }),
    gives({
      resistances: [{ type: "poison" }],
      rolls: [{ on: "save", mode: "advantage", when: { against: ["poisoned"] } }],
    }),
  ),
  spell(
    "bless",
    targets("ally", 3, 1),
    gives({
      rolls: [
        { on: "attack", bonus: "1d4" },
        { on: "save", bonus: "1d4" },
      ],
    }),
  ),
  spell("shield-of-faith", ALLY, gives({ ac: 2 })),
  spell(
    "haste",
    ALLY,
    gives({
      features: ["hasted"],
      ac: 2,
      speedFactor: 2,
      rolls: [{ on: "save", mode: "advantage", when: { abilities: ["dex"] } }],
    }),
  ),
  spell("longstrider", targets("ally", 1, 1), gives({ speedBonus: 10 })),
  spell("stoneskin", ALLY, (action, casting) => {
    const bypasses = casting.rules === "2014" ? { bypasses: ["mgc"] } : {};
    return gives({ resistances: ["bludgeoning", "piercing", "slashing"].map((type) => ({ type, ...bypasses })) })(
      action,
      casting,
    );
  }),
  spell(
    "invisibility",
    (action, casting) => (action.id.endsWith("self-only") ? onSelf : targets("ally", 1, 1))(action, casting),
    gives(UNSEEN, { on: ["attacks", "casts"] }),
  ),
  spell("greater-invisibility", ALLY, gives(UNSEEN)),
  spell("see-invisibility true-seeing", onSelf, gives({ features: ["sees-invisible"] })),
  spell("blur", onSelf, gives(BLURRED)),
  spell(
    "protection-from-evil-and-good",
    ALLY,
    gives({ rolls: [{ on: "attacked", mode: "disadvantage", when: { creatureTypes: OTHERWORLDLY } }] }),
  ),
  partly(
    spell(
      "dispel-evil-and-good",
      onSelf,
      nothingYet,
      (action) => ({ ...action, attack: undefined }),
      gives({ rolls: [{ on: "attacked", mode: "disadvantage", when: { creatureTypes: OTHERWORLDLY } }] }),
    ),
  ),
  partly(spell("freedom-of-movement", ALLY, gives({ features: ["ignores-difficult-terrain"] }))),
  spell("fire-shield", onSelf, harmless, fireShield),
  spell(
    "divine-favor",
    onSelf,
    harmless,
    gives({
      triggers: [{ event: "hit", impact: { when: { weapon: true }, damage: [{ formula: "1d4", type: "radiant" }] } }],
    }),
  ),
  spell("sanctuary", ALLY, nothingYet, (action, casting) => {
    const ward = { abilities: ["wis"], dc: casting.dc, half: false } as const;
    return gives({ ward }, { on: ["attacks", "casts"] })(action, casting);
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
  spell("shillelagh", onSelf, gives({}, { turn: FOR_A_MINUTE.turn })),
  spell("misty-step", teleports(30)),
  spell("dimension-door", teleports(500)),
  // Their data has a roll or an effect that is no use in a fight as it stands, so nothing is offered.
  spell(
    "revivify goodberry spare-the-dying aura-of-life warding-bond true-strike plane-shift contagion bestow-curse gaseous-form",
    () => [],
  ),
];
