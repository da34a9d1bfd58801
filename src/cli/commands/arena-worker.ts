import { parentPort, workerData } from "node:worker_threads";
import type { Roster } from "../../engine/simulation/encounters.js";
import { answer, type Task } from "./arena-task.js";

parentPort?.on("message", (task: Task) => parentPort?.postMessage(answer(workerData as Roster, task)));
