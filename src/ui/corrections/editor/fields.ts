/** What a schema of the ability language asks for, in the few shapes that a form can show. */
import { lazy } from "../../../engine/model/lazy.js";
import { formula } from "../../../engine/model/shapes.js";

/** As much of the library's schemas and actions as is looked at. */
export interface SchemaNode {
  readonly kind: string;
  readonly type: string;
  readonly pipe?: readonly SchemaNode[];
  readonly wrapped?: SchemaNode;
  readonly item?: SchemaNode;
  readonly entries?: Readonly<Record<string, SchemaNode>>;
  readonly options?: readonly unknown[];
  readonly literal?: unknown;
  readonly requirement?: unknown;
  readonly key?: unknown;
  getter?(input: unknown): SchemaNode;
}

export type Entries = Readonly<Record<string, SchemaNode>>;

export type Field =
  | { readonly shape: "text" | "formula" | "flag" }
  | { readonly shape: "number"; readonly least: number; readonly most: number }
  | { readonly shape: "word"; readonly words: readonly string[] }
  | { readonly shape: "list"; readonly item: SchemaNode }
  | { readonly shape: "record"; readonly entries: Entries }
  /** A tagged union. `family` is absent for one that is known by the name of its field. */
  | {
      readonly shape: "kinds";
      readonly tag: string;
      readonly family?: string;
      readonly kinds: Readonly<Record<string, Entries>>;
    }
  /** One of some words, or else something larger. */
  | { readonly shape: "wordOr"; readonly words: readonly string[]; readonly other: SchemaNode };

/** Links to the host's documents and places on the map, which are no rules. */
const HIDDEN = ["source", "profileId", "placement"];

function flattened(node: SchemaNode): SchemaNode[] {
  if (node.pipe) return node.pipe.flatMap(flattened);
  if (node.getter) return flattened(node.getter(undefined));
  return node.wrapped ? flattened(node.wrapped) : [node];
}

export function coreOf(node: SchemaNode): SchemaNode {
  return flattened(node).findLast(({ kind }) => kind === "schema")!;
}

function familyOf(variant: SchemaNode): string | undefined {
  if (variant === coreOf(coreOf(lazy("requirements")).item!)) return "requirement";
  return (["alteration", "ending", "modifier", "outcome", "test"] as const).find(
    (name) => coreOf(lazy(name)) === variant,
  );
}

function shown(entries: Entries = {}, tag?: string): Entries {
  return Object.fromEntries(Object.entries(entries).filter(([key]) => key !== tag && !HIDDEN.includes(key)));
}

export function isOptional(node: SchemaNode): boolean {
  return node.type === "optional";
}

/** Throws for a sort of schema that no form has been made for. */
export function fieldOf(node: SchemaNode): Field {
  const [core, steps] = [coreOf(node), flattened(node)];
  const limit = (type: string, usual: number): number =>
    Number(steps.find((step) => step.type === type)?.requirement ?? usual);
  const options = (core.options ?? []) as readonly SchemaNode[];
  switch (core.type) {
    case "string":
      return { shape: steps.includes(formula.pipe[1]) ? "formula" : "text" };
    case "boolean":
      return { shape: "flag" };
    case "number":
      return { shape: "number", least: limit("min_value", -Infinity), most: limit("max_value", Infinity) };
    case "picklist":
      return { shape: "word", words: core.options as string[] };
    case "literal":
      return { shape: "word", words: [core.literal as string] };
    case "array":
      return { shape: "list", item: core.item! };
    case "object":
    case "strict_object":
      return { shape: "record", entries: shown(core.entries) };
    case "variant": {
      const tag = String(core.key);
      const kinds = options.map(({ entries }) => [String(entries?.[tag]?.literal), shown(entries, tag)] as const);
      return { shape: "kinds", tag, family: familyOf(core), kinds: Object.fromEntries(kinds) };
    }
    case "union": {
      const others = options.filter((option) => fieldOf(option).shape !== "word");
      const words = options.map(fieldOf).flatMap((field) => (field.shape === "word" ? field.words : []));
      if (others.length === 0) return { shape: "word", words };
      if (others.length === 1) return { shape: "wordOr", words, other: others[0]! };
    }
  }
  throw new Error(`The editor has no field for a schema of the type "${core.type}".`);
}

/** Numbers that most abilities have, by the name of their field. */
const USUAL: Readonly<Record<string, number>> = {
  dc: 10,
  range: 5,
  feet: 5,
  size: 15,
  count: 1,
  amount: 1,
  factor: 0.5,
};
/** What a new part is before the GM chooses, by its family. */
const USUAL_KINDS: Readonly<Record<string, string>> = {
  outcome: "damage",
  test: "save",
  ending: "turn",
  requirement: "size",
  modifier: "ac",
};
/** Lists that begin without a first entry. */
const BEGIN_EMPTY = ["ends"];

export function blankEntries(entries: Entries): Record<string, unknown> {
  const required = Object.entries(entries).filter(([, node]) => !isOptional(node));
  return Object.fromEntries(required.map(([key, node]) => [key, blankOf(node, key)]));
}

/** A value to start from. `name` is that of its field. */
export function blankOf(node: SchemaNode, name: string): unknown {
  const field = fieldOf(node);
  switch (field.shape) {
    case "text":
    case "formula":
      return "";
    case "flag":
      return isOptional(node);
    case "number":
      return Math.min(field.most, Math.max(field.least, USUAL[name] ?? 0));
    case "word":
    case "wordOr":
      return field.words[0];
    case "list":
      return BEGIN_EMPTY.includes(name) ? [] : [blankOf(field.item, name)];
    case "record":
      return blankEntries(field.entries);
    case "kinds": {
      const kind = USUAL_KINDS[field.family ?? ""] ?? Object.keys(field.kinds)[0]!;
      return { [field.tag]: kind, ...blankEntries(field.kinds[kind]!) };
    }
  }
}
