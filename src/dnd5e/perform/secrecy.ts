/** Which creatures the players are to learn nothing of. */
import type { Action } from "../../engine/model/action.js";
import { findCombatant } from "../../engine/rules/creature/creature.js";
import { perceives } from "../../engine/rules/perception/perception.js";
import type { SimulationState } from "../../engine/model/state.js";
import { textAt, type Data, type HostMessage, type SystemToken } from "./documents.js";
import { host, listen, whileListening } from "./host.js";
import { READY } from "../../engine/rules/economy/ready.js";

const UNSEEN_STATUSES = ["hiding", "invisible"];

function trackerEntries(): { readonly hidden: boolean; readonly token: SystemToken | null }[] {
  return [...host().game.combats].flatMap(({ combatants }) => [...combatants]);
}

type Hideable = Pick<SystemToken, "uuid" | "hidden">;

/** Tells whether the GM has hidden a token, or its entry in a tracker. */
export function hiddenTest(): (token: Hideable) => boolean {
  const entered = new Set(trackerEntries().map(({ hidden, token }) => hidden && token?.uuid));
  return ({ uuid, hidden }) => hidden || entered.has(uuid);
}

export function isHidden(token: Hideable): boolean {
  return hiddenTest()(token);
}

/** Whether this is a stranger to the party that none of them sees. Without a state, its statuses decide. */
function isUnseen({ actor }: SystemToken, id: string, state: SimulationState | undefined): boolean {
  const creature = state && findCombatant(state, id);
  if (actor?.hasPlayerOwner || creature?.side === "party") return false;
  const party = state?.combatants.filter(({ side, dead }) => side === "party" && !dead) ?? [];
  if (!state || !creature || party.length === 0) return UNSEEN_STATUSES.some((status) => actor?.statuses.has(status));
  return !party.some((watcher) => perceives(state, watcher, creature));
}

export function isConcealed(token: SystemToken, id: string, state: SimulationState | undefined): boolean {
  return isHidden(token) || isUnseen(token, id, state);
}

/** By the rules, an attack on one of the party gives an unseen attacker away. Nothing gives a hidden token away. */
export function isSecretAction(
  token: SystemToken,
  { id, action, step }: { id: string; action: Action; step: { readonly targets: readonly string[] } },
  state: SimulationState | undefined,
): boolean {
  if (isHidden(token)) return true;
  if ((action.maneuvers?.includes("hide") || action.id === READY) && !token.actor?.hasPlayerOwner) return true;
  const isOfParty = (target: string): boolean => !state || findCombatant(state, target)?.side === "party";
  return !(action.attack && step.targets.some(isOfParty)) && isUnseen(token, id, state);
}

/**
 * Keeps from the players what dnd5e or another module posts for this token while `work` runs. A whispered roll would
 * still leave them a blank card, so that is not posted at all. Nor is anything of a hidden token, as they hold whispers too.
 */
export function whileSilencing<Result>(token: SystemToken, work: () => Promise<Result>): Promise<Result> {
  const preCreateChatMessage = (draft: HostMessage & { updateSource(changes: object): void }): boolean => {
    const { speaker } = draft;
    if (speaker.token ? speaker.token !== token.id : !speaker.actor || speaker.actor !== token.actor?.id) return true;
    draft.updateSource({
      whisper: host()
        .ChatMessage.getWhisperRecipients("GM")
        .map(({ id }) => id),
    });
    return draft.rolls.length === 0 && !isHidden(token);
  };
  return whileListening({ preCreateChatMessage }, work);
}

/**
 * With its `autoRecharge` on, dnd5e rolls as the turn passes. It posts the roll even for a hidden token, and attaches it
 * to its whisper about the turn, where it leaves a blank card. Returns a function that stops listening.
 */
export function silenceHiddenRecharges(): () => void {
  const listeners = {
    "dnd5e.preRollRecharge": (config: Data, _dialog: Data, card: Data): void => {
      const uuid = textAt(config, "subject.actor.uuid");
      const isRoller = (token: SystemToken | null): token is SystemToken => !!uuid && token?.actor?.uuid === uuid;
      if (trackerEntries().some(({ token }) => isRoller(token) && isHidden(token))) card.create = false;
    },
    "dnd5e.preCreateCombatMessage": ({ token }: { token: SystemToken | null }, { data }: { data: Data }): void => {
      if (token && isHidden(token)) data.rolls = [];
    },
  };
  return listen(listeners);
}
