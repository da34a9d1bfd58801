import { message, TacticianError } from "../../engine/message.js";
import type { Call, Command } from "../command.js";
import { columns } from "../layout.js";
import { type Entry, TOPICS } from "./list-topics.js";

function topicLines({ say }: Call): string[] {
  return columns(Object.keys(TOPICS).map((topic) => [topic, say(message(`Cli.list.topic.${topic}`))]));
}

function entryLines({ say }: Call, entries: readonly Entry[]): string[] {
  return columns(
    entries.map(({ id, about, values }) => [
      id,
      [about && say(about), values.length > 0 && `[${values.join(", ")}]`].filter(Boolean).join(" "),
    ]),
  );
}

export const listCommand: Command = {
  name: "list",
  usage: "[TOPIC]",
  summary: message("Cli.list.summary"),
  options: {},
  run(call) {
    const topics = Object.keys(TOPICS);
    if (call.operands.length === 0) return call.print(call.json ? JSON.stringify(topics) : topicLines(call).join("\n"));
    const topic = call.operands.join(" ").trim().toLowerCase();
    if (!topics.includes(topic)) throw new TacticianError(message("Cli.list.unknownTopic", { topic, topics }));

    const entries = TOPICS[topic]!();
    if (call.json) {
      const said = entries.map(({ id, about, values }) => ({ id, about: about ? call.say(about) : null, values }));
      return call.print(JSON.stringify(said));
    }
    call.print([call.say(message(`Cli.list.topic.${topic}`)), "", ...entryLines(call, entries)].join("\n"));
  },
};
