import { spawnSync } from "node:child_process";
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { get } from "node:http";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterAll, beforeAll, describe, expect, it } from "vitest";
import { ROOT, startServer } from "../../sandbox/server.js";

describe("the sandbox's server", () => {
  const folder = mkdtempSync(join(tmpdir(), "npc-tactician-"));
  const folders = { pageDir: join(folder, "page"), moduleDir: folder };
  let server;

  beforeAll(async () => {
    mkdirSync(folders.pageDir);
    for (const file of ["page/index.html", "page/two words.json", "module.json", "notes.txt"])
      writeFileSync(join(folder, file), "{}");
    ({ server } = await startServer({ port: 0, prefix: "/table/", ...folders }));
  });

  afterAll(() => {
    server.close();
    rmSync(folder, { recursive: true });
  });

  it.each([
    ["/table/", 200],
    ["/table/?room=1", 200],
    ["/table/modules/npc-tactician/module.json", 200],
    ["/modules/npc-tactician/module.json", 404],
    ["/table/modules/npc-tactician/notes.txt", 404],
    ["/table/modules/npc-tactician/lang/../notes.txt", 404],
    ["/table/../notes.txt", 404],
    ["/table/two%20words.json", 200],
    ["/table/..%2Fnotes.txt", 404],
    ["/table/%", 404],
  ])("answers %s with %i", async (path, status) => {
    const { address: host, port } = server.address();
    const response = await new Promise((resolve) => get({ host, port, path, agent: false }, resolve));
    expect(response.resume().statusCode).toBe(status);
  });

  it("listens on loopback only, and reports a busy port", async () => {
    const { address, port } = server.address();
    expect(address).toBe("127.0.0.1");
    await expect(startServer({ port, ...folders })).rejects.toMatchObject({ code: "EADDRINUSE" });
  });

  it("names a port that is no number", () => {
    const { status, stderr } = spawnSync(process.execPath, ["sandbox/serve.js", "--port", "high"], {
      cwd: ROOT,
      encoding: "utf8",
    });
    expect([status, stderr.trim()]).toEqual([1, 'The port must be a whole number up to 65535, not "high".']);
  });
});
