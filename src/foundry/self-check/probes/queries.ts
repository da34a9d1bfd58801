import { message } from "../../../engine/message.js";
import { within } from "../../../dnd5e/perform/waiting.js";
import { demand, type ProbeFinding, noted, type Probe } from "../probe.js";
import { answerQuery, type QueryName, sendQuery } from "../../host/queries.js";

const ANSWER_MS = 5000;
const SHORT_TIMEOUT_MS = 200;
/** Every client registers it, and answers data that it cannot read at once with `null`, showing nothing. */
const REGISTERED = "choose";
const STALLING = "stall";

async function outcomeOf(
  user: User.Implementation,
  name: QueryName,
  timeout: number,
): Promise<"answered" | "rejected" | "silent"> {
  const outcome = sendQuery(user, name, {}, timeout).then(
    () => "answered" as const,
    () => "rejected" as const,
  );
  return (await within(timeout + 1000, outcome)) ?? "silent";
}

export const QUERY_PROBES: readonly Probe<unknown>[] = [
  {
    name: message("SelfCheck.probe.askingPlayer"),
    async run(): Promise<ProbeFinding | void> {
      const player = game.users.find(({ active, isGM }) => active && !isGM);
      if (!player) return { verdict: "skipped", detail: message("SelfCheck.noPlayer") };
      return demand({ "User#query": [await outcomeOf(player, REGISTERED, ANSWER_MS), "answered"] });
    },
  },
  {
    name: message("SelfCheck.probe.unansweredQuery"),
    async run(): Promise<ProbeFinding | void> {
      const absent = game.users.find(({ active }) => !active);
      const stopStalling = answerQuery(STALLING, () => new Promise(() => undefined));
      try {
        const [self, timeout, absentUser] = await Promise.all([
          outcomeOf(game.user, REGISTERED, SHORT_TIMEOUT_MS),
          outcomeOf(game.user, STALLING, SHORT_TIMEOUT_MS),
          absent && outcomeOf(absent, REGISTERED, SHORT_TIMEOUT_MS),
        ]);
        return noted({ self, timeout, absentUser });
      } finally {
        stopStalling();
      }
    },
  },
];
