import type { Source } from "../host/source.js";
import { HEROES } from "./heroes.js";
import { MONSTERS } from "./monsters.js";
import { prepareActor } from "./prepare-actor.js";
import type { StatBlock } from "./stat-block.js";

export const BESTIARY: Readonly<Record<string, StatBlock>> = { ...MONSTERS, ...HEROES };

/** A fresh recording of a prepared actor. `rules` labels it, and changes none of its numbers. */
export function bestiaryActor(key: string, rules = "2014"): Source {
  const block = BESTIARY[key];
  if (!block) throw new Error(`The bestiary has no "${key}", only ${Object.keys(BESTIARY).join(", ")}.`);
  return prepareActor(block, rules);
}
