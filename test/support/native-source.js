/**
 * Lets Node itself run the source under test. Vitest would pass its hundreds of modules to every test file anew, and
 * reach each import through a getter.
 */
import { mkdirSync, readdirSync, readFileSync, renameSync, statSync, writeFileSync } from "node:fs";
import { basename, dirname, join, relative, resolve } from "node:path";
import { transformWithOxc } from "vite";

const SOURCE = join(import.meta.dirname, "../../src");
const COMPILED = join(import.meta.dirname, "../../dist/tested");
/** The command line needs Vite for its texts and its version. */
const isPlain = (path) => !/^(\.\.|cli\b)/.test(path);
const changedAt = (path) => statSync(path, { throwIfNoEntry: false })?.mtimeMs ?? 0;

export async function compileSource() {
  for (const path of readdirSync(SOURCE, { recursive: true })) {
    const [from, to] = [join(SOURCE, path), join(COMPILED, path.replace(/\.ts$/, ".js"))];
    if (!path.endsWith(".ts") || !isPlain(path) || changedAt(from) < changedAt(to)) continue;
    const { code, map } = await transformWithOxc(readFileSync(from, "utf8"), from);
    mkdirSync(dirname(to), { recursive: true });
    writeFileSync(`${to}.map`, JSON.stringify(map));
    // Another run may be reading it, so it appears whole.
    writeFileSync(`${to}.${process.pid}`, `${code}//# sourceMappingURL=${basename(to)}.map`);
    renameSync(`${to}.${process.pid}`, to);
  }
}

export const nativeSource = {
  name: "native-source",
  enforce: "pre",
  resolveId(id, importer) {
    const path = importer && id.startsWith(".") ? relative(SOURCE, resolve(dirname(importer), id)) : undefined;
    return path && isPlain(path) ? join(COMPILED, path) : undefined;
  },
};
