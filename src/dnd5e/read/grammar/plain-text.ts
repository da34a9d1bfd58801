/**
 * Reduces a description to tokens, whether it was written with dnd5e's enrichers, pasted as HTML or typed. Plugins get
 * a plain form: lower case, single spaces, distances in feet, and `<d0>` or `<i0>` for each damage phrase or item link.
 */
import { parseFormula } from "../../../engine/dice/formula.js";
import { message, TacticianError } from "../../../engine/message.js";
import type { DamagePart } from "../../../engine/model/vocabulary.js";
import { DAMAGE_TYPES } from "../items/rolls.js";
import { toFeet } from "../units.js";
import { withoutMarkup } from "./markup.js";
import { type DamagePhrase, type ItemLink, type Sentence, type Token, tokenize } from "./tokens.js";

/** Characters of HTML. The longest SRD feature has about 3,000. */
export const MAX_DESCRIPTION_LENGTH = 20_000;

/** Letters. Anything shorter is a label, which says nothing about the language. */
const SHORTEST_SENTENCE = 16;

const COMMON_WORDS = new Set(
  `the it its you your with of if or and to is has can that this on from by for be must each one any makes attack
  attacks when while doesn are at damage save target creature melee ranged weapon hit reach failure success half`.split(
    /\s+/,
  ),
);
/** English rules text has about a third of its words among these, and other languages next to none. */
const LEAST_COMMON_SHARE = 0.1;

export interface PlainText {
  /** As the GM reads it. */
  readonly shown: string;
  readonly sentences: readonly Sentence[];
  readonly text: string;
  readonly damages: readonly DamagePhrase[];
  readonly links: readonly ItemLink[];
}

/** What the enrichers of one item stand for. */
export interface Enrichers {
  lookup(path: string, activityId?: string): string | undefined;
  damage(activityId?: string): readonly DamagePart[];
  /** Such as `13 con`. */
  save(activityId?: string): string;
}

const ABILITY = "(str|dex|con|int|wis|cha)(?:ength|terity|stitution|elligence|dom|risma)?";
const TYPE = DAMAGE_TYPES.join("|");
const DICE = String.raw`\d{0,3}d\d{1,3}(?: ?[+-] ?\d{1,3}(?:d\d{1,3})?){0,3}`;
const TYPED_DAMAGE = new RegExp(
  String.raw`(?:\b\d+ )?\( ?(${DICE}) ?\)(?: (${TYPE}))?(?= damage| hp)|\b(${DICE}|\d+) (${TYPE})(?= damage)`,
  "g",
);

type Rewrites = readonly (readonly [RegExp, string])[];

const TYPOGRAPHY: Rewrites = [
  [/[’‘`]/g, "'"],
  [/[–−‐‑]/g, "-"],
  [/—/g, " - "],
  [/[\u00ad\u200b\ufeff]/g, ""],
  [/\s+/g, " "],
  // No rule needs such a number, and the patterns that look for numbers would take quadratic time on it.
  [/\d{7,}/g, "?"],
  [/ ?\.(?: ?\.)+/g, "."],
  [/\b(damage) damage\b|\bsave (saving throw)/gi, "$1$2"],
  [/ (?=[.,;:])|^[ .]+| $/g, ""],
];

/** Applied in order to the lower-case text. */
const SPELLINGS: Rewrites = [
  [/\bcannot\b|\bcan not\b/g, "can't"],
  [/\bhit points?\b/g, "hp"],
  [/\bsaving throw(s?)\b/g, "save$1"],
  [/\bsave save\b/g, "save"],
  [/:(?=[a-z])/g, ": "],
  // The full stop of "ft." ends a sentence unless one of these words follows.
  [
    /(?<=\d)[ -]?(?:ft|feet|foot)\.(?= ?[,)-]| (?:of|that|and|or|long|wide|straight|away|towards?|to|in|from|as|cone|line|cube|radius|emanation)\b)/g,
    " feet",
  ],
  [/(?<=\d)[ -]{0,2}(?:ft|feet|foot)\b-?/g, " feet "],
  [new RegExp(String.raw`\b${ABILITY} save: ?dc (\d+)`, "g"), "dc $2 $1 save"],
  [new RegExp(String.raw`\b(dc \d+) ${ABILITY} or ${ABILITY} save`, "g"), "$1 $2/$3 save"],
  [new RegExp(String.raw`\b(dc \d+) ${ABILITY} (save|check)`, "g"), "$1 $2 $3"],
  [/ ?\.(?: ?\.)+/g, "."],
  [/ +(?=[.,;: ])|^[ .]+| $/g, ""],
];

function rewritten(text: string, rewrites: Rewrites): string {
  return rewrites.reduce((words, [pattern, replacement]) => words.replace(pattern, replacement), text);
}

/** Words of the shown text in the plain form. */
export function spelled(words: string): string {
  return rewritten(words.toLowerCase(), SPELLINGS);
}

/** Writes out what the marks of enrichers stand for, each as one token. */
function tokensIn(marked: string, found: Pick<PlainText, "damages" | "links">): Pick<PlainText, "shown" | "sentences"> {
  const marks = new Map<number, Token>();
  let growth = 0;
  const shown = marked.replace(/<([di])(\d*)>/g, (mark, kind: string, index: string, offset: number) => {
    const [damage, link] = kind === "d" ? [found.damages[Number(index)]] : [undefined, found.links[Number(index)]];
    const name = link?.label || (/^[\p{L} ]+$/u.test(link?.target ?? "") && link?.target);
    const words = (damage ? quote(mark, found) : name) || "";
    const written = /^[\p{L}\d]/u.test(words) ? words : damage ? "no" : "that";
    const start = offset + growth;
    marks.set(start, { start, end: start + written.length, word: damage ? "#damage" : "#link", damage, link });
    growth += written.length - mark.length;
    return written;
  });
  return { shown, sentences: tokenize(shown, marks) };
}

function activityIn(config: string): string | undefined {
  return /activity=(\w+)/.exec(config)?.[1];
}

class Expander {
  readonly damages: DamagePhrase[] = [];
  readonly links: ItemLink[] = [];

  constructor(readonly enrichers: Enrichers) {}

  damage(phrase: DamagePhrase): string {
    for (const { formula } of phrase.parts) parseFormula(formula);
    return `<d${this.damages.push(phrase) - 1}>`;
  }

  command(name: string, config: string, label: string | undefined): string {
    switch (name) {
      case "attack":
        return "";
      case "item":
        return this.#link(config, label ?? "");
      case "save":
        return this.#save(config);
      case "damage":
        return `${this.#enrichedDamage(config)} damage`;
      case "heal":
      case "healing":
        return "healing";
      case "check":
      case "skill":
        return "check";
      default:
        return label ?? config.replace(/#.*/, "");
    }
  }

  #link(config: string, label: string): string {
    const [, target = "", activityId] = /^\.?"?(.*?)"?(?:\.Activity\.(\w+))?$/.exec(config) ?? [];
    return target ? ` <i${this.links.push({ target, activityId, label }) - 1}> ` : "<i>";
  }

  #save(config: string): string {
    const dc = /\b\d+\b/.exec(config)?.[0];
    const ability = new RegExp(String.raw`\b${ABILITY}\b`).exec(config.toLowerCase())?.[1];
    return `dc ${dc && ability ? `${dc} ${ability}` : this.enrichers.save(activityIn(config))} save`;
  }

  #enrichedDamage(config: string): string {
    const formula = new RegExp(String.raw`\b${DICE}\b`).exec(config)?.[0];
    if (!formula) return this.damage({ parts: this.enrichers.damage(activityIn(config)), shown: true });
    return this.damage({ parts: [{ formula, type: new RegExp(TYPE).exec(config.toLowerCase())?.[0] ?? "" }] });
  }

  /** "7 (2d6) fire damage plus 3 (1d6) cold damage" is one phrase, unless the second part has a condition. */
  join(text: string): string {
    return text.replace(/<d\d+>(?:,? (?:plus|and) <d\d+>(?! if))+/g, (phrase) => {
      const joined = [...phrase.matchAll(/\d+/g)].flatMap(([index]) => this.damages[Number(index)] ?? []);
      return this.damage({ parts: joined.flatMap(({ parts }) => parts), shown: joined.some(({ shown }) => shown) });
    });
  }
}

export function plainText(html: string, enrichers: Enrichers): PlainText {
  if (html.length > MAX_DESCRIPTION_LENGTH) {
    throw new TacticianError(message("Reading.tooLong", { limit: MAX_DESCRIPTION_LENGTH }));
  }
  const expander = new Expander(enrichers);
  // A paragraph that is only a link to a rule says nothing.
  const expanded = withoutMarkup(html.replace(/<p>&amp;Reference\[\w+\]<\/p>/gi, ""))
    .replace(/\[\[lookup @([\w.]+)([^\][]*)\]\](?:\{([^{}]*)\})?/gi, (_, path: string, config: string, fallback = "") =>
      withoutMarkup(enrichers.lookup(path, activityIn(config)) ?? String(fallback)),
    )
    .replace(
      /\[\[(?:\/(\w+))?([^\][]*)\]\](?:\{([^{}]*)\})?/g,
      (_, name: string | undefined, config: string, label?: string) =>
        name ? expander.command(name.toLowerCase(), config.trim(), label) : "",
    )
    .replace(/&refer+ence\[(?:\w+=)?([^\][{}]*)[\]}](?:\{([^{}]*)\})?/gi, (_, config: string, label?: string) =>
      (label ?? config.replace(/ ?apply=\w+/, "")).replace(/([a-z])([A-Z])/g, "$1 $2"),
    )
    .replace(
      /@UUID\[([^\][]*)\](?:\{([^{}]*)\})?/g,
      (_, uuid: string, label?: string) => label ?? expander.command("item", uuid, ""),
    )
    .replace(
      /\b(\d{1,4}(?:[.,]\d)?)[\s-]?(?:m\b|met(?:er|re)s?\b)/gi,
      (_, metres: string) => `${toFeet(Number(metres.replace(",", ".")), "m")} ft`,
    );
  const tidy = rewritten(expanded, TYPOGRAPHY);
  const read = tokensIn(tidy, expander);
  const text = spelled(tidy)
    .replace(TYPED_DAMAGE, (_, dice?: string, type?: string, bare?: string, bareType?: string) =>
      expander.damage({ parts: [{ formula: dice ?? bare ?? "", type: type ?? bareType ?? "" }] }),
    )
    .replace(/(<d\d+>)(?: damage)+/g, "$1");
  return { ...read, text: expander.join(text), damages: expander.damages, links: expander.links };
}

export function sentencesOf(text: string): string[] {
  return text
    .split(/[.!](?!\d)/)
    .map((sentence) => sentence.trim())
    .filter(Boolean);
}

/** A text of some length in which the commonest words of English stat blocks are rare. */
export function isForeign(text: string): boolean {
  // Saves and distances are spelt in English here, whatever the language around them.
  const words = text.replace(/<\w*>|dc \d+ \S+ save|\d+ feet/g, "").match(/\p{L}+/gu) ?? [];
  const common = words.filter((word) => COMMON_WORDS.has(word)).length;
  return words.join("").length > SHORTEST_SENTENCE && common < words.length * LEAST_COMMON_SHARE;
}

/** A sentence as it is shown to the GM. */
export function quote(sentence: string, { damages, links }: Pick<PlainText, "damages" | "links">): string {
  return sentence.replace(/<([di])(\d*)>/g, (_, kind: string, index: string) => {
    if (kind === "i") return links[Number(index)]?.label || "…";
    return (damages[Number(index)]?.parts ?? []).map(({ formula, type }) => `${formula} ${type}`.trim()).join(" + ");
  });
}

/** In the order of the text. */
export function damagesIn({ text, damages }: PlainText): (readonly DamagePart[])[] {
  return [...text.matchAll(/<d(\d+)>/g)].map(([, index]) => damages[Number(index)]?.parts ?? []);
}
