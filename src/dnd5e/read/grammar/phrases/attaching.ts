/** Attacks after which the attacker hangs on to its victim. It never lets go by choice. */
import { averageOf } from "../../../../engine/dice/odds.js";
import { Grant, If, Until } from "../../../../engine/model/build.js";
import type { Requirement } from "../../../../engine/rules/mechanics/requirement.js";
import { escapes, isCalled, onEffect, restates, takesHold } from "../effect-steps.js";
import type { Step } from "../parsed-ability.js";
import { phrase, type Phrase, saying } from "../phrase.js";
import { all, by, continuing, endsWith, lastEffect, say } from "../steps.js";
import { CERTAIN_ESCAPE } from "./harm.js";

const ATTACHED = "attached";
const IS_FREE = If.marksFewer(ATTACHED, 1);
const isAttached = restates(ATTACHED);

/** Where the text gives no way to pull it off, an action does. */
const attaches = takesHold(ATTACHED, [Grant.feature("clung-to")], [Until.escape(CERTAIN_ESCAPE)], {
  modifiers: [Grant.speed({ factor: 0 })],
});

function attacksOnly(wanted: Requirement): Step {
  return (draft) =>
    isAttached(draft) &&
    draft.extras.push({
      amend: (action) =>
        action.attack
          ? { ...action, requires: { ...action.requires, target: [...(action.requires?.target ?? []), wanted] } }
          : action,
    });
}

const onlyItsVictim = attacksOnly(If.any([IS_FREE], [If.marked(ATTACHED)]));

const hasTheBetterOfIt: Step = ({ item: { identifier, name }, extras }) =>
  extras.push({
    traits: [
      { id: identifier, name, modifiers: [Grant.roll({ on: "attack", mode: "advantage", if: [If.marked(ATTACHED)] })] },
    ],
  });

/** What it does to the head comes only with the blow by which it takes hold. */
const covers: Step = (draft) => {
  if (!isAttached(draft)) return false;
  draft.subject = "target";
  return say(draft.current.when, [IS_FREE]);
};

function satedBy(hp: number): Step {
  return (draft) => {
    const drain = lastEffect(draft, ({ periodic }) => periodic !== undefined)?.periodic?.damage.parts[0];
    const count = drain && Math.ceil(hp / Math.max(1, averageOf(drain.formula)));
    return (
      !!count && onEffect((effect) => say(effect.ends, [Until.turn("bearer", "end", count)]), isCalled(ATTACHED))(draft)
    );
  };
}

export const ATTACHING: readonly Phrase[] = [
  ...saying(
    "predicate",
    (draft) => (draft.subject === "self" || draft.sentence.pronoun) && attaches(draft),
    "[can] attaches to (it | @other)",
  ),
  ...saying("predicate", covers, "attaches (by engulfing | to) @whose head", "covers the target/creature"),
  ...saying("fact", (who) => (who === "self" ? [If.advantage()] : undefined), "have advantage against @other"),
  phrase("unit", "that <predicate>", (step) => ({ step: all(isAttached, by("target", step)) })),
  phrase("tail", "while @self be attached [in this way]", () =>
    all(isAttached, endsWith({ kind: "unless", holds: [If.bears(ATTACHED)] })),
  ),
  phrase("lead", "@first while [@me be] attached [to (it | @other | a creature/target)]", () =>
    continuing(isCalled(ATTACHED)),
  ),

  ...saying("predicate", by("self", attacksOnly(IS_FREE)), "doesn't/can't attack", "can't make @item attacks"),
  phrase(
    "predicate",
    "(can't (attack | make (@item |) attacks against) other/another creatures/targets | can attack (only | no other creature except) @other | can make this attack only against @other) [and/but have <mode> on its/the attack rolls]",
    (mode) => (mode === "disadvantage" ? undefined : by("self", all(onlyItsVictim, mode && hasTheBetterOfIt))),
  ),
  ...saying("tail", isAttached, "due to blood loss"),
  phrase(
    "statement",
    "@me do so after (it drains | draining) <number> hp [of blood] from (@other | its target) [or @other dies]",
    satedBy,
  ),
  ...saying(
    "statement",
    onEffect((effect) => effect.ends.push({ kind: "unless", holds: [If.up()] }), isCalled(ATTACHED)),
    "@me do so after @other be reduced to 0 hp",
  ),
  ...saying(
    "statement",
    isAttached,
    "@my speed becomes 0 it can't benefit from any bonus to its speed",
    "(@me | the attached @self) moves with @other [when @other moves] [requiring none @chore]",
  ),
  ...saying("predicate", isAttached, "can detach itself [@chore] 5 feet of [its] movement"),
  phrase(
    "statement",
    "@helper can [use/take a/its action to] [try to] detach/remove @self [from itself] [(doing so |) (by succeeding/succeed on | with | by making) <check>] [as a action]",
    (dc) => escapes(ATTACHED, dc === undefined ? CERTAIN_ESCAPE : dc || undefined),
  ),
];
