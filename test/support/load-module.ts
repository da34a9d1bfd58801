import { readFileSync } from "node:fs";
import { Script } from "node:vm";
import { inject } from "vitest";

let script: Script | undefined;

/**
 * Runs the module afresh, so that no two clients share its state. One compiled bundle does that many times faster than
 * importing its hundreds of files again.
 */
export function loadModule(): typeof import("./module-entry.js") {
  const filename = inject("moduleBundle");
  script ??= new Script(`(exports) => {${readFileSync(filename, "utf8")}\nreturn exports;}`, { filename });
  return script.runInThisContext()({});
}
