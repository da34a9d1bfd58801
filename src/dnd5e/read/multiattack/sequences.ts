/** The grammar of a list of attacks: terms joined by "and" make a sequence, and sequences are joined by "or". */
import type { Action } from "../../../engine/model/action.js";
import type { Symbols } from "./symbols.js";

export interface Slot {
  readonly options: readonly Action[];
  readonly count: number;
  readonly afterHit?: boolean;
}

export type Sequence = readonly Slot[];

export const NAMES = String.raw`#\d+(?:(?: ,| or| , or) #\d+)*`;
export const KIND = String.raw`(?:(?:melee|ranged)(?: weapon)?|weapon)`;
const COUNT = String.raw`(?<count>\d+)`;

const HEADER = new RegExp(String.raw`^${COUNT}(?: (?<kind>${KIND}))? attacks? [:,-] (?=\d)`);
const TERMS = [
  String.raw`${COUNT}(?: (?<kind>${KIND}))?(?: attacks?)?(?: ,)? using (?<names>#\d+(?:(?: ,| ,? ?(?:or|and)) #\d+)*)`,
  String.raw`${COUNT}(?: (?<kind>${KIND}))?(?: attacks?)?(?: ,)? (?:with|to) (?<names>#\d+(?:(?: ,| or| , or)(?: with)? #\d+)*)`,
  String.raw`${COUNT}(?: (?<kind>${KIND}))? (?<names>${NAMES})(?: attacks?)?`,
  String.raw`${COUNT}(?: (?<kind>${KIND}))? attacks?`,
  String.raw`(?:attacks? )?${COUNT} times(?: with (?<names>${NAMES}))?`,
  String.raw`cast 1 (?<spell>spell|cantrip)`,
  String.raw`(?:use|cast|attacks? with) (?<names>${NAMES})(?: ${COUNT} times)?`,
].map((source) => new RegExp(`^${source}(?![\\w#])`));
const JOINT = /^ (?:, )?(and|or) |^ , /;

export function namedIn(names: string, { named }: Symbols): Action[] {
  return [...new Set([...names.matchAll(/#(\d+)/g)].flatMap(([, index]) => named[Number(index)] ?? []))];
}

/** "Two ranged attacks with its daggers" throws them. A kind that none of the named attacks has is disregarded. */
function ofKind(actions: readonly Action[], kind: string | undefined): readonly Action[] {
  const fitting = actions.filter(({ attack }) => attack && kind?.startsWith(attack.kind));
  return fitting.length > 0 ? fitting : actions;
}

function attacksAmong(actions: readonly Action[]): Action[] {
  return actions.filter(({ attack, spellLevel }) => attack && spellLevel === undefined);
}

function slotOf(groups: Record<string, string | undefined>, symbols: Symbols, all: readonly Action[]): Slot {
  const { names, spell, kind } = groups;
  const count = Number(groups.count ?? 1);
  const isSpell = ({ spellLevel }: Action): boolean =>
    spell === "cantrip" ? spellLevel === 0 : spellLevel !== undefined;
  if (spell) return { count, options: all.filter(isSpell) };
  return { count, options: ofKind(names ? namedIn(names, symbols) : attacksAmong(all), kind) };
}

/** The alternatives that `body` begins with, and what is left of it. Nothing, if a stated total is not met. */
export function sequencesIn(
  body: string,
  symbols: Symbols,
  all: readonly Action[],
): { sequences: Sequence[]; rest: string } | undefined {
  const sequences: Sequence[] = [];
  let rest = body;
  let joint: RegExpExecArray | null;
  do {
    const header = HEADER.exec(rest);
    rest = rest.slice(header?.[0].length);
    const slots: Slot[] = [];
    do {
      const text = rest;
      const term = TERMS.map((pattern) => pattern.exec(text)).find(Boolean);
      if (!term) return undefined;
      slots.push(slotOf({ ...term.groups, kind: term.groups?.kind ?? header?.groups?.kind }, symbols, all));
      rest = rest.slice(term[0].length);
      joint = JOINT.exec(rest.replace(/^ -(?= or )/, " ,"));
      if (joint && /^(?:\d|use|cast|attack)/.test(rest.slice(joint[0].length))) rest = rest.slice(joint[0].length);
      else joint = null;
    } while (joint && joint[1] !== "or");
    const counted = slots.filter(({ options }) => options.length === 0 || options.some(({ attack }) => attack));
    const totals = [counted, slots].map((some) => some.reduce((sum, { count }) => sum + count, 0));
    if (header && !totals.includes(Number(header.groups?.count))) return undefined;
    sequences.push(slots);
  } while (joint);
  return { sequences, rest };
}
