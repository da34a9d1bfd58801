/** Summoned creatures on the canvas and in the tracker. */
import { actorOf } from "../../dnd5e/perform/host.js";
import { summonedTokenData } from "../../dnd5e/perform/summons.js";
import { message } from "../../engine/message.js";
import type { Table } from "../../engine/rules/procedure/table.js";
import type { FightController } from "../fight/controller.js";
import { findStatBlock } from "../fight/stat-blocks.js";
import { embed, systemToken } from "../host/documents.js";
import { findToken, requireToken, type TokenDoc } from "../host/host.js";
import { levelOf } from "../host/levels.js";
import { mapOf } from "../scene/scene-map.js";
import { keepingTurn } from "./turn-order.js";

/** Less than dnd5e's tie-breaker, which is a hundredth for each point of Dexterity. */
const JUST_AFTER = 0.001;

async function takeAway(controller: FightController, id: string): Promise<void> {
  await keepingTurn(controller, async () => controller.fight.turns.find(({ token }) => token?.uuid === id)?.delete());
  await findToken(id)?.delete();
}

/** The creature is on its summoner's side, and as hidden as its summoner. */
export async function summonOnCanvas(
  controller: FightController,
  { id, summoning, position }: Parameters<Table["summon"]>[0],
): Promise<string | null> {
  const { fight, history } = controller;
  const summoner = requireToken(id);
  const creature = findStatBlock(summoning);
  if (!creature) return null;
  const { parent: scene, disposition, hidden } = summoner;
  const level = levelOf(summoner);
  const map = await mapOf(scene!, level);
  const place = { disposition, hidden, ...(level && { level: level.id }) };
  const data = await summonedTokenData(actorOf(systemToken(summoner)), summoning, creature.uuid, place);
  const at = map.placeAt(summoner.clone({ width: Number(data.width), height: Number(data.height) }), position);
  // The plan was made with the stat block's hit points.
  const options = { dnd5e: { autoRollNPCHP: "no" } };
  const token = await embed(scene!, "Token", { ...data, ...at, disposition }, options);
  history.onUndo(message("Table.undoLabel.summon", { name: token.name }), async () => {
    await takeAway(controller, token.uuid);
    return true;
  });
  const entered = fight.turns.find((entrant) => entrant.token === summoner);
  const entrant = {
    tokenId: token.id,
    sceneId: scene?.id,
    actorId: token.actorId,
    initiative: typeof entered?.initiative === "number" ? entered.initiative - JUST_AFTER : null,
    hidden: hidden || entered?.hidden,
  };
  await keepingTurn(controller, () => embed(fight, "Combatant", entrant));
  return token.uuid;
}

export async function dismissFromCanvas(controller: FightController, token: TokenDoc | undefined): Promise<void> {
  if (!token) return;
  const { fight, history } = controller;
  const { name, parent: scene } = token;
  const [data, entrant] = [token.toObject(), fight.turns.find((each) => each.token === token)?.toObject()];
  await takeAway(controller, token.uuid);
  const bringBack = async (): Promise<boolean> => {
    await embed(scene!, "Token", data, { keepId: true, dnd5e: { autoRollNPCHP: "no" } });
    if (entrant) await keepingTurn(controller, () => embed(fight, "Combatant", entrant, { keepId: true }));
    return true;
  };
  history.onUndo(message("Table.undoLabel.dismiss", { name }), bringBack, { first: true });
}
