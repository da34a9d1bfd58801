/** Gives the GM the sentences of a stat block that were not read, at the moment when they apply. */
import { message, type Message } from "../../message.js";
import type { TriggerEvent } from "../../model/event.js";
import type { Combatant, SimulationState } from "../../model/state.js";
import { findCombatant } from "../creature/creature.js";
import { meets } from "../mechanics/requirement.js";
import { isAbout, subjectsOf } from "../targeting/reaction-options.js";
import { ask, type Procedure } from "./run.js";

/** Such a line is for the GM's own screen, and is written to no document. */
export function isHandOver({ key }: Message): boolean {
  return key.startsWith(message("HandOver.").key);
}

function lineFor(
  state: SimulationState,
  self: Combatant,
  ability: string,
  text: string,
  ids: readonly string[],
  missed = false,
): Message {
  const targets = [...new Set(ids)].flatMap((id) => (id === self.id ? [] : (findCombatant(state, id)?.name ?? [])));
  const values = { name: self.name, ability, text, targets };
  if (targets.length === 0) return message("HandOver.alone", values);
  return missed ? message("HandOver.missed", values) : message("HandOver.on", values);
}

/** The lines for a use of the action, trait or aura with this id on these creatures. */
export function handOversOfUse(
  state: SimulationState,
  self: Combatant,
  abilityId: string,
  targets: readonly string[],
  missed = false,
): Message[] {
  return self.profile.unread.flatMap(({ id, name, sentences }) => {
    const text = id === abilityId && sentences?.flatMap((each) => (each.when ? [] : each.text)).join(" ");
    return text ? lineFor(state, self, name, text, targets, missed) : [];
  });
}

export function* handOverUse(...use: Parameters<typeof handOversOfUse>): Procedure {
  for (const line of handOversOfUse(...use)) yield* ask("report", line);
}

export function* handOverRoutine(state: SimulationState, self: Combatant, targets: readonly string[]): Procedure {
  const multiattack = self.profile.unread.find(({ sentences }) => sentences?.some(({ withRoutine }) => withRoutine));
  if (multiattack) yield* handOverUse(state, self, multiattack.id, targets);
}

/** The lines for those unread sentences of a creature whose trigger this event is. */
export function handOversFor(state: SimulationState, self: Combatant, event: TriggerEvent): Message[] {
  const lines: Message[] = [];
  for (const { name, sentences } of self.profile.unread) {
    const due = sentences?.filter(({ when }) => {
      if (!when || !isAbout(state, self, when, event)) return false;
      // "A creature within 10 feet" is never the owner.
      if (when.within !== undefined && when.whose === "anyone" && subjectsOf(event).every((id) => id === self.id))
        return false;
      const target = findCombatant(state, event.by) ?? self;
      return meets(when.if, { state, self, target, action: event.action, event });
    });
    if (due?.length)
      lines.push(lineFor(state, self, name, due.map(({ text }) => text).join(" "), [event.by, ...event.targets]));
  }
  return lines;
}
