/** Hit points that a person or another module has taken off or given back. */
import { midiHandlesConcentration } from "../../dnd5e/midi/index.js";
import type { SystemActor } from "../../dnd5e/perform/documents.js";
import { findCombatant, withCombatant } from "../../engine/rules/creature/creature.js";
import { afterDamageByHand } from "../../engine/rules/procedure/by-hand.js";
import { seeing } from "../../engine/rules/procedure/run.js";
import type { SimulationState } from "../../engine/model/state.js";
import { controllerOf, isOwnWrite } from "../client.js";
import { modeOf } from "../fight/modes.js";
import { answerAtTable, answerLapse } from "./answer.js";
import { placeInFight } from "./deeds.js";
import { hpBeforeUpdate } from "../host/documents.js";

/** dnd5e's own damage hook can come after the write has resolved, too late to tell whose write it was. */
export function onActorUpdated(actor: SystemActor, options: object, userId: string): void {
  const before = hpBeforeUpdate(options);
  if (!before || isOwnWrite(userId, actor.uuid)) return;
  const { value, temp } = actor.system.attributes.hp;
  const hpBefore = before.value + (before.temp ?? 0);
  const amount = hpBefore - value - (temp ?? 0);
  const isRevived = before.value <= 0 && value > 0;
  const place = (amount > 0 || isRevived) && placeInFight({ actorUuid: actor.uuid });
  if (!place) return;
  const { turn, token } = place;
  const controller = controllerOf(turn.fight);
  void controller.enqueue(async (session) => {
    if (isRevived || modeOf(token, turn.fight) === "off") {
      return answerLapse(session, token.uuid, isRevived ? "revived" : "damaged");
    }
    const latest = controller.latestDeed;
    const blamed = latest?.turn === turn.key && latest.by.id !== token.uuid ? latest : undefined;
    const { by, action, facts } = blamed ?? {};
    const wound = {
      amount,
      hpBefore,
      by: by?.id,
      action,
      damageTypes: facts?.damageTypes,
      critical: blamed?.critical,
      unannounced: !!blamed && !blamed.targets.includes(token.uuid),
    };
    const procedure = afterDamageByHand(token.uuid, wound);
    await answerAtTable(
      session,
      by?.id ?? token.uuid,
      midiHandlesConcentration() ? seeing(withoutConcentration(token.uuid), procedure) : procedure,
      { justHurt: token.uuid },
    );
  });
}

/** Keeps the rules from rolling a save that Midi-QOL rolls. */
function withoutConcentration(id: string): (state: SimulationState) => SimulationState {
  return (state) => {
    const creature = findCombatant(state, id);
    return creature?.hp ? withCombatant(state, { ...creature, concentratingOn: undefined }) : state;
  };
}
