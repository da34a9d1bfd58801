/** An ability as the indented rows of a form. Each control carries the change that it makes to the draft. */
import { DAMAGE_TYPES } from "../../../dnd5e/read/items/rolls.js";
import { choices, type SelectOption } from "../../choices.js";
import { say } from "../../wording.js";
import { blankEntries, blankOf, type Entries, type Field, fieldOf, isOptional, type SchemaNode } from "./fields.js";
import { fieldKeys, kindKeys, labelOf, wordKeys } from "./labels.js";

type Node = Record<string, unknown>;
type Named = readonly (readonly [value: string, label: string])[];

export interface Row {
  /** The dotted path of its value. */
  readonly path: string;
  readonly depth: number;
  readonly label: string;
  readonly input?: {
    readonly type: "text" | "number" | "checkbox";
    readonly value: string;
    readonly checked?: boolean;
    readonly placeholder?: string;
  };
  readonly choices?: readonly SelectOption[];
  /** What can be added under it. */
  readonly additions?: readonly SelectOption[];
  /** A checkbox gives "" when it is not ticked. */
  readonly set?: (value: string) => void;
  readonly add?: (value: string) => void;
  readonly remove?: () => void;
}

/** What the creature has, for the fields that name one of those. */
export interface Repertoire {
  readonly actions: Named;
  readonly resources: Named;
}

/** Where a value stands in the draft. */
interface Place {
  readonly owner: Node;
  readonly key: string | number;
  /** Of its field, also for the entries of a list. */
  readonly name: string;
  /** The object that has that field. */
  readonly holder: Node;
  readonly path: string;
  readonly depth: number;
  readonly label: string;
  readonly remove?: () => void;
}

/** Flags are stored as JSON, which has no infinity. */
export const ENDLESS = 1_000_000;
const OTHER = "other";
const NAMES_DAMAGE = ["drain", "leech", "absorbs", "stopDamage", "damageType", "hurtBy"];
const CREATURE_TYPES =
  "aberration beast celestial construct dragon elemental fey fiend giant humanoid monstrosity ooze plant undead".split(
    " ",
  );

function worded(words: readonly string[], name: string): Named {
  return words.map((word) => [word, labelOf(wordKeys(word, name), word)]);
}

function sorted(named: Named): Named {
  return named.toSorted(([, a], [, b]) => a.localeCompare(b, game.i18n.lang));
}

/** The schemas take any text where the host has the list. */
function suggestions({ name, holder }: Place, repertoire: Repertoire): Named | undefined {
  if (name === "resource") return repertoire.resources;
  if (name === "key") return repertoire.actions;
  if (name === "task") return worded(["corrode"], name);
  if (!["type", "types", "unless"].includes(name)) return undefined;
  if (holder.kind === "creatureType") return sorted(worded(CREATURE_TYPES, name));
  if (holder.kind !== undefined && !NAMES_DAMAGE.includes(holder.kind as string)) return undefined;
  const any: Named = "formula" in holder ? [["", say("Sheet.none")]] : worded(["ALL"], name);
  return [...any, ...sorted(worded(DAMAGE_TYPES, name))];
}

function selecting(named: Named, value: string): SelectOption[] {
  const isListed = named.some(([listed]) => listed === value);
  return choices(isListed ? named : [[value, value || "…"], ...named], value);
}

function labelOfField(name: string): string {
  return labelOf(fieldKeys(name), name);
}

function kindsOf({ family, kinds }: Field & { shape: "kinds" }, name: string): Named {
  return sorted(Object.keys(kinds).map((kind) => [kind, labelOf(kindKeys(family ?? name, kind), kind)]));
}

/** The head of an object, which offers the optional fields that it lacks, and then the fields that it has. */
function objectRows(entries: Entries, place: Place, head: Row, repertoire: Repertoire): Row[] {
  const owner = place.owner[place.key] as Node;
  const lacking = Object.keys(entries).filter((key) => owner[key] === undefined);
  const additions = sorted(lacking.map((key) => [key, labelOfField(key)]));
  const add = (key: string): void => void (owner[key] = blankOf(entries[key]!, key));
  const rows = Object.entries(entries).flatMap(([key, node]) => {
    if (lacking.includes(key)) return [];
    const remove = isOptional(node) ? (): void => void delete owner[key] : undefined;
    const where = { path: `${place.path}.${key}`, depth: place.depth + 1, label: labelOfField(key) };
    return rowsAt(node, { ...where, owner, key, name: key, holder: owner, remove }, repertoire);
  });
  return [{ ...head, ...(lacking.length > 0 && { additions: choices(additions), add }) }, ...rows];
}

function listRows(item: SchemaNode, place: Place, head: Row, repertoire: Repertoire): Row[] {
  const list = place.owner[place.key] as unknown[];
  const field = fieldOf(item);
  const additions: Named = field.shape === "kinds" ? kindsOf(field, place.name) : [["entry", say("Editor.entry")]];
  const add = (kind: string): void =>
    void list.push(
      field.shape === "kinds" ? { [field.tag]: kind, ...blankEntries(field.kinds[kind]!) } : blankOf(item, place.name),
    );
  const rows = list.flatMap((_, key) => {
    const where = { path: `${place.path}.${key}`, depth: place.depth + 1, label: `${key + 1}.` };
    const remove = (): void => void list.splice(key, 1);
    return rowsAt(item, { ...place, ...where, owner: list as object as Node, key, remove }, repertoire);
  });
  return [{ ...head, additions: choices(additions), add }, ...rows];
}

function rowsAt(node: SchemaNode, place: Place, repertoire: Repertoire): Row[] {
  const { owner, key, name, path, depth, label, remove } = place;
  const [field, value] = [fieldOf(node), owner[key]];
  const head = { path, depth, label, remove };
  const set = (to: unknown): void => void (owner[key] = to);
  switch (field.shape) {
    case "flag":
      return [{ ...head, input: { type: "checkbox", value: "on", checked: value === true }, set: (on) => set(!!on) }];
    case "number": {
      const isOpen = field.most === Infinity;
      const typed = Number.isNaN(value) || (isOpen && Number(value) >= ENDLESS) ? "" : String(value);
      const input = { type: "number", value: typed, placeholder: isOpen ? "∞" : "" } as const;
      return [{ ...head, input, set: (to) => set(to.trim() ? Number(to) : isOpen ? ENDLESS : NaN) }];
    }
    case "formula":
      return [
        { ...head, input: { type: "text", value: String(value), placeholder: "2d6 + 3" }, set: (to) => set(to.trim()) },
      ];
    case "text": {
      const named = suggestions(place, repertoire);
      if (named) return [{ ...head, choices: selecting(named, String(value)), set }];
      return [{ ...head, input: { type: "text", value: String(value) }, set: (to) => set(to.trim()) }];
    }
    case "word":
      return [
        {
          ...head,
          choices: selecting(worded(field.words, name), String(value)),
          set: (to) => set(field.words.find((word) => String(word) === to)),
        },
      ];
    case "wordOr": {
      const isWord = field.words.includes(value as string);
      const choice = {
        ...head,
        choices: selecting(worded([...field.words, OTHER], name), isWord ? String(value) : OTHER),
        set: (to: string): void => set(to === OTHER ? blankOf(field.other, name) : to),
      };
      const inner = { ...place, path: `${path}.`, depth: depth + 1, label: "", remove: undefined };
      return [choice, ...(isWord ? [] : rowsAt(field.other, inner, repertoire))];
    }
    case "list":
      return listRows(field.item, place, head, repertoire);
    case "record":
      return objectRows(field.entries, place, head, repertoire);
    case "kinds": {
      const kind = String((value as Node)[field.tag]);
      const choice = {
        ...head,
        choices: selecting(kindsOf(field, name), kind),
        set: (to: string): void => set({ [field.tag]: to, ...blankEntries(field.kinds[to]!) }),
      };
      return objectRows(field.kinds[kind]!, place, choice, repertoire);
    }
  }
}

/** The rows of the entry `index` of `list`, without the fields that are `fixed`. */
export function rowsOf(
  schema: SchemaNode,
  {
    list,
    index,
    path,
    label,
    fixed,
  }: { list: object[]; index: number; path: string; label: string; fixed: readonly string[] },
  repertoire: Repertoire,
): Row[] {
  const { entries } = fieldOf(schema) as Field & { shape: "record" };
  const open = Object.fromEntries(Object.entries(entries).filter(([key]) => !fixed.includes(key)));
  const head = { path, depth: 0, label, remove: (): void => void list.splice(index, 1) };
  const owner = list as object as Node;
  return objectRows(open, { ...head, owner, key: index, name: "", holder: owner }, head, repertoire);
}
