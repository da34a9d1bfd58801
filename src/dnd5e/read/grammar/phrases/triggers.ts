/** What sets an ability off. */
import { If } from "../../../../engine/model/build.js";
import type { Trigger } from "../../../../engine/model/ability.js";
import type { Zone } from "../../../../engine/rules/mechanics/modifiers/zone.js";
import type { Requirement, Requirements } from "../../../../engine/rules/mechanics/requirement.js";
import type { Selector } from "../meanings.js";
import { type Aim, countOfDeeds, type Draft, holdsRules, isSetOff, type Step } from "../parsed-ability.js";
import { type Phrase, phrase, saying, table } from "../phrase.js";
import { about, all, by, IN_DATA, lastEffect, NOTHING, on, requires, setOffBy } from "../steps.js";
import { given } from "./clauses.js";
import { aimsAt } from "./creatures.js";
import { harms } from "./harm.js";
import type { Modifier } from "../../../../engine/rules/mechanics/modifier.js";

function nearby(zone: Zone["events"], aim: Aim): Step {
  return (draft) => {
    const known = countOfDeeds(draft.ability) === 0 ? draft.ability.aim : {};
    if (setOffBy({ zone })(draft) === false) return false;
    draft.aimed = true;
    const { area, within } = Object.assign(draft.ability.aim, known, aim, { single: false });
    return area !== undefined || within !== undefined;
  };
}

export function narrows(...wanted: Requirement[]): Step {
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
  const ofAlly: Step = ({ ability }) =>
    !aim.ally || (ability.trigger?.whose === "anyone" && (ability.trigger = { ...ability.trigger, whose: "ally" }));
  return event || aim.area
    ? () => false
    : all(ofAlly, narrows(...wanted, ...near, ...(aim.sight ? [If.sees("self")] : [])), about("target"));
}

const hits = (wanted: Requirements, items?: readonly string[]): Step =>
  all(setOffBy({ onHit: { items, if: wanted } }), about("self"));
export const mine = (event: Trigger["event"], ...wanted: Requirement[]): Step => all(on(event, wanted), about("self"));
/** They hold whatever else the trait says. */
export const always =
  (...modifiers: Modifier[]): Step =>
  ({ item, extras, sentence }) =>
    sentence.when.length === 0 && extras.push({ traits: [{ id: item.identifier, name: item.name, modifiers }] });
export const ANY_ATTACK = If.any([If.attack("melee")], [If.attack("ranged")]);
const byAttack = (kind?: Requirements): Requirements => (kind?.length === 0 ? [ANY_ATTACK] : (kind ?? []));
/** What sets it off has been said, and nothing of what follows. */
const isOpen = ({ ability }: Draft): boolean =>
  (ability.trigger ?? ability.zone) !== undefined && !ability.save && countOfDeeds(ability) === 0;

declare module "../meanings.js" {
  interface Meanings {
    /** Where an aura reaches. */
    near: Aim;
    zoneEvent: Zone["events"][number];
    /** A deed, without how near the creature must be. */
    act: Step;
    /** What is asked of the damage of an event. */
    harm: Requirements;
    /** The attacks that a rider is for. */
    means: { readonly if: Requirements; readonly items?: readonly string[] };
  }
}

const DEEDS: readonly Phrase[] = [
  phrase("near", "within <feet> [of @me]", (within) => ({ within })),
  phrase("near", "in <place>", (aim) => aim),
  ...table("near", {
    "[in] @my space": { within: 0 },
    "there | in/inside (the/this/that | @my) (area/aura/radius/cloud | @thing)": {},
  }),
  ...table("zoneEvent", {
    "starts its turn": "turn-start",
    "ends its turn": "turn-end",
    "enters [a space | the/that area | it]": "enter",
  }),
  phrase("deed", "<zoneEvent> <near>", (event, aim) => (event === "enter" ? undefined : nearby([event], aim))),
  phrase(
    "deed",
    "<zoneEvent> [<near>] [for the first time] [on a turn] or <zoneEvent> <near>",
    (first, here, second, there) =>
      (here?.within ?? there.within) === (there.within ?? here?.within)
        ? nearby([first, second], { ...here, ...there })
        : undefined,
  ),
  phrase("deed", "starts its turn grappled by @me", () =>
    all(nearby(["turn-start"], { within: 5 }), narrows(If.grappled())),
  ),

  phrase("deed", "<act> [(while/from |) within <feet> (of @me |)]", (act, feet) =>
    all(act, feet ? narrows(If.within(feet)) : NOTHING),
  ),
  phrase("act", "[touches @me or] hits @me [with <attack>]", (kind) => on("struck", kind)),
  phrase("act", "misses @me [with <attack>]", (kind) => on("missed", kind)),
  phrase("act", "attacks @me", () => on("targeted")),
  phrase("act", "targets/attacks @me with <attack>", (kind) => on("targeted", kind)),
  phrase("act", "makes <attack> against @me", (kind) => on("targeted", kind)),
  phrase("act", "deals <harm> to @me [with <attack>]", (harm, kind) => on("damaged", [...harm, ...byAttack(kind)])),
  phrase("act", "damages @me [with <attack>]", (kind) => on("damaged", [If.up(), ...byAttack(kind)])),
  phrase("act", "casts a spell", () => on("spell-cast", [], { whose: "anyone" })),
  phrase("act", "dies", () => on("death", [], { whose: "anyone" })),
  phrase("deed", "(enters a space | (moves | ends its move) [to/into a space]) within <feet> of @me", (feet) =>
    on("move-end", [If.within(feet)], { whose: "anyone" }),
  ),

  phrase("harm", "[any] [<damageTypes>] damage", (types) => (types ? [If.damageType(...types)] : [])),
  phrase("harm", "damage (that isn't | other than) <damageTypes> [damage]", (types) => [
    If.not(If.damageType(...types)),
  ]),
  phrase("harm", "<number> (or more [points of] damage | damage or more)", (least) => [
    { kind: "damageAmount", atMost: least - 1, not: true },
  ]),
  phrase("harm", "<number> (or fewer damage | damage or fewer)", (atMost) => [{ kind: "damageAmount", atMost }]),
];

const EVENTS: readonly Phrase[] = [
  phrase("event", "<creatures> <deed>", (creatures, deed) => all(deed, causedBy(creatures))),
  ...saying(
    "event",
    mine("death"),
    "(@me | the construct) (dies | be destroyed/slain | be reduced to 0 hp | drops to 0 hp)",
  ),
  phrase("event", "@me (takes | be hit with) <harm> [from <attack>]", (harm, kind) =>
    mine("damaged", If.up(), ...harm, ...byAttack(kind)),
  ),
  ...saying(
    "predicate",
    isOpen,
    "can @flavour [the attacker/creature] [@flavour] @last",
    "can create the illusion that @lore @last",
  ),
  phrase("event", "@me be subjected to <damageTypes> damage", (types) => mine("exposed", If.damageType(...types))),
  phrase("event", "@me be hit by/with <attack> [while holding a weapon]", (kind) => mine("struck", ...kind)),
  phrase("event", "<attack> hits @me", (kind) => mine("struck", ...kind)),
  phrase("event", "<creatures> be the target of <attack>", ({ aim = {} }, kind) =>
    aim.ally && aim.within !== undefined
      ? all(on("targeted", kind, { whose: "ally", within: aim.within }), about("self"))
      : undefined,
  ),
  ...saying(
    "event",
    mine("damaged", If.up(), If.is("justBloodied")),
    "@me be reduced to [fewer than] half [of] its [maximum] hp [or fewer]",
  ),
  phrase("event", "@me be attacked", () => mine("targeted")),
  phrase("event", "@me hits with <means> against <creatures>", ({ if: wanted, items }, whom) =>
    all(hits(wanted, items), causedBy(whom), about("self")),
  ),
  phrase("event", "a spell be cast within <feet> of @me", (feet) =>
    on("spell-cast", [If.within(feet)], { whose: "anyone" }),
  ),
  phrase("event", "@me (takes | would take) <harm> that would reduce it to (0 | fewer than 1) hp", (harm) =>
    mine("dropping", ...harm),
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
    "@me <facts> and [then] hits [it | @other] with <means> [on/in the same turn] [<proviso>]",
    (facts, { if: wanted, items }, proviso) =>
      (draft) => {
        const [first, second] = [facts("self", draft), proviso ? proviso(draft) : []];
        if (!first || !second) return false;
        const before = [...second, ...first];
        const isOwn = draft.kind === "attack" && (items?.includes(draft.item.id) ?? true);
        return all(isOwn ? requires(before) : hits([...before, ...wanted], items), about("target"))(draft);
      },
  ),
  phrase("lead", "when/if <event>", (step) => step),
  phrase("event", "@me starts its turn with <number> hp or fewer", (hp) => mine("turn-start", If.hp(hp, "self"))),
  phrase("statement", "trigger <event>", (step) => step),
  phrase("lead", "(each/any time | after) <event>", (step) => step),
  phrase("unit", "@later when/if <event>", (step) => ({ step, role: "proviso" })),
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
    "(@me | the/its weapon/attack | the/its @item) deals (a extra | extra) <damages> [of its type] [to <creatures>] [to <other>]",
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
    "@me can deal (a extra | extra) <damages> to <creatures> it hits with <means>",
    (damage, whom, { if: wanted, items }) =>
      all(hits([...wanted, ...(whom.if ?? [])], items), about("target"), harms(damage, true)),
  ),
  phrase("unit", "or when <circumstances>", (holds) => ({
    role: "tail",
    step: (draft) => {
      const [first, other] = [draft.ability.target, holds(draft)];
      return draft.ability.onHit && other && first.length > 0 ? (draft.ability.target = [If.any(first, other)]) : false;
    },
  })),
  phrase("tail", "included [in (the/its | @my) attack] [below]", () => (draft) => {
    if (!draft.ability.onHit) return false;
    draft.current.damage = undefined;
    draft.ability.onHit = undefined;
    return IN_DATA(draft);
  }),
];

export const TRIGGERS: readonly Phrase[] = [...DEEDS, ...EVENTS, ...RIDERS];
