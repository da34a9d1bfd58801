/** Whom a sentence is about: the creature itself, its targets, and where they are. */
import type { Area } from "../../../../engine/board/types.js";
import { If } from "../../../../engine/model/build.js";
import type { Requirement } from "../../../../engine/rules/mechanics/requirement.js";
import type { Selector } from "../meanings.js";
import { type Aim, countOfDeeds, type Draft, isSetOff, type Step } from "../parsed-ability.js";
import { type Phrase, phrase, saying, scanner, table } from "../phrase.js";
import { about, all, beginAbility, by, happens, lastEffect, requires, say } from "../steps.js";

const AGAIN: Selector = { again: true };
const needs = (...wanted: Requirement[]): Selector => ({ if: wanted });
const SEES = If.sees();
const HEARS = If.not(If.has(["deafened"]));

export function joined(...parts: (Selector | undefined)[]): Selector {
  return parts.reduce<Selector>(
    (sum, part) => ({
      ...sum,
      ...part,
      aim: { ...sum.aim, ...part?.aim },
      if: [...(sum.if ?? []), ...(part?.if ?? [])],
    }),
    {},
  );
}

/** "A frightened creature" and "the grappled target" speak of the effect that was just given. */
function refersBack({ if: wanted = [] }: Selector, draft: Draft): boolean {
  const others = wanted.filter((each) => {
    const conditions =
      each.kind === "has" && !each.not ? each.conditions : each.kind === "grappled" ? ["grappled"] : [];
    const effect = lastEffect(draft, (lasting) => lasting.conditions.some((held) => conditions.includes(held)));
    if (effect && !draft.sentence.result && !effect.conditions.every((held) => held === "prone"))
      draft.sentence.continues = effect;
    return !effect && !draft.ability.target.some((known) => JSON.stringify(known) === JSON.stringify(each));
  });
  // Creatures that the first description leaves out are a second set of targets.
  const excluded = draft.ability.target.map((known) => JSON.stringify(If.not(known)));
  return !others.some((each) => excluded.includes(JSON.stringify(each))) && requires(others)(draft) !== false;
}

/** The first description says whom the ability is aimed at. A later one may only speak of the same creatures. */
export function aimsAt(selector: Selector): Step {
  return (draft) => {
    const { aim = {}, event, again } = selector;
    if (event) {
      const known = countOfDeeds(draft.ability) === 0 ? draft.ability.aim : {};
      if (event(draft) === false) return false;
      draft.ability.aim = { ...known, ...draft.ability.aim, ...aim, single: !draft.ability.zone };
    } else if (again && isSetOff(draft.ability) && !draft.aimed) draft.ability.aim.single ??= true;
    else if (draft.aimed) {
      const known = draft.ability.aim;
      const isNew = (["area", "within"] as const).some(
        (key) => aim[key] !== undefined && JSON.stringify(aim[key]) !== JSON.stringify(known[key]),
      );
      return !isNew && refersBack(selector, draft);
    } else {
      if (!happens(draft) && countOfDeeds(draft.ability) > 0) beginAbility(draft);
      const { area } = draft.ability.aim;
      Object.assign(draft.ability.aim, aim, area && !aim.count && { single: false });
    }
    draft.aimed = true;
    return say(draft.ability.target, selector.if ?? []);
  };
}

function shaped(aim: Aim): Step {
  return ({ ability, aimed, kind }) =>
    kind !== "attack" && !aimed && !ability.aim.area && Object.assign(ability.aim, aim);
}

const SHAPES: readonly (readonly [string, Area["shape"]])[] = [
  ["cone", "cone"],
  ["cube/square", "cube"],
  ["sphere/cylinder", "sphere"],
  ["emanation", "emanation"],
];

const AREAS: readonly Phrase[] = [
  ...SHAPES.map(([words, shape]) =>
    phrase("area", `<feet> [radius] [@feet high/tall] ${words as "cone"}`, (size) => ({ shape, size })),
  ),
  phrase("area", "<feet> radius", (size) => ({ shape: "emanation", size })),
  phrase("area", "<feet> line [that be] [<feet> wide]", (size, width) => ({
    shape: "line",
    size,
    ...(width && { width }),
  })),
  phrase("area", "<feet> long [and] <feet> wide line", (size, width) => ({ shape: "line", size, width })),
  phrase("area", "<feet> long @feet wide cone", (size) => ({ shape: "cone", size })),
  phrase("area", "line [of @thing] [that be] <feet> long and <feet> wide", (size, width) => ({
    shape: "line",
    size,
    width,
  })),
  phrase("place", "[a/the] <area> [of @thing] [(originating from | centered on | around) @me]", (area) => ({ area })),
  phrase(
    "place",
    "[a] <area> [of @thing] (centered on | at | on | originating from) a point [(that |) @me can see] within <feet> [of @me]",
    (area, within) => ({ area, within, atPoint: true }),
  ),
  phrase("place", "a <area> centered on (that/the point | the @thing)", (area) => ({ area, atPoint: true })),
  phrase("predicate", "[can] @scene <place> [@colour]", (place) => by("self", shaped(place))),
  phrase("predicate", "@flavour within <feet> of @me", (within) => by("self", shaped({ within }))),
  phrase("statement", "@first @flavour <place> [@colour]", shaped),
  phrase("predicate", "@scene a point [on the ground] [(that |) @me can see] within <feet> [of @me]", (within) =>
    by("self", shaped({ within, atPoint: true })),
  ),
];

const QUALIFIERS: readonly Phrase[] = [
  phrase("qualifier", "[that be] within/with <feet> [of/from @me | of its destination (space |)]", (within) => ({
    aim: { within },
  })),
  phrase("qualifier", "within [the] <feet> of (that/the point | [where] the @thing)", (size) => ({
    aim: { area: { shape: "sphere", size } },
  })),
  phrase("qualifier", "[that be] in <place>", (aim) => ({ aim })),
  ...table("qualifier", {
    "[that be | standing | caught] in/within [the path of] (that/the/this | @my) area/line/cone/cube/sphere/cylinder/radius/cloud/path/blast/gas/burst [of effect] | there":
      {},
    "in/within [its] range/reach": {},
    "[that be] (in/occupying @my space | in the swarm)": { aim: { within: 0 } },
    "including creatures in @my space | other than (@me | a @thing)": {},
    "[that] @me can see/sense": { aim: { sight: true } },
    "of @my choice | [that be] hostile to @me": { aim: { chosen: true } },
    "that/and can see (@me | (@my | the) @thing)": needs(SEES),
    "that/and can hear [@me | (@my | the/this) @thing]": needs(HEARS),
    "that/and can see or hear (@me | the @thing)": needs(If.any([SEES], [HEARS])),
    "and aware of it | that isn't affected by this @thing | or a willing creature": {},
    "[that be] grappled by (@me | @my @thing) | [that] @me (be grappling | have grappled)": needs(If.grappled()),
    "(not | that isn't) grappled by @me": needs(If.not(If.grappled())),
    "that/and fails/failed the/this/its save": AGAIN,
    "hit [by this/the (attack | @thing)]": AGAIN,
    "when @me (dies | be destroyed)": {},
  }),
  phrase("qualifier", "(that/and isn't | other than) <creatureTypes>", (types) => needs(If.not(If.type(...types)))),
  phrase("qualifier", "[that be] <conditions> (by (@me | (@my | this) @thing) | [in] this way)", (conditions) =>
    needs(If.has(conditions)),
  ),
  phrase(
    "qualifier",
    "(that be willing or that have the | or a creature that be) <alternatives> [condition]",
    (wanted) => needs(wanted),
  ),
  phrase("qualifier", "that <facts>", (facts) => {
    const wanted = facts("target");
    return wanted && needs(...wanted);
  }),
  phrase("qualifier", "that <deed>", (event) => ({ event })),
  phrase("qualifiers", "<qualifier> [(and |) <qualifiers>]", joined),
];

declare module "../meanings.js" {
  interface Meanings {
    /** Conditions of which one is enough. */
    alternatives: Requirement;
    /** The word for creatures of its own kind. */
    namesake: string;
  }
}

export const CREATURES: readonly Phrase[] = [
  ...AREAS,
  ...QUALIFIERS,
  phrase("alternatives", "<condition> [by @me @counted] [(or |) <alternatives>]", (first, more) =>
    If.has([first, ...(more?.kind === "has" ? more.conditions : [])]),
  ),
  phrase("qualifier", "[or a creature] that be grappled by @me [or] <alternatives>", (more) =>
    needs(If.any([If.grappled()], [more])),
  ),
  ...table("against", {
    "against @self": [If.is("isSource")],
    "against creatures/targets other than @self | not made against @self": [If.not(If.is("isSource"))],
  }),
  ...table("adjective", {
    "other/willing/targeted": {},
    hostile: { aim: { chosen: true } },
    "friendly/allied": { aim: { ally: true } },
    living: needs(If.not(If.type("undead", "construct"))),
  }),
  phrase("adjective", "<size> or smaller", (size) => needs(If.size(size))),
  phrase("adjective", "non <creatureType>", (type) => needs(If.not(If.type(type)))),
  phrase("adjective", "non <namesake>", (word) => needs(If.not({ kind: "named", word }))),
  phrase("qualifier", "(that isn't | other than) a <namesake>", (word) => needs(If.not({ kind: "named", word }))),
  scanner("namesake", (tokens, at, { self }) => {
    const end = tokens.findIndex(({ word }, index) => index >= at && !self.has(word));
    return end > at ? [{ end, value: tokens[end - 1]?.word ?? "", cost: 1 }] : [];
  }),
  phrase("adjective", "<alternatives>", (wanted) =>
    needs(wanted.kind === "has" && wanted.conditions.join() === "grappled" ? If.grappled() : wanted),
  ),
  ...table("noun", {
    "creature/target/victim": {},
    "enemy/foe": { aim: { chosen: true } },
    ally: { aim: { ally: true } },
  }),
  phrase("noun", "<creatureTypes> [creature/target]", (types) => needs(If.type(...types))),
  phrase("noun", "<adjective> @counted <noun>", joined),

  phrase("creatures", "each/every/any/all [of @my] <noun> [<qualifiers>]", (noun, more) =>
    joined({ aim: { single: false } }, noun, more),
  ),
  phrase("creatures", "(1 or more | any number of) <noun> [<qualifiers>]", (noun, more) =>
    joined({ aim: { single: false, chosen: true } }, noun, more),
  ),
  phrase("creatures", "(a/1/another | 1 of @my) <noun> [<qualifiers>]", (noun, more) =>
    joined({ aim: { single: true } }, noun, more),
  ),
  phrase("creatures", "[up to] <number> <noun> [<qualifiers>]", (count, noun, more) =>
    count > 1 ? joined({ aim: { single: true, count } }, noun, more) : undefined,
  ),
  phrase("creatures", "<noun> <qualifiers>", (noun, more) => joined({ aim: { single: false } }, noun, more)),
  phrase("other", "the/that/this [triggering] <noun> [<qualifiers>]", (noun, more) => joined(noun, more, AGAIN)),
  ...saying("other", AGAIN, "the/that attacker/caster/spellcaster"),

  ...table("who", {
    "@self": "self",
    "the/that creature/target/attacker": "target",
    it: "it",
  }),
  ...table("whose", { "@self ['s] ['s]": "self", "(@other | a/each creature/target) 's": "target", its: "it" }),
  ...saying("subject", about("self"), "@self [and its @thing]"),
  ...saying("subject", about("it"), "it"),
  phrase("subject", "<other>", (other) => (draft) => {
    // Before any other is spoken of, "the creature" is the one whose text it is.
    const isFirst =
      !draft.aimed &&
      !isSetOff(draft.ability) &&
      !draft.ability.save &&
      !draft.ability.aim.area &&
      (draft.kind === "trait" || other.if?.length === 1);
    return (isFirst ? about("self") : all(aimsAt(other), about("target")))(draft);
  }),
  phrase("subject", "<creatures>", (creatures) => all(aimsAt(creatures), about("target"))),
  phrase(
    "predicate",
    "[can] (targets/chooses/touches | [turns] @flavour) [itself or] <creatures> [with/into/in/to @colour]",
    (creatures) => by("self", (draft) => !draft.aimed && !creatures.event && aimsAt(creatures)(draft)),
  ),
];
