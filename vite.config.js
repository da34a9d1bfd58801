import { join } from "node:path";
import { defineConfig } from "vite";
import { minifyPatterns } from "./scripts/minify-patterns.js";
import { shrink } from "./scripts/shrink.js";

export default defineConfig({
  publicDir: false,
  // The browser's own HTML parser saves a tenth of the download.
  resolve: { alias: { "./html.js": join(import.meta.dirname, "src/foundry/host/html.ts") } },
  plugins: [minifyPatterns, shrink],
  build: {
    target: "es2023",
    outDir: "dist/module",
    // The tests hold it to a ceiling of their own.
    chunkSizeWarningLimit: Infinity,
    license: { fileName: "THIRD-PARTY-LICENSES.md" },
    rollupOptions: {
      optimization: { inlineConst: { mode: "all", pass: 3 } },
      input: { "npc-tactician": "src/main.ts" },
      // Declarations that are left as they were written compress better than when turned into `var`.
      output: { entryFileNames: "[name].js", topLevelVar: false },
    },
  },
});
