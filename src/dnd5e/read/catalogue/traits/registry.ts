import { message, TacticianError } from "../../../../engine/message.js";
import { EDITIONS, type Edition } from "../../../../engine/model/vocabulary.js";
import { ACTIVATED_TRAITS } from "./activated.js";
import { CLASS_FEATURES } from "./class-features.js";
import { ON_HIT_TRAITS } from "./on-hit.js";
import { PASSIVE_TRAITS } from "./passive.js";
import type { TraitPlugin } from "./plugin.js";
import { REACTION_TRAITS } from "./reactions.js";
import { SWALLOWING } from "./swallow.js";
import { TRIGGERED_TRAITS } from "./triggered.js";

/** Characters of a text in which a plugin's wording is looked for. */
const WORDING_LENGTH = 600;

const plugins: TraitPlugin[] = [
  ...PASSIVE_TRAITS,
  ...TRIGGERED_TRAITS,
  ...ON_HIT_TRAITS,
  ...ACTIVATED_TRAITS,
  ...REACTION_TRAITS,
  ...CLASS_FEATURES,
  ...SWALLOWING,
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

/** The plugin is asked before all earlier ones, so it can replace one of ours. Returns a function that removes it. */
export function registerTrait(plugin: TraitPlugin): () => void {
  if (!isPlugin(plugin)) throw new TacticianError(message("Reading.badPlugin"));
  plugins.unshift(plugin);
  return () => {
    if (plugins.includes(plugin)) plugins.splice(plugins.indexOf(plugin), 1);
  };
}

/** Those for the identifier first, then those that recognise the text. */
export function traitPluginsFor(id: string, text: string, edition: Edition): TraitPlugin[] {
  const fitting = plugins.filter(({ rules }) => (rules ?? edition) === edition);
  const named = fitting.filter(({ ids }) => ids.includes(id));
  const opening = text.slice(0, WORDING_LENGTH);
  return [
    ...named,
    ...fitting.filter((plugin) => plugin.wording && opening.search(plugin.wording) >= 0 && !named.includes(plugin)),
  ];
}
