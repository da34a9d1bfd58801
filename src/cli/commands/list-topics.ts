/** What `list` prints. Every entry comes from a table that the module itself plays by. */
import { PLUGINS as SPELLS } from "../../dnd5e/read/catalogue/spells/registry.js";
import { CATALOGUE as TRAITS } from "../../dnd5e/read/catalogue/traits/registry.js";
import { type Message, message } from "../../engine/message.js";
import { EVENTS } from "../../engine/model/event.js";
import { FEATURES } from "../../engine/model/features.js";
import { lazy } from "../../engine/model/lazy.js";
import { CONDITIONS, type Edition, EDITIONS } from "../../engine/model/vocabulary.js";
import { LETHALITY, TEMPERAMENT_WEIGHTS, WITS_WEIGHTS } from "../../engine/scoring/temperaments.js";
import { DEFAULT_WEIGHTS, type Weights } from "../../engine/scoring/weights.js";
import { scenarioSchema } from "../../scenario/schema.js";
import { coreOf, type Entries, isOptional, type SchemaNode } from "../../ui/corrections/editor/fields.js";

export interface Entry {
  readonly id: string;
  readonly about?: Message;
  /** Editions, fields, allowed words or numbers, as the topic's own text explains. */
  readonly values: readonly string[];
}

interface CatalogueRow {
  readonly ids: readonly string[];
  readonly rules?: Edition;
  readonly unread?: Message;
}

/** Scenario keys whose own text describes all that is inside them. */
const DESCRIBED_WHOLE = [
  "budget.done",
  "lights.beam",
  "profiles",
  "tokens.concentration",
  "tokens.deathSaves",
  "tokens.effects",
  "tokens.light",
];

function catalogue(rows: readonly CatalogueRow[]): Entry[] {
  return [...new Set(rows.flatMap(({ ids }) => ids))].sort().map((id) => {
    const used = EDITIONS.map((edition) =>
      rows.find((row) => row.ids.includes(id) && (row.rules ?? edition) === edition),
    );
    return { id, about: used.find((row) => row?.unread)?.unread, values: EDITIONS.filter((_, n) => used[n]) };
  });
}

function words(ids: readonly string[], group: string): Entry[] {
  return ids.map((id) => ({ id, about: message(`${group}.${id}`), values: [] }));
}

/** The schema of a value, or of the items of a list. */
function itemOf(node: SchemaNode): SchemaNode {
  const core = coreOf(node);
  return core.item ? itemOf(core.item) : core;
}

/** The fields of an object, or of each member of a tagged union. */
function fieldsIn(node: SchemaNode): Entries[] {
  const core = itemOf(node);
  return (core.type === "variant" ? (core.options as SchemaNode[]) : [core]).flatMap(({ entries }) =>
    entries ? [entries] : [],
  );
}

function wordsIn(node: SchemaNode): string[] {
  const { type, literal, options } = itemOf(node);
  if (type === "literal") return [String(literal)];
  return type === "picklist" ? (options as string[]) : [];
}

function kinds(family: string, union: SchemaNode): Entry[] {
  return fieldsIn(union).map(({ kind, ...fields }) => {
    const id = String(kind!.literal);
    const values = Object.entries(fields).map(([name, node]) => (isOptional(node) ? `${name}?` : name));
    return { id, about: message(`Editor.kind.${family}.${id}`), values };
  });
}

function scenarioKeys(node: SchemaNode, prefix = ""): Entry[] {
  const members = fieldsIn(node);
  return [...new Set(members.flatMap(Object.keys))].flatMap((key) => {
    const id = prefix + key;
    const nodes = members.flatMap((fields) => fields[key] ?? []);
    const inner = DESCRIBED_WHOLE.includes(id) ? [] : scenarioKeys(nodes[0]!, `${id}.`);
    return [{ id, about: message(`Cli.list.key.${id}`), values: nodes.flatMap(wordsIn) }, ...inner];
  });
}

function weights(): Entry[] {
  const setters: [string, Partial<Weights>][] = Object.entries({ ...WITS_WEIGHTS, ...TEMPERAMENT_WEIGHTS });
  const changes = [
    ...setters.map(([by, values]) => [`${by} `, values] as const),
    ...Object.entries(LETHALITY).flatMap(([by, { sets, times }]) => [
      [`${by} `, sets] as const,
      [`${by} ×`, times] as const,
    ]),
  ];
  return (Object.keys(DEFAULT_WEIGHTS) as (keyof Weights)[]).map((id) => ({
    id,
    values: [String(DEFAULT_WEIGHTS[id]), ...changes.flatMap(([by, values]) => (id in values ? by + values[id] : []))],
  }));
}

export const TOPICS: Readonly<Record<string, () => Entry[]>> = {
  spells: () => catalogue(SPELLS),
  traits: () => catalogue(TRAITS),
  conditions: () => words(CONDITIONS, "Condition"),
  events: () => words(EVENTS, "Editor.word"),
  features: () => words(FEATURES, "Say.feature"),
  outcomes: () => kinds("outcome", lazy("outcome")),
  tests: () => kinds("test", lazy("test")),
  requirements: () => kinds("requirement", lazy("requirements")),
  alterations: () => kinds("alteration", lazy("alteration")),
  modifiers: () => kinds("modifier", lazy("modifier")),
  endings: () => kinds("ending", lazy("ending")),
  scenario: () => scenarioKeys(scenarioSchema),
  weights,
};
