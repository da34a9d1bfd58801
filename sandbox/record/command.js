import { once } from "node:events";
import { existsSync, mkdirSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { dirname, join, resolve } from "node:path";
import { fileURLToPath } from "node:url";
import { Worker } from "node:worker_threads";
import { reportFailure } from "../../src/cli/command.js";
import { editionOf } from "../../src/cli/commands/profile.js";
import { readJson } from "../../src/cli/files.js";
import { runCommandLine } from "../../src/cli/run.js";
import { TERMINAL } from "../../src/cli/terminal.js";
import { readActor } from "../../src/dnd5e/read/actor.js";
import { reviveActor } from "../../src/dnd5e/read/recording.js";
import { message, TacticianError } from "../../src/engine/message.js";
import { readStoredActor } from "./stored-actor.js";

const MAX_NAME_LENGTH = 60;

const refusal = (key, values) => new TacticianError(message(`Cli.record.${key}`, values));

/** dnd5e keeps to one edition once it has started, so each edition gets a thread. */
class Dnd5e {
  #workers = new Map();

  constructor(folder) {
    if (!folder) throw refusal("needsDnd5e");
    const missing = ["system.json", "dnd5e.mjs", "lang/en.json"].find((file) => !existsSync(join(folder, file)));
    if (missing) throw refusal("notDnd5e", { folder, missing });
    this.folder = resolve(folder);
    this.manifest = readJson(join(folder, "system.json"));
  }

  /** The JSON text of the prepared actor, which the command line is known to read. */
  async record(source) {
    const rules = editionOf({ ...source, items: { $collection: source.items ?? [] } });
    const script = join(dirname(fileURLToPath(import.meta.url)), "worker.js");
    const worker = this.#workers.get(rules) ?? new Worker(script, { workerData: { folder: this.folder, rules } });
    this.#workers.set(rules, worker);
    worker.postMessage(source);
    const [{ json, cause }] = await once(worker, "message").catch((error) => {
      this.#workers.delete(rules);
      throw refusal("stopped", { version: String(this.manifest.version), cause: error.message });
    });
    if (!json) throw refusal("failed", { cause });
    readActor(reviveActor(JSON.parse(json)), { rules });
    return json;
  }

  close() {
    return Promise.all([...this.#workers.values()].map((worker) => worker.terminate()));
  }
}

function writing(path, work) {
  try {
    work();
  } catch (error) {
    throw refusal("unwritable", { path, cause: error.message });
  }
}

/** Under the actor's name, with a number after it if another actor or file has that. It overwrites nothing. */
function save(folder, name, json, taken) {
  const words = name
    .normalize()
    .toLowerCase()
    .replace(/['’]/g, "")
    .match(/[\p{L}\p{M}\p{N}]+/gu) ?? ["actor"];
  const stem = [...words.join("-")].slice(0, MAX_NAME_LENGTH).join("");
  for (let count = 1; ; count++) {
    const file = join(folder, `${stem}${count > 1 ? `-${count}` : ""}.json`);
    if (taken.has(file)) continue;
    if (!existsSync(file)) writing(file, () => writeFileSync(file, json, { flag: "wx" }));
    else if (!statSync(file).isFile() || readFileSync(file, "utf8") !== json) continue;
    taken.add(file);
    return file;
  }
}

async function run(call) {
  const { out } = call.flags;
  if (!out) throw refusal("needsOut");
  if (call.operands.length === 0) throw new TacticianError(message("Cli.noFile"));
  const dnd5e = new Dnd5e(process.env.DND5E_DIR);
  writing(out, () => mkdirSync(out, { recursive: true }));
  const taken = new Set();
  for (const file of call.operands) {
    try {
      const source = readStoredActor(file, dnd5e.manifest);
      const saved = save(out, source.name, await dnd5e.record(source), taken);
      call.print(call.json ? JSON.stringify({ file, out: saved }) : `${file} -> ${saved}`);
    } catch (error) {
      reportFailure(call, error, file);
    }
  }
  await dnd5e.close();
}

/** Resolves to the exit status. */
export function runRecord(args) {
  const command = { name: "record", summary: message("Cli.record.help"), options: { out: { type: "string" } }, run };
  return runCommandLine(args, TERMINAL, command);
}
