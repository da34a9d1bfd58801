import { silenceHiddenRecharges } from "./dnd5e/perform/secrecy.js";
import { api } from "./foundry/api.js";
import { registerRollQuery } from "./foundry/prompts/player-rolls.js";
import { registerChoiceQuery } from "./foundry/prompts/queries.js";
import { onSceneChange, registerHooks } from "./foundry/hooks.js";
import { MODULE_ID } from "./foundry/host/host.js";
import { registerSettings } from "./foundry/settings.js";
import { IS_WORKER, serveThePage } from "./foundry/worker/worker.js";
import { registerInterface } from "./ui/index.js";

function init(): void {
  registerSettings(onSceneChange);
  registerChoiceQuery();
  registerRollQuery();
  registerHooks();
  silenceHiddenRecharges();
  registerInterface();
  Object.assign(game.modules.get(MODULE_ID) ?? {}, { api });
}

if (IS_WORKER) serveThePage();
else {
  Hooks.once("init", init);
  // By `ready`, every module has had its `init` in which to listen for this.
  Hooks.once("ready", () => Hooks.callAll(`${MODULE_ID}.ready`, api));
}
