/** Looking for enemies that a side has lost: whom a Search can find, and where the side has looked already. */
import { boardOf } from "../../board/board.js";
import type { Body } from "../../board/types.js";
import { imposes } from "../../model/parts.js";
import type { Combatant, SimulationState } from "../../model/state.js";
import { areAllies, areEnemies, isInPlay } from "../creature/creature.js";
import { has } from "../creature/effective-stats.js";
import { travellerOf } from "../movement/travel.js";
import { HIDE_DC_2024 } from "../targeting/targeting.js";
import { EARSHOT, locates } from "./knowledge.js";
import { noteOf } from "../procedure/marks.js";

/** Followed by the total of the check with which the creature hid. */
export const STEALTH = "stealth:";
/** Followed by the trail, and the place where the creature searched. */
const SEARCHED = "searched:";
/** Places that one creature remembers. */
const MOST_PLACES = 12;
/** Cells around a last sighting that are searched before the side starts over. */
const MOST_CELLS = 1_000;

/** The hidden enemies that it would see or hear if they were not hiding. */
export function hidersNear(state: SimulationState, self: Combatant): Combatant[] {
  return state.combatants.filter((other) => {
    if (!areEnemies(self, other) || !isInPlay(other) || !has(other, "hiding")) return false;
    return locates(state, self, { ...other, effects: other.effects.filter((effect) => !imposes(effect, "hiding")) });
  });
}

/** Its Stealth check. For one that hid by hand, its passive Stealth, and in 2024 no less than hiding takes. */
export function dcToFind({ rules }: SimulationState, hider: Combatant): number {
  const rolled = Number(noteOf(hider, STEALTH));
  if (Number.isFinite(rolled)) return rolled;
  return Math.max(10 + hider.profile.skills.stealth, rules === "2024" ? HIDE_DC_2024 : 0);
}

/** It changes with each new sighting, which makes the earlier searches worthless. */
function trailOf({ combatants, board }: SimulationState, self: Combatant): string {
  const cells = combatants.map((other) =>
    areEnemies(self, other) && other.lastSeenAt ? other.lastSeenAt.y * board.width + other.lastSeenAt.x : 0,
  );
  return `${SEARCHED}${cells.reduce((sum, cell) => sum + cell, 0)}@`;
}

/** The creature's marks once it has searched where it stands. */
export function marksAfterSearch(state: SimulationState, self: Combatant): string[] {
  const { marks = [], position } = self;
  const trail = trailOf(state, self);
  const places = [...marks.filter((mark) => mark.startsWith(trail)), `${trail}${position.x},${position.y}`];
  return [...marks.filter((mark) => !mark.startsWith(SEARCHED)), ...places.slice(-MOST_PLACES)];
}

/** Whether a Search from one place takes in the other. */
export function isSearchedFrom(state: SimulationState, from: Body, place: Body): boolean {
  const board = boardOf(state.board);
  const level = { ...from, position: { ...from.position, z: place.position.z } };
  return board.distance(level, place) <= EARSHOT && board.hasLineOfEffect(level, place);
}

function placesSearched(state: SimulationState, self: Combatant): Body[] {
  const trail = trailOf(state, self);
  return state.combatants
    .filter((ally) => areAllies(ally, self))
    .flatMap(({ marks = [], span }) =>
      marks
        .filter((mark) => mark.startsWith(trail))
        .map((mark) => {
          const [x = 0, y = 0] = mark.slice(trail.length).split(",").map(Number);
          return { position: { x, y, z: 0 }, span };
        }),
    );
}

/** Where to look for an enemy that was last seen there: the nearest place, by steps from it, that the side has not searched. */
export function nextPlaceToSearch<Sighting extends Body>(
  state: SimulationState,
  self: Combatant,
  sighting: Sighting,
): Sighting {
  const searched = placesSearched(state, self);
  const isLeft = (place: Body): boolean => !searched.some((from) => isSearchedFrom(state, from, place));
  if (isLeft(sighting)) return sighting;
  const { board } = travellerOf(state, self);
  const cells = new Set([board.indexOf(sighting.position.x, sighting.position.y)]);
  for (const cell of cells) {
    const place = { ...sighting, position: board.positionOf(cell, sighting.position.z), span: 1 };
    if (isLeft(place)) return place;
    if (cells.size < MOST_CELLS) for (const exit of board.exitsFrom(cell, 1)) cells.add(exit >> 1);
  }
  return sighting;
}
