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
const CATALOGUE: readonly TraitPlugin[] = [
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

/** Abilities of the SRD for which the grammar has no phrases. Their rows are asked if it leaves the text unread. */
const WITHOUT_PHRASES = new Set(
  `split berserk leadership divine-eminence ink-cloud fetid-cloud darkness-aura aberrant-ground
  unnerving-mask unnerving-gaze shield protection rock-catching deflect-missile redirect-attack pursuit whirlwind-of-sand
  burst-of-ingenuity antennae reflexive-antennae deathly-teleport war-cry shimmering-shield roar
  ethereal-stride illusory-appearance read-thoughts nightmare-haunting soul-bag troll-spawn succubus-form draconic-origin
  destroy-metal shriek training telepathic-bond confer-fire-resistance ignited-illumination variable-illumination
  incubus-form ice-walk echolocation blind-senses transparent running-leap grasping-tendrils magic-rope heated-weapons shapechanger shape-shift change-shape`.split(
    /\s+/,
  ),
);

export function isKnownOnlyByName(id: string): boolean {
  return WITHOUT_PHRASES.has(id);
}
