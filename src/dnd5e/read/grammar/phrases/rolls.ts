/** What changes a creature's d20 rolls, and those against it. */
import { If, Until } from "../../../../engine/model/build.js";
import type { Requirements } from "../../../../engine/rules/mechanics/requirement.js";
import { TURNS_UNDEAD } from "../../catalogue/traits/building.js";
import type { Meanings } from "../meanings.js";
import type { Step } from "../parsed-ability.js";
import { type Phrase, phrase, saying, table } from "../phrase.js";
import { all, endsWith, grants, IDLE } from "../steps.js";
import { type AbilityScore, type Skill, SKILLS } from "../../../../engine/model/vocabulary.js";
import { has, of } from "./modifiers.js";

type Rolls = Meanings["rolls"];
type Change = Partial<Pick<Rolls[number], "mode" | "bonus">>;

const roll = (on: Rolls[number]["on"], wanted: Requirements = []): Rolls[number] => ({
  kind: "roll",
  on,
  ...(wanted.length > 0 && { if: wanted }),
});
const narrowed = (rolls: Rolls, wanted: Requirements): Rolls =>
  rolls.map((each) => ({ ...each, ...roll(each.on, [...wanted, ...(each.if ?? [])]) }));
/** Nothing, for skills that no plan rolls. */
const checks = (skills?: readonly Skill[]): Rolls =>
  skills?.length === 0 ? [] : [{ ...roll("check"), ...(skills && { skills }) }];
const SKILLS_OF: Partial<Record<AbilityScore, Skill[]>> = {
  str: ["athletics"],
  dex: ["acrobatics", "stealth"],
  wis: ["perception"],
};
const skillsOf = (abilities: readonly AbilityScore[]): Skill[] => abilities.flatMap((each) => SKILLS_OF[each] ?? []);
const HELD = If.has(["grappled", "restrained"], "self");
/** A search may go by ear too, so only a disadvantage is played. */
const BY_SIGHT = checks(["perception"]);
function changes(rolls: Rolls, change: Change): Step {
  const played = rolls.filter((each) => change.mode === "disadvantage" || !BY_SIGHT.includes(each));
  return played.length > 0 ? grants(...played.map((each) => ({ ...each, ...change }))) : IDLE;
}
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

declare module "../meanings.js" {
  interface Meanings {
    mode: "advantage" | "disadvantage";
    /** Whom an attack roll is against. */
    against: Requirements;
    /** Those of them that a plan rolls. */
    skill: readonly Skill[];
    skills: readonly Skill[];
  }
}

export const ROLLS: readonly Phrase[] = [
  ...table("mode", { advantage: "advantage", disadvantage: "disadvantage" }),
  phrase("against", "against <creatures>", ({ aim = {}, event, if: wanted = [] }) =>
    event || aim.area
      ? undefined
      : [...wanted, ...(aim.within ? [If.within(aim.within)] : []), ...(aim.sight ? [If.sees("self")] : [])],
  ),
  phrase("against", "against [a/any] creature/target [that] @me have surprised", () => [If.has(["surprised"])]),
  phrase("roll", "[all/its/any] <attack> [it makes] [<against>]", (kind, whom = []) => [
    roll("attack", [...whom, ...kind]),
  ]),
  phrase(
    "roll",
    "[all/its/any] [<abilities>] [(ability |) checks and] saves [and ability checks] [it makes | made] against <threats>",
    (abilities, cases) =>
      merged(cases).map((wanted) => roll("save", [...(abilities ? [If.saveOf(...abilities)] : []), ...wanted])),
  ),
  phrase("roll", "[all/its/any] [<abilities>] saves [it makes]", (abilities) => [
    roll("save", abilities && [If.saveOf(...abilities)]),
  ]),
  phrase("roll", "<abilities> checks and saves", (abilities) => [
    ...checks(skillsOf(abilities)),
    roll("save", [If.saveOf(...abilities)]),
  ]),
  phrase("roll", "[all/its/any/a] <skills> checks [made] [to hide] [<whereabouts>]", (skills, where) =>
    narrowed(checks(skills), where?.("self") ?? []),
  ),
  ...table("roll", {
    "str based (#dice tests | attack rolls str checks and str saves)": [
      roll("attack", STRONG),
      ...checks(["athletics"]),
      roll("save", [If.saveOf("str")]),
    ],
    "#dice tests": [roll("attack"), ...checks(), roll("save")],
    "[all/its/any/a] ability checks": checks(),
    "[wis] perception checks that rely on sight": BY_SIGHT,
    "[all/any] [saves and] ability checks [and saves] [made] to escape (a grapple | grapples)": [
      ...narrowed(checks(["athletics", "acrobatics"]), [HELD]),
      roll("save", [HELD, If.saveAgainst("grappled")]),
    ],
    "[all/its/any/a] (ability | @skills |) checks (that rely on @thing [or/and @thing] | that/made/to/when/while/based/related/relying/in/against/if @purpose)":
      [],
  }),
  phrase("skill", "<ability>", (ability) => skillsOf([ability])),
  ...SKILLS.map((skill) => phrase("skill", `[@ability] ${skill as "stealth"}`, () => [skill])),
  ...saying(
    "skill",
    [],
    "[@ability] (survival/insight/deception/persuasion/intimidation/performance/investigation/arcana | sleight of hand | animal handling)",
  ),
  phrase("skills", "<skill> [@counted (and/or |) <skills>]", (first, more = []) => [...first, ...more]),
  phrase("rolls", "<roll> [@counted (and/or | as well as |) (on |) <rolls>]", (first, more) =>
    // In "saves and checks made to …", the purpose is that of the saves too.
    more?.length === 0 && first.some((each) => each.on === "save" && !each.if)
      ? undefined
      : [...first, ...(more ?? [])],
  ),
  ...table("threat", {
    "spells [and/or (other |) magical/magic effects] | magic": MAGIC,
    "[any] effects that turns undead": [[If.properties(TURNS_UNDEAD)]],
    poison: [[If.saveAgainst("poisoned")]],
    fear: [[If.saveAgainst("frightened")]],
    // No save is rolled against these alone.
    "disease/illusions": [],
  }),
  phrase(
    "threat",
    "[be/become | (spells and |) effects/abilities that (would knock/make it | inflict the) | the] <condition> [condition]",
    (condition) => [[If.saveAgainst(condition)]],
  ),
  phrase("threats", "<threat> [@counted (and/or | as well as |) (to resist |) <threats>]", (first, more = []) => [
    ...first,
    ...more,
  ]),

  phrase("predicate", "have/gains/suffers <mode> on/to <rolls>", (mode, rolls) => changes(rolls, { mode })),
  ...saying("attack", [If.attack("opportunity")], "[a] opportunity attack"),
  phrase("predicate", "have/gains <mode> on its/the next <attack> [or ability check] [it makes]", (mode, kind) =>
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
    "have disadvantage on ([con] saves to maintain [its] concentration | concentration checks)",
  ),
  phrase("predicate", "subtracts <amount> from its damage rolls", (formula) =>
    grants({ kind: "damagePenalty", formula }),
  ),
];
