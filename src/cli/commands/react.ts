import { message, TacticianError } from "../../engine/message.js";
import { shouldUseReaction } from "../../engine/planning/reactions/reactions.js";
import { combatantOf } from "../../engine/rules/creature/creature.js";
import { nameOfAction } from "../../engine/rules/creature/names.js";
import { availableReactions } from "../../engine/rules/targeting/reaction-options.js";
import { type Command, forEachFile } from "../command.js";
import { openScenario } from "../files.js";

export const reactCommand: Command = {
  name: "react",
  usage: "FILE...",
  summary: message("Cli.react.summary"),
  options: {},
  run: (call) =>
    forEachFile(call, (file) => {
      const { state, turnId, trigger } = openScenario(file, call.actorsFolder);
      if (!trigger) throw new TacticianError(message("Cli.react.noTrigger"));
      const options = availableReactions(state, turnId, trigger);
      const { use, value, cost, reason } = shouldUseReaction(state, turnId, trigger, options);
      const { name } = combatantOf(state, turnId);
      const verdict = use
        ? message("Cli.react.use", { name, reaction: nameOfAction(use) })
        : message("Cli.react.keep", { name });
      return {
        json: { use: use?.id ?? null, reason: call.say(reason), value, cost },
        text: () => `${call.say(verdict)}\n${call.say(reason)}`,
      };
    }),
};
