/** Rules that need no numbers: how a creature moves, and what it gets past. */
import { Grant, If } from "../../../../engine/model/build.js";
import type { Action } from "../../../../engine/model/action.js";
import type { EffectTemplate } from "../../../../engine/model/effect.js";
import { imposes } from "../../../../engine/model/parts.js";
import { withEffects } from "../../catalogue/traits/building.js";
import type { Feature } from "../../../../engine/model/features.js";
import type { Step } from "../parsed-ability.js";
import { type Phrase, phrase, saying, table } from "../phrase.js";
import { about, all, by, grants, IN_DATA, NOTHING } from "../steps.js";

/** Whomever it grapples comes along when it moves. */
function dragging(action: Action): Action {
  const dragged = (effect: EffectTemplate): EffectTemplate =>
    imposes(effect, "grappled")
      ? { ...effect, modifiers: [...(effect.modifiers ?? []), Grant.feature("dragged")] }
      : effect;
  return { ...action, impacts: action.impacts.map((impact) => withEffects(impact, dragged)) };
}

const has = (...features: Feature[]): Step => by("self", grants(...features.map(Grant.feature)));

export const FEATURES: readonly Phrase[] = [
  ...table("predicate", {
    "have advantage on [a] attack rolls against a creature/target if at least 1 of @my allies be within 5 feet of (it | @other) [and the/that ally (isn't incapacitated | doesn't have the incapacitated condition)]":
      has("pack-tactics"),
    "doesn't provoke [a] opportunity attacks when it flies out of a enemy/creature 's reach": has("flyby"),
    "doesn't provoke [a] opportunity attacks [when it moves out of a enemy/creature 's reach]": has("agile"),
    "can (occupy | enter) (another | a [hostile]) creature/enemy 's space and (vice versa | stop there)": has("swarm"),
    "can move through (a/any space/opening/gap) as narrow/small as 1 inch/feet [wide] [without squeezing | without expending extra movement to do so]":
      has("amorphous"),
    "can move through any opening large enough for @lore [squeezing]": NOTHING,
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
    "if/when @me be subjected to a effect that allows it to make a dex save to take only half damage @me instead takes no damage if it succeeds on the save and only half damage if it fails",
    () => all(about("self"), has("evasion")),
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
  ...saying(
    "statement",
    (draft) => draft.sentence.when.length === 0 && IN_DATA(draft),
    "[while @me be wearing (no | light or no) armor (and wielding no shield |)] @my ac includes its @ability modifier [included in (the/its | @my) ac]",
  ),
  ...saying("predicate", IN_DATA, "be immune to (effects/features that turn undead | be turned)"),
];
