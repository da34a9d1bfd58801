import { join } from "node:path";
import { defineConfig } from "vite";
import { minifyPatterns } from "./scripts/minify-patterns.js";
import { shrink } from "./scripts/shrink.js";

export default defineConfig({
  // Relative URLs keep every file reachable under Foundry's route prefix.
  base: "./",
  publicDir: false,
  // The browser's own HTML parser saves a tenth of the download.
  resolve: { alias: { "./html.js": join(import.meta.dirname, "src/foundry/host/html.ts") } },
  plugins: [minifyPatterns, shrink],
  build: {
    target: "es2023",
    outDir: "dist/module",
    modulePreload: false,
    license: { fileName: "THIRD-PARTY-LICENSES.md" },
    rollupOptions: {
      optimization: { inlineConst: { mode: "all", pass: 3 } },
      // The worker is a second entry, so that it and the page share one copy of the engine.
      input: { "npc-tactician": "src/main.ts", worker: "src/foundry/worker/worker.ts" },
      // Declarations that are left as they were written compress better than when turned into `var`.
      output: { entryFileNames: "[name].js", chunkFileNames: "[name]-[hash].js", topLevelVar: false },
    },
  },
});
