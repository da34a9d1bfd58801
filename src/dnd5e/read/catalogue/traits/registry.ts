import { message, TacticianError } from "../../../../engine/message.js";
import { EDITIONS, type Edition } from "../../../../engine/model/vocabulary.js";
import { ACTIVATED_TRAITS } from "./activated.js";
import { CLASS_BOOSTS } from "./class-boosts.js";
import { CLASS_FEATURES } from "./class-features.js";
import { MOVEMENT_TRAITS } from "./movement.js";
import { ON_HIT_TRAITS } from "./on-hit.js";
import { PASSIVE_TRAITS } from "./passive.js";
import type { TraitPlugin } from "./plugin.js";
import { REACTION_TRAITS } from "./reactions.js";
import { SENSE_TRAITS } from "./senses.js";
import { TRIGGERED_TRAITS } from "./triggered.js";
import * as v from "valibot";
import { actionSchema, effectRulesSchema } from "../../../../engine/rules/mechanics/schemas.js";
import { list } from "../../../../engine/model/shapes.js";

/** Characters of a text in which a plugin's wording is looked for. */
const WORDING_LENGTH = 600;

const plugins: TraitPlugin[] = [];

/** For the features of characters, and for those of monsters whose text is empty or not in English. */
export const CATALOGUE: readonly TraitPlugin[] = [
  ...PASSIVE_TRAITS,
  ...SENSE_TRAITS,
  ...MOVEMENT_TRAITS,
  ...TRIGGERED_TRAITS,
  ...ON_HIT_TRAITS,
  ...ACTIVATED_TRAITS,
  ...REACTION_TRAITS,
  ...CLASS_FEATURES,
  ...CLASS_BOOSTS,
];

function isPlugin(value: unknown): value is TraitPlugin {
  const { ids, rules, wording, heeds, read } = (value ?? {}) as Record<string, unknown>;
  return (
    Array.isArray(ids) &&
    ids.every((id) => typeof id === "string") &&
    typeof read === "function" &&
    (rules === undefined || EDITIONS.some((edition) => edition === rules)) &&
    [wording, heeds].every((pattern) => pattern === undefined || pattern instanceof RegExp)
  );
}

const readingSchema = v.looseObject({
  actions: v.optional(list(actionSchema)),
  traits: v.optional(list(effectRulesSchema)),
});

function checked<Value>(schema: v.GenericSchema, value: Value): Value {
  const { issues } = v.safeParse(schema, value);
  // A key of the earlier language also leaves one missing, and it is the cause.
  const cause = issues?.find(({ expected }) => expected === "never") ?? issues?.[0];
  if (!cause) return value;
  const place = v.getDotPath(cause) ?? "";
  throw new TacticianError(
    cause.expected === "never" ? message("Reading.pluginKey", { place }) : message("Reading.pluginValue", { place }),
  );
}

/** Another module's code is not type-checked, so all that it returns is held against the schemas. */
function guarded(plugin: TraitPlugin): TraitPlugin {
  const { ids, rules, wording, heeds } = plugin;
  const read: TraitPlugin["read"] = (item, creature) => {
    const reading = plugin.read(item, creature);
    if (!reading) return undefined;
    const { amend, extend } = checked(readingSchema, reading);
    return {
      ...reading,
      amend: amend && ((action) => checked(actionSchema, amend(action))),
      extend: extend && ((actions) => checked(list(actionSchema), extend(actions))),
    };
  };
  return { ids, rules, wording, heeds, read };
}

/** The plugin is asked before all earlier ones, so it can replace one of ours. Returns a function that removes it. */
export function registerTrait(plugin: TraitPlugin): () => void {
  if (!isPlugin(plugin)) throw new TacticianError(message("Reading.badPlugin"));
  const added = guarded(plugin);
  plugins.unshift(added);
  return () => {
    if (plugins.includes(added)) plugins.splice(plugins.indexOf(added), 1);
  };
}

/** Those for the identifier first, then those that recognise the text. */
export function traitPluginsFor(id: string, text: string, edition: Edition, byName: boolean): TraitPlugin[] {
  const fitting = [...plugins, ...(byName ? CATALOGUE : [])].filter(({ rules }) => (rules ?? edition) === edition);
  const named = fitting.filter(({ ids }) => ids.includes(id));
  const opening = text.slice(0, WORDING_LENGTH);
  return [
    ...named,
    ...fitting.filter((plugin) => plugin.wording && opening.search(plugin.wording) >= 0 && !named.includes(plugin)),
  ];
}

/**
 * Abilities of the SRD for which the grammar has no phrases, with the number of words in each of their texts. Their
 * rows are asked if the grammar leaves the text unread.
 */
const WITHOUT_PHRASES: Readonly<Record<string, readonly number[]>> = {
  antennae: [87],
  "burst-of-ingenuity": [22],
  "change-shape": [106, 124],
  "confer-fire-resistance": [13],
  "darkness-aura": [34, 77],
  "deathly-teleport": [27],
  "deflect-missile": [62],
  "destroy-metal": [27],
  "divine-eminence": [62],
  "draconic-origin": [33],
  "ethereal-stride": [24],
  "fetid-cloud": [91],
  "grasping-tendrils": [65],
  "heated-weapons": [19],
  "ignited-illumination": [30],
  "illusory-appearance": [102],
  "incubus-form": [21],
  "ink-cloud": [45, 52],
  leadership: [66],
  "magic-rope": [75],
  "nightmare-haunting": [118],
  protection: [49],
  "read-thoughts": [90],
  roar: [132, 165],
  "rock-catching": [29],
  "shape-shift": [45, 55],
  shapechanger: [58, 72],
  shield: [33],
  shriek: [33, 41],
  "soul-bag": [62],
  "succubus-form": [30],
  "telepathic-bond": [29],
  training: [23],
  transparent: [27, 42],
  "troll-spawn": [29],
  "war-cry": [29],
};
/** Fewer words than any further rule would take. */
const SLACK = 3;

/** A text of another length has rules that the row does not know, unless it is one short sentence. `words` leaves out names. */
export function isKnownOnlyByName(id: string, words: number, sentences: number): boolean {
  return (
    Object.hasOwn(WITHOUT_PHRASES, id) &&
    WITHOUT_PHRASES[id]!.some((known) => words <= known + SLACK && (sentences === 1 || words >= known - SLACK))
  );
}
