import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { cpus } from "node:os";
import { parseArgs } from "node:util";
import { CASES, type Row, type Settings } from "./cases.js";
import { fit } from "./fit.js";
import { signature } from "./signature.js";

const SIGNATURE_FILE = "bench/signature.txt";
const SIZE_CASE = "size";
const NAMES = [...Object.keys(CASES), SIZE_CASE];

function checkSignature(): boolean {
  const kept = readFileSync(SIGNATURE_FILE, "utf8").trim().split(/\r?\n/);
  const now = signature();
  const lines = Array.from({ length: Math.max(kept.length, now.length) }, (_, n) => n);
  const changed = lines.filter((n) => kept[n] !== now[n]);
  for (const n of changed) console.log(`- ${kept[n] ?? ""}\n+ ${now[n] ?? ""}`);
  console.log(`${lines.length - changed.length} of ${lines.length} turns are as in ${SIGNATURE_FILE}.`);
  return changed.length === 0;
}

function printRow({ label, goal, wall, cpu = "" }: Row): void {
  console.log(`| ${label} | ${goal} | ${wall} | ${cpu} |`);
}

async function printTable(names: readonly string[], settings: Settings, moduleBytes: () => Promise<number>) {
  console.log(`${cpus()[0]?.model ?? "Unknown processor"}, Node ${process.versions.node}\n`);
  console.log("| Case | Goal | Measured | In CPU time |\n| --- | --- | --- | --- |");
  for (const name of names) {
    const chosen = CASES[name];
    if (!chosen) {
      const wall = `${((await moduleBytes()) / 1000).toFixed(0)} kB`;
      printRow({ label: "The module's JavaScript, gzipped", goal: "under 300 kB", wall });
    } else if (chosen.needsActors && !existsSync(settings.actors)) {
      console.error(`Skipped "${name}": it needs --actors DIR, a folder of prepared SRD actors.`);
    } else {
      chosen.run(settings).forEach(printRow);
    }
  }
}

/** Resolves to whether all went well. */
export async function bench(args: string[], moduleBytes: () => Promise<number>): Promise<boolean> {
  if (args[0] === "fit") return fit(args.slice(1));
  const options = {
    actors: { type: "string", default: "" },
    every: { type: "string", default: "1" },
    signature: { type: "string" },
  } as const;
  const { values, positionals } = parseArgs({ args, options, allowPositionals: true });
  if (values.signature === "check") return checkSignature();
  if (values.signature === "write") {
    writeFileSync(SIGNATURE_FILE, `${signature().join("\n")}\n`);
  } else if (
    values.signature !== undefined ||
    !/^[1-9]\d*$/.test(values.every) ||
    positionals.some((name) => !NAMES.includes(name))
  ) {
    console.error(
      `Usage: npm run bench -- [${NAMES.join("|")}]... [--actors DIR] [--every N] [--signature check|write]`,
    );
    return false;
  } else {
    await printTable(
      positionals.length > 0 ? positionals : NAMES,
      { actors: values.actors, every: Number(values.every) },
      moduleBytes,
    );
  }
  return true;
}
