/** The phrases of a Multiattack: terms joined by "and" make a sequence, and sequences are joined by "or". */
import type { Requirements } from "../../../engine/rules/mechanics/requirement.js";
import { type Match, type Phrase, phrase, saying, scanner, table, wordSet } from "../grammar/phrase.js";

/** Some of the creature's actions. With neither field, all of its attacks. */
export interface Pick {
  readonly items?: readonly string[];
  readonly kind?: "melee" | "ranged" | "weapon" | "spell" | "cantrip";
}

export type Count = number | "heads" | "half-level" | { readonly dice: string };

export interface Term extends Pick {
  readonly count: Count;
}

export interface List {
  readonly terms: readonly Term[];
  /** The number of attacks that it says it has. */
  readonly total?: number;
  /** Each of these may be used only once. */
  readonly once?: readonly string[];
  readonly differentWeapons?: boolean;
  /** The attacks beyond those of the list before it need one of these to have been used. */
  readonly after?: readonly string[];
}

export interface Swap {
  readonly old: Pick;
  readonly count: number | "any";
  readonly fresh: Pick;
}

/** What one sentence says. */
export interface Rule {
  readonly lists?: readonly List[];
  readonly joins?: "or" | "afterHit";
  readonly swap?: Swap;
  /** What must hold of the creature for the swap. */
  readonly needs?: Requirements[number];
  readonly targets?: "same" | "different";
}

/** The opening of a rider. */
export interface Hits {
  readonly count: number;
  readonly items?: readonly string[];
  readonly if: Requirements;
}

declare module "../grammar/meanings.js" {
  interface Meanings {
    doer: true;
    count: Count;
    times: number;
    style: NonNullable<Pick["kind"]>;
    named: readonly string[];
    choices: readonly string[];
    term: Term;
    terms: readonly Term[];
    list: List;
    lists: readonly List[];
    replaced: Omit<Swap, "fresh">;
    substitute: Pick;
    availability: true;
    opener: Rule;
    routine: Rule;
    multiattack: Rule;
    several: Omit<Hits, "if">;
    victim: Requirements;
    hits: Hits;
  }
}

const MAX_SUBJECT_WORDS = 6;
const NO_SUBJECT = wordSet("if not unless when while never only make can can't use cast attack or");

const TERMS: readonly Phrase[] = [
  scanner("doer", (tokens, at) => {
    const found: Match<true>[] = [];
    if (tokens[at]?.word === "in") return found;
    for (let end = at; end < at + MAX_SUBJECT_WORDS && tokens[end] && !NO_SUBJECT.has(tokens[end]?.word ?? ""); end++)
      found.push({ end: end + 1, value: true, cost: end + 1 - at });
    return found;
  }),
  phrase("count", "[any] <number>", (count) => count),
  ...saying("count", 1, "a [single]"),
  phrase("count", "<amount>", (dice) => (dice.includes("d") ? { dice } : undefined)),
  ...table("times", { once: 1, twice: 2 }),
  ...table("style", {
    "melee [weapon]": "melee",
    "ranged [weapon]": "ranged",
    "[melee or ranged] weapon | melee or ranged": "weapon",
  }),
  phrase("named", "[a/b/c] [its/the] <item> [level @number version | @number st/nd/rd/th level]", (items) => items),
  phrase("named", "[a/b/c] (@item | spellcasting) to cast <choices>", (items) => items),
  // A spell that the creature does not have is an option that it cannot take.
  phrase("named", "[a/b/c] (@item | spellcasting) to cast (@thing ['s @thing] | #link) [level @number version]", () => [
    "#missing",
  ]),
  phrase("choices", "[either] <named> [(attack |) (or |) (with | use of |) <choices>]", (first, more = []) => [
    ...first,
    ...more,
  ]),
  ...saying("availability", true, "if [it be] available/possible | if it (can | have a creature grappled)"),

  phrase("term", "<count> [<style>] <choices> [attack] [in any combination]", (count, kind, items) => ({
    count,
    kind,
    items,
  })),
  phrase(
    "term",
    "<count> [<style>] [attack] [either] with/to/using <choices> [attack] [in any combination]",
    (count, kind, items) => ({ count, kind, items }),
  ),
  phrase(
    "term",
    "<count> [<style>] attack using <choices> and <choices> [in any combination]",
    (count, kind, a, b) => ({ count, kind, items: [...a, ...b] }),
  ),
  phrase("term", "<count> [<style>] attack", (count, kind) => ({ count, kind })),
  phrase("term", "as many [<choices>] attack as it have heads", (items) => ({ count: "heads", items })),
  phrase(
    "term",
    "a number of [<choices>] attack equal to half this/the spell 's level [round/rounded down] [using <choices> (in any combination |)]",
    (a, b) => ({ count: "half-level", items: a ?? b }),
  ),
  phrase("term", "attack <times> [with <choices>]", (count, items) => ({ count, items })),
  phrase("term", "(uses/casts | attacks with) <choices> [action/attack] [<times>]", (items, count = 1) => ({
    count,
    items,
  })),
  ...table("term", {
    "casts a/1 spell [from its list of prepared spells @rest]": { count: 1, kind: "spell" },
    "casts a/1 cantrip": { count: 1, kind: "cantrip" },
  }),
  phrase(
    "terms",
    "[if it can] [it] [can] [then/either] [makes] [it] [either] <term> [@availability] [(and/plus/then | and then) <terms>]",
    (first, more = []) => [first, ...more],
  ),
  // "Three attacks: one with its bite" gives a total, and no term.
  phrase("terms", "[it] [can] [then] [makes] [it] <term> <terms>", (first, more) =>
    first.items ? [first, ...more] : undefined,
  ),
];

const LISTS: readonly Phrase[] = [
  phrase("list", "<terms>", (terms) => ({ terms })),
  phrase("list", "[it] [can] [then] [makes] [it] [either] <number> [<style>] attack <terms>", (total, kind, terms) => ({
    total,
    terms: terms.map((term) => ({ ...term, kind: term.kind ?? kind })),
  })),
  phrase("list", "<terms> [only] 1 of that can be [with] [a] <choices> [attack]", (terms, once) => ({ terms, once })),
  phrase(
    "list",
    "<terms> but [it] can (use | only use) <choices> [and <choices>] [attack] [only] once [each]",
    (terms, a, b = []) => ({ terms, once: [...a, ...b] }),
  ),
  phrase("list", "<terms> each [1] with a different weapon", (terms) => ({ terms, differentWeapons: true })),
  phrase("list", "<terms> if it used <choices> this turn", (terms, after) => ({ terms, after })),
  phrase("lists", "<list> [or <lists>]", (first, more = []) => [first, ...more]),

  phrase(
    "replaced",
    "[up to | all] <number> [use] [of (its/this/those/the |)] [other] [<style>] [<choices>] [attack]",
    (count, kind, items) => ({ count, old: { kind, items } }),
  ),
  phrase("replaced", "a/its/the [<style>] [<choices>] [attack]", (kind, items) => ({ count: 1, old: { kind, items } })),
  phrase("replaced", "its <number> [<choices>] attack", (count, items) => ({ count, old: { items } })),
  phrase("replaced", "any/either [of its/this/those] [<style>] [<choices>] [attack]", (kind, items) => ({
    count: "any",
    old: { kind, items },
  })),
  phrase("substitute", "[a/1 use of | a/1] <choices> [attack/action] [@availability]", (items) => ({ items })),
  ...table("substitute", { "a/1 spell | casting a spell": { kind: "spell" }, "a/1 cantrip": { kind: "cantrip" } }),
];

const SENTENCES: readonly Phrase[] = [
  phrase("routine", "<lists>", (lists) => ({ lists })),
  phrase("routine", "<lists> [each/both/all] against (the same | 1 | a single | that) target/creature", (lists) => ({
    lists,
    targets: "same",
  })),
  phrase("routine", "<lists> each of that it can replace with <substitute>", (lists, fresh) => ({
    lists,
    swap: { count: "any", old: {}, fresh },
  })),
  phrase("routine", "[can] [instead] replace <replaced> with <substitute>", (old, fresh) => ({
    swap: { ...old, fresh },
  })),
  phrase("routine", "can <replaced> with <substitute> replace", (old, fresh) => ({ swap: { ...old, fresh } })),
  phrase(
    "routine",
    "[can] [instead] use/make/cast <substitute> (in place | instead) of <replaced> [@availability]",
    (fresh, old) => ({ swap: { ...old, fresh } }),
  ),
  phrase("routine", "can <choices> use", (items) => ({ lists: [{ terms: [{ count: 1, items }] }] })),
  ...saying("routine", { targets: "different" }, "can't make both attacks against the same target"),
  // Such a form has the routines of the others.
  ...saying("routine", {}, "can attack like a (@thing | humanoid) [or a humanoid]"),
  phrase("routine", "can attack like a (@thing | humanoid) [or a humanoid] or <lists>", (lists) => ({ lists })),

  ...table("opener", {
    "or | alternatively | in [its] (@thing | humanoid) [or (@thing | humanoid)] form": { joins: "or" },
    "if that/the/this attack hits": { joins: "afterHit" },
    "while flying": { needs: { kind: "aloft", who: "self" } },
    // These hold whenever the action itself is possible.
    "multiattack | then | if it have a (@thing | @item) drawn | if @me be grappling a creature | if/when [its] @item [action] be available":
      {},
  }),
  phrase("multiattack", "[<opener>] [@doer] <routine>", (opener, routine) => ({
    ...opener,
    ...routine,
    ...(opener?.joins === "afterHit" && { targets: undefined }),
  })),
  // A list of the weapons that "melee attacks" means.
  ...saying("multiattack", {}, "multiattack | number of attacks | melee/ranged @pause @choices"),
];

const RIDERS: readonly Phrase[] = [
  phrase("several", "both [of] [its/this] [<choices>] [attack]", (items) => ({ count: 2, items })),
  phrase("several", "[at least | all] <number> [or more] [of its] [<choices>] [attack]", (count, items) => ({
    count,
    items,
  })),
  phrase("victim", "(a/1 [single] | the same) <noun> [<qualifiers>]", (noun, more) =>
    more?.event ? undefined : [...(noun.if ?? []), ...(more?.if ?? [])],
  ),
  phrase("hits", "if <several> hit/damage [<victim>]", (several, wanted = []) => ({ ...several, if: wanted })),
  phrase("hits", "if @me hits <victim> with <several>", (wanted, several) => ({ ...several, if: wanted })),
];

export const MULTIATTACK: readonly Phrase[] = [...TERMS, ...LISTS, ...SENTENCES, ...RIDERS];
