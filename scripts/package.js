// Usage: npm run package [-- --out FOLDER] [--repository URL --tag vVERSION]
import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { parseArgs } from "node:util";
import { zipSync } from "fflate";
import { moduleFiles, readManifest, ROOT } from "./module-files.js";

/** A zip stores local time, so a local date gives the same bytes in every time zone. */
const FIXED_DATE = new Date(2000, 0, 1);

/** Foundry looks for updates at `manifest`, which follows the newest release, and installs this one from `download`. */
function releaseLinks({ repository, tag }, version) {
  if (repository === undefined && tag === undefined) return {};
  if (!URL.canParse(repository ?? "")) throw new Error("--repository must be the web address of the repository.");
  if (tag !== `v${version}`) throw new Error(`--tag must be v${version}, after the version in module.json.`);
  const url = repository.replace(/\/+$/, "");
  return {
    url,
    bugs: `${url}/issues`,
    manifest: `${url}/releases/latest/download/module.json`,
    download: `${url}/releases/download/${tag}/module.zip`,
  };
}

try {
  const { values } = parseArgs({
    options: { out: { type: "string" }, repository: { type: "string" }, tag: { type: "string" } },
  });
  const { out = join(ROOT, "release") } = values;
  const manifest = readManifest();
  const files = await moduleFiles({ ...manifest, ...releaseLinks(values, manifest.version) });
  mkdirSync(out, { recursive: true });
  writeFileSync(join(out, "module.zip"), zipSync(files, { level: 9, mtime: FIXED_DATE }));
  writeFileSync(join(out, "module.json"), files["module.json"]);
  console.log(join(out, "module.zip"));
} catch (error) {
  console.error(error.message);
  process.exitCode = 1;
}
