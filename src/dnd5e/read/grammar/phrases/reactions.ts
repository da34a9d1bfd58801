/** What a reaction changes about the event that it answers. */
import type { EventName } from "../../../../engine/model/event.js";
import { If, Then } from "../../../../engine/model/build.js";
import { countering } from "../../../../engine/model/idioms.js";
import type { Alteration } from "../../../../engine/rules/mechanics/alteration.js";
import type { Requirements } from "../../../../engine/rules/mechanics/requirement.js";
import type { Step } from "../parsed-ability.js";
import { type Phrase, phrase, saying } from "../phrase.js";
import { about, all, does, on, requires } from "../steps.js";
import { ANY_ATTACK } from "./triggers.js";

/** A text speaks of being hit, or of the attack, where the engine has an event for each moment of it. */
function alters(change: Alteration, event: EventName, from: readonly EventName[], unsaid?: Requirements): Step {
  return (draft) => {
    if (!draft.ability.trigger && (!unsaid || on(event, unsaid)(draft) === false)) return false;
    const { trigger } = draft.ability;
    if (!trigger || ![event, ...from].includes(trigger.event)) return false;
    // The damage that is about to be taken has not felled it yet.
    const wanted = [...(trigger.if ?? []).filter(({ kind }) => kind !== "hp"), ...(unsaid ?? [])];
    const distinct = [...new Map(wanted.map((each) => [JSON.stringify(each), each])).values()];
    draft.ability.trigger = { ...trigger, event, if: distinct.length > 0 ? distinct : undefined };
    return all(about("self"), does(Then.alter(change)))(draft);
  };
}

const ATTACK: readonly EventName[] = ["targeted", "struck"];
const halves: Step = (draft) =>
  alters(
    { kind: "scaleDamage", factor: 0.5 },
    draft.ability.trigger?.event === "damaged" ? "damaged" : "attacked",
    ATTACK,
  )(draft);

const answersSpell: Step = ({ ability }) => ability.trigger?.event === "spell-cast";

/** Without a spell level of its own, it always needs the check. */
function counters(checkBonus: number): Step {
  return ({ ability }) =>
    ability.trigger?.event === "spell-cast" &&
    ability.adjustments.push((action) => ({ ...action, impacts: [countering({ checkBonus })] }));
}

declare module "../meanings.js" {
  interface Meanings {
    armorBonus: number;
  }
}

export const REACTIONS: readonly Phrase[] = [
  phrase("armorBonus", "(adds | increases its ac by | gains a) [+] <number> [to (its |) ac]", (bonus) => bonus),
  phrase(
    "predicate",
    "[can] <armorBonus> against <attack> [that would hit it] [possibly causing (it | the attack) to miss]",
    (bonus, kind) => alters({ kind: "armor", bonus }, "attacked", ATTACK, kind),
  ),
  ...saying(
    "predicate",
    halves,
    "[can] halves (the attack 's damage | the damage) [against it | it takes] [round down]",
  ),
  phrase("predicate", "[can] halves the damage [(that |) it takes] from <attack> that hits it", (kind) =>
    alters({ kind: "scaleDamage", factor: 0.5 }, "attacked", [], kind),
  ),
  phrase(
    "predicate",
    "[can] reduces the damage [it takes] [from the/that attack] by <amount>",
    (formula) => (draft) => {
      const isHit = draft.ability.trigger?.event === "struck";
      return alters({ kind: "reduceDamage", formula }, "damaged", ["struck"], isHit ? [ANY_ATTACK] : undefined)(draft);
    },
  ),
  ...saying(
    "predicate",
    alters({ kind: "disadvantage" }, "targeted", []),
    "[can] [@flavour] (imposes | giving the attacker) disadvantage on the/that attack [roll]",
  ),
  ...saying(
    "lead",
    (draft) => draft.ability.trigger?.event === "attacked" && requires([If.is("foiled")])(draft),
    "on a miss",
  ),
  phrase("statement", "@me chooses a small or medium ally within <feet> of itself", (feet) =>
    alters({ kind: "redirect", feet }, "targeted", []),
  ),
  ...saying(
    "statement",
    ({ ability }) => ability.trigger?.event === "targeted" && ability.outcomes.some(({ others }) => others.length > 0),
    "@self and that ally swap places @rest",
  ),
  phrase(
    "statement",
    "its destination [space] must be within <feet> of the triggering creature",
    (beside) =>
      ({ ability }) =>
        ability.trigger !== undefined &&
        ability.adjustments.push(({ targeting, ...action }) =>
          targeting.type === "teleport" ? { ...action, targeting: { ...targeting, beside } } : [],
        ),
  ),
  ...saying("tail", answersSpell, "countering the spell"),
  ...saying(
    "statement",
    answersSpell,
    "this [reaction] works like [the] counterspell [spell] except @me must [always] make a [spellcasting] ability check no matter the spell level",
  ),
  phrase("statement", "@my ability check for this be <signed>", counters),
];
