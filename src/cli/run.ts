import { parseArgs } from "node:util";
import { version } from "../../package.json";
import { message, TacticianError } from "../engine/message.js";
import { type Call, type Command, reportFailure } from "./command.js";
import { arenaCommand } from "./commands/arena.js";
import { coverageCommand } from "./commands/coverage.js";
import { forecastCommand } from "./commands/forecast.js";
import { listCommand } from "./commands/list.js";
import { planCommand } from "./commands/plan.js";
import { profileCommand } from "./commands/profile.js";
import { reactCommand } from "./commands/react.js";
import { columns } from "./layout.js";
import type { Terminal } from "./terminal.js";
import { LANGUAGES, textOf } from "./texts.js";

export const COMMANDS: readonly Command[] = [
  planCommand,
  reactCommand,
  profileCommand,
  forecastCommand,
  arenaCommand,
  coverageCommand,
  listCommand,
];

const COMMON_OPTIONS = {
  json: { type: "boolean" },
  actors: { type: "string" },
  lang: { type: "string" },
  help: { type: "boolean", short: "h" },
  version: { type: "boolean" },
} as const;

function help({ say }: Call): string {
  const commands = COMMANDS.flatMap(({ name, usage, summary }) => [`  ${name} ${usage}`, `      ${say(summary)}`]);
  const options = columns([
    ["  --json", say(message("Cli.option.json"))],
    ["  --actors DIR", say(message("Cli.option.actors"))],
    [`  --lang ${LANGUAGES.join("|")}`, say(message("Cli.option.lang"))],
    ["  --version", say(message("Cli.option.version"))],
  ]);
  return [say(message("Cli.usage")), "", ...commands, "", ...options].join("\n");
}

function checkFlags({ flags }: Call, command: Command): void {
  const options: Command["options"] = { ...COMMON_OPTIONS, ...command.options };
  for (const [flag, value] of Object.entries(flags)) {
    const type = Object.hasOwn(options, flag) ? options[flag]?.type : undefined;
    if (!type) throw new TacticianError(message("Cli.unknownFlag", { flag, command: command.name }));
    if (type === "boolean" && value !== true) throw new TacticianError(message("Cli.takesNoValue", { flag }));
    if (type === "string" && (typeof value !== "string" || value.startsWith("--"))) {
      throw new TacticianError(message("Cli.needsValue", { flag }));
    }
  }
  if (flags.lang !== undefined && !LANGUAGES.some((language) => language === flags.lang)) {
    throw new TacticianError(message("Cli.unknownLanguage", { found: String(flags.lang), languages: LANGUAGES }));
  }
}

async function dispatch(call: Call, name: string | undefined, only?: Command): Promise<void> {
  if (call.flags.version) return call.print(version);
  if (call.flags.help || name === "help") return call.print(only ? call.say(only.summary) : help(call));
  if (name === undefined) {
    call.progress(help(call));
    return call.fail();
  }
  const command = only ?? COMMANDS.find((each) => each.name === name);
  if (!command) {
    throw new TacticianError(message("Cli.unknownCommand", { name, commands: COMMANDS.map((each) => each.name) }));
  }
  checkFlags(call, command);
  await command.run(call);
}

/** Resolves to the exit status. With `only`, the program is that one command, and the arguments do not name it. */
export async function runCommandLine(args: readonly string[], terminal: Terminal, only?: Command): Promise<number> {
  const known = [COMMON_OPTIONS, ...(only ? [only] : COMMANDS).map(({ options }) => options)];
  const options: Command["options"] = Object.fromEntries(known.flatMap((each) => Object.entries(each)));
  // Not strict, so that a bad flag is reported in our own words and language.
  const parsed = parseArgs({ args: [...args], options, allowPositionals: true, strict: false });
  const flags = parsed.values as Call["flags"];
  const [name, ...operands] = only ? [only.name, ...parsed.positionals] : parsed.positionals;
  const language = LANGUAGES.find((each) => each === flags.lang);
  let status = 0;
  const call: Call = {
    operands,
    flags,
    json: flags.json === true,
    actorsFolder: typeof flags.actors === "string" ? flags.actors : undefined,
    say: (text) => textOf(text, language),
    print: terminal.stdout,
    progress: terminal.stderr,
    fail: () => (status = 1),
  };
  await dispatch(call, name, only).catch((error: unknown) => reportFailure(call, error));
  return status;
}
