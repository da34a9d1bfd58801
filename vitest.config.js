import { defineConfig } from "vitest/config";
import { nativeSource } from "./test/support/native-source.js";

// The limits only catch hangs: no test measures time, and CI machines can be slow.
const PATIENCE_MS = 180_000;
/** These set no globals, so their files can share a process, and with it the loaded and optimised engine. */
const PURE = "test/{engine,scenario,cli,dnd5e/read}/**/!(plugins).test.{ts,js}";

export function project(options) {
  return {
    plugins: [nativeSource],
    test: {
      // Reading the maps costs every test file time, which CI does not have.
      execArgv: process.env.CI ? [] : ["--enable-source-maps"],
      // Node loads the real dnd5e and the compiled source faster than Vite does.
      server: { deps: { external: [/\/dnd5e\.mjs$/, /\/dist\/tested\//] } },
      testTimeout: PATIENCE_MS,
      hookTimeout: PATIENCE_MS,
      ...options,
    },
  };
}

export default defineConfig({
  test: {
    projects: [
      project({ name: "host", include: ["test/**/*.test.{ts,js}"], exclude: [PURE] }),
      project({ name: "pure", include: [PURE], isolate: false }),
    ],
    forceRerunTriggers: ["**/src/**"],
    globalSetup: "test/support/run-folder.ts",
    // A table spends a third of its time waiting for packets, so two cores have room for more than two workers.
    maxWorkers: 3,
  },
});
