/** Vitest's global set-up: a folder outside the checkout that all test files of one run share. */
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import type { TestProject } from "vitest/node";

export default function setup(project: TestProject) {
  const folder = mkdtempSync(join(tmpdir(), "npc-tactician-"));
  project.provide("runFolder", folder);
  return () => rmSync(folder, { recursive: true });
}
