/** Spells that curse, haunt or overwhelm, where the data has the roll and nothing of what follows from it. */
import type { Impact } from "../../../../engine/model/ability.js";
import { Grant, If, Save, Then, Until } from "../../../../engine/model/build.js";
import { damageIn, saveIn } from "../../../../engine/model/parts.js";
import type { Condition } from "../../../../engine/model/vocabulary.js";
import { THIS_TURN, variantOf, withOutcomes } from "../traits/building.js";
import { inEdition, spell, type SpellPlugin, type Step } from "./plugin.js";
import {
  bare,
  CASTERS_NEXT_TURN,
  changes,
  effectOf,
  gives,
  harmless,
  inArea,
  only,
  partly,
  REPEATS,
  savedBy,
  targets,
} from "./steps.js";

/** `dice` at the spell's own level, and two more for each level above. */
function pool(dice: number, faces: number, unlessImmuneTo: Condition): Step {
  return changes((_, { upcast }) => ({
    test: { kind: "hpPool", formula: `${dice + 2 * upcast}d${faces}`, unlessImmuneTo },
    outcomes: [],
  }));
}

/** At the end of each of its turns the target saves again: a failure deals the damage, and a success ends the spell. */
const haunts: Step = changes((impact, casting, action) => {
  const save = Save.of({ ...(saveIn(impact) ?? Save.against("wis", casting.dc)), half: false });
  const again: Impact = {
    test: save,
    outcomes: [Then.damage(damageIn(impact))],
    otherwise: { outcomes: [{ kind: "lift", id: action.id }] },
  };
  const nightmare = Grant.ability({ event: "turn-end" }, "self", again);
  if (casting.rules === "2014") {
    const effect = effectOf(action, casting, { conditions: ["frightened"], modifiers: [nightmare] });
    return { test: save, outcomes: [Then.effect(effect)] };
  }
  const modifiers = [Grant.roll({ on: "attack", mode: "disadvantage" }), nightmare];
  return withOutcomes(impact, Then.effect(effectOf(action, casting, { modifiers })));
});

/** Of the curses, the two that need no more than a roll. The item's own effects stand for others. */
const curses: Step = (action, casting) => {
  const shaken = Grant.roll({ on: "attack", mode: "disadvantage", if: [If.is("isSource")] });
  const withering = Grant.rider({
    if: [If.marked(action.id)],
    outcomes: [Then.damage([{ formula: "1d8", type: "necrotic", properties: ["mgc"] }])],
  });
  const own = { id: `${action.id}-caster`, name: action.name, modifiers: [withering], ends: casting.ends };
  const withers = changes((impact) =>
    withOutcomes(
      impact,
      Then.effect(effectOf(action, casting, {})),
      Then.branch({ on: "self", outcomes: [Then.effect(own)] }),
    ),
  );
  return [gives({ modifiers: [shaken] })(action, casting), withers(variantOf(action, "withering"), casting)].flat();
};

const AWAKE = If.not(If.has(["unconscious"]));

export const AFFLICTING_SPELLS: readonly SpellPlugin[] = [
  spell("phantasmal-killer", targets("enemy"), savedBy("wis"), haunts),
  spell("bestow-curse", targets("enemy"), harmless, savedBy("wis"), bare(curses)),
  ...inEdition(
    "2014",
    spell(
      "sleep",
      inArea({ shape: "sphere", size: 20 }),
      only([AWAKE, If.not(If.type("undead"))]),
      pool(5, 8, "charmed"),
      gives({ conditions: ["unconscious"] }, [Until.after("damaged")]),
    ),
    spell(
      "color-spray",
      inArea({ shape: "cone", size: 15 }),
      only([If.not(If.has(["unconscious", "blinded"]))]),
      pool(6, 10, "blinded"),
      (action, casting) =>
        gives({ conditions: ["blinded"] }, casting.ownTurn ? CASTERS_NEXT_TURN : THIS_TURN)(action, casting),
    ),
  ),
  ...inEdition(
    "2024",
    partly(
      spell(
        "ray-of-enfeeblement",
        targets("enemy"),
        harmless,
        bare(gives({ modifiers: [{ kind: "damagePenalty", formula: "1d8" }] }, REPEATS)),
      ),
    ),
    partly(
      spell(
        "telekinesis",
        targets("enemy"),
        only([If.size("huge")]),
        harmless,
        gives({ conditions: ["restrained"] }, CASTERS_NEXT_TURN),
      ),
    ),
  ),
];
