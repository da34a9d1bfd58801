import { Board, boardOf } from "../../../board/board.js";
import type { GridPosition } from "../../../board/types.js";
import type { Action } from "../../../model/action.js";
import { grantsFeature, ofKind } from "../../../model/parts.js";
import { amount, flag, kind } from "../../../model/shapes.js";
import type { Combatant, SimulationState } from "../../../model/state.js";
import { isPresent } from "../../creature/creature.js";
import { afterMoveByHand } from "../../procedure/by-hand.js";
import { findAlive, read, report } from "../../procedure/look.js";
import { ask } from "../../procedure/run.js";
import { targetsInArea } from "../../targeting/targeting.js";
import type { OutcomeMechanic } from "../outcome.js";

/**
 * The target goes straight through or over the creatures in the action's area, as in a trample or a leap. It stops in
 * the first free space at or beyond the farthest of them, or else in the last one on the way.
 */
const schema = kind("rush", {
  feet: amount,
  /** It provokes no opportunity attacks. */
  safe: flag,
});

/** The cells of a straight run towards a creature and past it, as far as the walls and the feet allow. */
function runThrough(board: Board, self: Combatant, mark: Combatant, feet: number): GridPosition[] {
  const [from, to] = [board.centreOf(self), board.centreOf(mark)];
  const [dx, dy] = [to.x - from.x, to.y - from.y];
  const gainAt = (position: GridPosition): number => {
    const { x, y } = board.centreOf({ position, span: self.span });
    return (x - from.x) * dx + (y - from.y) * dy - 2 * Math.abs((x - from.x) * dy - (y - from.y) * dx);
  };
  const aheadAt = (position: GridPosition): number => {
    const { x, y } = board.centreOf({ position, span: self.span });
    return (x - from.x) * dx + (y - from.y) * dy;
  };
  const path: GridPosition[] = [];
  for (let here = self.position; (path.length + 1) * board.data.cellFeet <= feet;) {
    const next = board
      .stepsFrom(board.indexOf(here.x, here.y), self.span)
      .map((step) => board.positionOf(step.to, here.z))
      .filter((cell) => aheadAt(cell) > aheadAt(here))
      .sort((a, b) => gainAt(b) - gainAt(a))[0];
    if (!next || board.travelFeet({ position: self.position, span: 1 }, { position: next, span: 1 }) > feet) break;
    path.push((here = next));
  }
  return path;
}

function rushPath(state: SimulationState, self: Combatant, mark: Combatant, feet: number): GridPosition[] {
  const board = boardOf(state.board);
  const path = runThrough(board, self, mark, feet);
  const isInside = ({ effects }: Combatant): boolean =>
    effects.some((effect) => effect.sourceId === self.id && grantsFeature(effect, "engulfed"));
  const others = state.combatants.filter((other) => other.id !== self.id && isPresent(other) && !isInside(other));
  const isFree = (position: GridPosition): boolean =>
    !others.some((other) => board.overlaps({ position, span: self.span }, other));
  const gaps = path.map((position) => board.distance({ position, span: self.span }, mark));
  const reached = gaps.indexOf(Math.min(...gaps));
  const beyond = path.findIndex((position, index) => index >= reached && isFree(position));
  return path.slice(0, 1 + (beyond < 0 ? path.findLastIndex(isFree) : beyond));
}

export const mechanic: OutcomeMechanic<typeof schema> = {
  schema,
  *perform({ feet, safe }, { id, context: { before, action, placement, turn } }) {
    const state = yield* read();
    const self = findAlive(state, id);
    if (!self || !action || !placement) return;
    const board = boardOf(state.board);
    const [mark] = targetsInArea(before ?? state, self, action, placement).sort(
      (a, b) => board.distance(self, b) - board.distance(self, a),
    );
    const path = mark ? rushPath(state, self, mark, feet) : [];
    if (path.length === 0) return;
    const disengaged = safe === true || (turn?.id === id && turn.budget.disengaged);
    yield* ask("move", { id, path, mode: "forced" });
    yield* report("Play.moves", { name: self.name, feet: path.length * state.board.cellFeet });
    yield* afterMoveByHand(id, { from: self.position, path, disengaged });
  },
};

export function rushes({ impacts }: Action): boolean {
  return impacts.some(({ outcomes }) => ofKind(outcomes, "rush"));
}
