import { existsSync, readFileSync, statSync } from "node:fs";
import { dirname, isAbsolute, relative, resolve, sep } from "node:path";
import * as v from "valibot";
import { reviveActor } from "../dnd5e/read/recording.js";
import { message, TacticianError } from "../engine/message.js";
import type { SimulationState } from "../engine/model/state.js";
import type { TurnBudget } from "../engine/model/turn.js";
import { budgetFromScenario } from "../scenario/budget.js";
import { floorOfScenario } from "../scenario/heights.js";
import { checkFileSize, parseJson } from "../scenario/json.js";
import { parseScenario } from "../scenario/parse.js";
import { type LoadActor, stateFromScenario, triggerFromScenario } from "../scenario/state.js";
import type { TriggerEvent } from "../engine/model/event.js";

export interface OpenedScenario {
  readonly state: SimulationState;
  readonly turnId: string;
  readonly budget?: TurnBudget;
  /** The height of the floor, as the file counts heights. */
  readonly floor: number;
  readonly trigger?: TriggerEvent;
}

export function readText(file: string): string {
  try {
    checkFileSize(statSync(file).size);
    return new TextDecoder("utf-8", { fatal: true }).decode(readFileSync(file));
  } catch (error) {
    if (error instanceof TacticianError) throw error;
    const { code, message: cause } = error as NodeJS.ErrnoException;
    if (code === "ENOENT") throw new TacticianError(message("Cli.noSuchFile"));
    if (code === "EISDIR") throw new TacticianError(message("Cli.isFolder"));
    if (code === "ERR_ENCODING_INVALID_ENCODED_DATA") throw new TacticianError(message("Cli.notUtf8"));
    throw new TacticianError(message("Cli.unreadable", { cause }));
  }
}

export function isYaml(file: string): boolean {
  return /\.ya?ml$/i.test(file);
}

const storedActor = v.object({ name: v.string(), system: v.object({}), items: v.optional(v.array(v.unknown())) });

/** Refuses an actor as Export Data or a compendium's source, which may be YAML, saves it. */
export function readJson(file: string): unknown {
  const text = readText(file);
  const json = isYaml(file) ? undefined : parseJson(text);
  if (json === undefined || v.is(storedActor, json)) throw new TacticianError(message("Cli.unprepared"));
  return json;
}

function loadActor(folder: string, actor: string): unknown {
  const file = resolve(folder, `${actor.replaceAll("\\", "/").replace(/\.json$/i, "")}.json`);
  const inside = relative(folder, file);
  if (inside.startsWith(`..${sep}`) || isAbsolute(inside)) {
    throw new TacticianError(message("Cli.actorOutside", { actor }));
  }
  if (!existsSync(file)) throw new TacticianError(message("Cli.unknownActor", { actor, file }));
  try {
    return reviveActor(readJson(file));
  } catch (error) {
    throw error instanceof TacticianError
      ? new TacticianError(message("Cli.badActor", { actor, cause: error.detail }))
      : error;
  }
}

/** Reads each prepared actor under the folder once. */
export function actorLoader(folder: string | undefined): LoadActor {
  const actors = new Map<string, unknown>();
  return (path) => {
    if (folder === undefined) throw new TacticianError(message("Cli.needsActors"));
    if (!actors.has(path)) actors.set(path, loadActor(folder, path));
    return actors.get(path);
  };
}

/** Without an actors folder, actors are looked for beside the scenario. */
export function openScenario(file: string, actorsFolder: string | undefined): OpenedScenario {
  const scenario = parseScenario(readText(file));
  const state = stateFromScenario(scenario, actorLoader(actorsFolder ?? dirname(file)));
  return {
    state,
    turnId: scenario.turn,
    budget: budgetFromScenario(scenario, state),
    floor: floorOfScenario(scenario, state),
    trigger: triggerFromScenario(scenario, state),
  };
}
