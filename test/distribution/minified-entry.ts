/** The pure parts of the module, to be built as the module is. */
export { readActor } from "../../src/dnd5e/read/actor.js";
export { exploreTurn } from "../../src/engine/planning/explorer.js";
export { Forecaster } from "../../src/engine/simulation/forecast.js";
