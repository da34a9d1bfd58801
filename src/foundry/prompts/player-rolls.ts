import * as v from "valibot";
import { whileListening } from "../../dnd5e/perform/host.js";
import { readMessage } from "../../dnd5e/perform/messages.js";
import { rollCheck, rollSave } from "../../dnd5e/perform/rolls.js";
import { message } from "../../engine/message.js";
import type { D20Result, Table } from "../../engine/rules/procedure/table.js";
import { ABILITIES, SKILLS } from "../../engine/model/vocabulary.js";
import { findToken, requireToken, type TokenDoc } from "../host/host.js";
import { requireLeaderTab } from "../fight/session.js";
import { until } from "../../dnd5e/perform/waiting.js";
import type { Question } from "./prompts.js";
import { playerOf, queryPlayer, registerQuery } from "./queries.js";
import { systemToken } from "../host/documents.js";
import type { Session } from "../fight/controller.js";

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

/** Hears of each roll of the kind asked for that an owner of the creature posts while the work runs. */
function watchingRolls<Result>(
  roll: Roll,
  onRoll: (result: D20Result) => void,
  work: () => Promise<Result>,
): Promise<Result> {
  const isOwners = ({ author }: ChatMessage.Implementation): boolean =>
    !!author && !!findToken(roll.id)?.actor?.testUserPermission(author, "OWNER");
  const createChatMessage = (posted: ChatMessage.Implementation): void => {
    const { kind, actorUuid, total, natural } = readMessage(posted) ?? {};
    const fits = kind === ("skill" in roll ? "check" : "save") && actorUuid === findToken(roll.id)?.actor?.uuid;
    if (fits && isOwners(posted) && total !== undefined) onRoll({ total, natural: natural ?? total });
  };
  return whileListening({ createChatMessage }, work);
}

/** The player's side: the dice are rolled on their client. A roll from the sheet or the card also answers. */
export function registerRollQuery(): void {
  registerQuery("roll", v.object({ roll: RollSchema }), async ({ roll }, ask) => {
    const token = findToken(roll.id);
    if (!token?.actor?.isOwner) return undefined;
    const byHand = new AbortController();
    const clicked = await watchingRolls(
      roll,
      () => byHand.abort(),
      () => ask(questionFor(token, roll), byHand.signal),
    );
    const roller = systemToken(token);
    if (clicked) await ("skill" in roll ? rollCheck(roller, roll) : rollSave(roller, roll));
    return clicked || byHand.signal.aborted ? "rolled" : undefined;
  });
}

/**
 * The roll of a player's creature by its owner, read from the first chat message that fits, never from an answer.
 * `undefined` leaves it to the GM's client: a save cannot be declined, and after Stop nobody is asked for one.
 */
export async function rollForOwner(session: Session, request: RollRequest): Promise<D20Result | undefined> {
  const { controller, signal } = session;
  const token = requireToken(request.id);
  if (!token.actor?.hasPlayerOwner || signal.aborted) return undefined;
  const roll = v.parse(RollSchema, request);
  const rolled = new AbortController();
  const withdrawn = AbortSignal.any([signal, rolled.signal]);
  let first: D20Result | undefined;
  const onRoll = (result: D20Result): void => {
    first ??= result;
    rolled.abort();
  };
  await watchingRolls(roll, onRoll, async () => {
    const player = playerOf(token);
    const answer = player && (await queryPlayer(session, player, { name: "roll", data: { roll }, withdrawn }));
    if (answer) await until(() => !!first, MESSAGE_MS);
    await controller.during("waiting", message("Table.status.waitingForYou"), () =>
      controller.prompts.ask(questionFor(token, roll), { signal: withdrawn }),
    );
  });
  requireLeaderTab(session);
  return first;
}
