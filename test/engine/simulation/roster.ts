import { power, profile, weapon } from "../../support/creatures.js";
import { Save, Then } from "../../../src/engine/model/build.js";

const twice = (key) => [{ slots: [{ options: [key], count: 2 }] }];
const blast = (id, area, range, more) =>
  power(
    id,
    [
      {
        test: Save.of({ abilities: ["dex"], dc: 14, half: true }),
        outcomes: [Then.damage([{ formula: "6d6", type: "fire" }])],
      },
    ],
    {
      targeting: { type: "area", area, range, affects: "any" },
      ...more,
    },
  );

export const bow = weapon("bow", { range: 80, longRange: 320 });
const fireball = blast("fireball", { shape: "sphere", size: 20 }, 150, {
  spellLevel: 3,
  spends: [{ resource: "spell3", amount: 1 }],
});
export const MAGE = {
  actions: [weapon("dagger", { damage: "1d4 + 1" }), fireball],
  resources: { spell3: { kind: "slot", max: 2, level: 3 } },
};
export const VETERAN = { maxHp: 40, multiattack: twice("sword") };

const creatures = [
  profile({ name: "Veteran", ...VETERAN }),
  profile({ name: "Archer", maxHp: 22, actions: [bow] }),
  profile({ name: "Mage", ...MAGE }),
  profile({
    name: "Drake",
    size: "huge",
    maxHp: 90,
    fly: 60,
    multiattack: twice("bite"),
    actions: [
      weapon("bite", { bonus: 8, damage: "2d10 + 5", range: 10 }),
      weapon("tail", { cost: "legendary", range: 15, spends: [{ resource: "legact", amount: 1 }] }),
      blast("breath", { shape: "cone", size: 30 }, 0, { spends: [{ resource: "breath", amount: 1 }] }),
    ],
    resources: { legact: { kind: "legendary-actions", max: 2 }, breath: { kind: "recharge", max: 1, rechargeOn: 5 } },
  }),
];

/** Enough for every family of encounters. */
export const ROSTER = { 2014: creatures, 2024: creatures };
