/**
 * Cuts a text into sentences of tokens. Case, spacing, inflection and all punctuation but the full stop are left out of
 * the words, so that no phrase has to allow for them.
 */
import type { DamagePart } from "../../../engine/model/vocabulary.js";

export interface DamagePhrase {
  readonly parts: readonly DamagePart[];
  /** The phrase is an enricher that shows an activity's own damage, so it cannot disagree with it. */
  readonly shown?: boolean;
}

export interface ItemLink {
  /** An item's id or name. */
  readonly target: string;
  readonly activityId?: string;
  readonly label: string;
}

/** Offsets in the shown text. */
export interface Span {
  readonly start: number;
  readonly end: number;
}

export interface Token extends Span {
  /** As `stemOf` gives it. Numbers are digits, and the others are `#dice`, `#damage` and `#link`. */
  readonly word: string;
  /** A comma, colon, bracket or dash comes before it. */
  readonly pause?: boolean;
  readonly formula?: string;
  readonly damage?: DamagePhrase;
  readonly link?: ItemLink;
}

export type Sentence = readonly Token[];

const NUMBER_WORDS = "zero one two three four five six seven eight nine ten eleven twelve".split(" ");

const SAME_WORDS = `be is are being|have has having|do does|its his her their|it he she they him them|a an|that who which
  |itself himself herself themselves|feet foot ft|can't cannot|isn't aren't|doesn't don't|hasn't haven't|was were|can may
  |str strength|dex dexterity|con constitution|int intelligence|wis wisdom|cha charisma|take taking|become becoming
  |gain gaining|regain regaining|suffer suffering|deal dealing|this these|when whenever|start begin begins beginning
  |extra additional|finish finishes complete completes|similar comparable|alternatively alternately
  |fewer less|nonmagical nonmagic|zombie zombies|elf elves|hoof hooves|knife knives|staff staves|as|us|plus|unless|gas`;

const STEMS = new Map([
  ...SAME_WORDS.split("|").flatMap((group) => {
    const words = group.trim().split(" ");
    return words.map((word) => [word, words[0] ?? word] as const);
  }),
  ...NUMBER_WORDS.map((word, value) => [word, String(value)] as const),
]);

/** Words that change no rule, wherever they stand. They get no token. */
export const FILLERS: ReadonlySet<string> = new Set(
  "also immediately instantly magically suddenly briefly currently already now still".split(" "),
);

/** Two words that are one. */
const PAIRS = new Map(
  Object.entries({
    "hit point": "hp",
    "saving throw": "save",
    "armor class": "ac",
    "can not": "can't",
    "be not": "isn't",
    "do not": "doesn't",
    "non magical": "nonmagical",
    "save save": "save",
    "save saving": "saving",
    "damage damage": "damage",
    "feet feet": "feet",
    "check check": "check",
    "target creature": "target",
    "the it": "it",
    "it 's": "it's",
  }),
);

/** The one form of a word: without its plural or third-person ending, and with one pronoun for all genders. */
export function stemOf(word: string): string {
  const known = STEMS.get(word);
  if (known !== undefined || !word.endsWith("s") || word === "'s") return known ?? word;
  return word.replace(/(?<=..)ies$/, "y").replace(/(?<=ch|sh|ss|x)es$|(?<!s)s$/, "");
}

export function stemsOf(words: string): string[] {
  return (words.toLowerCase().match(/[\p{L}\d]+(?:'t)?|#\w+/gu) ?? []).map(stemOf);
}

const DICE = String.raw`\d{0,3}d[1-9]\d{0,2}(?:\s?[+-]\s?\d{1,3}(?:d[1-9]\d{0,2})?(?!\d)){0,3}`;
const TOKEN = new RegExp(
  [
    String.raw`(?:\d{1,4}\s?\(\s?(${DICE})\s?\)|(${DICE})(?![\p{L}\d]))`,
    String.raw`(\p{L}+(?:'t\b)?|\d+|'s\b|(?<=s)'(?!\p{L})|\+|(?<![\p{L}\d])-(?=\d))`,
    String.raw`([.!?](?!\d))`,
    String.raw`[,:;()]|\s-\s`,
  ].join("|"),
  "giu",
);
/** The full stop of "ft." ends a sentence unless this follows. */
const AFTER_FEET =
  /\s?[,)/-]|\s(?:of|that|and|or|long|wide|straight|away|out|towards?|to|in|from|as|cone|line|cube|radius|emanation|one|range|with)\b/iy;

/** `marks` are the tokens that enrichers stand for, by where they start. */
export function tokenize(text: string, marks: ReadonlyMap<number, Token> = new Map()): Sentence[] {
  const sentences: Token[][] = [];
  let tokens: Token[] = [];
  let pause = false;
  const add = (token: Token): void => {
    if (FILLERS.has(token.word)) return;
    const last = tokens.at(-1);
    const pair = last && PAIRS.get(`${last.word} ${token.word}`);
    if (!pair) tokens.push(pause ? { ...token, pause } : token);
    else if (pair === "it's") tokens.push({ ...token, word: "be" });
    else tokens[tokens.length - 1] = { ...last, word: pair, end: token.end };
    pause = false;
  };
  TOKEN.lastIndex = 0;
  for (let match = TOKEN.exec(text); match; match = TOKEN.exec(text)) {
    const [, averaged, bare, word, stop] = match;
    const span = { start: match.index, end: TOKEN.lastIndex };
    const mark = marks.get(match.index);
    const dice = (averaged ?? bare)?.toLowerCase().replace(/\s?([+-])\s?/g, " $1 ");
    AFTER_FEET.lastIndex = span.end;
    if (mark) {
      add(mark);
      TOKEN.lastIndex = mark.end;
    } else if (dice) add({ ...span, word: "#dice", formula: dice });
    else if (word) add({ ...span, word: word === "'" ? "'s" : stemOf(word.toLowerCase()) });
    else if (!stop) pause = true;
    else if (tokens.length > 0 && !(tokens.at(-1)?.word === "feet" && AFTER_FEET.test(text))) {
      sentences.push(tokens);
      tokens = [];
    }
  }
  // A stray letter or two is a slip of the importer's.
  return [...sentences, tokens].filter(([first, second]) => second ?? !/^[a-z]{0,2}$/.test(first?.word ?? ""));
}

export function spanOf(tokens: Sentence): Span {
  return { start: tokens[0]?.start ?? 0, end: tokens.at(-1)?.end ?? 0 };
}
