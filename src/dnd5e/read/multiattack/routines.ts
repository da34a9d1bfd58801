/** Reads a Multiattack: its first sentence lists attacks, and each later one adds to them or changes them. */
import { message, type Message } from "../../../engine/message.js";
import type { Action, Routine } from "../../../engine/model/action.js";
import type { EffectRules } from "../../../engine/model/effect.js";
import { variantOf } from "../catalogue/traits/building.js";
import { unreadSentence } from "../items/doubts.js";
import { isForeign, quote, sentencesOf, type PlainText } from "../grammar/plain-text.js";
import type { NameIndex } from "./names.js";
import { withSeizure } from "./seizure.js";
import { KIND, namedIn, NAMES, sequencesIn, type Sequence, type Slot } from "./sequences.js";
import { symbolsOf, type Symbols } from "./symbols.js";

/** Characters of plain text. */
export const MAX_MULTIATTACK_LENGTH = 1000;
/** In one routine. */
export const MAX_ATTACKS = 20;
export const MAX_ROUTINES = 32;

export interface MultiattackFacts {
  readonly index: NameIndex;
  /** For counts that the text gives by reference. */
  readonly heads?: number;
  readonly proficiency: number;
  readonly summonLevel?: number;
}

export interface Multiattack {
  readonly routines: readonly Routine[];
  /** Variants of actions that exist only inside a routine. */
  readonly actions: readonly Action[];
  readonly traits?: readonly EffectRules[];
  readonly unread?: Message;
  /** It names a spell that the creature does not have, and that option is left out. */
  readonly lacksSpell?: boolean;
}

interface Progress {
  sequences: readonly Sequence[];
  targets?: Routine["targets"];
  readonly variants: Action[];
}

/** Conditions that hold whenever the action itself is possible. */
const IDLE_LEAD = /^(?:if it has an? .+ drawn|if .+ is grappling a creature|when .+ is available|while flying)$/;
const ALTERNATIVE_LEAD = /^(?:or|alternatively|in \w+(?: or \w+)? form)$/;
/** A list of the weapons that "melee attacks" means, or a form that has the routines of the others. */
const IDLE_SENTENCE = /^melee: |^ranged: |^multiattack$|^number of attacks$/;
const REPLACEMENTS = [
  String.raw`^replace (?:(?<count>\d+|any) )?(?:of (?:those |these )?)?(?:(?<kind>${KIND}) )?(?:(?<old>${NAMES}) )?(?:attacks? )?with (?:1 )?(?<fresh>${NAMES})(?: attack)?$`,
  String.raw`^(?:use|1|cast) (?<fresh>${NAMES})(?: attack)? (?:in place|instead) of(?: (?<count>\d+|any))?(?: (?<kind>${KIND}))?(?: (?<old>${NAMES}))?(?: attacks?)?$`,
].map((source) => new RegExp(source));

function replaced(
  sequences: readonly Sequence[],
  groups: Record<string, string | undefined>,
  symbols: Symbols,
): Sequence[] {
  const fresh = namedIn(groups.fresh ?? "", symbols);
  const old = groups.old && namedIn(groups.old, symbols);
  const fits = ({ options }: Slot): boolean =>
    options.some((action) =>
      old
        ? old.includes(action)
        : action.attack &&
          (groups.kind ?? action.attack.kind).replace(/^weapon/, action.attack.kind).startsWith(action.attack.kind),
    );
  const widened = (slot: Slot, count: number): Slot => ({ count, options: [...new Set([...slot.options, ...fresh])] });
  if (groups.count === "any")
    return sequences.map((slots) => slots.map((slot) => (fits(slot) ? widened(slot, slot.count) : slot)));
  const count = Number(groups.count ?? 1);
  return sequences.flatMap((slots) => {
    const variants = slots
      .filter((slot) => fits(slot) && slot.count >= count)
      .map((slot) => {
        const substitute = count === 1 ? widened(slot, 1) : { count: 1, options: fresh };
        return slots.flatMap((other) =>
          other === slot ? [{ ...slot, count: slot.count - count }, substitute] : [other],
        );
      });
    // A widened slot still allows the attack that it replaces, so the routine as written is among the variants.
    return count === 1 && variants.length > 0 ? variants : [slots, ...variants];
  });
}

function withDifferentWeapons({ options, count }: Slot): Sequence[] {
  const weapons = [...new Set(options.map(({ id }) => id))];
  const choose = (from: number, left: number): Sequence[] => {
    const slotOf = (ids: readonly string[]): Slot => ({
      count: 1,
      options: options.filter(({ id }) => ids.includes(id)),
    });
    if (left <= 1) return from < weapons.length ? [[slotOf(weapons.slice(from))]] : [];
    return weapons
      .slice(from)
      .flatMap((id, offset) => choose(from + offset + 1, left - 1).map((rest) => [slotOf([id]), ...rest]));
  };
  return weapons.length > MAX_ROUTINES / count ? [] : choose(0, count);
}

/** Applies what follows a list of attacks, such as "only one of which can be a bite". */
function qualified(sequences: Sequence[], rest: string, symbols: Symbols, progress: Progress): Sequence[] | undefined {
  if (rest === "") return sequences;
  const [earlier, last] = [sequences.slice(0, -1), sequences.at(-1) ?? []];
  const slot = last.length === 1 ? last[0] : undefined;
  const names = namedIn(rest, symbols);
  if (/^ ,? ?(?:each |both |all )?against (?:1 )?(?:same|different) (?:target|creature)s?$/.test(rest)) {
    progress.targets = rest.includes("same") ? "same" : "different";
    return sequences;
  }
  if (!slot) return undefined;
  if (/^ , each of which replace with #\d+$/.test(rest))
    return replaced(sequences, { count: "any", fresh: rest }, symbols);
  if (/^ , each (?:1 )?with 1 different weapon$/.test(rest)) return [...earlier, ...withDifferentWeapons(slot)];
  if (/^ , only 1 of which be (?:with |1 )?#\d+(?: attack)?$/.test(rest)) {
    const others = slot.options.filter((action) => !names.includes(action));
    return [
      ...earlier,
      [
        { options: others, count: slot.count - 1 },
        { ...slot, count: 1 },
      ],
    ];
  }
  const usual = earlier.at(-1)?.[0]?.count;
  if (!/^ if used #\d+ this turn$/.test(rest) || usual === undefined) return undefined;
  const priorAction = { ids: names.map(({ id }) => id) };
  const extra = slot.options.map((action) => ({
    ...variantOf(action, "after"),
    routineOnly: true,
    requires: { ...action.requires, priorAction },
  }));
  progress.variants.push(...extra);
  return [
    ...earlier,
    [
      { ...slot, count: usual },
      { options: extra, count: slot.count - usual },
    ],
  ];
}

function readSentence(symbols: Symbols, progress: Progress, all: readonly Action[]): boolean {
  const { lead } = symbols;
  const body = symbols.body.replace(/^attack like 1 \w+(?: or 1 [a-z]+)?(?: or |$)/, "");
  const afterHit = /^if (?:that|the|this) attack hits$/.test(lead);
  const alternative = ALTERNATIVE_LEAD.test(lead) || progress.sequences.length === 0;
  if (lead !== "" && !afterHit && !ALTERNATIVE_LEAD.test(lead) && !IDLE_LEAD.test(lead)) return false;
  if (body === "") return progress.sequences.length > 0;
  if (/^can't both attacks against same target$/.test(body)) {
    progress.targets = "different";
    return true;
  }
  const replacement = REPLACEMENTS.map((pattern) => pattern.exec(body)?.groups).find(Boolean);
  if (replacement) {
    progress.sequences = replaced(progress.sequences, replacement, symbols);
    return progress.sequences.length > 0;
  }
  const list = sequencesIn(afterHit ? body.replace(/ against (?:same target|that target)$/, "") : body, symbols, all);
  const sequences = list && qualified(list.sequences, list.rest, symbols, progress);
  if (!sequences) return false;
  const added = sequences.map((slots) => slots.map((slot) => (afterHit ? { ...slot, afterHit } : slot)));
  progress.sequences = alternative
    ? [...progress.sequences, ...added]
    : progress.sequences.flatMap((before) => added.map((after) => [...before, ...after]));
  return true;
}

function withCounts(sentence: string, { heads, proficiency, summonLevel }: MultiattackFacts): string {
  return sentence
    .replace(/as many (.+) as it has heads/, (words, attacks: string) => (heads ? `${heads} ${attacks}` : words))
    .replace(/a number of (.+) equal to half (.+)/, (words, attacks: string, measure: string) => {
      if (measure.includes("proficiency bonus")) return `${Math.ceil(proficiency / 2)} ${attacks}`;
      const rest = /\)(.*)/.exec(measure)?.[1] ?? "";
      return summonLevel && measure.includes("spell's level")
        ? `${Math.floor(summonLevel / 2)} ${attacks}${rest}`
        : words;
    });
}

/** A versatile weapon takes both hands only if the routine needs no other weapon in hand. */
function routineOf(slots: Sequence, targets: Routine["targets"]): Routine {
  const offHand =
    slots.length > 1 && slots.some(({ options }) => options.every(({ properties }) => properties?.includes("lgt")));
  const usable = (action: Action): boolean =>
    (action.cost === "action" || !action.attack) && !(offHand && action.source?.attackMode === "twoHanded");
  return {
    slots: slots
      .map((slot) => ({ ...slot, options: slot.options.filter(usable).map(({ key }) => key) }))
      .filter(({ options, count }) => options.length > 0 && count > 0),
    ...(targets && { targets }),
  };
}

/** Whatever cannot be read is reported. It leaves one attack, unless it could only have added to the routine. */
export function readMultiattack(text: PlainText, facts: MultiattackFacts): Multiattack {
  const oneAttack = (why: Message): Multiattack => ({
    routines: [],
    actions: [],
    unread: message("Reading.oneAttack", { why }),
  });
  if (text.text.length > MAX_MULTIATTACK_LENGTH)
    return oneAttack(message("Reading.tooLong", { limit: MAX_MULTIATTACK_LENGTH }));
  if (isForeign(text.text)) return oneAttack(message("Reading.notEnglish"));
  const all = facts.index.actions.filter(({ cost }) => cost === "action");
  const progress: Progress = { sequences: [], variants: [] };
  let unread: Message | undefined;
  let lacksSpell = false;
  for (const sentence of sentencesOf(text.text).filter((words) => !IDLE_SENTENCE.test(words))) {
    const seizing = withSeizure(progress.sequences, sentence, text.links, facts.index);
    if (seizing) {
      progress.sequences = [...progress.sequences, seizing.sequence];
      progress.variants.push(...seizing.variants);
      continue;
    }
    const symbols = symbolsOf(withCounts(sentence, facts), text.links, facts.index);
    if (!symbols || !readSentence(symbols, progress, all)) {
      unread = unreadSentence(quote(sentence, text));
      const onlyAdds = progress.sequences.length > 0 && !/can't|\bonly\b|\bmust\b|\bnot?\b/.test(sentence);
      if (!onlyAdds) return oneAttack(unread);
    }
    lacksSpell ||= symbols?.lacksSpell === true;
    const longest = Math.max(0, ...progress.sequences.map((slots) => slots.reduce((sum, { count }) => sum + count, 0)));
    if (progress.sequences.length > MAX_ROUTINES || longest > MAX_ATTACKS) {
      return oneAttack(message("Reading.tooManyAttacks", { attacks: MAX_ATTACKS, routines: MAX_ROUTINES }));
    }
  }
  const routines = progress.sequences
    .map((slots) => routineOf(slots, progress.targets))
    .filter(({ slots }) => slots.length > 0);
  const distinct = [...new Map(routines.map((routine) => [JSON.stringify(routine), routine])).values()];
  if (distinct.length === 0) return oneAttack(message("Reading.noAttackNamed"));
  return { routines: distinct, actions: progress.variants, unread, lacksSpell };
}
