import { readFileSync } from "node:fs";
import { join } from "node:path";
import { bestiaryActor } from "../../sandbox/bestiary/index.js";
import { textOf } from "../../src/cli/texts.js";
import { reviveActor } from "../../src/dnd5e/read/recording.js";
import { TacticianError } from "../../src/engine/message.js";
import { parseScenario } from "../../src/scenario/parse.js";
import { stateFromScenario, triggerFromScenario } from "../../src/scenario/state.js";
import { ROOT } from "../support/needs.js";

export const EXAMPLE_FILE = join(ROOT, "examples/ambush.json");
export const EXAMPLE = readFileSync(EXAMPLE_FILE, "utf8");

export const GOBLIN = { id: "goblin", actor: "goblin", side: "monsters", at: [1, 1] };
export const WIZARD = { id: "wizard", actor: "wizard", side: "party", at: [4, 1] };

/** A goblin and a wizard on open floor, with some keys replaced. */
export function duel(keys: object = {}, goblin: object = {}, wizard: object = {}) {
  const tokens = [
    { ...GOBLIN, ...goblin },
    { ...WIZARD, ...wizard },
  ];
  return JSON.stringify({ rules: "2014", size: [8, 6], tokens, turn: "goblin", ...keys });
}

export function open(text: string) {
  const scenario = parseScenario(text);
  const state = stateFromScenario(scenario, (key) => (key === "nobody" ? undefined : reviveActor(bestiaryActor(key))));
  return { scenario, state, trigger: triggerFromScenario(scenario, state) };
}

/** The sentence with which a file is refused. */
export function refusalOf(text: string) {
  try {
    open(text);
  } catch (error) {
    if (error instanceof TacticianError) return textOf(error.detail);
    throw error;
  }
}
