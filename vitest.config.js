import { defineConfig } from "vitest/config";

// The limits only catch hangs: no test measures time, and CI machines can be slow.
const PATIENCE_MS = 180_000;

export default defineConfig({
  test: {
    include: ["test/**/*.test.{ts,js}"],
    globalSetup: "test/support/run-folder.ts",
    // Node loads the real dnd5e several times faster than Vite does.
    server: { deps: { external: [/\/dnd5e\.mjs$/] } },
    maxWorkers: 2,
    testTimeout: PATIENCE_MS,
    hookTimeout: PATIENCE_MS,
  },
});
