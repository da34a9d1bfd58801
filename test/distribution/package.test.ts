import { spawnSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { unzipSync } from "fflate";
import { afterAll, beforeAll, describe, expect, it } from "vitest";
import { version } from "../../package.json";
import { ROOT } from "../support/needs.js";

const MAX_GZIPPED_BYTES = 300_000;
const REPOSITORY = "https://example.invalid/owner/name";
const folder = mkdtempSync(join(tmpdir(), "npc-tactician-package-"));
afterAll(() => rmSync(folder, { recursive: true }));

function pack(name: string, args: string[] = [], timeZone = "UTC") {
  const out = join(folder, name);
  const env = { ...process.env, TZ: timeZone };
  const run = spawnSync(process.execPath, ["scripts/package.js", "--out", out, ...args], {
    cwd: ROOT,
    env,
    encoding: "utf8",
  });
  return { ...run, read: (file: string) => readFileSync(join(out, file)) };
}

describe("the release zip", () => {
  let zip: Buffer;
  let files: Record<string, Uint8Array>;
  const text = (path: string) => Buffer.from(files[path]!).toString();
  const scripts = () => Object.keys(files).filter((path) => path.endsWith(".js"));
  beforeAll(() => {
    const run = pack("plain");
    expect(run.stderr).toBe("");
    zip = run.read("module.zip");
    files = unzipSync(zip);
  });

  it("has the manifest at its root, with the package's version, and all that it names", () => {
    const manifest = JSON.parse(text("module.json"));
    const named = [
      manifest.license,
      ...manifest.esmodules,
      ...manifest.styles,
      ...manifest.languages.map(({ path }) => path),
    ];
    expect(manifest.version).toBe(version);
    expect(Object.keys(files)).toEqual(expect.arrayContaining(named));
  });

  it("holds nothing but the module", () => {
    const needed = /^(module\.json|LICENSE|dist\/module\/[^/]+\.(js|md)|lang\/.+\.json|styles\/.+|templates\/.+\.hbs)$/;
    expect(Object.keys(files).filter((path) => !needed.test(path))).toEqual([]);
  });

  it("holds one script, which needs no other", () => {
    expect(scripts()).toEqual(["dist/module/npc-tactician.js"]);
    expect(text(scripts()[0]!)).not.toMatch(/["`]\.\/[\w.-]+\.js["`]/);
  });

  it("has the same groups of texts in both languages", () => {
    const { languages } = JSON.parse(text("module.json"));
    const groupsIn = (language: string) =>
      languages
        .filter(({ lang }) => lang === language)
        .flatMap(({ path }) => Object.keys(JSON.parse(text(path)).NPCTACTICIAN ?? {}));
    expect(groupsIn("de").sort()).toEqual(groupsIn("en").sort());
  });

  it("keeps the JavaScript under 300 kB gzipped", () => {
    expect(scripts().reduce((sum, path) => sum + gzipSync(files[path]!).length, 0)).toBeLessThan(MAX_GZIPPED_BYTES);
  });

  it("is the same on every run, in any time zone", () => {
    expect(pack("again", [], "Pacific/Auckland").read("module.zip").equals(zip)).toBe(true);
  });

  it("takes its links from the repository that releases it", () => {
    const run = pack("linked", ["--repository", REPOSITORY, "--tag", `v${version}`]);
    expect(JSON.parse(run.read("module.json").toString())).toMatchObject({
      manifest: `${REPOSITORY}/releases/latest/download/module.json`,
      download: `${REPOSITORY}/releases/download/v${version}/module.zip`,
    });
    expect(run.read("module.json").equals(unzipSync(run.read("module.zip"))["module.json"]!)).toBe(true);
  });

  it("refuses a tag that is not the version", () => {
    const { status, stderr } = pack("refused", ["--repository", REPOSITORY, "--tag", "v99.0.0"]);
    expect([status, stderr]).toEqual([1, expect.stringContaining(`v${version}`)]);
  });
});
