/**
 * The self-check makes an actor from stored data, which only the real dnd5e can prepare. The stand-in gets the same
 * creature ready-made.
 */
import { prepareActor } from "../../bestiary/prepare-actor.js";
import type { StatBlock } from "../../bestiary/stat-block.js";
import { melee } from "../../bestiary/weapons.js";
import type { HostPlugin } from "../client.js";
import { Actor5e } from "../dnd5e/actor.js";
import { actorSource } from "../dnd5e/index.js";
import { getProperty, type Source } from "../source.js";

const DUMMY: StatBlock = {
  name: "Dummy",
  cr: 1,
  ac: 13,
  hp: 100,
  scores: [14, 10, 10, 16, 12, 10],
  casting: { ability: "int", level: 3, slots: [4, 2] },
  entries: [
    melee("Test Club", 4, ["3d1 + 2", "bludgeoning"]),
    {
      name: "Test Bolt",
      cost: "action",
      spell: { level: 1, upcastDice: 1, concentration: true, rounds: 10 },
      range: 30,
      targets: 1,
      save: { ability: "wis", damage: ["2d1", "psychic"], onSave: "half" },
    },
    {
      name: "Test Breath",
      cost: "action",
      area: ["cone", 15],
      rechargeOn: 5,
      save: { ability: "dex", dc: 10, damage: ["4d1", "fire"], onSave: "half" },
    },
  ],
};

function prepared({ name, flags }: Source): Source {
  const source = actorSource(prepareActor(DUMMY, "2024"));
  (getProperty(source, "system.traits.dr") as Source).value = { $set: ["bludgeoning"] };
  return { ...source, name, flags };
}

export const selfCheckDummy: HostPlugin = {
  id: "self-check-dummy",
  install(client) {
    client.config.Actor.documentClass = class extends Actor5e {
      static override create(data: Source, options?: Source): ReturnType<typeof Actor5e.create> {
        return super.create(getProperty(data, "flags.npc-tactician.scratch") ? prepared(data) : data, options);
      }
    };
  },
};
