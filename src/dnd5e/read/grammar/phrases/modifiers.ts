/** Conditions, and what changes a creature's rolls, defences and speed. */
import { Grant, If, Until } from "../../../../engine/model/build.js";
import type { Feature } from "../../../../engine/model/features.js";
import { damageIn, withDamage } from "../../../../engine/model/parts.js";
import type { Action } from "../../../../engine/model/action.js";
import type { Requirements } from "../../../../engine/rules/mechanics/requirement.js";
import { isWeaponAttack, TURNS_UNDEAD } from "../../catalogue/traits/building.js";
import { DAMAGE_TYPES } from "../../items/rolls.js";
import type { Meanings } from "../meanings.js";
import type { Step, Who } from "../parsed-ability.js";
import { type Phrase, phrase, saying, table } from "../phrase.js";
import { about, all, by, endsWith, grants, happens, IDLE, imposes, IN_DATA, NOTHING } from "../steps.js";

type Rolls = Meanings["rolls"];
type Change = Partial<Pick<Rolls[number], "mode" | "bonus">>;

const roll = (on: Rolls[number]["on"], wanted: Requirements = []): Rolls[number] => ({
  kind: "roll",
  on,
  ...(wanted.length > 0 && { if: wanted }),
});
const narrowed = (rolls: Rolls, wanted: Requirements): Rolls =>
  rolls.map((each) => roll(each.on, [...wanted, ...(each.if ?? [])]));
const changes = (rolls: Rolls, change: Change): Step =>
  rolls.length > 0 ? grants(...rolls.map((each) => ({ ...each, ...change }))) : IDLE;
const has = (...features: Feature[]): Step => grants(...features.map(Grant.feature));
const of = (who: Who | "it", step: Step): Step => all(about(who), step);
const MAGIC = [[If.is("magical")]];
const STRONG = [If.attack("weapon"), If.attack("melee")];

/** Saves against several conditions are one case. */
function merged(cases: readonly Requirements[]): Requirements[] {
  const conditionsOf = ([first, ...more]: Requirements) =>
    first?.kind === "saveAgainst" && more.length === 0 ? first.conditions : [];
  const conditions = [...new Set(cases.flatMap(conditionsOf))];
  const others = [...new Set(cases.filter((each) => conditionsOf(each).length === 0))];
  return [...others, ...(conditions.length > 0 ? [[If.saveAgainst(...conditions)]] : [])];
}

/** Not every such creature's weapons are marked as magical, and those that are not cannot be rolled by the host as they stand. */
function magical(action: Action): Action {
  const [hit, ...riders] = action.impacts;
  if (!isWeaponAttack(action) || !hit || damageIn(hit).every(({ properties }) => properties?.includes("mgc")))
    return action;
  const enchanted = withDamage({ ...hit, source: undefined }, (parts) =>
    parts.map((part) => ({ ...part, properties: [...(part.properties ?? []), "mgc"] })),
  );
  return { ...action, impacts: [enchanted, ...riders] };
}

declare module "../meanings.js" {
  interface Meanings {
    mode: "advantage" | "disadvantage";
    /** Whom an attack roll is against. */
    against: Requirements;
    skills: true;
    /** What a creature cannot do. */
    barred: Step;
    allBarred: Step;
  }
}

const ROLLS: readonly Phrase[] = [
  ...table("mode", { advantage: "advantage", disadvantage: "disadvantage" }),
  phrase("against", "against <creatures>", ({ aim = {}, event, if: wanted = [] }) =>
    event || aim.area
      ? undefined
      : [...wanted, ...(aim.within ? [If.within(aim.within)] : []), ...(aim.sight ? [If.sees("self")] : [])],
  ),
  phrase("against", "against <noun>", (noun) => noun.if ?? []),
  phrase("against", "against [a/any] creature/target [that] @me have surprised", () => [If.has(["surprised"])]),
  phrase("roll", "[all/its/any] <attack> [rolls] [it makes | made] [<against>]", (kind, whom = []) => [
    roll("attack", [...whom, ...kind]),
  ]),
  phrase(
    "roll",
    "[all/its/any] [<abilities> (based |)] saves [and ability checks] [it makes | made] [(against | to resist/avoid) <threats>]",
    (abilities, cases = [[]]) =>
      merged(cases).map((wanted) => roll("save", [...(abilities ? [If.saveOf(...abilities)] : []), ...wanted])),
  ),
  phrase("roll", "<abilities> [based] [ability] checks and saves", (abilities) => [
    roll("save", [If.saveOf(...abilities)]),
  ]),
  ...table("roll", {
    "str based (#dice tests | attack rolls str checks and str saves)": [
      roll("attack", STRONG),
      roll("save", [If.saveOf("str")]),
    ],
    "#dice tests": [roll("attack"), roll("save")],
    "[all/its/any/a] (ability/skill | @skills [based] |) checks [that rely on @thing (or/and @thing |)]": [],
    "[all/its/any/a] (ability/skill | @skills) checks (that/made/to/when/while/based/related/involving/in) @lore @last":
      [],
    "[all/its/any/a] @skills checks @purpose": [],
    "[a] dex stealth [checks] [made] [to hide] [(in/while/when/among) @lore (terrain |)]": [],
  }),
  phrase(
    "skills",
    "(@ability | perception/stealth/survival/insight/deception/persuasion/intimidation/performance/investigation/arcana/history/nature/religion/medicine | sleight of hand | animal handling) [and/or] [@skills]",
    () => true,
  ),
  phrase("rolls", "<roll> [(and/or | as well as |) (on |) <rolls>]", (first, more = []) => [...first, ...more]),
  ...table("threat", {
    "[all other] spells [and/or (other |) magical effects] | magic | magical effects": MAGIC,
    "[any] effects that turns undead | be turned": [[If.properties(TURNS_UNDEAD)]],
    poison: [[If.saveAgainst("poisoned")]],
    fear: [[If.saveAgainst("frightened")]],
    "disease/illusions | be put to sleep": [],
  }),
  phrase(
    "threat",
    "[be/become | (spells and |) effects/abilities that (would knock/make it | cause it to be | inflict/cause/impose the) | the] <condition> [condition]",
    (condition) => [[If.saveAgainst(condition)]],
  ),
  phrase(
    "threats",
    "<threat> [@counted (and/or | as well as |) (against | to resist |) <threats>]",
    (first, more = []) => [...first, ...more],
  ),

  phrase("predicate", "have/gains/suffers <mode> on/to <rolls>", (mode, rolls) => changes(rolls, { mode })),
  phrase("predicate", "have <mode> on (its/the next) <attack> [or ability check] [it makes]", (mode, kind) =>
    all(changes([roll("attack", kind)], { mode }), endsWith(Until.after("attacks"))),
  ),
  phrase(
    "predicate",
    "rolls <amount> when it makes a ability check or attack roll and subtracts the number rolled from the #dice test",
    (dice) => changes([roll("attack")], { bonus: `-${dice}` }),
  ),
  phrase("statement", "[all] <attack> [made] against <who> (have | be made with/at) <mode>", (kind, who, mode) =>
    of(who, changes([roll("attacked", kind)], { mode })),
  ),
  phrase("statement", "the next attack [roll] [made] against <who> [before <expiry>] have advantage", (who, ends) =>
    of(who, all(changes([roll("attacked")], { mode: "advantage" }), ends, endsWith(Until.after("attacked")))),
  ),
  phrase("statement", "any hit @me scores against <creatures> be a critical hit", ({ if: wanted = [] }) =>
    of("self", grants(...narrowed([roll("attack")], wanted).map((each) => ({ ...each, critical: true })))),
  ),
  ...saying(
    "predicate",
    has("distracted"),
    "have disadvantage on ([con] saves [made] to maintain [its] concentration | concentration checks/saves)",
  ),
  phrase("predicate", "subtracts <amount> from its damage rolls", (formula) =>
    grants({ kind: "damagePenalty", formula }),
  ),
];

const filters = (types: readonly string[]): { type: string }[] => types.map((type) => ({ type }));
/** What a creature always has, dnd5e's sheet holds. */
const unlessOnSheet =
  (step: Step): Step =>
  (draft) =>
    (draft.subject === "self" && !happens(draft) && draft.sentence.when.length === 0 ? IN_DATA : step)(draft);

const DEFENCES: readonly Phrase[] = [
  phrase("predicate", "have/gains/takes/suffers a <signed> bonus/penalty to [its] ac", (bonus) =>
    grants(Grant.ac(bonus)),
  ),
  phrase("statement", "<whose> ac (increases | be increased) by <number>", (who, bonus) =>
    of(who, grants(Grant.ac(bonus))),
  ),
  phrase("statement", "<whose> ac (decreases | be reduced) by <number>", (who, bonus) =>
    of(who, grants(Grant.ac(-bonus))),
  ),
  phrase("predicate", "(have/gains resistance | be resistant) to <damageTypes> damage", (types) =>
    grants(Grant.resistance(filters(types))),
  ),
  phrase(
    "predicate",
    "(have/gains resistance | be resistant) to all damage [except <damageTypes> (damage |)]",
    (but = []) =>
      grants(Grant.resistance(filters(but.length > 0 ? DAMAGE_TYPES.filter((type) => !but.includes(type)) : ["ALL"]))),
  ),
  phrase(
    "predicate",
    "(have/gains resistance | be resistant) to <damageTypes> damage from nonmagical attacks/weapons",
    (types) => grants(Grant.resistance(types.map((type) => ({ type, bypasses: ["mgc"] })))),
  ),
  phrase("predicate", "(have/gains immunity | be immune) to <damageTypes> damage", (types) =>
    unlessOnSheet(grants({ kind: "immunity", to: filters(types) })),
  ),
  phrase(
    "statement",
    "when @self be subjected to <damageTypes> damage it [takes no damage and] [instead] regains a number of hp equal to the [@damageTypes] damage dealt [instead]",
    (types) => of("self", grants({ kind: "absorbs", types })),
  ),
  ...saying(
    "statement",
    ({ extras }) => extras.push({ amend: magical }),
    "@my [weapon] attacks be [considered] magical",
  ),
  phrase(
    "statement",
    "@my <items> [attacks] (be | counts as) [a] magical [weapon]",
    (items) =>
      ({ extras }) =>
        extras.push({ amend: (action) => (items.includes(action.source?.itemId ?? "") ? magical(action) : action) }),
  ),
  // What a creature is always immune to, its sheet says.
  phrase(
    "predicate",
    "(can't be | be immune to [be | the]) <conditions> [or <conditions>] [condition]",
    (first, more = []) =>
      (draft) => {
        const isOnSheet = [...first, ...more].every((each) => draft.context.block.conditionImmunities.includes(each));
        return isOnSheet && draft.subject === "self" && IN_DATA(draft);
      },
  ),
];

const speed = (who: Who | "it", change: { feet?: number; factor?: number }): Step =>
  of(who, grants(Grant.speed(change)));

const HINDRANCES: readonly Phrase[] = [
  phrase(
    "predicate",
    "(be/become/falls/turns/remains | have/gains the) [also/magically/instantly/instead] <conditions> [condition] [by (@me | (the/its |) @thing)]",
    (conditions) => imposes(...conditions),
  ),
  phrase("predicate", "<conditions>", (conditions) => by("target", imposes(...conditions))),
  ...saying("predicate", imposes("coverTotal"), "be transported to a harmless demiplane"),
  phrase("statement", "<whose> [walking/movement] speed be (halved | reduced by half)", (who) =>
    speed(who, { factor: 0.5 }),
  ),
  phrase("statement", "<whose> [walking/movement] speed (be [reduced to] | becomes | drops to) 0 [feet]", (who) =>
    speed(who, { factor: 0 }),
  ),
  phrase("statement", "<whose> [walking/movement] speed (decreases | be reduced) by <number> [feet]", (who, feet) =>
    speed(who, { feet: -feet }),
  ),
  phrase("predicate", "have (its speed reduced to | a speed of) 0", () => speed("it", { factor: 0 })),
  ...table("barred", {
    "take/use reactions | take/use a reaction": has("no-reactions"),
    "take/use bonus actions": has("no-bonus-actions"),
    "take/use (bonus actions and/or reactions | reactions and/or bonus actions)": has(
      "no-bonus-actions",
      "no-reactions",
    ),
    "regain hp": has("no-healing"),
    "gain temporary hp": NOTHING,
    "cast spells (with [a] verbal components | that require verbal components) | speak": has("no-verbal-spells"),
    "cast spells": has("no-spells"),
    "make more than 1 [melee or ranged] attack [on/during its turn]": has("slowed"),
    move: grants(Grant.speed({ factor: 0 })),
    breathe: NOTHING,
  }),
  phrase("allBarred", "<barred> [(or/and |) <allBarred>]", all),
  phrase("predicate", "(can't | be unable to | unable to) <allBarred>", (step) => step),
  ...saying(
    "predicate",
    has("slowed"),
    "can take/use [only] [either] a action or a bonus action [on its turn] [but] not both",
  ),
];

export const MODIFIERS: readonly Phrase[] = [...ROLLS, ...DEFENCES, ...HINDRANCES];
