import { defineConfig } from "vite";

export default defineConfig({
  // Relative URLs keep the worker reachable under Foundry's route prefix.
  base: "./",
  publicDir: false,
  worker: { format: "es", rollupOptions: { output: { entryFileNames: "worker.js" } } },
  build: {
    target: "es2023",
    outDir: "dist/module",
    modulePreload: false,
    rollupOptions: { input: "src/main.ts", output: { entryFileNames: "npc-tactician.js" } },
  },
});
