/** What the dark does to an enemy's next attacks, which a typical round leaves out. */
import type { Body } from "../../board/types.js";
import type { Combatant, SimulationState } from "../../model/state.js";
import { boardOf } from "../../board/board.js";
import { moved } from "../../rules/creature/creature.js";
import { statsOf } from "../../rules/creature/effective-stats.js";
import { ADJACENT } from "../../rules/creature/nearness.js";
import type { Light } from "../../board/light-map.js";
import { lightOn, surroundingsOf } from "../../rules/perception/light.js";
import { THREAT_SHARE } from "../weights.js";

/** Feet to which a creature sees what stands in this light, with any torch that it brings along. */
function sightRange(viewer: Combatant, light: Light): number {
  if (light === "bright" || light === "dim") return Infinity;
  const { blindsight, truesight, devilsSight, darkvision } = statsOf(viewer).senses;
  const torch = viewer.light && !viewer.light.darkness ? Math.max(viewer.light.bright, viewer.light.dim) : 0;
  return Math.max(blindsight, truesight, devilsSight, light === "dark" ? Math.max(darkvision, torch) : 0);
}

/** The share of its usual damage that an attack on a creature in that place deals. */
export type SightShare = (body: Body, attack: "melee" | "ranged") => number;

/** `undefined` where everything is in plain view. The enemy may come `stride` feet nearer before it shoots. */
export function sightShareOf(
  state: SimulationState,
  enemy: Combatant,
  target: Combatant,
  stride: number,
): SightShare | undefined {
  if (surroundingsOf(state).isClear) return undefined;
  const board = boardOf(state.board);
  const onEnemy = lightOn(state, enemy);
  const carriesLight = enemy.light !== undefined && !enemy.light.darkness;
  return (body, attack) => {
    const here = lightOn(state, moved(target, body.position));
    const feet = attack === "melee" ? ADJACENT : board.distance(enemy, body);
    const sees = Math.max(ADJACENT, feet - stride) <= sightRange(enemy, here);
    const seen = feet <= sightRange(target, attack === "ranged" || (carriesLight && here === "dark") ? onEnemy : here);
    return sees === seen ? 1 : sees ? THREAT_SHARE.helped : THREAT_SHARE.hampered;
  };
}
