/** The start of a turn that is not the creature's own: the dice that it needs, and a word to whoever plays it. */
import { message, type Message } from "../../message.js";
import { grantsFeature } from "../../model/parts.js";
import type { Combatant, SimulationState } from "../../model/state.js";
import { findCombatant, isUp } from "../creature/creature.js";
import { type ActiveRules, canAct, compulsionOn, statsOf, takesTurn } from "../creature/effective-stats.js";
import { nameOfEffect } from "../creature/names.js";
import type { Compulsion } from "../mechanics/modifiers/compelled.js";
import { isPlainMeleeAttack, victimOf } from "../targeting/compelled-steps.js";
import { canReach, isEligible } from "../targeting/targeting.js";
import { findAlive, read, report } from "./look.js";
import { dropMarks, noteOf, setNote, WHIM } from "./marks.js";
import { ask, type Procedure } from "./run.js";
import { isBeyondControl } from "../creature/allegiance.js";

/** Clockwise, as a d8 gives them. */
export const HEADINGS = ["north", "northEast", "east", "southEast", "south", "southWest", "west", "northWest"] as const;

export function headingFor(creature: Combatant): (typeof HEADINGS)[number] | undefined {
  return HEADINGS[Number(noteOf(creature, WHIM)) - 1];
}

function* rollWhim(state: SimulationState, self: Combatant, { to, origin }: Compulsion): Procedure {
  const { id } = self;
  const roll = (faces: number): Procedure<number> =>
    ask("rollDice", { id, formula: `1d${faces}`, label: message("Play.rollFor", { name: nameOfEffect(origin) }) });
  if (to === "wander") yield* setNote(id, WHIM, yield* roll(HEADINGS.length));
  if (to !== "lashOut") return;
  const attacks = self.profile.actions.filter(isPlainMeleeAttack);
  const inReach = state.combatants.filter(
    (other) =>
      isUp(other) &&
      attacks.some((action) => isEligible(state, self, action, other) && canReach(state, self, action, other)),
  );
  const victim = inReach[inReach.length > 1 ? (yield* roll(inReach.length)) - 1 : 0];
  if (victim) yield* setNote(id, WHIM, victim.id);
}

/** What a creature must do in its turn, and why. Nothing, if the turn is its own or it cannot act at all. */
export function dutyOf(state: SimulationState, self: Combatant): Message | undefined {
  const { control, features, active } = statsOf(self);
  const compulsion = compulsionOn(self, state.rules);
  const say = (duty: string, origin: ActiveRules, values?: Message["values"]): Message => {
    const source = origin.sourceId === self.id ? undefined : findCombatant(state, origin.sourceId)?.name;
    return message(`Compulsion.${duty}`, {
      effect: nameOfEffect(origin),
      source: source ?? message("Compulsion.itsSource"),
      ...values,
    });
  };
  if (compulsion) {
    const { to, dashes, origin } = compulsion;
    const target = findCombatant(state, victimOf(self))?.name;
    if (to === "lashOut") return target === undefined ? say("nobodyInReach", origin) : say(to, origin, { target });
    const heading = message(`Compulsion.heading.${headingFor(self) ?? "any"}`);
    const duty = say(to, origin, { heading });
    return dashes ? message("Compulsion.dashing", { duty }) : duty;
  }
  if (!takesTurn(self, state.rules)) {
    const idle = canAct(self) ? active.find((rules) => grantsFeature(rules, "loses-turn")) : undefined;
    return idle && say("idle", idle);
  }
  if (control && !isBeyondControl(state, self))
    return say(control.bodyOnly ? "possessed" : "controlled", control.origin);
  return features.has("berserk")
    ? say(
        "berserk",
        active.find((rules) => grantsFeature(rules, "berserk"))!,
      )
    : undefined;
}

/** A creature that a person plays is never moved for them. */
export function* beginCompelledTurn(id: string, byHand = false): Procedure {
  yield* dropMarks(id, WHIM);
  const before = yield* read();
  const self = findAlive(before, id);
  if (!self?.effects.length) return;
  const compulsion = compulsionOn(self, before.rules);
  if (compulsion) yield* rollWhim(before, self, compulsion);
  if (!byHand) return;
  const state = yield* read();
  const now = findAlive(state, id);
  const duty = now && dutyOf(state, now);
  if (duty) yield* report("GmTask.compelled", { name: self.name, duty });
}
