/** Spells that bring a creature, a wall or a lasting area onto the board. */
import { If, Save, Then, Until } from "../../../../engine/model/build.js";
import { dealsDamage, saveIn } from "../../../../engine/model/parts.js";
import { summoningActions } from "../../items/summons.js";
import { PRONE, withOutcomes } from "../traits/building.js";
import { inEdition, spell, type SpellPlugin, type Step } from "./plugin.js";
import { adds, blank, changes, gives, harmless, inArea, type Lingering, lingers, partly, savedBy } from "./steps.js";

const summons: Step = (action, casting) => summoningActions(action, casting.summonings());

const wall = (feet: number): Step => inArea({ shape: "wall", size: feet });

/** As the area appears, and then on entering it or ending a turn there. */
const AT_ONCE: Lingering = { events: ["enter", "turn-end"], atOnce: true };
/** On entering it or starting a turn there. */
const IN_TIME: Lingering = { events: ["enter", "turn-start"] };

/** Those who come into the flames later get no save. */
const burns: Step = (action, casting) =>
  [
    lingers({ events: AT_ONCE.events, obscures: true })(
      { ...action, impacts: action.impacts.map((each) => ({ ...each, test: undefined })) },
      casting,
    ),
  ]
    .flat()
    .map((lasting) => ({ ...lasting, impacts: [...action.impacts, ...lasting.impacts] }));

const RING = inArea({ shape: "sphere", size: 10 });

/** Whoever makes the save spends its reaction to get out before the wall closes. */
const slipsOut: Step = changes((_, { dc }) => ({
  test: Save.against("dex", dc),
  outcomes: [],
  otherwise: { outcomes: [{ kind: "recoil" }] },
}));

const nothingOnASave: Step = changes((impact) => {
  const save = saveIn(impact);
  return save ? { ...impact, test: { ...save, half: false } } : impact;
});

const grips: Step = (action, casting) =>
  gives({ conditions: ["restrained"] }, [Until.escape(casting.dc)])(action, casting);

/** The main activity only places the spell's token, and another has the damage. */
const withLaterDamage: Step = changes((impact, casting) => {
  const damage = casting.laterDamage();
  return dealsDamage(impact) || !damage ? impact : withOutcomes({ outcomes: [] }, Then.damage(damage));
});

const SLEET = [harmless, savedBy("dex"), adds(Then.effect(PRONE))];

export const CONJURING_SPELLS: readonly SpellPlugin[] = [
  spell(
    "summon-dragon summon-beast summon-fey summon-undead summon-aberration summon-construct summon-elemental summon-celestial summon-fiend giant-insect",
    summons,
  ),
  spell("wall-of-force", RING, blank, lingers({ events: [], barrier: {} })),
  // The heat beside the flames, the cover behind the blades, what the wind turns aside, and breaches are not played.
  partly(
    spell(
      "wall-of-stone",
      RING,
      slipsOut,
      lingers({ events: [], atOnce: true, barrier: { height: 20, opaque: true } }),
    ),
  ),
  partly(spell("wall-of-fire", wall(60), burns)),
  partly(spell("wall-of-ice", wall(100), lingers({ events: [], atOnce: true, barrier: { height: 10, opaque: true } }))),
  partly(spell("wind-wall", wall(50))),
  partly(spell("wall-of-thorns", wall(60), lingers({ ...AT_ONCE, difficult: true, obscures: true }))),
  partly(
    spell(
      "gust-of-wind",
      inArea({ shape: "line", size: 60, width: 10 }),
      harmless,
      savedBy("str"),
      adds(Then.push(15)),
      (action, casting) =>
        lingers(casting.rules === "2014" ? { events: ["turn-start"] } : { events: ["turn-end"], atOnce: true })(
          action,
          casting,
        ),
    ),
  ),
  ...inEdition(
    "2014",
    partly(spell("blade-barrier", wall(100), lingers({ ...IN_TIME, difficult: true }))),
    spell(
      "black-tentacles evards-black-tentacles",
      inArea({ shape: "cube", size: 20 }),
      savedBy("dex"),
      nothingOnASave,
      grips,
      (action, casting) => {
        const [caught = { outcomes: [] }] = action.impacts;
        const held = If.marked(action.id);
        const crushed = {
          if: [held],
          outcomes: caught.outcomes.filter(({ kind }) => kind === "damage"),
          source: caught.source,
        };
        const impacts = [crushed, { ...caught, if: [If.not(held)] }];
        return lingers({ ...IN_TIME, difficult: true, impacts })(action, casting);
      },
    ),
    partly(
      spell(
        "sleet-storm",
        inArea({ shape: "sphere", size: 40 }),
        ...SLEET,
        lingers({ ...IN_TIME, difficult: true, obscures: true }),
      ),
    ),
    spell("conjure-animals conjure-woodland-beings", summons),
  ),
  ...inEdition(
    "2024",
    partly(spell("blade-barrier", wall(100), lingers({ ...AT_ONCE, difficult: true }))),
    spell(
      "black-tentacles evards-black-tentacles",
      inArea({ shape: "cube", size: 20 }),
      savedBy("str"),
      nothingOnASave,
      grips,
      lingers({ ...AT_ONCE, difficult: true }),
    ),
    partly(
      spell(
        "sleet-storm",
        inArea({ shape: "sphere", size: 20 }),
        ...SLEET,
        lingers({ ...IN_TIME, difficult: true, obscures: true }),
      ),
    ),
    partly(spell("conjure-woodland-beings", inArea({ shape: "emanation", size: 10 }, "enemy"), lingers(AT_ONCE))),
    partly(
      spell(
        "conjure-animals",
        inArea({ shape: "sphere", size: 15 }, "enemy"),
        withLaterDamage,
        savedBy("dex"),
        nothingOnASave,
        lingers({ events: AT_ONCE.events }),
      ),
    ),
  ),
  // Its data would strike at once, where the guardian only waits.
  spell("guardian-of-faith", () => []),
];
