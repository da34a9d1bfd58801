import type { ParseArgsConfig } from "node:util";
import { type Message, message, TacticianError } from "../engine/message.js";

/** One run of a command. */
export interface Call {
  readonly operands: readonly string[];
  readonly flags: Readonly<Record<string, string | boolean | undefined>>;
  /** The output is for a program. */
  readonly json: boolean;
  readonly actorsFolder: string | undefined;
  /** The text of a message in the chosen language. */
  readonly say: (text: Message) => string;
  /** Writes a line to stdout. */
  readonly print: (line: string) => void;
  /** Writes a line to stderr. */
  readonly progress: (line: string) => void;
  /** Makes the exit status 1. */
  readonly fail: () => void;
}

export interface Command {
  readonly name: string;
  /** What follows the name, such as `[--exhaustive] FILE...`. */
  readonly usage: string;
  readonly summary: Message;
  /** Beside `--json`, `--actors`, `--lang` and `--help`, which every command has. */
  readonly options: NonNullable<ParseArgsConfig["options"]>;
  /** Throws a `TacticianError` for bad input. */
  run(call: Call): Promise<void> | void;
}

export interface Answer {
  readonly json: object;
  readonly text: () => string;
}

export function wholeNumber(
  call: Pick<Call, "flags">,
  flag: string,
  range: { fallback: number; min: number; max: number },
): number {
  const { fallback, min, max } = range;
  const found = call.flags[flag];
  if (found === undefined) return fallback;
  const value = /^\s*-?\d+\s*$/.test(String(found)) ? Number(found) : NaN;
  if (value >= min && value <= max) return value;
  throw new TacticianError(message("Cli.badNumber", { flag, found: String(found), min, max }));
}

/** As a line of JSON on stdout for a program, or on stderr for a person. */
export function reportFailure(call: Call, error: unknown, file?: string): void {
  const cause = error instanceof TacticianError ? error.detail : message("Cli.unexpected", { cause: String(error) });
  const text = file === undefined ? call.say(cause) : `${file}: ${call.say(cause)}`;
  if (call.json) call.print(JSON.stringify({ error: text }));
  else call.progress(text);
  if (error instanceof Error && !(error instanceof TacticianError) && error.stack) call.progress(error.stack);
  call.fail();
}

/** Prints one answer for each operand. A bad file does not stop the others. */
export async function forEachFile(call: Call, answer: (file: string) => Answer | Promise<Answer>): Promise<void> {
  if (call.operands.length === 0) throw new TacticianError(message("Cli.noFile"));
  for (const file of call.operands) {
    try {
      const { json, text } = await answer(file);
      if (call.json) call.print(JSON.stringify(json));
      else call.print(call.operands.length > 1 ? `== ${file}\n${text()}\n` : text());
    } catch (error) {
      reportFailure(call, error, file);
    }
  }
}
