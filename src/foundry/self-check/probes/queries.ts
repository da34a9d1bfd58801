import { message } from "../../../engine/message.js";
import { MODULE_ID } from "../../host/host.js";
import { within } from "../../waiting.js";
import { demand, type Finding, noted, type Probe } from "../probe.js";

const ANSWER_MS = 5000;
const SHORT_TIMEOUT_MS = 200;
/** Every client registers it, and answers data that it cannot read at once with `null`, showing nothing. */
const REGISTERED = `${MODULE_ID}.choose`;
const STALLING = `${MODULE_ID}.stall`;

interface Queried {
  query(name: string, data: object, options: object): Promise<unknown>;
}

async function outcomeOf(user: object, name: string, timeout: number): Promise<"answered" | "rejected" | "silent"> {
  const ask = async (): Promise<unknown> => (user as Queried).query(name, {}, { timeout });
  const outcome = ask().then(
    () => "answered" as const,
    () => "rejected" as const,
  );
  return (await within(timeout + 1000, outcome)) ?? "silent";
}

export const QUERY_PROBES: readonly Probe<unknown>[] = [
  {
    name: message("SelfCheck.probe.askingPlayer"),
    async run(): Promise<Finding | void> {
      const player = game.users.find(({ active, isGM }) => active && !isGM);
      if (!player) return { verdict: "skipped", detail: message("SelfCheck.noPlayer") };
      return demand({ "User#query": [await outcomeOf(player, REGISTERED, ANSWER_MS), "answered"] });
    },
  },
  {
    name: message("SelfCheck.probe.unansweredQuery"),
    async run(): Promise<Finding | void> {
      const queries = CONFIG.queries as unknown as Record<string, unknown>;
      const absent = game.users.find(({ active }) => !active);
      queries[STALLING] = () => new Promise(() => undefined);
      try {
        const [self, timeout, absentUser] = await Promise.all([
          outcomeOf(game.user, REGISTERED, SHORT_TIMEOUT_MS),
          outcomeOf(game.user, STALLING, SHORT_TIMEOUT_MS),
          absent && outcomeOf(absent, REGISTERED, SHORT_TIMEOUT_MS),
        ]);
        return noted({ self, timeout, absentUser });
      } finally {
        delete queries[STALLING];
      }
    },
  },
];
