/** Vitest's global set-up: a folder outside the checkout that all test files of one run share, with the module bundled. */
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { build } from "vite";
import type { TestProject } from "vitest/node";
import { compileSource } from "./native-source.js";

const MODULE_BUNDLE = "module.cjs";

export default async function setup(project: TestProject) {
  const folder = mkdtempSync(join(tmpdir(), "npc-tactician-"));
  project.provide("runFolder", folder);
  project.provide("moduleBundle", join(folder, MODULE_BUNDLE));
  const bundle = () =>
    build({
      configFile: false,
      logLevel: "error",
      define: { "import.meta.url": JSON.stringify("http://localhost/modules/npc-tactician/npc-tactician.js") },
      build: {
        outDir: folder,
        emptyOutDir: false,
        minify: false,
        target: "es2023",
        lib: { entry: join(import.meta.dirname, "module-entry.ts"), formats: ["cjs"], fileName: () => MODULE_BUNDLE },
      },
    });
  const prepare = async () => void (await Promise.all([bundle(), compileSource()]));
  await prepare();
  project.onTestsRerun(prepare);
  return () => rmSync(folder, { recursive: true });
}
