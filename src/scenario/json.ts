import { message, TacticianError } from "../engine/message.js";
import { checkNesting } from "../engine/nesting.js";

const MAX_FILE_MEGABYTES = 32;
const BYTES_IN_MEGABYTE = 2 ** 20;

export function checkFileSize(bytes: number): void {
  if (bytes <= MAX_FILE_MEGABYTES * BYTES_IN_MEGABYTE) return;
  throw new TacticianError(message("Scenario.tooBig", { limit: MAX_FILE_MEGABYTES }));
}

export function parseJson(text: string): unknown {
  checkFileSize(text.length);
  const json = text.replace(/^\uFEFF/, "");
  if (json.trim() === "") throw new TacticianError(message("Scenario.emptyFile"));
  checkNesting(json);
  try {
    return JSON.parse(json);
  } catch (error) {
    const cause = (error as SyntaxError).message.replace(/\s+/g, " ");
    const position = /at position (\d+)/.exec(cause);
    if (!position) throw new TacticianError(message("Scenario.notJson", { cause }));
    const line = json.slice(0, Number(position[1])).split("\n").length;
    throw new TacticianError(message("Scenario.notJsonAt", { line, cause: cause.slice(0, position.index).trim() }));
  }
}
