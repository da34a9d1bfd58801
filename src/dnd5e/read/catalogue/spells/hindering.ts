/** Spells that take a creature out of the fight, or weaken it. */
import { PRONE } from "../traits/building.js";
import { inEdition, spell, type SpellPlugin, type Step } from "./plugin.js";
import {
  adds,
  bare,
  blank,
  CASTERS_NEXT_TURN,
  changes,
  effectOf,
  gives,
  harmless,
  lingers,
  only,
  partly,
  REPEATS,
  savedBy,
  targets,
  TARGETS_NEXT_TURN,
} from "./steps.js";
import { Grant, If, Save, Then, Until } from "../../../../engine/model/build.js";

const HUMANOID = only([If.type("humanoid")]);
const ONE_MORE_PER_LEVEL = targets("enemy", 1, 1);
const PARALYZES = gives({ conditions: ["paralyzed"] }, REPEATS);
const CHARMS = gives({ conditions: ["charmed"] }, [Until.after("damaged")]);
const POWER_WORD_STUN_HP = 150;

const entangles: Step = (action, casting) =>
  gives({ conditions: ["restrained"] }, [Until.escape(casting.dc)])(action, casting);

const newSleep: Step = (action, casting) => {
  const asleep = effectOf(action, casting, { conditions: ["unconscious"] }, [Until.after("damaged")]);
  const impact = {
    test: action.impacts[0]?.test,
    outcomes: [Then.effect({ ...asleep, id: `${action.id}-unconscious` })],
  };
  const drowsy = gives(
    { conditions: ["incapacitated"], modifiers: [Grant.ability({ event: "turn-end" }, "self", impact)] },
    [...TARGETS_NEXT_TURN, Until.after("damaged")],
  );
  return drowsy(
    action.targeting.type === "area" ? { ...action, targeting: { ...action.targeting, affects: "enemy" } } : action,
    casting,
  );
};

const stuns: Step = changes((_, casting, action) => {
  const stunned = effectOf(action, casting, { conditions: ["stunned"] });
  return { outcomes: [Then.effect({ ...stunned, ends: [Until.save(Save.against("con", casting.dc))] })] };
});

const ofChoice: Step = (action) =>
  action.targeting.type === "area" ? { ...action, targeting: { ...action.targeting, affects: "enemy" } } : action;

const anywhere: Step = (action) =>
  action.targeting.type === "area" ? { ...action, targeting: { ...action.targeting, affects: "any" } } : action;

const silences: Step = (action, casting) =>
  lingers({
    events: [],
    confers: {
      id: action.id,
      name: action.name,
      conditions: ["silenced", "deafened"],
      modifiers: [{ kind: "immunity", to: [{ type: "thunder" }] }],
    },
  })(action, casting);

const dispels: Step = (action, { range, level, modifier }) => ({
  ...action,
  targeting: { type: "creatures", affects: "any", range, count: 1 },
  impacts: [{ outcomes: [{ kind: "dispel", level, checkBonus: modifier }] }],
});

export const HINDERING_SPELLS: readonly SpellPlugin[] = [
  spell("hold-person", ONE_MORE_PER_LEVEL, HUMANOID, PARALYZES),
  // Of the commands, "halt" is the one that always costs the target its turn.
  ...inEdition(
    "2014",
    spell("hold-monster", ONE_MORE_PER_LEVEL, only([If.not(If.type("undead"))]), PARALYZES),
    spell(
      "command",
      ONE_MORE_PER_LEVEL,
      only([If.not(If.type("undead"))]),
      gives({ modifiers: [Grant.feature("loses-turn")] }, TARGETS_NEXT_TURN),
    ),
  ),
  spell("hold-monster", ONE_MORE_PER_LEVEL, PARALYZES),
  spell("command", ONE_MORE_PER_LEVEL, gives({ modifiers: [Grant.feature("loses-turn")] }, TARGETS_NEXT_TURN)),
  ...inEdition("2024", spell("sleep", newSleep)),
  spell(
    "bane",
    targets("enemy", 3, 1),
    gives({ modifiers: [Grant.roll({ on: "attack", bonus: "-1d4" }), Grant.roll({ on: "save", bonus: "-1d4" })] }),
  ),
  spell("blindness-deafness", ONE_MORE_PER_LEVEL, gives({ conditions: ["blinded"] }, REPEATS)),
  spell("banishment", ONE_MORE_PER_LEVEL, gives({ conditions: ["incapacitated", "coverTotal"] })),
  // The new shape is a harmless beast with 1 HP, so the first damage brings the old one back. No ally is turned.
  partly(
    spell(
      "polymorph",
      targets("enemy"),
      only([If.not(If.type("shapechanger")), If.not(If.hp(0))]),
      blank,
      savedBy("wis"),
      bare(
        gives({ modifiers: [Grant.feature("loses-turn"), Grant.feature("no-reactions")] }, [Until.after("damaged")]),
      ),
    ),
  ),
  // It is held just off the ground.
  spell(
    "levitate",
    targets("enemy"),
    only([If.size("med")]),
    savedBy("con"),
    bare(gives({ modifiers: [Grant.speed({ factor: 0 })] })),
  ),
  spell("charm-person", ONE_MORE_PER_LEVEL, HUMANOID, CHARMS),
  spell("charm-monster", ONE_MORE_PER_LEVEL, CHARMS),
  spell("animal-friendship", ONE_MORE_PER_LEVEL, only([If.type("beast")]), CHARMS),
  spell(
    "hypnotic-pattern",
    gives({ conditions: ["charmed", "incapacitated"], modifiers: [Grant.speed({ factor: 0 })] }, [
      Until.after("damaged"),
    ]),
  ),
  spell("hideous-laughter", adds(Then.effect(PRONE)), gives({ conditions: ["incapacitated"] }, REPEATS)),
  spell("darkness", anywhere, lingers({ events: [], darkness: true })),
  spell("fog-cloud", anywhere, lingers({ events: [], obscures: true })),
  spell("silence", anywhere, silences),
  spell("dispel-magic", dispels),
  spell(
    "slow",
    ofChoice,
    gives(
      {
        modifiers: [
          Grant.feature("slowed"),
          Grant.feature("no-reactions"),
          Grant.ac(-2),
          Grant.speed({ factor: 0.5 }),
          Grant.roll({ on: "save", bonus: "-2", if: [If.saveOf("dex")] }),
        ],
      },
      REPEATS,
    ),
  ),
  spell(
    "faerie-fire",
    gives({ modifiers: [Grant.roll({ on: "attacked", mode: "advantage" }), Grant.light({ bright: 0, dim: 10 })] }),
  ),
  spell("entangle", entangles, lingers({ events: [], difficult: true, atOnce: true })),
  spell("web", harmless, savedBy("dex"), entangles, lingers({ events: ["enter", "turn-start"], difficult: true })),
  spell(
    "stinking-cloud",
    savedBy("con"),
    gives({ conditions: ["poisoned"], modifiers: [Grant.feature("loses-turn")] }, TARGETS_NEXT_TURN),
    lingers({ events: ["turn-start"] }),
  ),
  spell("power-word-stun", targets("enemy"), only([If.hp(POWER_WORD_STUN_HP)]), stuns),
  ...inEdition("2024", spell("color-spray", gives({ conditions: ["blinded"] }, CASTERS_NEXT_TURN))),
];
