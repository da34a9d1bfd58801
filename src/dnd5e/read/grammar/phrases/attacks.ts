/** The head of an attack, its hit, and what it does to hold its target. */
import { Grant, If, Then, Until } from "../../../../engine/model/build.js";
import { dealsDamage, ofKind } from "../../../../engine/model/parts.js";
import type { Requirements } from "../../../../engine/rules/mechanics/requirement.js";
import { amending, variantOf } from "../../catalogue/traits/building.js";
import { TOUCH_FEET } from "../../items/targeting.js";
import type { Draft, Lasting, ParsedAbility, Step } from "../parsed-ability.js";
import { type Phrase, phrase, saying, table } from "../phrase.js";
import { about, all, by, does, endsWith, IN_DATA, lastEffect, NOTHING, say, sets } from "../steps.js";
import type { DamagePhrase } from "../tokens.js";
import { harms } from "./harm.js";
import { WITH_THE_GRAPPLE } from "./holding.js";

declare module "../meanings.js" {
  interface Meanings {
    /** Damage in place of the attack's own, whose type goes without saying. */
    lesser: DamagePhrase;
  }
}

const inAttack =
  (step: Step): Step =>
  (draft) =>
    draft.kind === "attack" && step(draft);
/** Before the hit. A second head would be that of another attack. */
const inHead = (step: Step): Step => inAttack((draft) => !draft.ability.base && step(draft));
const isHold = ({ conditions }: Lasting): boolean => conditions.includes("grappled");

/** It holds no more than so many. Its attack goes on, but grapples no one else. */
function holdsUpTo(count: number): Step {
  return (draft) => {
    const outcome = draft.ability.outcomes.find(({ lasting }) => lasting.some(isHold)) ?? draft.current;
    if (!outcome.damage) return say(outcome.when, [If.holdsFewer(count)]);
    return say(draft.ability.target, [If.holdsFewer(count)]);
  };
}

/** While it holds one creature, these of its attacks are for that one alone, or for anyone but that one. */
function restricts(items: readonly string[], wanted: Requirements): Step {
  return (draft) => {
    if (!lastEffect(draft, isHold)) return false;
    if (items.includes(draft.item.id)) say(draft.ability.target, wanted);
    return draft.extras.push({
      amend: (action) =>
        action.source?.itemId !== draft.item.id && items.includes(action.source?.itemId ?? "")
          ? { ...action, requires: { ...action.requires, target: amending(action.requires?.target, wanted) } }
          : action,
    });
  };
}

const ONE_AT_A_TIME = [If.holdsFewer(1)];
const onlyThatOne: Step = (draft) => restricts([draft.item.id], ONE_AT_A_TIME)(draft);
const modes = (...kinds: NonNullable<ParsedAbility["modes"]>): Step => inHead(sets({ modes: kinds }));
const onHit = ({ subject }: Draft): boolean => subject === "target";

const HEAD: readonly Phrase[] = [
  ...table("statement", {
    "melee [weapon/spell] attack [roll]": modes("melee"),
    "ranged [weapon/spell] attack [roll]": modes("ranged"),
    "melee or ranged [weapon/spell] attack [roll]": modes("melee", "ranged"),
    "hit or miss the @thing returns to @my hand @rest": inAttack(NOTHING),
  }),
  phrase("tail", "<signed> [to hit]", (toHit) => inHead(sets({ toHit }))),
  phrase("tail", "[or] reach <number> [feet]", (reach) => inHead(sets({ reach }))),
  ...saying("tail", inHead(NOTHING), "to hit | reach | single target"),
  phrase("tail", "<feet>", (reach) => inHead(sets({ reach }))),
  phrase("tail", "[or/and] range/ranged <number> [feet] [<number>] [feet]", (normal, long) =>
    inHead(sets({ range: { normal, long } })),
  ),
  phrase("tail", "<creatures>", ({ aim, event, if: wanted = [] }) =>
    aim?.single && !aim.count && !event
      ? inHead(({ ability }) => (ability.aim = aim) && say(ability.target, wanted))
      : undefined,
  ),
  phrase("tail", "with advantage <proviso>", (proviso) =>
    inHead((draft) => (draft.ability.advantage = proviso(draft)) ?? false),
  ),
  ...saying("lead", inAttack(about("target")), "hit @pause | @first hit | @first it @pause | on a [successful] hit"),
  phrase("statement", "<damages>", (damage) => all(about("target"), harms(damage))),
  phrase("tail", "plus [a extra] <damages>", (damage) => (draft) => onHit(draft) && harms(damage, true)(draft)),
  phrase("statement", "<damage> plus <damages> <proviso>", (base, extra, proviso) =>
    all(about("target"), harms(base), (draft) => {
      const when = proviso(draft);
      return when
        ? draft.ability.outcomes.unshift({ on: "target", when: [...when], damage: extra, lasting: [], others: [] })
        : false;
    }),
  ),
  phrase("lesser", "<damages> [@my choice]", (damage) => damage),
  phrase("tail", "or <lesser> <proviso>", (damage, proviso) =>
    inAttack((draft) => {
      const when = proviso(draft);
      return (
        when !== undefined &&
        !draft.ability.instead &&
        !draft.ability.save &&
        (draft.ability.instead = { damage, when })
      );
    }),
  ),
  phrase("tail", "[in melee] or <damages> at range", (damage) =>
    inAttack(sets({ instead: { damage, when: [If.attack("ranged")] } })),
  ),
  // dnd5e has an attack mode or an activity for each of these.
  ...saying(
    "tail",
    inAttack(NOTHING),
    "[or] @damages (if/when [used/wielded] with/in 2 hands | if/when used 2 handed) [to make a melee attack]",
    "[or] [@signed to hit | @damage] with shillelagh",
    "or @damage (in small or medium form | while/if enlarged)",
  ),
];

const HOLDS: readonly Phrase[] = [
  phrase("tail", "escape/escaped dc <number>", (dc) => endsWith(Until.escape(dc))),
  ...saying("tail", endsWith(Until.escape()), "escape check"),
  phrase("tail", "until this/the grapple ends", () => (draft) => lastEffect(draft, isHold) !== undefined),
  ...saying(
    "expiry",
    (draft) => !!ofKind(draft.ability.target, "grappled") && endsWith(WITH_THE_GRAPPLE)(draft),
    "this/the grapple ends | (it | @other) escapes (the | @my) grapple",
  ),
  phrase("tail", "from 1 of <number> @thing", holdsUpTo),
  phrase("tail", "from both/all [@number] [of its] @thing", () => holdsUpTo(1)),
  phrase("predicate", "have <number> @chore each [of that] can grapple [only] 1/a <noun> [at a time]", (count, noun) =>
    all(holdsUpTo(count), ({ current }) => say(current.when, noun.if ?? [])),
  ),
  phrase(
    "predicate",
    "can [only] grapple [only | up to | no more than] <number> creatures/targets [at a/1 time]",
    holdsUpTo,
  ),
  phrase(
    "predicate",
    "can [only] have [only | up to | no more than] <number> creatures/targets grappled [by this action | (in |) this way] at a/1 time",
    (count) => (count === 1 ? ({ ability }) => say(ability.target, ONE_AT_A_TIME) : holdsUpTo(count)),
  ),
  phrase(
    "predicate",
    "can grapple 1 large creature or up to <number> medium or smaller creatures [at a/1 time] [with @item]",
    holdsUpTo,
  ),
  phrase(
    "predicate",
    "can't [use/make] [a] <items> [attack] [on/against/to] (another | a different | other) target/creature",
    (items) => by("self", restricts(items, ONE_AT_A_TIME)),
  ),
  ...saying("predicate", by("self", onlyThatOne), "can (@thing | attack) only the/that grappled creature/target"),
  ...saying(
    "predicate",
    NOTHING,
    "can't use (the/that same | that) (@thing | @item) (on/against | to attack) another/other target/creature",
  ),
  phrase("predicate", "can't be targeted by @my <item>", (items) => restricts(items, [If.not(If.grappled())])),
  ...saying("predicate", inAttack(sets({ advantage: [If.grappled()] })), "have advantage on attack rolls to do so"),
  phrase("predicate", "can automatically hit @other with its @item", () =>
    inAttack(({ ability }) =>
      ability.adjustments.push((action) => [
        action,
        {
          ...variantOf(action, "held"),
          attack: undefined,
          impacts: action.impacts.filter(dealsDamage),
          requires: { target: [If.grappled()] },
        },
      ]),
    ),
  ),
  phrase(
    "statement",
    "when/if @self moves (@other | any/a @noun [@qualifiers]) moves with it [costing it no extra movement]",
    () => (draft) => lastEffect(draft, isHold)?.modifiers.push(Grant.feature("dragged")) ?? false,
  ),
  ...saying("predicate", by("target", does(Then.push(-TOUCH_FEET))), "be pulled into @my space"),
];

export const ATTACKS: readonly Phrase[] = [
  ...HEAD,
  ...HOLDS,
  ...table("attack", {
    "[a/1/any/the/that] attack [roll]": [],
    "[a/1/any/the/that] melee [weapon] (attack [roll] | weapon)": [If.attack("melee")],
    "[a/1/any/the/that] [melee or ranged] weapon [attack] [roll]": [If.attack("weapon")],
    "[a/1/any/the/that] ranged attack [roll]": [If.attack("ranged")],
    "[a/1/any/the/that] ranged weapon [attack] [roll]": [If.attack("ranged"), If.attack("weapon")],
  }),
  ...saying("statement", IN_DATA, "@attack deals 1/a extra die of [its] damage when @chore included in the/its attack"),
];
