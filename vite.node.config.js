import { readdirSync } from "node:fs";
import { basename, join } from "node:path";
import { defineConfig } from "vite";

const COMMANDS = join(import.meta.dirname, "src/cli/commands");
const workers = readdirSync(COMMANDS)
  .filter((file) => file.endsWith("-worker.ts"))
  .map((file) => [basename(file, ".ts"), join(COMMANDS, file)]);

/** The command line and the engine for Node. Every file lands in one folder, where a command finds its worker. */
export default defineConfig({
  root: import.meta.dirname,
  publicDir: false,
  build: {
    ssr: true,
    target: "node20",
    outDir: "dist/node",
    rollupOptions: {
      input: { cli: "src/cli/main.ts", index: "src/index.ts", ...Object.fromEntries(workers) },
      output: { entryFileNames: "[name].js", chunkFileNames: "[name]-[hash].js" },
    },
  },
});
