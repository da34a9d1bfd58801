// Lets `npm start` and `npm test` be the first command on a fresh clone.
import { execSync } from "node:child_process";
import { existsSync } from "node:fs";

if (!existsSync("node_modules/.package-lock.json")) execSync("npm ci --include=dev", { stdio: "inherit" });
