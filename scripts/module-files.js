import { readdirSync, readFileSync, statSync } from "node:fs";
import { join, posix, resolve, sep } from "node:path";
import { build } from "vite";

export const ROOT = resolve(import.meta.dirname, "..");

function filesUnder(folder) {
  const paths = readdirSync(join(ROOT, folder), { recursive: true }).map((name) => join(folder, name));
  return paths.filter((path) => statSync(join(ROOT, path)).isFile()).map((path) => path.replaceAll(sep, "/"));
}

/** Every file that the installed module needs, by its path in the module's folder. Builds in memory, leaving dist/ alone. */
export async function moduleFiles(manifest) {
  const { output } = await build({ root: ROOT, logLevel: "error", build: { write: false } });
  const scriptFolder = posix.dirname(manifest.esmodules[0]);
  const built = output.map(({ fileName, code, source }) => [
    `${scriptFolder}/${fileName}`,
    Buffer.from(code ?? source),
  ]);
  const copied = [
    manifest.license,
    ...manifest.languages.map(({ path }) => path),
    ...filesUnder("styles"),
    ...filesUnder("templates"),
  ].map((path) => [path, readFileSync(join(ROOT, path))]);
  const files = [["module.json", Buffer.from(`${JSON.stringify(manifest, null, 2)}\n`)], ...built, ...copied];
  return Object.fromEntries(files.sort(([a], [b]) => (a < b ? -1 : 1)));
}

export function readManifest() {
  return JSON.parse(readFileSync(join(ROOT, "module.json"), "utf8"));
}
