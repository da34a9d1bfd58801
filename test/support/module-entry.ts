/** The module as a client loads it, with the parts that tests reach into. */
import "../../src/main.js";

export * from "../../src/foundry/client.js";
export * as commands from "../../src/foundry/commands.js";
export * from "../../src/foundry/display.js";
export * from "../../src/foundry/fight/modes.js";
export * from "../../src/foundry/fight/read-fight.js";
export * as flags from "../../src/foundry/flags.js";
export * from "../../src/foundry/scene/scene-settings.js";
export { selfChecker } from "../../src/foundry/self-check/index.js";
export * from "../../src/ui/controls/presses.js";
