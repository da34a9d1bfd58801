/**
 * Boards that differ only in their doors are one family. Each remembers the first of them, its root, so that all that
 * has been worked out away from the changed doors is used again.
 */
import { TOLERANCE } from "./geometry.js";
import type { BoardData, Line, Point, Wall } from "./types.js";

export type DoorState = "open" | "closed" | "locked";

export interface Lineage {
  readonly root: BoardData;
  /** The doors that are open here and shut on the root, or the other way round, as the root has them. */
  readonly changed: readonly Wall[];
}

interface Family {
  readonly doors: readonly Wall[];
  readonly otherWalls: readonly Wall[];
  readonly states: readonly DoorState[];
  /** By the states of their doors, the one last asked for last. */
  readonly members: Map<string, BoardData>;
}

/** Enough for the board as it is, the one with every door open, and those that a plan tries. */
const MEMBERS_KEPT = 6;

const families = new WeakMap<BoardData, Family>();
const derived = new WeakMap<BoardData, Lineage & { readonly states: readonly DoorState[] }>();

export function lineageOf(data: BoardData): Lineage {
  return derived.get(data) ?? { root: data, changed: [] };
}

function familyOf(data: BoardData): Family {
  const { root } = lineageOf(data);
  let family = families.get(root);
  if (!family) {
    const { walls, openDoors = [] } = root;
    const shut = walls.filter(({ door }) => door);
    family = {
      doors: [...shut, ...openDoors],
      otherWalls: walls.filter(({ door }) => !door),
      states: [...shut.map(({ door }) => door!), ...openDoors.map(() => "open" as const)],
      members: new Map(),
    };
    families.set(root, family);
  }
  return family;
}

/** The same list for the whole family: the root's shut doors, and then its open ones. */
export function doorsOf(data: BoardData): readonly Wall[] {
  return familyOf(data).doors;
}

/** In the order of `doorsOf`. */
export function doorStatesOf(data: BoardData): readonly DoorState[] {
  return (derived.get(data) ?? familyOf(data)).states;
}

/** The member of the family whose doors are in these states. Asking again gives the same object. */
export function withDoorStates(data: BoardData, states: readonly DoorState[]): BoardData {
  const { root } = lineageOf(data);
  const family = familyOf(data);
  const matches = (others: readonly DoorState[]): boolean => others.every((state, index) => state === states[index]);
  if (matches(family.states)) return root;
  if (matches(doorStatesOf(data))) return data;
  const { members } = family;
  const key = states.map((state) => state[0]).join("");
  const member = members.get(key) ?? derive(root, family, states);
  members.delete(key);
  members.set(key, member);
  if (members.size > MEMBERS_KEPT) members.delete(members.keys().next().value!);
  return member;
}

function derive(root: BoardData, family: Family, states: readonly DoorState[]): BoardData {
  const { doors, otherWalls } = family;
  const shut = doors.flatMap((wall, index) => {
    const door = states[index]!;
    return door === "open" ? [] : door === wall.door ? wall : { ...wall, door };
  });
  const data = {
    ...root,
    walls: [...otherWalls, ...shut],
    openDoors: doors.filter((_, index) => states[index] === "open"),
  };
  const changed = doors.filter((_, index) => (states[index] === "open") !== (family.states[index] === "open"));
  derived.set(data, { root, changed, states });
  return data;
}

export function isSameLine(a: Line, b: Line): boolean {
  const meet = (p: Point, q: Point): boolean => Math.abs(p.x - q.x) + Math.abs(p.y - q.y) <= TOLERANCE;
  return meet(a.from, b.from) && meet(a.to, b.to);
}

export function middleOf({ from, to }: Line): Point {
  return { x: (from.x + to.x) / 2, y: (from.y + to.y) / 2 };
}

/** The board once those of its closed doors that are `chosen` have been opened. */
export function withOpened(data: BoardData, chosen: (door: Wall) => boolean): BoardData {
  const doors = doorsOf(data);
  if (doors.length === 0) return data;
  const states = doorStatesOf(data).map((state, index) =>
    state === "closed" && chosen(doors[index]!) ? "open" : state,
  );
  return withDoorStates(data, states);
}
