import { message, TacticianError } from "./message.js";

/** No file that the module reads nests half as deep, and the bound keeps whatever walks one off the stack's end. */
const MAX_DEPTH = 40;

/** Refuses a JSON text whose lists and objects nest too deeply, before it is parsed. */
export function checkNesting(json: string): void {
  let depth = 0;
  let quoted = false;
  for (let at = 0; at < json.length; at++) {
    const symbol = json[at];
    if (symbol === "\\") at++;
    else if (symbol === '"') quoted = !quoted;
    else if (quoted) continue;
    else if (symbol === "]" || symbol === "}") depth--;
    // The file's own object is not nested in anything.
    else if ((symbol === "[" || symbol === "{") && depth++ > MAX_DEPTH) {
      throw new TacticianError(message("Scenario.tooDeep", { limit: MAX_DEPTH }));
    }
  }
}
