// Brings dist/node up to date for `npm run cli`, and prints nothing on stdout.
import { mkdirSync, readdirSync, renameSync, statSync, utimesSync, writeFileSync } from "node:fs";
import { join } from "node:path";

const OUT = "dist/node";
const ENTRY = "cli.js";
const SOURCES = [
  "package.json",
  "vite.node.config.js",
  ...["src", "lang"].flatMap((folder) => readdirSync(folder, { recursive: true }).map((name) => join(folder, name))),
];

const changedAt = (path) => statSync(path, { throwIfNoEntry: false })?.mtimeMs ?? 0;

if (Math.max(...SOURCES.map(changedAt)) >= changedAt(join(OUT, ENTRY))) {
  const startedAt = new Date();
  const { build } = await import("vite");
  const { output } = await build({ configFile: "vite.node.config.js", logLevel: "error", build: { write: false } });
  mkdirSync(OUT, { recursive: true });
  // Another run may be starting: each file appears whole, and the entry after all that it needs.
  for (const { fileName, code } of output.toSorted((a, b) => (a.fileName === ENTRY) - (b.fileName === ENTRY))) {
    const draft = join(OUT, `${fileName}.${process.pid}`);
    writeFileSync(draft, code);
    utimesSync(draft, startedAt, startedAt);
    renameSync(draft, join(OUT, fileName));
  }
}
