/** Moving through creatures, or landing on them. */
import type { Action } from "../../../../engine/model/action.js";
import { If } from "../../../../engine/model/build.js";
import { effectsIn, grantsFeature } from "../../../../engine/model/parts.js";
import { CELLS_ACROSS } from "../../../../engine/rules/creature/creature.js";
import type { Outcome } from "../../../../engine/rules/mechanics/outcome.js";
import type { Requirements } from "../../../../engine/rules/mechanics/requirement.js";
import { withImpacts } from "../../catalogue/traits/building.js";
import type { Step } from "../parsed-ability.js";
import { phrase, type Phrase, saying } from "../phrase.js";
import { about, all } from "../steps.js";

declare module "../parsed-ability.js" {
  interface ParsedAbility {
    rushes?: boolean;
  }
}

const FEET_PER_CELL = 5;
const CAN_MOVE = If.not(If.has(["grappled", "restrained", "prone"], "self"));
const isRush: Step = ({ ability }) => ability.rushes === true;

function rushing(wanted: Requirements, shape: (action: Action, across: number) => Action): Step {
  return (draft) => {
    const { ability, context, kind } = draft;
    if (kind !== "action" || ability.rushes || ability.save) return false;
    const across = FEET_PER_CELL * CELLS_ACROSS[context.block.size];
    Object.assign(ability, { rushes: true, aim: { area: { shape: "line", size: across }, single: false } });
    ability.target.push(...wanted);
    ability.self.push(CAN_MOVE);
    ability.adjustments.push((action) => shape(action, across));
    return (draft.aimed = true);
  };
}

/** What does not take its victims in needs the last of its movement to get clear of them. */
function tramples(wanted: Requirements = []): Step {
  const through = rushing(wanted, ({ movement, ...action }, across) => {
    const { feet = 0, safe } = movement ?? {};
    const engulfs = action.impacts.flatMap(effectsIn).some((effect) => grantsFeature(effect, "engulfed"));
    const area = {
      shape: "line",
      size: Math.max(FEET_PER_CELL, engulfs ? feet : feet - across),
      width: across,
    } as const;
    const rush: Outcome = { kind: "rush", feet, ...(safe && { safe }) };
    return withImpacts(
      { ...action, targeting: { type: "area", area, range: 0, affects: "any" } },
      { on: "self", outcomes: [rush] },
    );
  });
  return (draft) => draft.ability.movement !== undefined && through(draft);
}

function leaps(feet: number, takesFeet: number, wanted: Requirements = []): Step {
  return rushing(wanted, (action, across) => {
    const targeting = { type: "area", area: { shape: "cube", size: across }, range: feet, affects: "any" } as const;
    return withImpacts({ ...action, targeting, takesFeet }, { on: "self", outcomes: [{ kind: "rush", feet }] });
  });
}

export const RUSHES: readonly Phrase[] = [
  ...saying("tail", ({ ability }) => ability.movement !== undefined, "in a straight line"),
  ...saying("lead", ({ ability }) => ability.movement !== undefined, "@first while doing so"),
  phrase("predicate", "can move through the spaces of [any/a] <noun>", (noun) => tramples(noun.if)),
  phrase("predicate", "can enter [a] <noun> 's spaces", (noun) => tramples(noun.if)),
  phrase(
    "predicate",
    "spends <feet> of movement to jump/leap to a space within <feet> that contains 1 or more <noun>",
    (price, feet, noun) => leaps(feet, price, noun.if),
  ),
  phrase(
    "statement",
    "if @self jumps at least <feet> as part of its movement it can [then] use this action to land [on its feet] in a space that contains 1 or more <noun>",
    (feet, noun) => leaps(feet, feet, noun.if),
  ),
  // The trait that says how much room there is goes unread here, so the least is taken.
  phrase(
    "tail",
    "if it have room inside @chore",
    () =>
      ({ ability }) =>
        ability.rushes === true && ability.target.push(If.marksFewer("engulfed", 1)),
  ),

  ...saying(
    "lead",
    all(isRush, about("target")),
    "(when | the first time) @me enters a creature 's space [during this move]",
  ),
  ...saying(
    "qualifier",
    {},
    "whose space @me enters [for the first time] [during this move]",
    "in @my destination space",
  ),
  ...saying("tail", ({ ability }) => ability.save !== undefined, "target 's choice"),
  ...saying("other", { again: true }, "each of those creatures/targets"),
  ...saying("predicate", isRush, "be targeted once by the following effect"),
  ...saying("statement", isRush, "@self enters @other 's space"),

  // A creature that saves stays where it is, and the other goes past it or stops short.
  ...saying(
    "predicate",
    isRush,
    "can choose to be pushed 5 feet @lore",
    "moves to a unoccupied space within 5 feet of @me ['s]",
    "be pushed 5 feet out of @my space [into a unoccupied space @lore]",
  ),
  ...saying("lead", isRush, "if [there be] no unoccupied space [be within range]"),
  ...saying(
    "statement",
    isRush,
    "a creature that chooses not to be pushed @rest",
    "@other (fails the save instead | instead falls prone in @my space)",
  ),
];
