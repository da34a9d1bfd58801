/** Spells that deal damage, where their data leaves out darts, rays or riders. */
import { PRONE, THIS_TURN, UNTIL_NEXT_TURN, variantOf, withImpacts, withOutcomes } from "../traits/building.js";
import type { Action } from "../../../../engine/model/action.js";
import { inEdition, spell, type SpellPlugin, type Step } from "./plugin.js";
import {
  adds,
  areaIdOf,
  CASTERS_NEXT_TURN,
  changes,
  effectOf,
  gives,
  inArea,
  lingers,
  only,
  partly,
  REPEATS,
  savedBy,
  targets,
  TARGETS_NEXT_TURN,
} from "./steps.js";
import { Grant, If, Then, Until } from "../../../../engine/model/build.js";
import { damageIn, dealsDamage, saveIn } from "../../../../engine/model/parts.js";
import { outcomesOfRolled } from "../../items/rolls.js";

const BEAM_LEVELS = [1, 5, 11, 17];
const POWER_WORD_KILL_HP = 100;

/** The weapon appears within the spell's range, and later strikes are taken to reach as far. */
const SPIRITUAL_WEAPON_FEET = 60;

/** Each dart or ray is rolled by itself, so a higher slot adds darts and not dice. */
function darts(formula: string): Step {
  return changes((impact) => {
    const damage = damageIn(impact);
    const same = damage[0]?.formula.replaceAll(" ", "") === formula.replaceAll(" ", "");
    return same ? impact : { outcomes: [Then.damage(damage.map((part) => ({ ...part, formula })))] };
  });
}

/** More damage at the end of the target's next turn. */
const burnsOn: Step = changes((impact, casting, action) => {
  const [later] = casting.laterDamage() ?? [];
  if (!later) return impact;
  const burn = Grant.ability({ event: "turn-end" }, "self", { outcomes: [Then.damage([{ ...later, type: "acid" }])] });
  return withOutcomes(impact, Then.effect(effectOf(action, casting, { modifiers: [burn] }, TARGETS_NEXT_TURN)));
});

const halfOnAMiss: Step = (action) =>
  withImpacts(action, {
    onMiss: true,
    outcomes: [
      Then.damage(damageIn(action.impacts[0]).map((part) => ({ ...part, formula: `floor((${part.formula}) / 2)` }))),
    ],
  });

function repeated(action: Action, selfBears: string): Action {
  return {
    ...variantOf(action, "again"),
    spends: [],
    spellLevel: undefined,
    concentration: false,
    requires: { self: [If.bears(selfBears)] },
  };
}

const spiritualWeapon: Step = (action, casting) => {
  const dice = casting.rules === "2014" ? Math.floor(casting.level / 2) : casting.level - 1;
  const strike: Action = {
    ...action,
    targeting: { type: "creatures", affects: "enemy", range: SPIRITUAL_WEAPON_FEET, count: 1 },
    attack: { kind: "melee", weapon: false, bonus: action.attack?.bonus ?? casting.attackBonus },
    impacts: [
      { outcomes: [Then.damage([{ formula: `${dice}d8 + ${casting.modifier}`, type: "force", properties: ["mgc"] }])] },
    ],
  };
  const id = `${action.id}-${dice}`;
  const weapon = { id, name: action.name, ends: casting.ends };
  return [
    withImpacts(
      strike,
      { on: "self", outcomes: [Then.effect(weapon)] },
      { on: "self", onMiss: true, outcomes: [Then.effect(weapon)] },
    ),
    repeated(strike, id),
  ];
};

/** A later action puts the area elsewhere, at no further cost. */
const movable: Step = (action, casting) => [action, repeated(action, areaIdOf(action, casting))];

const smite: Step = (action) => ({
  ...action,
  targeting: { type: "creatures", affects: "enemy", range: 10, count: 1 },
  requires: { priorAction: { weapon: true, attackKind: "melee", sameTarget: true, outcome: "hit" } },
});

/** Extra damage on each of the caster's hits against the marked creature. */
function marks(weapon: boolean): Step {
  return (action, casting) => {
    const damage = casting.laterDamage() ?? damageIn(action.impacts[0]);
    const wanted = [If.marked(action.id), ...(weapon && casting.rules === "2014" ? [If.attack("weapon")] : [])];
    const hit = { if: wanted, outcomes: [Then.damage(damage)] };
    const own = { id: `${action.id}-caster`, name: action.name, modifiers: [Grant.rider(hit)], ends: casting.ends };
    return {
      ...action,
      impacts: [
        { outcomes: [Then.effect(effectOf(action, casting, {}))] },
        { on: "self", outcomes: [Then.effect(own)] },
      ],
    };
  };
}

const ignoresCover: Step = changes((impact) => {
  const save = saveIn(impact);
  return save ? { ...impact, test: { ...save, ignoresCover: true } } : impact;
});

const guardians: Step = changes((impact, casting) =>
  dealsDamage(impact) ? impact : { outcomes: outcomesOfRolled({ damage: casting.laterDamage() }) },
);
const SPIRIT_AURA = inArea({ shape: "emanation", size: 15 }, "enemy");

export const HARMING_SPELLS: readonly SpellPlugin[] = [
  spell(
    "fireball lightning-bolt cone-of-cold shatter blight finger-of-death mind-spike flame-strike inflict-wounds fire-bolt",
  ),
  spell("disintegrate", adds(Then.finish())),
  spell("sacred-flame", ignoresCover),
  spell("magic-missile", targets("enemy", 3, 1, true), darts("1d4 + 1")),
  spell("scorching-ray", targets("enemy", 3, 1, true), darts("2d6")),
  spell(
    "eldritch-blast",
    (action, casting) =>
      targets(
        "enemy",
        BEAM_LEVELS.filter((level) => level <= Math.max(1, casting.casterLevel)).length,
        0,
        true,
      )(action, casting),
    darts("1d10"),
  ),
  spell("chain-lightning", targets("enemy", 4, 1)),
  spell(
    "guiding-bolt",
    gives({ modifiers: [Grant.roll({ on: "attacked", mode: "advantage" })] }, [
      ...CASTERS_NEXT_TURN,
      Until.after("attacked"),
    ]),
  ),
  spell("ray-of-frost", gives({ modifiers: [Grant.speed({ feet: -10 })] }, UNTIL_NEXT_TURN)),
  spell("shocking-grasp", gives({ modifiers: [Grant.feature("no-reactions")] }, [Until.turn("bearer", "start")])),
  spell("chill-touch", gives({ modifiers: [Grant.feature("no-healing")] }, UNTIL_NEXT_TURN)),
  spell(
    "vicious-mockery",
    gives({ modifiers: [Grant.roll({ on: "attack", mode: "disadvantage" })] }, [
      ...TARGETS_NEXT_TURN,
      Until.after("attacks"),
    ]),
  ),
  spell("thunderwave", adds(Then.push(10)), (action) => ({
    ...action,
    targeting: { type: "area", area: { shape: "cube", size: 15 }, range: 0, affects: "any" },
  })),
  spell("harm", adds({ kind: "drain", type: "necrotic" })),
  spell("acid-arrow melfs-acid-arrow", burnsOn, halfOnAMiss),
  spell("vitriolic-sphere", burnsOn),
  spell("sunburst", gives({ conditions: ["blinded"] }, REPEATS)),
  spell("ice-storm", (action, casting) =>
    lingers({ events: [], difficult: true, atOnce: true })(action, {
      ...casting,
      ends: casting.ownTurn ? CASTERS_NEXT_TURN : THIS_TURN,
    }),
  ),
  spell("spiritual-weapon", spiritualWeapon),
  spell("divine-smite", smite),
  partly(spell("searing-smite shining-smite", smite)),
  spell("hunters-mark", targets("enemy"), marks(true)),
  spell("hex", targets("enemy"), marks(false)),
  spell("spirit-guardians", SPIRIT_AURA, guardians, savedBy("wis"), (action, casting) =>
    lingers({
      events: ["enter", casting.rules === "2014" ? "turn-start" : "turn-end"],
      difficult: true,
      atOnce: casting.rules === "2024",
    })(action, casting),
  ),
  spell("insect-plague", lingers({ events: ["enter", "turn-end"], difficult: true, atOnce: true })),
  partly(spell("spike-growth", lingers({ events: [], difficult: true }))),
  ...inEdition(
    "2014",
    partly(spell("cloudkill", lingers({ events: ["enter", "turn-start"], obscures: true }))),
    spell("moonbeam", lingers({ events: ["enter", "turn-start"] }), movable),
    spell("power-word-kill", targets("enemy"), only([If.hp(POWER_WORD_KILL_HP)]), adds({ kind: "kill" })),
    spell("produce-flame"),
  ),
  ...inEdition(
    "2024",
    partly(spell("cloudkill", lingers({ events: ["enter", "turn-end"], obscures: true, atOnce: true }))),
    spell("moonbeam", lingers({ events: ["enter", "turn-end"], atOnce: true }), movable),
    spell(
      "power-word-kill",
      changes((impact) => ({ ...impact, if: [If.not(If.hp(POWER_WORD_KILL_HP))] })),
      (action) => withImpacts(action, { if: [If.hp(POWER_WORD_KILL_HP)], outcomes: [{ kind: "kill" }] }),
    ),
    spell("ray-of-sickness", gives({ conditions: ["poisoned"] }, CASTERS_NEXT_TURN)),
  ),
  spell("grease", adds(Then.effect(PRONE)), lingers({ events: ["enter", "turn-end"], difficult: true, atOnce: true })),
];
