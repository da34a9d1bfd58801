/** A profile's resource keys, found on the live actor. */
import { message, type Message, TacticianError } from "../../engine/message.js";
import type { Spend } from "../../engine/model/vocabulary.js";
import { ownMessage } from "./chat.js";
import type { SystemActor, SystemToken, Uses } from "./documents.js";
import { actorOf, host } from "./host.js";

interface Store {
  readonly left: number;
  take(amount: number): Promise<unknown>;
}

function storeOf(actor: SystemActor, resource: string): Store | undefined {
  const [kind = "", itemId = "", activityId = ""] = resource.split(".");
  const item = actor.items.get(itemId);
  const countingUp = (owner: typeof actor | typeof item, path: string, pool?: Pick<Uses, "spent" | "value">) =>
    owner &&
    pool && { left: pool.value, take: (amount: number) => owner.update({ [path]: Math.max(0, pool.spent + amount) }) };
  const countingDown = (owner: typeof actor | typeof item, path: string, left?: number) =>
    owner && left !== undefined
      ? { left, take: (amount: number) => owner.update({ [path]: Math.max(0, left - amount) }) }
      : undefined;

  switch (kind) {
    case "legact":
    case "legres":
      return countingUp(actor, `system.resources.${kind}.spent`, actor.system.resources?.[kind]);
    case "item":
      return countingUp(item, "system.uses.spent", item?.system.uses);
    case "activity": {
      const uses = item?.system.activities?.get(activityId)?.uses;
      return countingUp(item, `system.activities.${activityId}.uses.spent`, uses);
    }
    case "quantity":
      return countingDown(item, "system.quantity", item?.system.quantity);
    default:
      return countingDown(actor, `system.spells.${kind}.value`, actor.system.spells?.[kind]?.value);
  }
}

export function remaining(actor: SystemActor, resource: string): number {
  return storeOf(actor, resource)?.left ?? 0;
}

/** A negative amount gives the resource back. */
export async function pay(actor: SystemActor, spends: readonly Spend[]): Promise<void> {
  const owed = spends.filter(({ amount }) => amount !== 0);
  if (owed.some(({ resource }) => !storeOf(actor, resource))) {
    throw new TacticianError(message("Execution.noResource", { name: actor.name }));
  }
  for (const { resource, amount } of owed) await storeOf(actor, resource)?.take(amount);
}

/**
 * Rolls for every spent item and activity that recharges, unless dnd5e's own setting has done so for this turn. Nothing
 * is posted: the lines are for the GM alone.
 */
export async function rollRecharges(token: SystemToken): Promise<Message[]> {
  const actor = actorOf(token);
  if (actor.type === "npc" && host().game.settings.get("dnd5e", "autoRecharge") !== "no") return [];
  const lines: Message[] = [];
  for (const { name, system } of [...actor.items]) {
    for (const { uses } of [system, ...(system.activities ?? [])]) {
      if (!uses?.spent || !uses.recovery.some(({ period }) => period === "recharge")) continue;
      const result = await uses.rollRecharge({}, { configure: false }, ownMessage(token, { secret: true }));
      // Bare rolls mean that another module has taken the outcome over.
      const [roll] = result && "rolls" in result ? result.rolls : [];
      if (!roll) continue;
      const values = { name: token.name, action: name, total: roll.total };
      lines.push(message(roll.isSuccess ? "Execution.recharges" : "Execution.failsToRecharge", values));
    }
  }
  return lines;
}
