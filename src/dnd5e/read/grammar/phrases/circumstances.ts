/** What follows "if", "while" and "unless". */
import { If } from "../../../../engine/model/build.js";
import type { Requirement, Requirements } from "../../../../engine/rules/mechanics/requirement.js";
import type { Circumstance, State } from "../meanings.js";
import { type Phrase, phrase, saying, table } from "../phrase.js";

declare module "../meanings.js" {
  interface Meanings {
    /** A state that is a matter of place: "in dim light", "on the ground". */
    whereabouts: State;
    /** "Has an Intelligence of 4 or lower". */
    score: Requirement;
  }
}

const ALWAYS = (): Requirements => [];
const ofTarget =
  (...wanted: Requirement[]): State =>
  (who) =>
    who === "target" ? wanted : undefined;
const ofSelf =
  (...wanted: Requirement[]): State =>
  (who) =>
    who === "self" ? wanted : undefined;

function negated(wanted: Requirements | undefined): Requirements | undefined {
  const [first, ...others] = wanted ?? [];
  return first && wanted && [If.not(others.length > 0 ? If.any(wanted) : first)];
}

function both<Args extends unknown[]>(
  ...parts: ((...args: Args) => Requirements | undefined)[]
): (...args: Args) => Requirements | undefined {
  return (...args) => {
    const found = parts.map((part) => part(...args));
    return found.every((each) => each !== undefined) ? found.flat() : undefined;
  };
}

const not =
  (state: State): State =>
  (who, draft) =>
    negated(state(who, draft));

const STATES: readonly Phrase[] = [
  phrase("state", "<alternatives>", (wanted) => (who) => [
    who === "self" && wanted.kind === "has" ? { ...wanted, who } : wanted,
  ]),
  phrase("state", "<size> or smaller", (size) => ofTarget(If.size(size))),
  phrase(
    "state",
    "[a] <noun> [<qualifiers>] [or (a |) flammable object (that isn't be worn or carried |)]",
    (noun, more) =>
      more?.event || more?.aim?.within || noun.aim?.ally
        ? undefined
        : ofTarget(...(noun.if ?? []), ...(more?.if ?? [])),
  ),
  phrase("state", "within <feet> of (@me | @other)", (feet) => () => [If.within(feet)]),
  ...table("state", {
    bloodied: (who) => [If.bloodied(who)],
    "at/below half [of] its hp [maximum] [or fewer]": (who) => [If.bloodied(who)],
    "grappled by @me": ofTarget(If.grappled()),
    "grappling a/another creature/target": ofSelf(If.not(If.holdsFewer(1))),
    "in sunlight or [in] running water": () => [If.is("sunlight")],
    conscious: (who) => [If.not(If.has(["unconscious"], who))],
    "within 5 feet of a ally of @self [that isn't incapacitated]": ofTarget(If.is("allyBeside")),
  }),
  phrase("state", "<whereabouts>", (state) => state),
  phrase("states", "<state> @counted or <states>", (a, b) => (who, draft) => {
    const [first, second] = [a(who, draft), b(who, draft)];
    return first && second && [If.any(first, second)];
  }),
  phrase("states", "<state> [@counted and <states>]", (a, b) => (b ? both(a, b) : a)),
];

const FACTS: readonly Phrase[] = [
  phrase("fact", "be/remains <states>", (state) => state),
  phrase("fact", "isn't <states>", not),
  phrase("fact", "have the <alternatives> condition", (wanted) => (who) => [
    wanted.kind === "has" ? If.has(wanted.conditions, who) : wanted,
  ]),
  phrase("fact", "doesn't have the <conditions> condition", (conditions) => (who) => [If.not(If.has(conditions, who))]),
  phrase("fact", "have <number> hp or fewer", (hp) => (who) => [If.hp(hp, who)]),
  phrase("fact", "have at least <number> hp", (hp) => (who) => [If.not(If.hp(hp - 1, who))]),
  phrase("fact", "<score>", ofTarget),
  phrase("score", "have/with a <ability> [score] of <number> or lower/fewer", (ability, atMost) => ({
    kind: "score",
    ability,
    atMost,
  })),
  phrase("score", "have/with a <ability> of <number> or higher/more", (ability, least) => ({
    kind: "score",
    ability,
    atMost: least - 1,
    not: true,
  })),
  phrase("qualifier", "<score>", (wanted) => ({ if: [wanted] })),
  phrase("qualifier", "<whereabouts>", (state) => ({ if: state("target") })),
  phrase("fact", "have 0 hp", () => (who) => [If.hp(0, who)]),
  phrase(
    "fact",
    "moves/moved/flies [at] [least] <number> [+] feet [straight | in a straight line] ([toward] (it | @other | a target/creature) | towardit) [before the hit/attack]",
    (feet) => ofSelf(If.charged(feet)),
  ),
  phrase("fact", "doesn't have <number> [other] creatures grappled", (count) => ofSelf(If.holdsFewer(count))),
  ...table("fact", {
    "have half [of] its hp [or fewer]": (who) => [If.bloodied(who)],
    "doesn't have all [of] its hp | be missing any [of] [its] hp": ofTarget(If.is("wounded")),
    "hasn't taken a turn": ofTarget(If.is("yetToAct")),
    "can see (@me | @other)": (who) => [If.sees(who)],
    "can hear (@me | the @thing)": (who) => [If.not(If.has(["deafened"], who))],
    "have/had advantage on the attack [roll]": () => [If.advantage()],
    "doesn't have disadvantage on the attack [roll]": () => [{ kind: "rollMode", mode: "disadvantage", not: true }],
    "doesn't have another/a creature grappled | have no creature grappled | isn't @thing a creature": ofSelf(
      If.holdsFewer(1),
    ),
    "have a creature grappled": ofSelf(If.not(If.holdsFewer(1))),
    "doesn't have a @thing wound": ofTarget(),
    "surprises a creature": ofSelf(If.has(["surprised"])),
  }),
  phrase("facts", "<fact> [@unbroken and <facts>]", (a, b) => (b ? both(a, b) : a)),
];

export const CIRCUMSTANCES: readonly Phrase[] = [
  ...STATES,
  ...FACTS,
  phrase("circumstance", "<who> <facts>", (who, facts): Circumstance => (draft) => {
    // "It" is the one of the two of whom this can be said.
    const [meant, other] =
      who === "it" ? ([draft.subject, draft.subject === "self" ? "target" : "self"] as const) : [who];
    if (who !== "it") draft.subject = who;
    return facts(meant, draft) ?? (other && facts(other, draft));
  }),
  ...table("circumstance", {
    "the attack [roll] have/had advantage": () => [If.advantage()],
  }),
  phrase("circumstances", "<circumstance> [@unbroken and <circumstances>]", (a, b) => (b ? both(a, b) : a)),
  phrase("proviso", "(if/while/when | provided [that] | as long as) <circumstances>", (holds) => holds),
  phrase("proviso", "unless <circumstances>", (holds) => (draft) => negated(holds(draft))),
  phrase("proviso", "@first <whereabouts> @pause", (state) => (draft) => state("self", draft)),
  phrase("proviso", "while/when/if <states>", (state) => (draft) => state(draft.subject, draft)),
  ...saying(
    "proviso",
    () => [If.is("firstRound")],
    "during/in/on the first round of [a/each] combat | during its first turn",
  ),
  ...saying("proviso", ALWAYS, "if it can | if within range"),
];
