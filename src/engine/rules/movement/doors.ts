/** Who opens which doors, from where, and at what cost. */
import { boardOf } from "../../board/board.js";
import { isSameLine, middleOf, withOpened } from "../../board/doors.js";
import { shifted } from "../../board/geometry.js";
import type { BoardData, Body, Line, Wall } from "../../board/types.js";
import { distanceTo, standsAt } from "../../board/wall-index.js";
import { message, type Message } from "../../message.js";
import type { Combatant, SimulationState } from "../../model/state.js";
import type { DoorStep, TurnBudget } from "../../model/turn.js";
import { hasFeature } from "../creature/effective-stats.js";
import { isBuried } from "./footing.js";

/** The least Intelligence that works a latch. An ogre has it, and a zombie has not. */
const WITS = 5;
const ALWAYS_HANDED = ["humanoid", "giant"];
const NEVER_HANDED = ["beast", "ooze", "plant"];
/** Attacks that are made without a hand. */
const HANDLESS = /bite|beak|talon|hoo[fv]|horn|gore|tusk|ram$|tail|sting|constrict|stomp|pseudopod|spit/;
/** Cell widths from the middle of a creature's cell to a door that it can reach: less than from the next cell but one. */
const ARMS_LENGTH = 1.45;
/** Cell widths in front of a door. */
const AT_THE_HANDLE = 0.05;

/** A stat block does not say whether a creature has hands, but its attacks mostly show it. */
export function opensDoors(creature: Combatant): boolean {
  const { character, creatureType, abilities, actions } = creature.profile;
  if (character) return true;
  if (abilities.int < WITS || NEVER_HANDED.includes(creatureType) || hasFeature(creature, "swarm")) return false;
  return ALWAYS_HANDED.includes(creatureType) || actions.some(({ id, attack }) => attack && !HANDLESS.test(id));
}

export function mayOpen(creature: Combatant, { door, secret }: Wall): boolean {
  return door === "closed" && (!secret || creature.usesSecretDoors === true) && opensDoors(creature);
}

/** The board with every door open that the creature could open. */
export function boardOpenedBy({ board }: SimulationState, creature: Combatant): BoardData {
  if (board.walls.length === 0 || !opensDoors(creature)) return board;
  return withOpened(board, ({ secret }) => !secret || creature.usesSecretDoors === true);
}

/** The shut doors that a creature can lay a hand on. */
export function doorsAtHand(data: BoardData, body: Body): Wall[] {
  const board = boardOf(data);
  const { z } = body.position;
  const found = new Set<Wall>();
  for (const centre of board.isOpen ? [] : board.centresOf(body)) {
    for (const segment of board.walls.near(centre, ARMS_LENGTH)) {
      if (!segment.wall.door || !standsAt(segment, z) || distanceTo(segment, centre) > ARMS_LENGTH) continue;
      const middle = middleOf(segment.wall);
      const back = { x: centre.x - middle.x, y: centre.y - middle.y };
      const handle = shifted(middle, back, AT_THE_HANDLE / (Math.hypot(back.x, back.y) || 1));
      if (board.isWalkable(centre, handle, z)) found.add(segment.wall);
    }
  }
  return [...found];
}

/** The first door of a turn is its free interaction, and each further one costs an action. */
export function costOfDoor({ kind, interacted, actions }: TurnBudget): DoorStep["cost"] | undefined {
  if (kind !== "turn") return undefined;
  return !interacted ? "free" : actions > 0 ? "action" : undefined;
}

export function budgetAfterDoor(budget: TurnBudget): TurnBudget {
  return budget.interacted
    ? { ...budget, actions: budget.actions - 1, routineLength: 0 }
    : { ...budget, interacted: true };
}

export function doorStep(doors: readonly Line[], cost: DoorStep["cost"]): DoorStep {
  return { type: "door", doors: doors.map(({ from, to }) => ({ from, to })), cost };
}

export function withDoorsOpened(data: BoardData, doors: readonly Line[]): BoardData {
  return withOpened(data, (door) => doors.some((line) => isSameLine(line, door)));
}

/** Why the creature may not open these doors now. */
export function checkDoors(
  state: SimulationState,
  self: Combatant,
  step: DoorStep,
  budget: TurnBudget,
): Message | undefined {
  const values = { name: self.name };
  const atHand = isBuried(state, self) ? [] : doorsAtHand(state.board, self);
  if (step.doors.length === 0) return message("Door.outOfReach", values);
  for (const line of step.doors) {
    const door = atHand.find((each) => isSameLine(each, line));
    if (!door) return message("Door.outOfReach", values);
    if (!mayOpen(self, door)) return message(door.door === "locked" ? "Door.isLocked" : "Door.cannotOpen", values);
  }
  const cost = costOfDoor(budget);
  return cost === "free" || cost === step.cost ? undefined : message("Door.noTimeLeft", values);
}
