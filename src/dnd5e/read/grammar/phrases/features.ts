/** Rules that need no numbers: how a creature moves, and what it gets past. */
import { Grant, If } from "../../../../engine/model/build.js";
import type { Feature } from "../../../../engine/model/features.js";
import type { Step } from "../parsed-ability.js";
import { phrase, type Phrase, saying, scanner, table } from "../phrase.js";
import { about, all, by, grants, happens, IN_DATA, NOTHING } from "../steps.js";
import { dragging } from "../../catalogue/traits/building.js";
import { FIGHT_WORDS } from "../lexicon.js";

const has = (...features: Feature[]): Step => by("self", grants(...features.map(Grant.feature)));

/** The text explains the AC on the sheet. */
const acIsIncluded: Step = (draft) =>
  draft.kind === "trait" && !happens(draft) && /include|factored/.test(draft.item.description.value) && IN_DATA(draft);

export const FEATURES: readonly Phrase[] = [
  ...table("predicate", {
    "have advantage on [a] attack rolls [against a creature/target] if at least 1 of @my allies be within 5 feet of (it | @other | its target) [and the/that ally (isn't incapacitated | doesn't have the incapacitated condition)]":
      has("pack-tactics"),
    "doesn't provoke [a] opportunity attacks when it flies out of a enemy/creature 's reach": has("flyby"),
    "doesn't provoke [a] opportunity attacks [when it moves out of a enemy/creature 's reach]": has("agile"),
    "can (occupy | enter) ((another | a [hostile]) creature/enemy 's space | the same space as another creature) and (vice versa | stop there)":
      has("swarm"),
    "can move/squeeze through a/any space/opening (as narrow as (1 feet | @number inch) [wide] [without @chore] | [@lore] without squeezing)":
      has("amorphous"),
    "can move through any opening large enough for @lore": NOTHING,
    "can move through [other] creatures and objects as if it be/was difficult terrain": has("incorporeal"),
    "ignores [all] difficult terrain | (be unaffected | isn't affected/slowed) by difficult terrain":
      has("ignores-difficult-terrain"),
    "can take 1 reaction on every turn [in/of combat]": has("reactive"),
    "needn't spend extra movement to move a creature it be grappling": ({ extras }) => extras.push({ amend: dragging }),
    "can see invisible creatures [and objects]": has("sees-invisible"),
  }),
  ...saying(
    "statement",
    all(about("self"), has("ignores-difficult-terrain")),
    "[moving through] difficult terrain doesn't cost @me extra movement",
  ),
  // No plan ends a turn inside an object.
  phrase("statement", "@me takes @damage if it ends its turn inside a [solid] object", () => NOTHING),
  phrase(
    "statement",
    "if/when @me be subjected to a effect that allows it to make a [<ability>] save to take only half [the] damage @me instead takes no damage if it succeeds on the save and only half [the] damage if it fails",
    (ability) =>
      ability && ability !== "dex" ? undefined : all(about("self"), has(ability ? "evasion" : "avoidance")),
  ),
  phrase(
    "statement",
    "@me can't use this trait if it have the incapacitated condition",
    () => (draft) =>
      draft.latest?.lasting.some(({ modifiers }) =>
        modifiers.some((each) => each.kind === "feature" && each.feature === "evasion"),
      )
        ? true
        : (draft.latest?.when.push(If.not(If.has(["incapacitated"], "self"))) ?? false),
  ),
  scanner("statement", (tokens, at) => {
    const terms =
      at > 0
        ? []
        : tokens
            .map(({ word }) => word)
            .filter((word) => FIGHT_WORDS.has(word) || /^(?:if|when|until|action)$/.test(word));
    const isAboutAc = terms.includes("ac") && terms.every((word) => /^(?:ac|armor|shield|bonus?)$/.test(word));
    return isAboutAc ? [{ end: tokens.length, value: acIsIncluded, cost: 0.5 }] : [];
  }),
  ...saying("predicate", IN_DATA, "be immune to effects/features that turn undead"),
];
