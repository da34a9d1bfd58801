/** Who did what by hand, as far as a chat message tells. */
import type { HostMessage, SystemActor } from "../../dnd5e/perform/documents.js";
import { actionOf, type MessageFacts, readMessage } from "../../dnd5e/perform/messages.js";
import { valueAt } from "../../dnd5e/read/fields.js";
import type { Action } from "../../engine/model/action.js";
import { findCombatant } from "../../engine/rules/creature/creature.js";
import type { Combatant, SimulationState } from "../../engine/model/state.js";
import { fightOf } from "../fight/read-fight.js";
import type { Fight, TokenDoc } from "../host/host.js";
import { currentTurn, type Turn } from "../fight/tracker.js";
import { systemToken } from "../host/documents.js";
import { actorOf } from "../../dnd5e/perform/host.js";
import { takesPartIn } from "../fight/modes.js";

export interface Deed {
  readonly card: HostMessage;
  readonly facts: MessageFacts;
  readonly by: Combatant;
  readonly action?: Action;
  readonly targets: readonly string[];
}

type Who = Pick<MessageFacts, "tokenUuid" | "actorUuid">;

/** Copies of a linked actor share it, so the one whose turn it is comes first. */
export function tokenOf(fight: Fight, { tokenUuid, actorUuid }: Who): TokenDoc | undefined {
  const tokens = [fight.combatant, ...fight.turns].flatMap((entrant) => entrant?.token ?? []);
  return tokens.find(({ uuid }) => uuid === tokenUuid) ?? tokens.find(({ actor }) => actor && actor.uuid === actorUuid);
}

/** The turn under way in the fight that the creature takes part in, and its token. */
export function placeInFight(who: Who): { turn: Turn; token: TokenDoc } | undefined {
  for (const fight of game.combats) {
    const token = tokenOf(fight, who);
    const turn = token && currentTurn(fightOf(token));
    if (turn && takesPartIn(turn.fight)) return { turn, token };
  }
  return undefined;
}

/** Any spell can be countered, also one that is not played. Its level and its slot are those of the card. */
function asCast(facts: MessageFacts, { profile }: Combatant, actor: SystemActor, known?: Action): Action | undefined {
  const item = actor.items.get(facts.itemId ?? "");
  if (item?.type !== "spell") return known;
  const { id: key, identifier: id, name, system } = item;
  const activities = [...(system.activities ?? [])];
  const activity = activities.find((each) => each.id === facts.activityId);
  // The later activities of a lasting spell are no new casting.
  if (known ? known.spellLevel === undefined : !facts.paid && activity !== activities[0]) return known;
  const spellLevel = facts.spellLevel ?? known?.spellLevel ?? system.level;
  const slot = Object.entries(profile.resources).find(([, { kind, level }]) => kind === "slot" && level === spellLevel);
  const cost = valueAt(activity, "activation.type") === "reaction" ? "reaction" : "free";
  const concentration = valueAt(activity, "duration.concentration") === true;
  const spell = known ?? { key, id, name, cost, targeting: { type: "self" }, impacts: [], concentration };
  return { ...spell, spellLevel, spends: facts.paid && slot ? [{ resource: slot[0], amount: 1 }] : undefined };
}

export function deedOf(fight: Fight, state: SimulationState, card: HostMessage | undefined): Deed | undefined {
  const facts = card && readMessage(card);
  const token = facts && tokenOf(fight, facts);
  const by = findCombatant(state, token?.uuid);
  if (!facts || !token || !by) return undefined;
  const targets = facts.targets.flatMap((target) => findCombatant(state, tokenOf(fight, target)?.uuid)?.id ?? []);
  const action = asCast(facts, by, actorOf(systemToken(token)), actionOf(facts, by.profile.actions));
  return { card, facts, by, action, targets };
}
