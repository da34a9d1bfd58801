/** Whom a reaction involves besides the creature that caused it, and where it leads. */
import { boardOf } from "../board/board.js";
import type { GridPosition } from "../board/types.js";
import { message, type Message } from "../message.js";
import type { Action } from "./action.js";
import { areAllies, isPresent, isStanding } from "./creature.js";
import { nameOfAction } from "./names.js";
import { reachOf } from "./opportunity.js";
import { standingOf } from "./standing.js";
import type { Combatant, SimulationState } from "./state.js";
import { canTeleportTo } from "./targeting.js";

/** The ally that takes a redirected attack: the hardest to hit, and then the healthiest. */
export function standInFor(state: SimulationState, self: Combatant, feet: number): Combatant | undefined {
  const board = boardOf(state.board);
  return state.combatants
    .filter((ally) => ally.id !== self.id && areAllies(ally, self) && isPresent(ally) && isStanding(ally))
    .filter((ally) => ["sm", "med"].includes(ally.profile.size) && ally.span === self.span)
    .filter((ally) => board.distance(self, ally) <= feet && board.hasLineOfEffect(self, ally))
    .sort((a, b) => standingOf(b).ac - standingOf(a).ac || b.hp - a.hp)[0];
}

/** The free space nearest to the quarry that a pursuing teleport can reach. */
export function landingBy(
  state: SimulationState,
  self: Combatant,
  action: Action,
  quarry: Combatant,
): GridPosition | undefined {
  const board = boardOf(state.board);
  const feet = action.reaction?.pursues ?? 0;
  const cells = Math.ceil(feet / state.board.cellFeet) + Math.max(self.span, quarry.span);
  const offsets = Array.from({ length: 2 * cells + 1 }, (_, index) => index - cells);
  const gap = (position: GridPosition): number => board.distance({ position, span: self.span }, quarry);
  return offsets
    .flatMap((x) => offsets.map((y) => ({ x: quarry.position.x + x, y: quarry.position.y + y, z: 0 })))
    .filter((position) => board.contains(position.x, position.y) && gap(position) <= feet)
    .sort((a, b) => gap(a) - gap(b))
    .find((position) => canTeleportTo(state, self, reachOf(action), position));
}

/** What the GM has to do once the reaction is taken. */
export function taskForGm({ name, hp, profile }: Combatant, action: Action): Message | undefined {
  const { task, feet = 0 } = action.reaction?.byHand ?? {};
  const values = { name, action: nameOfAction(action), feet, hp: Math.floor(hp / 2), swim: profile.speeds.swim };
  return task && message(`GmTask.${task}`, values);
}

export function isTaskForGm({ key }: Message): boolean {
  return key.startsWith(message("GmTask").key);
}

/** The rules can say nothing of its worth. */
export function isLeftToGm({ reaction }: Action): boolean {
  return reaction?.byHand !== undefined && !reaction.acBonus;
}
