/** Further ways in which an action says what it does to its target's rolls, speed and health. */
import { Grant, If } from "../../../../engine/model/build.js";
import type { Meanings } from "../meanings.js";
import type { Step } from "../parsed-ability.js";
import { type Phrase, phrase, saying, table } from "../phrase.js";
import { about, all, by, grants, IDLE } from "../steps.js";
import { labelled } from "./endings.js";

const IS_SOURCE = If.is("isSource");

const changes = (rolls: Meanings["rolls"], mode: Meanings["mode"]): Step =>
  rolls.length > 0 ? grants(...rolls.map((each) => ({ ...each, mode }))) : IDLE;

export const AFFLICTIONS: readonly Phrase[] = [
  ...table("against", {
    "against @self": [IS_SOURCE],
    "against creatures/targets other than @self | not made against @self": [If.not(IS_SOURCE)],
    "that use str": [If.attack("melee")],
  }),
  phrase("predicate", "makes <rolls> with <mode>", changes),
  ...saying("predicate", grants(Grant.speed({ factor: 0.5 })), "have its speed halved"),
  phrase("predicate", "have its speed reduced by <feet>", (feet) => grants(Grant.speed({ feet: -feet }))),
  phrase("statement", "<whose> speed (increases | be increased) by <number> [feet]", (who, feet) =>
    all(about(who), grants(Grant.speed({ feet }))),
  ),
  ...saying("condition", "unconscious", "asleep and remain unconscious"),
  // The trait that describes a disease is read by itself.
  ...saying(
    "predicate",
    by(
      "target",
      all((draft) => (draft.aftermath = true), labelled("cursed")),
    ),
    "contracts @scene [see @chore]",
  ),
];
