/** Hit points that a person or another module has taken off. */
import { midiHandlesConcentration } from "../../dnd5e/midi/index.js";
import type { SystemActor } from "../../dnd5e/perform/documents.js";
import { findCombatant, withCombatant } from "../../engine/rules/creature.js";
import { afterDamageByHand } from "../../engine/rules/procedure/by-hand.js";
import { seeing } from "../../engine/rules/procedure/run.js";
import type { SimulationState } from "../../engine/rules/state.js";
import { modeOf } from "../flags.js";
import { isOwnWrite } from "../turn/own-writes.js";
import { enqueue } from "../turn/session.js";
import { answerAtTable } from "./answer.js";
import { latestDeeds, placeInFight } from "./deeds.js";

interface UpdateOptions {
  readonly isRest?: boolean;
  /** dnd5e notes the hit points from before the update. */
  readonly dnd5e?: { readonly hp?: { readonly value: number; readonly temp: number | null } };
}

/** dnd5e's own damage hook can come after the write has resolved, too late to tell whose write it was. */
export function onActorUpdated(
  actor: SystemActor,
  _changes: object,
  { isRest, dnd5e }: UpdateOptions,
  userId: string,
): void {
  if (!dnd5e?.hp || isRest || isOwnWrite(userId)) return;
  const { value, temp } = actor.system.attributes.hp;
  const hpBefore = dnd5e.hp.value + (dnd5e.hp.temp ?? 0);
  const amount = hpBefore - value - (temp ?? 0);
  const place = amount > 0 && placeInFight({ actorUuid: actor.uuid });
  if (!place || modeOf(place.token, place.turn.fight) === "off") return;
  const { turn, token } = place;
  void enqueue(turn.fight, async (session) => {
    const latest = latestDeeds.get(turn.fight);
    const blamed = latest?.turn === turn.key && latest.by.id !== token.uuid ? latest : undefined;
    const { by, action, facts } = blamed ?? {};
    const wound = {
      amount,
      hpBefore,
      by: by?.id,
      action,
      damageTypes: facts?.damageTypes,
      critical: blamed?.critical,
    };
    const procedure = afterDamageByHand(token.uuid, wound);
    await answerAtTable(
      session,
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
