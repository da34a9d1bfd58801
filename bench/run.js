// Bundles the benchmark, so that it times the code as it ships and not through a test runner's module wrappers.
import { execFileSync } from "node:child_process";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { gzipSync } from "node:zlib";

const OUT = "dist/bench";

async function moduleBytes() {
  const { moduleFiles, readManifest } = await import("../scripts/module-files.js");
  const scripts = Object.entries(await moduleFiles(readManifest())).filter(([path]) => path.endsWith(".js"));
  return scripts.reduce((bytes, [, code]) => bytes + gzipSync(code).length, 0);
}

// In a process of its own, which keeps the bundler out of the measured heap.
const build = [
  "build",
  "--config",
  "vite.node.config.js",
  "--ssr",
  "bench/main.ts",
  "--outDir",
  OUT,
  "--logLevel",
  "error",
];
execFileSync(process.execPath, ["node_modules/vite/bin/vite.js", ...build], { stdio: "inherit" });
const { bench } = await import(pathToFileURL(join(OUT, "main.js")).href);
process.exitCode = (await bench(process.argv.slice(2), moduleBytes)) ? 0 : 1;
