import { defineConfig } from "vitest/config";
import { nativeSource } from "./test/support/native-source.js";

// The limits only catch hangs: no test measures time, and CI machines can be slow.
const PATIENCE_MS = 180_000;

export default defineConfig({
  plugins: [nativeSource],
  test: {
    include: ["test/**/*.test.{ts,js}"],
    forceRerunTriggers: ["**/src/**"],
    execArgv: ["--enable-source-maps"],
    globalSetup: "test/support/run-folder.ts",
    // Node loads the real dnd5e and the compiled source faster than Vite does.
    server: { deps: { external: [/\/dnd5e\.mjs$/, /\/dist\/tested\//] } },
    // A table spends a third of its time waiting for packets, so two cores have room for more than two workers.
    maxWorkers: 3,
    testTimeout: PATIENCE_MS,
    hookTimeout: PATIENCE_MS,
  },
});
