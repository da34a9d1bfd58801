/**
 * Questions to players. A query cannot be taken back, so a flag on the encounter names the one that is open, and each
 * tab that shows another closes it. Only a GM can write that flag.
 */
import * as v from "valibot";
import { whileListening } from "../../dnd5e/perform/host.js";
import { valueAt } from "../../dnd5e/read/fields.js";
import { type Message, message } from "../../engine/message.js";
import { clientPrompts } from "../client.js";
import { exists } from "../fight/session.js";
import type { Fight, TokenDoc } from "../host/host.js";
import { setting } from "../settings.js";
import { within } from "../../dnd5e/perform/waiting.js";
import { isOffered, type Question } from "./prompts.js";
import type { HookName } from "../host/hooks.js";
import { readFlag, writeFlag } from "../host/flags.js";
import { answerQuery, type QueryName, sendQuery } from "../host/queries.js";
import type { Session } from "../fight/controller.js";

const QUESTION_VERSION = 1;
/** For the way there and back, on top of the player's countdown. */
const NETWORK_MS = 2000;
const MAX_SECONDS = 600;

const MessageSchema: v.GenericSchema<Message> = v.object({
  key: v.pipe(v.string(), v.startsWith("NPCTACTICIAN.")),
  values: v.optional(v.record(v.string(), v.union([v.string(), v.number(), v.lazy(() => MessageSchema)]))),
});

const EnvelopeSchema = v.object({
  fightId: v.string(),
  questionId: v.string(),
  seconds: v.pipe(v.number(), v.minValue(0), v.maxValue(MAX_SECONDS)),
});

const ChoiceSchema = v.object({
  title: MessageSchema,
  text: MessageSchema,
  options: v.array(v.object({ key: v.string(), label: MessageSchema })),
});

export type Player = User.Implementation;

/** Shows the player a question until it is answered, settled elsewhere, or `signal` aborts. */
type Ask = (question: Question, signal?: AbortSignal) => Promise<string | undefined>;

function openQuestionOf(fight: Fight | undefined): unknown {
  return fight && valueAt(readFlag(fight, "question"), "id");
}

export async function closeQuestion(fight: Fight): Promise<void> {
  if (exists(fight) && openQuestionOf(fight))
    await writeFlag(fight, "question", { version: QUESTION_VERSION, id: null });
}

/** Runs the work with a signal that aborts once the condition holds. It is tested whenever one of the hooks fires. */
function untilHooked<Result>(
  hooks: readonly HookName[],
  holds: () => boolean,
  work: (signal: AbortSignal) => Promise<Result>,
): Promise<Result> {
  const done = new AbortController();
  const test = (): void => void (holds() && done.abort());
  test();
  return whileListening(Object.fromEntries(hooks.map((hook) => [hook, test])), () => work(done.signal));
}

/** Any user can send a query, and the handler is not told who did. A GM's client therefore answers none. */
export function registerQuery<Schema extends v.GenericSchema>(
  name: QueryName,
  schema: Schema,
  answer: (data: v.InferOutput<Schema>, ask: Ask) => Promise<string | undefined>,
): void {
  answerQuery(name, async (data) => {
    const [envelope, parsed] = [v.safeParse(EnvelopeSchema, data), v.safeParse(schema, data)];
    if (!envelope.success || !parsed.success || game.user.isGM) return null;
    const { fightId, questionId, seconds } = envelope.output;
    const asker = game.users.activeGM;
    const isSettled = (): boolean => !asker?.active || openQuestionOf(game.combats.get(fightId)) !== questionId;
    const ask: Ask = (question, signal) =>
      untilHooked(["updateCombat", "deleteCombat", "userConnected"], isSettled, (settled) =>
        clientPrompts.ask(question, { seconds, signal: AbortSignal.any([settled, signal ?? settled]) }),
      );
    return (await answer(parsed.output, ask)) ?? null;
  });
}

export function registerChoiceQuery(): void {
  registerQuery("choose", ChoiceSchema, (question, ask) => ask({ ...question, kind: "reaction" }));
}

/** A connected player who owns the token, preferring the one whose character it is. */
export function playerOf({ actor }: TokenDoc): Player | undefined {
  const owners = game.users.filter((user) => user.active && !user.isGM && !!actor?.testUserPermission(user, "OWNER"));
  return owners.find(({ character }) => character?.id === actor?.id) ?? owners[0];
}

/**
 * Whatever the player's client sent back, or `undefined` if it failed, left or took too long. `withdrawn` closes the
 * question early; an answer that is already on its way still counts then.
 */
export function queryPlayer(
  { controller, fight, tenure }: Session,
  player: Player,
  { name, data, withdrawn }: { name: QueryName; data: object; withdrawn: AbortSignal },
): Promise<unknown> {
  const seconds = setting("promptSeconds");
  const timeout = seconds * 1000 + NETWORK_MS;
  const questionId = Math.random().toString(36).slice(2);
  const ask = async (left: AbortSignal): Promise<unknown> => {
    const gone = AbortSignal.any([left, tenure]);
    await writeFlag(fight, "question", { version: QUESTION_VERSION, id: questionId });
    const reply = sendQuery(player, name, { ...data, fightId: fight.id, questionId, seconds }, timeout).catch(
      () => undefined,
    );
    const answer = await within(timeout, reply, AbortSignal.any([gone, withdrawn]));
    if (!tenure.aborted) await closeQuestion(fight);
    return answer ?? (withdrawn.aborted ? within(NETWORK_MS, reply, gone) : undefined);
  };
  return controller.during("waiting", message("Table.status.waiting", { name: player.name }), () =>
    untilHooked(["userConnected"], () => !player.active, ask),
  );
}

/** Only the texts and the options leave this client, and only one of the options is accepted. */
export async function askPlayer(
  session: Session,
  player: Player,
  question: Question,
  withdrawn: AbortSignal,
): Promise<string | undefined> {
  const { title, text, options } = question;
  const answer = await queryPlayer(session, player, { name: "choose", data: { title, text, options }, withdrawn });
  return isOffered(question, answer) ? answer : undefined;
}
