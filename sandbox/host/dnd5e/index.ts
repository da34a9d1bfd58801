/**
 * A stand-in for the dnd5e system, in the shape of 5.3 or 6. It rolls and applies damage by itself, without the
 * module's rules, so that each checks the other.
 */
import { selectedMode } from "../chat-modes.js";
import type { Client, HostPlugin } from "../client.js";
import type { Source } from "../source.js";
import { ActiveEffect5e } from "./active-effect.js";
import { Actor5e } from "./actor.js";
import { ChatMessage5e } from "./chat-message.js";
import { Combat5e } from "./combat.js";
import type { MessageConfig, RollProcess } from "./data.js";
import { Item5e } from "./item.js";
import * as rolls from "./rolls.js";
import { STATUS_EFFECTS } from "./statuses.js";

export { actorSource } from "./recording.js";

const SETTINGS = { rulesVersion: "modern", autoRecharge: "no", disableConcentration: false };

function diceOf(client: Client): Source {
  const classFor = (make: rolls.RollMaker<rolls.BasicRoll>): Source => ({
    build: (process: RollProcess, dialog?: Source, message?: MessageConfig) =>
      rolls.buildRolls(client, make, process, dialog, message),
    getMessageMode: () => selectedMode(client),
  });
  return {
    BasicRoll: classFor(rolls.basicRolls),
    D20Roll: classFor(rolls.d20Rolls),
    DamageRoll: classFor(rolls.damageRolls),
  };
}

export const dnd5e: HostPlugin = {
  id: "dnd5e",
  install(client) {
    for (const documentClass of [ActiveEffect5e, Actor5e, ChatMessage5e, Combat5e, Item5e]) {
      client.config[documentClass.documentName].documentClass = documentClass;
    }
    for (const [key, value] of Object.entries(SETTINGS)) {
      client.settings.register("dnd5e", key, { scope: "world", default: value });
    }
    client.config.statusEffects = STATUS_EFFECTS;
    client.config.Dice.rolls.push(rolls.BasicRoll, rolls.D20Roll, rolls.DamageRoll);
    Object.assign(client.config.Dice, diceOf(client));
    const dice = { aggregateDamageRolls: rolls.aggregateDamageRolls };
    // There are no compendiums to import from.
    const documents = { Actor5e: { fetchExisting: (uuid: string) => Promise.resolve(client.fromUuid(uuid)) } };
    client.globals.dnd5e = { version: client.habits.systemVersion, dice, documents };
  },
};
