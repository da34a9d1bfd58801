/** A German Multiattack says the same few things as an English one, so it is put into the English grammar's words. */
import type { Names } from "../grammar/phrase.js";
import type { Sentence, Token } from "../grammar/tokens.js";

const WORDS = new Map(
  Object.entries({
    make: "führt macht ausführen durchführen",
    attack: "angriff angriffe angriffen greift attacke attacken",
    "melee attack": "nahkampfangriff nahkampfangriffe nahkampfwaffenangriffe",
    "ranged attack": "fernkampfangriff fernkampfangriffe",
    use: "setzt einsetzen verwendet verwenden nutzt nutzen benutzt benutzen",
    can: "kann",
    replace: "ersetzen",
    with: "mit durch",
    its: "sein seine seinen seinem seiner ihr ihre ihren ihrem ihrer dem",
    it: "er sie e",
    and: "und",
    or: "oder",
    then: "dann danach anschließend",
    alternatively: "alternativ",
    either: "entweder",
    any: "beliebiger",
    combination: "kombination",
    once: "einmal",
    twice: "zweimal",
    "3 time": "dreimal",
    "4 time": "viermal",
    1: "ein eine einen einem einer",
    2: "zwei",
    3: "drei",
    4: "vier",
    5: "fünf",
    6: "sechs",
    "": "den einsatz von",
  }).flatMap(([english, german]) => german.split(" ").map((word) => [word, english] as const)),
);
/** The part of a verb that ends its clause, as `stemOf` leaves it. */
const PARTICLES = ["au", "a", "durch", "ein"];

const bare = (word: string): string => word.replace(/(?<=...)(?:e[nmr]?|n|s+)$/, "");

function translated(token: Token, next: Token | undefined): Token[] {
  const endsClause = !next || next.pause === true || ["und", "oder"].includes(next.word);
  if (endsClause && PARTICLES.includes(token.word)) return [];
  const compound = /^(.{3,}?)s?angriffe?n?$/.exec(token.word)?.[1];
  const known = WORDS.get(token.word) ?? (token.word === "in" ? "in" : undefined);
  const words = known?.split(" ") ?? (compound ? [bare(compound), "attack"] : [bare(token.word)]);
  return words.filter(Boolean).map((word, index) => ({ ...token, word, pause: token.pause && index === 0 }));
}

export function inEnglish(tokens: Sentence): Sentence {
  return tokens.flatMap((token, at) => (token.link ? token : translated(token, tokens[at + 1])));
}

/** Items under the same stems, since German declines their names. */
export function declined({ self, items }: Names): Names {
  return { self, items: items.map((item) => ({ ...item, spellings: item.spellings.map((stems) => stems.map(bare)) })) };
}
