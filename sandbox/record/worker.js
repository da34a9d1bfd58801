/** Runs the real dnd5e under one edition, and answers each stored actor with its recording or with an error. */
import { parentPort, workerData } from "node:worker_threads";
import { Dice } from "../host/dice.js";
import { clientWithRealDnd5e } from "../host/real-dnd5e/index.js";
import { World } from "../host/world.js";
import { worldData } from "../setup/world-data.js";
import { recordActor } from "./recorder.js";

const { folder, rules } = workerData;
const link = new World(worldData({ rules, tokens: [] })).connect("gm");
const client = await clientWithRealDnd5e(folder, { userId: "gm", link, dice: new Dice(1) });
await client.start();
if (client.hooks.errors.length > 0) throw client.hooks.errors[0];

parentPort.on("message", (source) => {
  try {
    parentPort.postMessage({ json: JSON.stringify(recordActor(new client.config.Actor.documentClass(source))) });
  } catch (error) {
    parentPort.postMessage({ cause: error.message });
  }
});
