/** Who comes along when a creature moves: its riders, and those whom it drags. */
import { boardOf } from "../../board/board.js";
import type { GridPosition } from "../../board/types.js";
import { grantsFeature, imposes } from "../../model/parts.js";
import type { Combatant, SimulationState } from "../../model/state.js";
import { areAllies, isInPlay, sizeRank } from "../creature/creature.js";
import { canAct, has, hasFeature, isRooted } from "../creature/effective-stats.js";

/** Creature types that nobody rides. */
const UPRIGHT = ["humanoid", "giant"];

/** A token that is put on a larger ally rides it, for as long as both keep their feet. */
function rides(state: SimulationState, rider: Combatant, mount: Combatant): boolean {
  if (
    rider.profile.size === mount.profile.size ||
    !areAllies(rider, mount) ||
    sizeRank(mount.profile.size) <= sizeRank(rider.profile.size)
  )
    return false;
  const above = rider.position.z - mount.position.z;
  if (above !== 0 && (above !== 1 || rider.profile.speeds.fly > 0)) return false;
  if (UPRIGHT.includes(mount.profile.creatureType) || boardOf(state.board).geometry.gap(rider, mount) > 0) return false;
  const isSteady = (creature: Combatant): boolean =>
    isInPlay(creature) && !has(creature, "prone") && !isRooted(creature, state.rules) && !hasFeature(creature, "swarm");
  return isSteady(rider) && isSteady(mount) && canAct(mount) && has(rider, "ethereal") === has(mount, "ethereal");
}

export function isMounted(state: SimulationState, creature: Combatant): boolean {
  return state.combatants.some((other) => rides(state, creature, other));
}

export function ridersOf(state: SimulationState, mount: Combatant): Combatant[] {
  return state.combatants.filter((other) => rides(state, other, mount));
}

/** Where a rider is once its mount is at `to`. */
export function seatOf(state: SimulationState, rider: Combatant, mount: Combatant, to: GridPosition): GridPosition {
  const { geometry } = boardOf(state.board);
  const [seat, from, end] = [rider.position, mount.position, to].map(({ x, y }) => geometry.centreOfCell(x, y));
  const { x, y } = geometry.cellAt({ x: seat!.x + end!.x - from!.x, y: seat!.y + end!.y - from!.y });
  const isOnMap = boardOf(state.board).contains(x, y);
  return { x: isOnMap ? x : to.x, y: isOnMap ? y : to.y, z: to.z + rider.position.z - mount.position.z };
}

/** Those whom it grapples with its own limbs, and who do not come along anyway. */
export function heldBy(state: SimulationState, { id }: Combatant): Combatant[] {
  return state.combatants.filter(
    (other) =>
      isInPlay(other) &&
      !has(other, "coverTotal") &&
      other.effects.some(
        (effect) =>
          effect.sourceId === id &&
          imposes(effect, "grappled") &&
          effect.spellLevel === undefined &&
          !grantsFeature(effect, "dragged"),
      ),
  );
}

/** A creature that is two sizes smaller is no burden, and in 2024 neither is a Tiny one. */
export function isBurdened(state: SimulationState, grappler: Combatant): boolean {
  return heldBy(state, grappler).some(
    ({ profile: { size } }) =>
      sizeRank(grappler.profile.size) - sizeRank(size) < 2 && !(state.rules === "2024" && size === "tiny"),
  );
}
