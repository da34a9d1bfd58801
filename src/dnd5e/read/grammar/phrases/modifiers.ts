/** Conditions, and what changes a creature's defences and speed. */
import { Grant } from "../../../../engine/model/build.js";
import type { Feature } from "../../../../engine/model/features.js";
import { magical } from "../../catalogue/traits/building.js";

import type { Step, Who } from "../parsed-ability.js";
import { type Phrase, phrase, saying, table } from "../phrase.js";
import { about, all, by, grants, imposes, IN_DATA, NOTHING } from "../steps.js";
import type { Condition, DamageFilter } from "../../../../engine/model/vocabulary.js";

declare module "../meanings.js" {
  interface Meanings {
    defence: readonly DamageFilter[];
    defences: readonly DamageFilter[];
    ward: readonly Condition[];
    /** What a creature cannot do. */
    barred: Step;
    allBarred: Step;
  }
}

export const has = (...features: Feature[]): Step => grants(...features.map(Grant.feature));
export const of = (who: Who | "it", step: Step): Step => all(about(who), step);
const filters = (types: readonly string[]): { type: string }[] => types.map((type) => ({ type }));
const unlessMagical = (types: readonly string[]): DamageFilter[] => types.map((type) => ({ type, bypasses: ["mgc"] }));

const DEFENCES: readonly Phrase[] = [
  phrase("predicate", "have/gains/takes/suffers a <signed> bonus/penalty to [its] ac", (bonus) =>
    grants(Grant.ac(bonus)),
  ),
  phrase("statement", "<whose> ac increases by <number>", (who, bonus) => of(who, grants(Grant.ac(bonus)))),
  phrase("statement", "<whose> ac (decreases | be reduced) by <number>", (who, bonus) =>
    of(who, grants(Grant.ac(-bonus))),
  ),
  phrase("defence", "<damageTypes> damage", filters),
  phrase("defence", "<damageTypes> damage from nonmagical attacks/weapons", unlessMagical),
  phrase("defences", "<defence> [and to <defences>]", (first, more = []) => [...first, ...more]),
  phrase("predicate", "have/gains resistance to <defences>", (to) => grants(Grant.resistance(to))),
  phrase(
    "statement",
    "when @self be subjected to <damageTypes> damage it [takes no damage and] [instead] regains a number of hp equal to the [@damageTypes] damage dealt",
    (types) => of("self", grants({ kind: "absorbs", types })),
  ),
  ...saying(
    "statement",
    ({ extras }) => extras.push({ amend: magical }),
    "@my [weapon] attacks be [@flavour and] magical",
  ),
  phrase(
    "statement",
    "@my <items> [attacks] be [a] magical",
    (items) =>
      ({ extras }) =>
        extras.push({ amend: (action) => (items.includes(action.source?.itemId ?? "") ? magical(action) : action) }),
  ),
  phrase("ward", "<conditions> [or <conditions>] [condition]", (first, more = []) => [...first, ...more]),
  phrase("predicate", "(can't be | (be immune | have immunity) to [be | the]) <ward>", (conditions) => (draft) => {
    const isOnSheet = conditions.every((each) => draft.context.block.conditionImmunities.includes(each));
    return (isOnSheet && draft.subject === "self" ? IN_DATA : grants({ kind: "immunity", to: [], conditions }))(draft);
  }),
];

const speed = (who: Who | "it", change: { feet?: number; factor?: number }): Step =>
  of(who, grants(Grant.speed(change)));

const HINDRANCES: readonly Phrase[] = [
  phrase(
    "predicate",
    "(be/become/falls/turns/remains | have/gains the) [instead] <conditions> [condition] [by (@me | (the/its |) @thing)]",
    (conditions) => imposes(...conditions),
  ),
  phrase("predicate", "<conditions>", (conditions) => by("target", imposes(...conditions))),
  ...saying("predicate", imposes("coverTotal"), "be transported to a harmless demiplane"),
  phrase("statement", "<whose> speed be halved", (who) => speed(who, { factor: 0.5 })),
  phrase("statement", "<whose> speed (be [reduced to] | becomes | drops to) 0", (who) => speed(who, { factor: 0 })),
  phrase("statement", "<whose> speed (decreases | be reduced) by <number> [feet]", (who, feet) =>
    speed(who, { feet: -feet }),
  ),
  phrase("predicate", "have (its speed reduced to | a speed of) 0", () => speed("it", { factor: 0 })),
  ...table("barred", {
    "take/use reactions | take/use a reaction": has("no-reactions"),
    "take/use bonus actions": has("no-bonus-actions"),
    "regain hp": has("no-healing"),
    "gain temporary hp": NOTHING,
    "cast spells with [a] verbal components | speak": has("no-verbal-spells"),
    "cast spells": has("no-spells"),
    "make more than 1 attack [on its turn]": has("slowed"),
    move: grants(Grant.speed({ factor: 0 })),
  }),
  phrase("allBarred", "<barred> [(or/and |) <allBarred>]", all),
  phrase("predicate", "(can't | be unable to | unable to) <allBarred>", (step) => step),
  ...saying(
    "predicate",
    has("slowed"),
    "can take/use [only] [either] a action or a bonus action [on its turn] [but] not both",
  ),
];

export const MODIFIERS: readonly Phrase[] = [...DEFENCES, ...HINDRANCES];
