// Lets `npm start`, `npm test` or `npm run cli` be the first command on a fresh clone.
import { execSync } from "node:child_process";
import { existsSync } from "node:fs";

// Everything goes to stderr, as stdout belongs to the command that follows.
const stdio = ["ignore", process.stderr, process.stderr];
if (!existsSync("node_modules/.package-lock.json")) execSync("npm ci --include=dev", { stdio });
