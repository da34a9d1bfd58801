import * as v from "valibot";
import { type Message, message } from "../../engine/message.js";
import type { Question } from "../display.js";
import { MODULE_ID, type TokenDoc } from "../host.js";
import { setting } from "../settings.js";
import { type Session, showing } from "../turn/session.js";
import { within } from "../waiting.js";
import { isOffered, prompt } from "./prompts.js";

/** For the way there and back, on top of the player's countdown. */
const NETWORK_MS = 2000;
const MAX_SECONDS = 600;

const MessageSchema: v.GenericSchema<Message> = v.object({
  key: v.pipe(v.string(), v.startsWith("NPCTACTICIAN.")),
  values: v.optional(v.record(v.string(), v.union([v.string(), v.number(), v.lazy(() => MessageSchema)]))),
});

export const SecondsSchema = v.pipe(v.number(), v.minValue(0), v.maxValue(MAX_SECONDS));

const ChoiceSchema = v.object({
  seconds: SecondsSchema,
  title: MessageSchema,
  text: MessageSchema,
  options: v.array(v.object({ key: v.string(), label: MessageSchema })),
});

export type Player = User.Implementation;

/** Any user can send a query, and the handler is not told who did. A GM's client therefore answers none. */
export function registerQuery<Schema extends v.GenericSchema>(
  name: string,
  schema: Schema,
  answer: (data: v.InferOutput<Schema>) => Promise<string | undefined>,
): void {
  const queries = CONFIG.queries as unknown as Record<string, (data: unknown) => Promise<string | null>>;
  queries[`${MODULE_ID}.${name}`] = async (data) => {
    const parsed = v.safeParse(schema, data);
    return parsed.success && !game.user.isGM ? ((await answer(parsed.output)) ?? null) : null;
  };
}

export function registerChoiceQuery(): void {
  registerQuery("choose", ChoiceSchema, ({ seconds, ...question }) =>
    prompt({ ...question, kind: "reaction" }, { seconds }),
  );
}

/** A connected player who owns the token, preferring the one whose character it is. */
export function playerOf({ actor }: TokenDoc): Player | undefined {
  const owners = game.users.filter((user) => user.active && !user.isGM && !!actor?.testUserPermission(user, "OWNER"));
  return owners.find(({ character }) => character?.id === actor?.id) ?? owners[0];
}

/** Whatever the player's client sent back, or `undefined` if it failed, left or took too long. */
export function queryPlayer({ signal }: Session, player: Player, name: string, data: object): Promise<unknown> {
  const seconds = setting("promptSeconds");
  const timeout = seconds * 1000 + NETWORK_MS;
  const user = player as unknown as { query(name: string, data: object, options: object): Promise<unknown> };
  const send = async (): Promise<unknown> => user.query(`${MODULE_ID}.${name}`, { ...data, seconds }, { timeout });
  return showing("waiting", message("Table.status.waiting", { name: player.name }), () =>
    within(
      timeout,
      send().catch(() => undefined),
      signal,
    ),
  );
}

/** Only the texts and the options leave this client, and only one of the options is accepted. */
export async function askPlayer(session: Session, player: Player, question: Question): Promise<string | undefined> {
  const { title, text, options } = question;
  const answer = await queryPlayer(session, player, "choose", { title, text, options });
  return isOffered(question, answer) ? answer : undefined;
}
