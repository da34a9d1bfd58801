/** A trait by which a creature rises once from 0 HP, and which opens its mythic actions. */
import { type Phrase, phrase, saying } from "../phrase.js";
import { If, Then } from "../../../../engine/model/build.js";
import { about, all, does, IN_DATA, on } from "../steps.js";
import { type Step } from "../parsed-ability.js";

/** The id of the effect that it bears from then on. */
export const MYTHIC = "mythic";

const isRising: Step = ({ ability }) => ability.trigger?.event === "dropping";

const rises: Step = (draft) => {
  const { ability, item } = draft;
  if (ability.trigger?.event !== "death") return false;
  ability.trigger = { event: "dropping", if: [If.not(If.bears(MYTHIC))] };
  return all(
    about("self"),
    does(Then.alter({ kind: "negate" }), Then.effect({ id: MYTHIC, name: item.name, ends: [] })),
  )(draft);
};

export const MYTHIC_PHRASES: readonly Phrase[] = [
  ...saying("event", on("death"), "@me would be reduced to 0 hp"),
  ...saying("predicate", rises, "doesn't die [or fall unconscious]"),
  phrase(
    "statement",
    "(instead @me regains | @my [current] hp total instead resets to) <amount> hp",
    (formula) => (draft) => (isRising(draft) || rises(draft)) && draft.latest?.others.push(Then.heal(formula)),
  ),
  ...saying("statement", isRising, "@me can use @lore mythic actions @rest", "award a party @rest"),
  ...saying("statement", IN_DATA, "if @my mythic trait be active @rest"),
];
