import { changeVitals } from "../../dnd5e/perform/damage.js";
import type { Data } from "../../dnd5e/perform/documents.js";
import { storedEffect } from "../../dnd5e/perform/effects/effect-flag.js";
import { actorOf } from "../../dnd5e/perform/host.js";
import { valueAt } from "../../dnd5e/read/fields.js";
import { message } from "../../engine/message.js";
import type { Table } from "../../engine/rules/procedure/table.js";
import { changeLedger, saveRecord } from "../fight/record.js";
import { findToken, requireToken, type TokenDoc } from "../host/host.js";
import { whileMoving } from "../host/movement.js";
import { levelOf } from "../host/levels.js";
import { mapOf } from "../scene/scene-map.js";
import type { FightController } from "../fight/controller.js";
import { embed, systemToken } from "../host/documents.js";
import { keepingTurn } from "./turn-order.js";

const SIZE = "system.traits.size";

const actorBehind = (token: TokenDoc): ReturnType<typeof actorOf> => actorOf(systemToken(token));

/** The token comes first, so that dnd5e finds nothing left to resize. */
async function resize(token: TokenDoc, size: unknown, width: number, height = width): Promise<void> {
  await whileMoving(token, () => token.update({ width, height }));
  await actorBehind(token).update({ [SIZE]: size });
}

/** The second half is an unlinked copy of the token. It is finished first, while it still differs from its base actor. */
export async function splitOnCanvas(
  controller: FightController,
  request: Parameters<Table["split"]>[0],
): Promise<void> {
  const { fight, history } = controller;
  const { id, size, span, hp, position } = request;
  const token = requireToken(id);
  const { name, width, height, parent: scene } = token;
  const formerSize = valueAt(token.actor, SIZE);
  const { initiative, hidden } = fight.turns.find((entrant) => entrant.token === token) ?? {};
  const map = await mapOf(scene!, levelOf(token));
  let copy: TokenDoc | undefined = undefined;
  history.onUndo(message("Table.undoLabel.split", { name }), async () => {
    await keepingTurn(controller, async () => fight.turns.find(({ tokenId }) => tokenId === copy?.id)?.delete());
    await findToken(copy?.uuid ?? "")?.delete();
    await resize(token, formerSize, width, height);
    return true;
  });

  await whileMoving(token, () => token.update({ width: span, height: span }));
  const data: Data = { ...token.toObject(), ...map.placeAt(token, position), actorLink: false };
  copy = await embed(scene!, "Token", data);
  for (const effect of [...actorBehind(copy).effects]) if (storedEffect(effect)) await effect.delete();
  for (const half of [copy, token]) {
    await resize(half, size, span);
    await changeVitals(actorBehind(half), { hp, maxHp: hp });
  }
  changeLedger(fight, copy.uuid, { reactionUsed: true });
  await saveRecord(fight);
  const entrant = { tokenId: copy.id, sceneId: scene?.id, actorId: copy.actorId, initiative, hidden };
  await keepingTurn(controller, () => embed(fight, "Combatant", entrant));
}
