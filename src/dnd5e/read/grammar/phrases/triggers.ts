/** What sets an ability off, what it costs, and how often it can be used. */
import { If, Then } from "../../../../engine/model/build.js";
import type { Trigger } from "../../../../engine/model/ability.js";
import type { Cost } from "../../../../engine/model/action.js";
import { fortitude, rising } from "../../../../engine/model/idioms.js";
import type { Zone } from "../../../../engine/rules/mechanics/modifiers/zone.js";
import type { Requirement, Requirements } from "../../../../engine/rules/mechanics/requirement.js";
import { rulesOf } from "../../catalogue/traits/building.js";
import type { Selector } from "../meanings.js";
import { type Aim, countOfDeeds, type Draft, holdsRules, isSetOff, type Step } from "../parsed-ability.js";
import { type Phrase, phrase, saying, table } from "../phrase.js";
import {
  about,
  all,
  beginAbility,
  by,
  does,
  IN_DATA,
  isAboutSelf,
  lastEffect,
  NOTHING,
  on,
  requires,
  setOffBy,
  sets,
} from "../steps.js";
import { given } from "./clauses.js";
import { aimsAt } from "./creatures.js";
import { harms } from "./harm.js";

function nearby(zone: Zone["events"], aim: Aim): Step {
  return (draft) => {
    const known = countOfDeeds(draft.ability) === 0 ? draft.ability.aim : {};
    if (setOffBy({ zone })(draft) === false) return false;
    draft.aimed = true;
    const { area, within } = Object.assign(draft.ability.aim, known, aim, { single: false });
    return area !== undefined || within !== undefined;
  };
}

function narrows(...wanted: Requirement[]): Step {
  return ({ ability }) => {
    if (ability.onHit) return (ability.onHit = { ...ability.onHit, if: [...ability.onHit.if, ...wanted] });
    if (!ability.trigger) return ability.zone ? ability.target.push(...wanted) : false;
    return (
      wanted.length === 0 || (ability.trigger = { ...ability.trigger, if: [...(ability.trigger.if ?? []), ...wanted] })
    );
  };
}

/** What is asked of the creature that causes the event. */
function causedBy({ aim = {}, if: wanted = [], event }: Selector): Step {
  const near = aim.within === undefined ? [] : [If.within(aim.within)];
  return event || aim.area || aim.ally
    ? () => false
    : all(narrows(...wanted, ...near, ...(aim.sight ? [If.sees("self")] : [])), about("target"));
}

function costs(cost: Cost): Step {
  return (draft) => {
    if (draft.kind === "attack" && draft.ability.base) return false;
    if (draft.kind === "trait" && !draft.ability.cost && countOfDeeds(draft.ability) > 0) beginAbility(draft);
    const wanted = draft.sentence.when.splice(0);
    draft.ability.cost = cost;
    draft.current.when = [];
    return requires(wanted)(draft);
  };
}

/** After an attack or a trait's hit, a cost is that of the further attack. */
function paid(cost: Cost): Step {
  return (draft) => {
    const use = draft.ability.uses.at(-1);
    if (use?.sameTarget && (draft.kind === "attack" || draft.ability.onHit)) return (use.cost = cost);
    if (draft.ability.base) return false;
    for (const each of draft.sentence.when.splice(0))
      (isAboutSelf(each) ? draft.ability.self : draft.ability.target).push(each);
    return (draft.ability.cost = cost);
  };
}

const hits = (wanted: Requirements, items?: readonly string[]): Step =>
  all(setOffBy({ onHit: { items, if: wanted } }), about("self"));
const mine = (event: Trigger["event"], ...wanted: Requirement[]): Step => all(on(event, wanted), about("self"));
const adds =
  (...modifiers: ReturnType<typeof rising>): Step =>
  ({ item, extras }) =>
    extras.push({ traits: [rulesOf({ id: item.identifier, name: item.name }, { modifiers })] });
const isLimited = ({ item }: Draft): boolean => item.uses.max > 0 || item.activities.some(({ uses }) => uses.max > 0);

declare module "../meanings.js" {
  interface Meanings {
    /** Where an aura reaches. */
    near: Aim;
    zoneEvents: Zone["events"];
    /** The attacks that a rider is for. */
    means: { readonly if: Requirements; readonly items?: readonly string[] };
    cost: Cost;
  }
}

const DEEDS: readonly Phrase[] = [
  phrase("near", "within <feet> [of @me]", (within) => ({ within })),
  phrase("near", "in/inside/within <place>", (aim) => aim),
  ...table("near", {
    "in/inside @my space": { within: 0 },
    "there | in/inside/within (the/this/that | @my) (area/aura/radius/emanation/cloud | @thing)": {},
  }),
  ...table("zoneEvents", { "starts its turn": ["turn-start"], "ends its turn": ["turn-end"] }),
  phrase("deed", "<zoneEvents> <near>", nearby),
  phrase("deed", "enters (the/that area | it) [for the first time on a turn] or <zoneEvents> <near>", (events, aim) =>
    nearby(["enter", ...events], aim),
  ),
  phrase(
    "deed",
    "[touches @me or] hits/strikes @me with <attack> [(while/from |) within <feet> (of @me |)]",
    (kind, feet) => on("struck", [...(feet ? [If.within(feet)] : []), ...kind]),
  ),
  phrase("deed", "(enters a space | moves to a space | comes) within <feet> of @me", (feet) =>
    on("move-end", [If.within(feet)], { whose: "anyone" }),
  ),
  phrase("deed", "hits @me", () => on("struck")),
  phrase("deed", "(targets @me with | attacks @me with) <attack>", (kind) => on("targeted", kind)),
  phrase("deed", "makes <attack> against @me", (kind) => on("targeted", kind)),
  phrase("deed", "casts a spell [within <feet> of @me]", (feet) =>
    on("spell-cast", feet ? [If.within(feet)] : [], { whose: "anyone" }),
  ),
  phrase("deed", "(moves | ends its move/movement) [to a space] within <feet> of @me", (feet) =>
    on("move-end", [If.within(feet)], { whose: "anyone" }),
  ),
  phrase("deed", "starts its turn grappled by @me", () =>
    all(nearby(["turn-start"], { within: 5 }), narrows(If.grappled())),
  ),
];

const EVENTS: readonly Phrase[] = [
  phrase("event", "<creatures> <deed>", (creatures, deed) => all(deed, causedBy(creatures))),
  ...saying(
    "event",
    mine("death"),
    "(@me | the construct) (dies | be killed/destroyed/slain | be reduced to 0 hp | drops to 0 hp)",
  ),
  phrase("event", "@me (takes | be dealt | would take) [<damageTypes>] damage [from <attack>]", (types, kind = []) =>
    mine("damaged", If.up(), ...(types ? [If.damageType(...types)] : []), ...kind),
  ),
  phrase("event", "@me be subjected to <damageTypes> damage", (types) => mine("exposed", If.damageType(...types))),
  phrase("event", "@me (be | would be) hit/struck by/with <attack> [while holding a weapon]", (kind) =>
    mine("struck", ...kind),
  ),
  phrase("event", "<attack> (hits | would hit) @me", (kind) => mine("struck", ...kind)),
  phrase("event", "<creatures> be (the target of | targeted by) <attack>", ({ aim = {} }, kind) =>
    aim.ally && aim.within !== undefined
      ? all(on("targeted", kind, { whose: "ally", within: aim.within }), about("self"))
      : undefined,
  ),
  phrase("event", "@me takes damage that isn't <damageTypes>", (types) =>
    mine("damaged", If.up(), If.not(If.damageType(...types))),
  ),
  ...saying(
    "event",
    mine("damaged", If.up(), If.is("justBloodied")),
    "@me (becomes bloodied | be reduced to half [of] its hp [maximum] [or fewer])",
  ),
  phrase("event", "@me hits with <means> against <creatures>", ({ if: wanted, items }, whom) =>
    all(hits(wanted, items), causedBy(whom), about("self")),
  ),
  phrase("event", "@me be attacked", () => mine("targeted")),
  phrase("event", "a spell be cast within <feet> of @me", (feet) =>
    on("spell-cast", [If.within(feet)], { whose: "anyone" }),
  ),
  phrase("event", "@me takes <number> damage or fewer that would reduce it to 0 hp", (atMost) =>
    mine("dropping", { kind: "damageAmount", atMost }),
  ),
  phrase("event", "@me starts its turn [<states>]", (state) =>
    all(mine("turn-start"), state && given((draft) => state("self", draft))),
  ),

  phrase("means", "<attack>", (wanted) => ({ if: wanted })),
  phrase("means", "[a/1] <items> [attack]", (items) => ({ if: [], items })),
  phrase("event", "@me hits [it | a creature/target] with <means>", ({ if: wanted, items }) => hits(wanted, items)),
  phrase("event", "@me hits [it | a creature/target] with <means> and <facts>", ({ if: wanted, items }, facts) =>
    all(
      hits(wanted, items),
      given((draft) => facts("self", draft)),
    ),
  ),
  phrase("event", "@me hits <creatures> with <means>", (whom, { if: wanted, items }) =>
    all(hits(wanted, items), causedBy(whom)),
  ),
  phrase(
    "event",
    "@me <facts> and [then] hits (it | @other) with <means> [on/in the same turn] [<proviso>]",
    (facts, { if: wanted, items }, proviso) =>
      (draft) => {
        const [first, second] = [facts("self", draft), proviso ? proviso(draft) : []];
        if (!first || !second) return false;
        const before = [...second, ...first];
        const isOwn = draft.kind === "attack" && (items?.includes(draft.item.id) ?? true);
        return all(isOwn ? requires(before) : hits([...before, ...wanted], items), about("target"))(draft);
      },
  ),
  phrase("lead", "[trigger] when/if <event>", (step) => step),
  phrase("event", "@me starts its turn with <number> hp or fewer", (hp) => mine("turn-start", If.hp(hp, "self"))),
  phrase("statement", "trigger <event>", (step) => step),
  phrase("lead", "(each/any time | immediately after | after) <event>", (step) => step),
  phrase("unit", "@later (when/if | each time) <event>", (step) => ({ step, role: "proviso" })),
  ...saying("lead", NOTHING, "@first response"),
  phrase("tail", "and <facts>", (facts) => (draft) => {
    const wanted = draft.ability.zone && countOfDeeds(draft.ability) === 0 ? facts("target", draft) : undefined;
    return wanted !== undefined && narrows(...wanted)(draft);
  }),
  phrase(
    "lead",
    "at the end of each of @self 's turns",
    () => (draft) =>
      draft.kind === "trait" || countOfDeeds(draft.ability) === 0
        ? mine("turn-end")(draft)
        : (draft.sentence.each = "turn-start"),
  ),
  phrase("lead", "[instead] <eachTurn>", (event) => (draft) => {
    const isNew = draft.kind === "trait" || countOfDeeds(draft.ability) === 0;
    if (isNew && !draft.sentence.continues) return mine(event)(draft);
    draft.sentence.continues ??= lastEffect(draft, holdsRules);
    return (draft.sentence.each = event);
  }),
  phrase("unit", "@later <eachTurn>", (event) => ({ step: by("self", on(event, [If.up()])), role: "proviso" })),
];

const RIDERS: readonly Phrase[] = [
  phrase(
    "statement",
    "(@me | the/its weapon/attack | the/its @item) deals (a extra/additional | extra) <damages> [to <creatures>] [to <other>]",
    (damage, whom, other) => (draft) => {
      if (draft.kind !== "attack" && !isSetOff(draft.ability)) return false;
      const named = whom ?? other;
      return all(named && aimsAt(named), about("target"), harms(damage, true))(draft);
    },
  ),
  phrase("predicate", "deals a extra <damages> on a hit", (damage) =>
    all(hits([If.attack("weapon")]), about("target"), harms(damage, true)),
  ),
  phrase(
    "statement",
    "@me (can deal | deals) (a extra/additional | extra) <damages> to <creatures> it hits with <means>",
    (damage, whom, { if: wanted, items }) =>
      all(hits([...wanted, ...(whom.if ?? [])], items), about("target"), harms(damage, true)),
  ),
  phrase("statement", "@my [melee] [weapon] attacks deal a extra/additional <damages>", (damage) =>
    all(hits([If.attack("weapon")]), about("target"), harms(damage, true)),
  ),
  phrase("unit", "or when <circumstances>", (holds) => ({
    role: "tail",
    step: (draft) => {
      const [first, other] = [draft.ability.target, holds(draft)];
      return draft.ability.onHit && other && first.length > 0 ? (draft.ability.target = [If.any(first, other)]) : false;
    },
  })),
  phrase("tail", "[already] included [in (the/its | @my) attack/damage] [below/above]", () => (draft) => {
    if (!draft.ability.onHit) return false;
    draft.current.damage = undefined;
    draft.ability.onHit = undefined;
    return IN_DATA(draft);
  }),
];

const SURVIVAL: readonly Phrase[] = [
  phrase(
    "statement",
    "if @me takes/took <damageTypes> damage [or damage from @thing] this trait doesn't function (at the start of | on) @my next turn",
    (types) => narrows({ kind: "hurtBy", types, not: true }),
  ),
  phrase(
    "statement",
    "@me [only] (dies | be destroyed) [only] if it starts its turn with/at 0 hp and doesn't regenerate",
    () => (draft) => {
      const { trigger } = draft.ability;
      if (trigger?.event !== "turn-start") return false;
      draft.ability.trigger = { ...trigger, if: trigger.if?.filter(({ kind }) => kind !== "hp") };
      return adds(...rising())(draft);
    },
  ),
  phrase(
    "statement",
    "if damage reduces @me to 0 hp it (must make | makes) a con save [with a] dc [of] 5 (+ | plus) the damage taken unless the damage be radiant or from a critical hit",
    () => adds(fortitude()),
  ),
  phrase(
    "statement",
    "on a (success | successful save) @me drops to 1 hp instead",
    () =>
      ({ extras }) =>
        extras.length > 0,
  ),
  phrase(
    "predicate",
    "(be reduced | drops) to 1 hp instead",
    () => (draft) =>
      draft.ability.trigger?.event === "dropping" && isLimited(draft) && does(Then.alter({ kind: "negate" }))(draft),
  ),
  phrase("statement", "if @me fails a save it can choose to succeed instead", () => IN_DATA),
  phrase("statement", "@me deals <damages> to any creature grappling it", (damage) =>
    all(aimsAt({ aim: { within: 5, single: false }, if: [If.grappled("self")] }), about("target"), harms(damage)),
  ),
  phrase("statement", "@me deals <damages> to any creature it be grappling or any creature grappling it", (damage) =>
    all(
      aimsAt({ aim: { within: 5, single: false }, if: [If.any([If.grappled()], [If.grappled("self")])] }),
      about("target"),
      harms(damage),
    ),
  ),
];

const LIMITS: readonly Phrase[] = [
  ...table("cost", { "a/its action": "action", "a/its bonus action": "bonus", "a/its reaction": "reaction" }),
  phrase("lead", "@first as <cost> [on its turn]", costs),
  phrase("tail", "as <cost>", paid),
  phrase("predicate", "[can] use/take/spend <cost> to <predicate>", (cost, step) => by("self", all(costs(cost), step))),
  ...saying("lead", NOTHING, "@first on (each of its | its) turns"),
  ...saying("tail", NOTHING, "on (each of its | its) turns"),
  ...saying("lead", sets({ oncePerTurn: true }), "once (per/each/a | on each of its | on its) turn"),
  ...saying(
    "statement",
    sets({ oncePerRound: true }),
    "[failure or success] @me can't take/use this action again until the start of its next turn",
  ),
  // The pool of legendary actions is on the sheet, and the engine knows when they are taken.
  ...saying(
    "statement",
    IN_DATA,
    "@me can take @number legendary actions [choosing from the options below]",
    "only 1 legendary action [option] can be used at a time and only at the end of another creature 's turn",
    "@me regains (spent legendary actions | all expended uses) at the start of (its | each of its) turn",
  ),
  // `withholding.ts` holds these against the item's uses.
  ...saying(
    "statement",
    NOTHING,
    "@first (recharge @number [@number] | @number day [each] | recharges after/on a [short or] long rest | costs @number actions)",
  ),
  ...saying("statement", isLimited, "@first @number uses per day"),
  phrase(
    "statement",
    "[to do so] @me must (see | be able to see) the attacker/attack [and (must |) be wielding a (melee |) weapon/shield]",
    () => narrows(If.sees("self")),
  ),
  phrase(
    "statement",
    "(@me can't use this trait | this trait doesn't function/work) <proviso>",
    (proviso) => (draft) => {
      const [wanted, ...more] = proviso(draft) ?? [];
      if (!wanted || more.length > 0) return false;
      if (isSetOff(draft.ability)) return draft.ability.self.push(If.not(wanted));
      for (const outcome of draft.ability.outcomes) outcome.when.push(If.not(wanted));
      return true;
    },
  ),
  phrase(
    "statement",
    "[to do so] @me must (see | be able to see) the attacker and (not be | can't be) <states>",
    (state) => (draft) => {
      const wanted = state("self", draft);
      return wanted !== undefined && narrows(If.sees("self"), ...wanted.map(If.not))(draft);
    },
  ),
  phrase("statement", "[to do so] @me must see the attacker and be within <feet> of it", (feet) =>
    narrows(If.sees("self"), If.within(feet)),
  ),
];

export const TRIGGERS: readonly Phrase[] = [...DEEDS, ...EVENTS, ...RIDERS, ...SURVIVAL, ...LIMITS];
