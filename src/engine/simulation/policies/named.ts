import { message, TacticianError } from "../../message.js";
import { LETHALITIES, TEMPERAMENTS } from "../../model/state.js";
import { SPEC_WEIGHTS } from "../../scoring/temperaments.js";
import { DEFAULT_WEIGHTS } from "../../scoring/weights.js";
import type { Policy } from "../policy.js";
import { expert } from "./expert.js";
import { focus } from "./focus.js";
import { mook, mookPlus } from "./mook.js";
import { tactician, type TacticianSettings } from "./tactician.js";
import { unseeing } from "./unseeing.js";

const SCRIPTS = new Map([
  ["mook", mook],
  ["mook+", mookPlus],
  ["focus", focus],
  ["expert", expert],
]);
const PLANNERS = new Map<string, TacticianSettings>([
  ["spec", { temperament: "optimal", lethality: "ruthless", weights: SPEC_WEIGHTS }],
  ["tactician", { temperament: "optimal", lethality: "ruthless" }],
]);
/** In place of a temperament: each creature has the one that its stat block suggests. */
const OWN_TEMPERAMENT = "own";
const UNSEEING = "unseeing";

function withSetting(settings: TacticianSettings, setting: string): TacticianSettings {
  const temperament = TEMPERAMENTS.find((name) => name === setting);
  if (temperament || setting === OWN_TEMPERAMENT) return { ...settings, temperament };
  const lethality = LETHALITIES.find((name) => name === setting);
  if (lethality) return { ...settings, lethality };

  const weights = Object.keys(DEFAULT_WEIGHTS);
  const [, name, digits] = /^(\w+)\s*=\s*(-?\d*\.?\d+)$/.exec(setting) ?? [];
  if (name === "threshold") return { ...settings, threshold: Number(digits) };
  const weight = weights.find((key) => key.toLowerCase() === name);
  if (weight) return { ...settings, weights: { ...settings.weights, [weight]: Number(digits) } };
  const words = [...TEMPERAMENTS, OWN_TEMPERAMENT, ...LETHALITIES, UNSEEING];
  throw new TacticianError(message("Arena.badSetting", { setting, words, numbers: [...weights, "threshold"] }));
}

/** Such as `focus`, or `tactician:brute,ruthless,danger=0`. */
export function policyNamed(text: string): Policy {
  const [name = "", ...settings] = text
    .toLowerCase()
    .split(/[:,]/)
    .map((part) => part.trim());
  const planner = PLANNERS.get(name);
  if (planner) {
    const policy = tactician(settings.filter((setting) => setting !== UNSEEING).reduce(withSetting, planner));
    return settings.includes(UNSEEING) ? unseeing(policy) : policy;
  }
  const script = SCRIPTS.get(name);
  if (!script)
    throw new TacticianError(message("Arena.badPolicy", { name, known: [...SCRIPTS.keys(), ...PLANNERS.keys()] }));
  if (settings.length > 0) throw new TacticianError(message("Arena.scriptHasNoSettings", { name }));
  return script;
}
