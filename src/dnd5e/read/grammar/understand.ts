/**
 * Reads a description sentence by sentence. Each is cut into the units that the grammar knows, as far as they go.
 * Whatever is left is reported, so that a half-understood ability is never taken for an understood one.
 */
import type { Trigger } from "../../../engine/model/ability.js";
import { ofKind } from "../../../engine/model/parts.js";
import type { Context } from "../items/context.js";
import type { HostItem } from "../items/host-item.js";
import { Chart } from "./chart.js";
import { FIGHT_WORDS, IDLE_TOPICS, RULE_WORDS } from "./lexicon.js";
import { type Cut, cutsFrom, lastClauses, stepsOf } from "./cuts.js";
import { namesOf } from "./names.js";
import {
  countOfDeeds,
  type Draft,
  holdsRules,
  isSetOff,
  newOutcome,
  newParsedAbility,
  type Step,
} from "./parsed-ability.js";
import { wordSet } from "./phrase.js";
import { grammar } from "./phrases/index.js";
import { CREATURE_TYPES, isScenic } from "./phrases/words.js";
import { isForeign, type PlainText, spelled } from "./plain-text.js";
import { costIn, type Restriction, restrictionOnUse, restrictionsIn } from "./restrictions.js";
import { beginAbility } from "./steps.js";
import { type Sentence, type Span, spanOf } from "./tokens.js";
import { triggerIn, triggerOf } from "./unread-trigger.js";
import { isBeyondTheFight } from "./idleness.js";

/** Together they bound the work on one text. */
export const MAX_SENTENCE_TOKENS = 120;
const MAX_SENTENCES = 60;
const MAX_RETRIES = 3;

/** Unread words that begin with one of these are a further clause, and leave the clauses before them as they are. */
const JOINTS = wordSet("and but or then");
/** Unread words with one of these may change the meaning of all that is in their sentence. */
const PROVISOS = wordSet("if unless when instead while except only provided");

const ENGLISH = wordSet("the it its be of to will cantrip");
const TARGETS = new RegExp(String.raw`\b(?:creature|target|enem|${CREATURE_TYPES.join("|")})`);
const ATTACK_HEAD = /\battack(?: roll)?:/;

export interface UnreadSentence {
  readonly sentence: Span;
  readonly words: Span;
  /** What sets off the ability that it belongs to. */
  readonly when?: Trigger;
}

export interface Understanding extends Pick<Draft, "abilities" | "extras" | "idle" | "inData"> {
  readonly unread: readonly UnreadSentence[];
  /** What the unread words may hold back. */
  readonly restrictions: readonly Restriction[];
}

function deedsIn({ abilities, extras }: Draft): number {
  return abilities.reduce((sum, ability) => sum + countOfDeeds(ability), extras.length);
}

/** "While in sunlight, it has disadvantage" always holds, even after a sentence on something that an event sets off. */
function standsAlone({ ability, sentence: { own, when } }: Draft): boolean {
  const isLater = countOfDeeds({ ...ability, outcomes: ability.outcomes.filter((outcome) => outcome !== own) }) > 0;
  return isSetOff(ability) && isLater && when.length > 0 && own?.lasting[0]?.ends.length === 0;
}

/** A step may fail half way through a sentence, so a reading is made anew from the sentences that it has accepted. */
class Reader {
  readonly #accepted: (readonly Step[])[] = [];
  draft: Draft;

  constructor(readonly start: Pick<Draft, "item" | "context" | "kind">) {
    this.draft = this.#replay();
  }

  accepts(steps: readonly Step[], mayAdd: boolean, isLast = false): boolean {
    const { ability, abilities } = this.draft;
    const [deeds, save, count] = [deedsIn(this.draft), ability.save, abilities.length];
    const applied = this.#apply(this.draft, steps);
    if (applied && steps[0] !== beginAbility && standsAlone(this.draft)) {
      this.draft = this.#replay();
      return this.accepts([beginAbility, ...steps], mayAdd, isLast);
    }
    const isNew =
      this.draft.abilities.length > count || (!save && this.draft.ability.save && this.draft.current.when.length > 0);
    const isSame = deedsIn(this.draft) === deeds;
    // What a text ends on after its rules, such as "It then crumbles", may be a price.
    const mayHide = isLast && isSame && deeds > 0 && this.draft.sentence.describes;
    const fits = applied && !mayHide && (mayAdd || Boolean(isNew) || isSame);
    if (fits) this.#accepted.push(steps);
    else this.draft = this.#replay();
    return fits;
  }

  #apply(draft: Draft, steps: readonly Step[]): boolean {
    // "While in the light, it glitters" is a condition of what comes next.
    if (deedsIn(draft) === 0 && !draft.ability.save) draft.ability.self.push(...draft.sentence.when);
    draft.sentence = { when: [] };
    // What a success brings ends with its sentence.
    draft.current = draft.ability.outcomes.find(({ otherwise }) => otherwise === draft.current) ?? draft.current;
    return steps.every((step) => step(draft) !== false);
  }

  #replay(): Draft {
    const [ability, current] = [newParsedAbility(), newOutcome("target")];
    ability.outcomes.push(current);
    const aimed = this.start.kind === "attack";
    const draft: Draft = {
      ...this.start,
      abilities: [ability],
      ability,
      current,
      subject: aimed ? "target" : "self",
      aimed,
      sentence: { when: [] },
      extras: [],
    };
    for (const steps of this.#accepted) this.#apply(draft, steps);
    return draft;
  }
}

/** Up to its first effect a text says when, and on whom, the ability can be used. An attack's may begin with a rider. */
function restrictionInOpening(rest: string, sentence: string, kind: Draft["kind"]): Restriction | undefined {
  if (kind === "attack" && /^(?:if )?the target\b|^on a hit|\bhit:|\bdamage\b/.test(rest) && !ATTACK_HEAD.test(rest))
    return undefined;
  const narrows = ATTACK_HEAD.test(rest) || TARGETS.test(rest);
  return restrictionOnUse(rest, sentence) ?? (narrows ? { kind: "requirement", over: "use", sentence } : undefined);
}

/** What is left of a sentence that is not read whole. */
interface Remainder {
  /** The tokens that were not applied. */
  readonly from: number;
  readonly to: number;
  /** What was applied may depend on them, and is there only for the GM to allow. */
  readonly isGuess?: boolean;
}

function readInPart(
  chart: Chart,
  found: readonly Cut[],
  accepts: (cut: Cut) => boolean,
  { kind }: Draft,
  opening: boolean,
): Remainder {
  const { tokens } = chart;
  const to = tokens.length;
  const hasProviso = (from: number): boolean => tokens.slice(from).some(({ word }) => PROVISOS.has(word));
  const joint = found.findLastIndex((cut, at) => at > 0 && cut && JOINTS.has(tokens[at]?.word ?? ""));
  // After a proviso, "and …" may go on to say more of what is needed.
  const isGuess = kind !== "attack" && found[joint]?.findLast(({ role }) => role !== "tail")?.role === "proviso";
  if (joint > 0 && !hasProviso(joint) && accepts(found[joint])) return { from: joint, to, isGuess };
  if (!opening) return { from: 0, to };
  if (kind === "attack") {
    // Its hit stands, unless the unread words offer other damage in its place.
    const hit = found.findIndex(
      (cut, at) => cut && /damage/.test(tokens[at - 1]?.word ?? "") && tokens[at]?.word !== "plus",
    );
    if (hit < 0 || !accepts(found[hit])) return { from: 0, to };
    return { from: hit, to, isGuess: tokens[hit]?.word === "or" && hasProviso(hit) };
  }
  const known = found.findLastIndex((cut, at) => cut && at < to);
  const isTrailing =
    known > 0 && found[known]?.some(({ subject }) => subject) && PROVISOS.has(tokens[known]?.word ?? "");
  if (isTrailing && accepts(found[known])) return { from: known, to, isGuess: true };
  const clauses = lastClauses(chart, 0);
  return accepts(clauses) ? { from: 0, to: clauses?.[0]?.from ?? to, isGuess: true } : { from: 0, to };
}

/** A state with a name of the text's own, and no rules, may mean anything. */
function unexplained({ abilities, aftermath }: Draft, sentences: readonly Sentence[]): UnreadSentence[] {
  const effects = aftermath ? [] : abilities.flatMap(({ outcomes }) => outcomes.flatMap(({ lasting }) => lasting));
  return effects
    .filter((effect) => effect.label && !holdsRules(effect))
    .flatMap(({ label }) => sentences.filter((tokens) => tokens.some(({ word }) => word === label)).slice(0, 1))
    .map((tokens) => ({ sentence: spanOf(tokens), words: spanOf(tokens) }));
}

export function understand(
  { shown, sentences }: Pick<PlainText, "shown" | "sentences">,
  item: HostItem,
  kind: Draft["kind"],
  context: Context,
): Understanding {
  const reader = new Reader({ item, context, kind });
  const unread: UnreadSentence[] = [];
  let restrictions: Restriction[] = [];
  const wordsOf = (tokens: Sentence): string => shown.slice(spanOf(tokens).start, spanOf(tokens).end);
  let [lore, scene, inDoubt] = [0, "", false];
  for (const [index, tokens] of sentences.entries()) {
    const { length } = tokens;
    const isAlien =
      !tokens.some(({ word }) => ENGLISH.has(word) || /^\d/.test(word)) && isForeign(spelled(wordsOf(tokens)));
    const chart = new Chart(
      grammar(),
      length > MAX_SENTENCE_TOKENS || index >= MAX_SENTENCES || isAlien ? [] : tokens,
      namesOf(context),
    );
    const found = cutsFrom(chart, 0);
    const failed: Step[] = [];
    const accepts = (cut: Cut): boolean =>
      cut !== undefined &&
      reader.accepts(stepsOf(cut, tokens, kind === "trait", failed), !inDoubt, index === sentences.length - 1);
    const opening = deedsIn(reader.draft) === 0 && !reader.draft.ability.save;
    let isWhole = accepts(found[length]);
    for (let tries = 1; !isWhole && failed.length === tries && tries <= MAX_RETRIES; tries++)
      isWhole = accepts(cutsFrom(chart, 0, failed)[length]);
    const isLore =
      !isWhole && opening && kind !== "attack" && chart.matches("lore", 0).some(({ end }) => end === length);
    const isScene =
      index === 0 && kind === "action" && chart.tokens.length > 0 && tokens.every(({ word }) => isScenic(word));
    const left = isWhole ? undefined : readInPart(chart, found, accepts, reader.draft, opening && !isLore && !isScene);
    if (!left) continue;

    const { ability } = reader.draft;
    const rest = tokens.slice(left.from, left.to || length);
    const known = found[length] ? 0 : found.findLastIndex((cut) => cut !== undefined);
    const marked = known > left.from && known < left.to ? tokens.slice(known, left.to) : rest;
    const own = kind === "trait" || opening ? triggerIn(chart, () => new Reader(reader.start).draft) : undefined;
    const when = own ?? triggerOf(ability);
    unread.push({ sentence: spanOf(tokens), words: spanOf(marked), ...(when && { when }) });
    if (isLore) lore++;
    if (isScene) scene = wordsOf(tokens);

    const [sentence, words] = [wordsOf(tokens), spelled(wordsOf(rest))];
    const isOpening = deedsIn(reader.draft) === 0 && !ability.save;
    const limit = left.isGuess
      ? (restrictionOnUse(words, sentence) ?? ({ kind: "requirement", over: "use", sentence } as const))
      : isOpening && restrictionInOpening(words, sentence, kind);
    const cost = costIn(words, context.block.name);
    restrictions.push(
      ...(limit ? [limit] : []),
      ...(cost ? [{ ...cost, sentence }] : []),
      ...restrictionsIn(words, sentence),
    );
    inDoubt ||= !isOpening || isSetOff(ability) || kind === "trait";
  }
  const { abilities, extras, inData, ability } = reader.draft;
  // How an action looks can be passed over if the sentences after it say whom it affects.
  const { area, within = area } = ability.aim;
  if (scene && deedsIn(reader.draft) > 0 && (within !== undefined || ofKind(ability.target, "grappled"))) {
    unread.shift();
    restrictions = restrictions.filter(({ sentence }) => sentence !== scene);
  }
  // A text is idle only if it says what it is about, and nothing in it bears on a fight.
  const words = sentences.flat().map(({ word }) => word);
  const isDescription =
    kind === "trait" && words.length > 0 && !words.some((word) => RULE_WORDS.has(word) || FIGHT_WORDS.has(word));
  const hasTopic = reader.draft.idle ?? (isDescription || words.some((word) => IDLE_TOPICS.has(word)));
  const skipped = sentences.filter(([first]) => unread.some(({ sentence }) => sentence.start === first?.start));
  const isAside = (hasTopic && lore === unread.length) || (kind === "trait" && isBeyondTheFight(skipped, hasTopic));
  const idle = isAside && deedsIn(reader.draft) === 0;
  const open = unread.length > 0 ? unread : unexplained(reader.draft, sentences);
  return { abilities, extras, idle, inData, unread: idle ? [] : open, restrictions };
}
