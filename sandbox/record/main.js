// `npm run record`. The command is partly TypeScript, so it is bundled first, into a folder of this run's own.
import { mkdirSync, mkdtempSync, rmSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { build } from "vite";

const DIST = join(import.meta.dirname, "../../dist");

mkdirSync(DIST, { recursive: true });
const outDir = mkdtempSync(join(DIST, "record-"));
process.on("exit", () => rmSync(outDir, { recursive: true }));
process.on("SIGINT", () => process.exit(130));

const input = ["command.js", "worker.js"].map((file) => join(import.meta.dirname, file));
await build({
  configFile: false,
  logLevel: "error",
  publicDir: false,
  build: { ssr: true, outDir, rollupOptions: { input } },
});
const { runRecord } = await import(pathToFileURL(join(outDir, "command.js")).href);
process.exitCode = await runRecord(process.argv.slice(2));
