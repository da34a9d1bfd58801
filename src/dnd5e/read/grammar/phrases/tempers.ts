/** What a creature's own nature makes it do: fight recklessly, go berserk, or split in two. */
import { Grant, If, Then } from "../../../../engine/model/build.js";
import type { Requirement } from "../../../../engine/rules/mechanics/requirement.js";
import { gaining, recklessly, SELF, THIS_TURN, variantOf, withImpacts } from "../../catalogue/traits/building.js";
import type { Step } from "../parsed-ability.js";
import { type Phrase, phrase, saying } from "../phrase.js";
import { about, all, by, does, on, sets } from "../steps.js";

const isSplitting: Step = ({ ability }) =>
  ability.outcomes.some(({ others }) => others.some(({ kind }) => kind === "split"));
const isBerserk: Step = ({ ability }) =>
  ability.outcomes.some(({ others }) => others.some(({ kind }) => kind === "table"));
const hasHp = (least: number): Requirement => If.not(If.hp(least - 1, "self"));

/** It lasts while it is bloodied, or else until all its HP are back. */
function goesBerserk(formula: string, face: number): Step {
  return (draft) => {
    const bloodied = [...draft.ability.self, ...(draft.ability.trigger?.if ?? [])].find(
      ({ kind }) => kind === "bloodied",
    );
    const ends = [{ kind: "unless", holds: [bloodied ?? If.is("wounded")] } as const];
    const rage = Then.effect({
      id: "gone-berserk",
      name: draft.item.name,
      modifiers: [Grant.feature("berserk")],
      ends,
    });
    const rows = [{ from: face, to: face, impact: { outcomes: [rage] } }];
    return (
      draft.ability.trigger?.event === "turn-start" && all(about("self"), does({ kind: "table", formula, rows }))(draft)
    );
  };
}

const reckless: Step = ({ ability, extras, item: { id: key, identifier: id, name } }) => {
  if (ability.trigger?.event !== "turn-start") return false;
  ability.trigger = undefined;
  return extras.push({ actions: [recklessly({ key, id, name, cost: "free", targeting: SELF, impacts: [] })] });
};

/** A hit on such a creature leaves a mark for the turn, which the ability then needs. */
function afterHurting(wanted: Requirement): Step {
  return ({ ability, extras, item: { identifier: id, name } }) => {
    const mark = { ...gaining({ id, name }, {}, THIS_TURN), if: [wanted] };
    ability.self.push(If.bears(id));
    return extras.push({ amend: (action) => (action.attack ? withImpacts(action, mark) : action) });
  };
}

export const TEMPERS: readonly Phrase[] = [
  ...saying(
    "predicate",
    by("self", reckless),
    "can (gain | choose to have) advantage on [all] melee [weapon] attack rolls [it makes] during that turn but attack rolls against @me have advantage until the start of @my next turn",
  ),
  phrase(
    "statement",
    "roll [a] <amount>",
    (formula) => (draft) => draft.ability.trigger?.event === "turn-start" && (draft.rolled = formula),
  ),
  phrase(
    "statement",
    "on a <number> @me goes berserk",
    (face) => (draft) => draft.rolled !== undefined && goesBerserk(draft.rolled.replace(/^d/, "1d"), face)(draft),
  ),
  ...saying(
    "statement",
    isBerserk,
    "on each of its turns while berserk @rest",
    "if no creature be near @rest",
    "once @me goes berserk @rest",
    // Its creator is no part of the fight, and the GM removes the effect if someone calms it.
    "@my creator if within @rest",
    "@me must be able to hear its creator @rest",
    "if the/this check succeeds @me ceases be berserk [until @rest]",
    "if it takes damage while @lore hp @lore berserk again",
  ),
  phrase("lead", "after deal damage to a creature that be bloodied", () => afterHurting(If.bloodied())),

  phrase("event", "@self that be medium or larger be subjected to <damageTypes> damage", (types) =>
    all(on("exposed", [If.damageType(...types)]), about("self")),
  ),
  ...saying("predicate", by("self", does({ kind: "split" })), "splits into 2 new @thing"),
  phrase(
    "statement",
    "trigger while @me be large or medium and have <number> + hp it becomes bloodied or be subjected to <damageTypes> damage",
    (least, types) =>
      all(
        on("exposed", [If.damageType(...types), hasHp(least)]),
        sets({
          adjustments: [
            (action) => [
              action,
              {
                ...variantOf(action, "bloodied"),
                when: { event: "damaged", if: [hasHp(least), If.is("justBloodied")] },
              },
            ],
          ],
        }),
      ),
  ),
  ...saying(
    "statement",
    isSplitting,
    "each new @thing have hp equal to half @lore",
    "[each] new @thing be 1 size smaller @rest",
    "the original @thing 's hp be divided evenly @rest",
  ),
];
