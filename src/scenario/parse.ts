import * as v from "valibot";
import { checkLampCount } from "../engine/board/lighting.js";
import { checkTokenCount, checkWallCount } from "../engine/board/limits.js";
import { message, TacticianError } from "../engine/message.js";
import { checkConsistency } from "./consistency.js";
import { faultOf } from "./faults.js";
import { type Scenario, SCENARIO_VERSION } from "./format.js";
import { parseJson } from "./json.js";
import { scenarioSchema } from "./schema.js";
import { scenarioFromVersion1 } from "../engine/migration/files-1.js";

/** Programs write `null` for a key that is not set. */
function dropNulls(value: unknown): void {
  if (typeof value !== "object" || value === null) return;
  if (Array.isArray(value)) return value.forEach(dropNulls);
  for (const [key, entry] of Object.entries(value)) {
    if (entry === null) Reflect.deleteProperty(value, key);
    else dropNulls(entry);
  }
}

/** What makes the rest of a file not worth reading. */
function checkOutline(json: unknown): void {
  if (typeof json !== "object" || json === null || Array.isArray(json)) {
    throw new TacticianError(message("Scenario.notAnObject"));
  }
  const { version, tokens, walls, lights } = json as Record<string, unknown>;
  if (typeof version === "number" && version > SCENARIO_VERSION) {
    throw new TacticianError(message("Scenario.newer", { version, known: SCENARIO_VERSION }));
  }
  if (Array.isArray(tokens)) checkTokenCount(tokens.length);
  if (Array.isArray(walls)) checkWallCount(walls.length);
  if (Array.isArray(lights)) checkLampCount(lights.length);
}

/** Throws a `TacticianError` that names the first fault in the file. */
export function parseScenario(text: string): Scenario {
  const json = parseJson(text);
  checkOutline(json);
  dropNulls(json);
  const isOld = v.is(v.object({ version: v.optional(v.literal(1)) }), json);
  const result = v.safeParse(scenarioSchema, isOld ? scenarioFromVersion1(json) : json, { abortPipeEarly: true });
  if (!result.success) {
    // A misspelt key also leaves a key missing, and the misspelling is the cause.
    const cause = result.issues.find(({ expected }) => expected === "never") ?? result.issues[0];
    throw new TacticianError(faultOf(cause));
  }
  checkConsistency(result.output);
  return result.output;
}
