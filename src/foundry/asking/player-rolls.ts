import * as v from "valibot";
import type { SystemToken } from "../../dnd5e/perform/documents.js";
import { whileListening } from "../../dnd5e/perform/host.js";
import { readMessage } from "../../dnd5e/perform/messages.js";
import { rollCheck, rollSave } from "../../dnd5e/perform/rolls.js";
import { message } from "../../engine/message.js";
import type { D20Result, Table } from "../../engine/rules/procedure/table.js";
import { ABILITIES, SKILLS } from "../../engine/rules/vocabulary.js";
import type { Question } from "../display.js";
import { findToken, requireToken, type TokenDoc } from "../host.js";
import { type Session, showing } from "../turn/session.js";
import { until } from "../waiting.js";
import { prompt } from "./prompts.js";
import { type Player, playerOf, queryPlayer, registerQuery, SecondsSchema } from "./queries.js";

/** How long the chat message may lag behind the answer that announces it. */
const MESSAGE_MS = 2000;
const MAX_BONUS_LENGTH = 100;

type RollRequest = Parameters<Table["rollSave" | "rollCheck"]>[0];

const common = {
  id: v.string(),
  mode: v.picklist(["advantage", "disadvantage", "normal"]),
  bonus: v.optional(v.pipe(v.string(), v.maxLength(MAX_BONUS_LENGTH))),
};

/** It has no DC, so parsing a request with it leaves out what the player should not know. */
const RollSchema = v.union([
  v.object({ ...common, ability: v.picklist(ABILITIES), concentration: v.optional(v.boolean()) }),
  v.object({ ...common, skill: v.picklist(SKILLS) }),
]);
type Roll = v.InferOutput<typeof RollSchema>;

function questionFor({ name }: TokenDoc, roll: Roll): Question {
  const kind = "skill" in roll ? roll.skill : roll.concentration ? "concentration" : roll.ability;
  const what = message(`Ask.rolls.${kind}`);
  return {
    kind: "save",
    title: message("Ask.roll.title", { name }),
    text: message(`Ask.roll.${roll.mode}`, { name, what }),
    options: [{ key: "roll", label: message("Ask.roll.button") }],
  };
}

/** Hears of each roll of the kind asked for that a user posts while the work runs. */
function watchingRolls<Result>(
  user: Player,
  roll: Roll,
  onRoll: (result: D20Result) => void,
  work: () => Promise<Result>,
): Promise<Result> {
  const createChatMessage = (posted: ChatMessage.Implementation): void => {
    const { kind, actorUuid, total, natural } = readMessage(posted) ?? {};
    const fits = kind === ("skill" in roll ? "check" : "save") && actorUuid === findToken(roll.id)?.actor?.uuid;
    if (fits && posted.author?.id === user.id && total !== undefined) onRoll({ total, natural: natural ?? total });
  };
  return whileListening({ createChatMessage }, work);
}

/** The player's side: the dice are rolled on their client. A roll from the sheet or the card also answers. */
export function registerRollQuery(): void {
  registerQuery("roll", v.object({ seconds: SecondsSchema, roll: RollSchema }), async ({ seconds, roll }) => {
    const token = findToken(roll.id);
    if (!token?.actor?.isOwner) return undefined;
    const byHand = new AbortController();
    const ask = (): Promise<string | undefined> => prompt(questionFor(token, roll), { seconds, signal: byHand.signal });
    const clicked = await watchingRolls(game.user, roll, () => byHand.abort(), ask);
    const roller = token as unknown as SystemToken;
    if (clicked) await ("skill" in roll ? rollCheck(roller, roll) : rollSave(roller, roll));
    return clicked || byHand.signal.aborted ? "rolled" : undefined;
  });
}

/** The roll of a player's creature by its player. `undefined` leaves it to the GM's client. */
export async function rollForOwner(session: Session, request: RollRequest): Promise<D20Result | undefined> {
  const token = requireToken(request.id);
  if (!token.actor?.hasPlayerOwner) return undefined;
  const roll = v.parse(RollSchema, request);
  const player = playerOf(token);
  const result = player && (await rollByPlayer(session, player, roll));
  if (result) return result;
  // The dice fall whether the GM clicks or the countdown runs out: a save cannot be declined.
  await showing("waiting", message("Table.status.waitingForYou"), () =>
    prompt(questionFor(token, roll), { signal: session.signal }),
  );
  return undefined;
}

/** The result is read from the chat message that the player made while being asked, never from their answer. */
function rollByPlayer(session: Session, player: Player, roll: Roll): Promise<D20Result | undefined> {
  let first: D20Result | undefined;
  const ask = async (): Promise<D20Result | undefined> => {
    if (await queryPlayer(session, player, "roll", { roll })) await until(() => !!first, MESSAGE_MS);
    return first;
  };
  return watchingRolls(player, roll, (result) => (first ??= result), ask);
}
