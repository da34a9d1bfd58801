import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { parseArgs } from "node:util";
import { buildPage, ROOT, startServer } from "./server.js";

const DEFAULT_PORT = 30500;
const PORTS_TRIED = 20;
const HIGHEST_PORT = 65535;

const readJson = (path) => JSON.parse(readFileSync(join(ROOT, path), "utf8"));
const texts = readJson("lang/en/sandbox.json").NPCTACTICIAN.SandboxServer;
const say = (key, values = {}) => texts[key].replace(/\{(\w+)\}/g, (_, name) => values[name]);

/** A port that was asked for is the only one tried. */
function portsToTry(asked) {
  if (asked === undefined) return Array.from({ length: PORTS_TRIED }, (_, index) => DEFAULT_PORT + index);
  if (!/^\d+$/.test(asked) || Number(asked) > HIGHEST_PORT) throw new Error(say("badPort", { port: asked }));
  return [Number(asked)];
}

async function serve() {
  const { values } = parseArgs({ options: { port: { type: "string" }, actors: { type: "string" } } });
  const ports = portsToTry(values.port);
  if (values.actors && !existsSync(values.actors)) throw new Error(say("noFolder", { folder: values.actors }));
  if (!existsSync(join(ROOT, readJson("module.json").esmodules[0]))) throw new Error(say("notBuilt"));
  const pageDir = join(ROOT, "dist/sandbox");
  await buildPage(pageDir);
  for (const port of ports) {
    try {
      return await startServer({ port, pageDir, moduleDir: ROOT, actorsDir: values.actors });
    } catch (error) {
      if (error.code !== "EADDRINUSE") throw error;
    }
  }
  throw new Error(say("busy", { port: ports.at(-1) }));
}

try {
  console.log(say("running", await serve()));
} catch (error) {
  console.error(error.message);
  process.exitCode = 1;
}
