// TypeScript 7 checks ten times faster than 5.9, which stays because the linter needs its API.
import { spawnSync } from "node:child_process";

/** Each has its own globals: none, Node's, Foundry's and the browser's. */
const PROJECTS = ["test/generated", "bench", ".", "sandbox"];
const TSC = "node_modules/typescript-native/bin/tsc";

for (const project of PROJECTS) {
  if (spawnSync(process.execPath, [TSC, "-p", project], { stdio: "inherit" }).status !== 0) process.exitCode = 1;
}
