#!/usr/bin/env node
import { runCommandLine } from "./run.js";
import { TERMINAL } from "./terminal.js";

process.exitCode = await runCommandLine(process.argv.slice(2), TERMINAL);
