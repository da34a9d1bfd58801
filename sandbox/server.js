import { createReadStream, existsSync, statSync } from "node:fs";
import { createServer } from "node:http";
import { extname, join, resolve, sep } from "node:path";
import { unescape } from "node:querystring";
import { build } from "vite";

export const ROOT = resolve(import.meta.dirname, "..");

const LOOPBACK = "127.0.0.1";
const MODULE_ROUTE = "modules/npc-tactician/";
const MODULE_PATHS = ["module.json", "dist/module/", "lang/", "styles/", "templates/"];
const CONTENT_TYPES = {
  ".css": "text/css",
  ".hbs": "text/plain; charset=utf-8",
  ".html": "text/html; charset=utf-8",
  ".js": "text/javascript",
  ".json": "application/json",
};

/** Bundles the page and the stand-in host, but not the module. */
export async function buildPage(outDir) {
  await build({
    configFile: false,
    root: join(ROOT, "sandbox/page"),
    base: "./",
    logLevel: "error",
    build: { target: "es2023", outDir, emptyOutDir: true, modulePreload: false, minify: false },
  });
}

/** The file or folder behind each route. Of the module's folder, only what its zip holds is served. */
function routesOf({ pageDir, moduleDir, actorsDir }) {
  return [
    ...MODULE_PATHS.map((path) => [MODULE_ROUTE + path, join(moduleDir, path)]),
    ["vendor/pixi.js", join(ROOT, "node_modules/pixi.js-legacy/dist/pixi-legacy.min.js")],
    ["vendor/handlebars.js", join(ROOT, "node_modules/handlebars/dist/handlebars.min.js")],
    ...(actorsDir ? [["actors/", actorsDir]] : []),
    ["", pageDir],
  ];
}

function fileFor(path, routes) {
  const [route, base] = routes.find(([start]) => path.startsWith(start));
  const file = resolve(join(base, path.slice(route.length)));
  const isInside = `${file}${sep}`.startsWith(resolve(base) + sep);
  return isInside && existsSync(file) && statSync(file).isFile() ? file : undefined;
}

/**
 * Resolves to the server and its URL. `prefix` begins and ends with a slash, and port 0 is any free one. With
 * `moduleUrl`, the module's files are fetched from there, as The Forge keeps them on a server of another origin. That
 * one is started with `sharesModule`.
 */
export function startServer({ port, prefix = "/", moduleUrl, sharesModule = false, ...folders }) {
  const routes = routesOf(folders);
  const server = createServer((request, response) => {
    const [path] = request.url.split("?");
    const file = path.startsWith(prefix) && fileFor(unescape(path.slice(prefix.length)) || "index.html", routes);
    if (!file) return void response.writeHead(404).end();
    if (path.startsWith(prefix + MODULE_ROUTE)) {
      if (moduleUrl) return void response.writeHead(302, { location: moduleUrl + path.slice(prefix.length) }).end();
      if (sharesModule) response.setHeader("access-control-allow-origin", "*");
    }
    const type = CONTENT_TYPES[extname(file)] ?? "application/octet-stream";
    createReadStream(file).pipe(response.writeHead(200, { "content-type": type, "cache-control": "no-cache" }));
  });
  return new Promise((started, failed) => {
    server.once("error", failed);
    server.listen(port, LOOPBACK, () =>
      started({ server, url: `http://${LOOPBACK}:${server.address().port}${prefix}` }),
    );
  });
}
