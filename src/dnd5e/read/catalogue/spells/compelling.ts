/** Spells that decide what a creature does in its turn. */
import { Grant, If, Save, Then, Until } from "../../../../engine/model/build.js";
import { confusion, Must } from "../../../../engine/model/compulsions.js";
import { saveIn } from "../../../../engine/model/parts.js";
import { spell, type SpellPlugin, type Step } from "./plugin.js";
import { adds, changes, effectOf, gives, only, REPEATS, targets } from "./steps.js";

const MASS_SUGGESTED = 12;
const HEARS = If.not(If.has(["deafened"]));
const LEAVES = gives({ conditions: ["charmed"], modifiers: [Must.flee()] }, [Until.after("damaged")]);

/** Whoever is being fought saves with advantage, and again whenever it takes damage. */
const dominates: Step = changes((impact, casting, action) => {
  const save = { abilities: ["wis"], dc: saveIn(impact)?.dc ?? casting.dc, half: false, advantage: true } as const;
  const rules = { conditions: ["charmed"], modifiers: [Must.obey(), Grant.feature("no-reactions")] } as const;
  return {
    ...impact,
    test: Save.of(save),
    outcomes: [Then.effect(effectOf(action, casting, rules, [{ kind: "saveOnDamage", save }]))],
  };
});

const confuses: Step = (action, casting) => gives({ modifiers: confusion(action) }, REPEATS)(action, casting);

export const COMPELLING_SPELLS: readonly SpellPlugin[] = [
  spell("dominate-beast", targets("enemy"), only([If.type("beast")]), dominates),
  spell("dominate-person", targets("enemy"), only([If.type("humanoid")]), dominates),
  spell("dominate-monster", targets("enemy"), dominates),
  spell("dissonant-whispers", adds({ kind: "recoil" })),
  // The suggestion is taken to be that it should leave.
  spell("suggestion", targets("enemy"), only([HEARS]), LEAVES),
  spell("mass-suggestion", targets("enemy", MASS_SUGGESTED), only([HEARS]), LEAVES),
  spell("confusion", confuses),
  spell(
    "fear",
    gives({ conditions: ["frightened"], modifiers: [Must.flee(true)] }, [
      { kind: "repeat", if: [If.not(If.sees("self"))] },
    ]),
  ),
];
