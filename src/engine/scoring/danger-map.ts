import type { GridPosition } from "../board/types.js";
import type { SimulationState } from "../rules/state.js";
import { Appraisal } from "./appraisal.js";
import { beliefsOf } from "./beliefs.js";
import { Danger } from "./danger.js";
import { weightsFor } from "./temperaments.js";

/** Cells. Bounds the map for the fastest creatures. */
const MAX_RADIUS = 24;

/** The damage that a creature can expect before its next turn, in each space within a Dash of it; safest first. */
export function buildEscapeDangerMap(truth: SimulationState, id: string): { position: GridPosition; danger: number }[] {
  const { state, self } = beliefsOf(truth, id);
  const appraisal = new Appraisal(state, self, weightsFor(self, state.options.lethality));
  const { board } = appraisal;
  const danger = new Danger(appraisal);
  const radius = Math.min(MAX_RADIUS, Math.max(2, Math.floor((2 * appraisal.strideOf(self)) / state.board.cellFeet)));
  const map: { position: GridPosition; danger: number }[] = [];
  for (let y = self.position.y - radius; y <= self.position.y + radius; y++) {
    for (let x = self.position.x - radius; x <= self.position.x + radius; x++) {
      if (!board.contains(x, y) || !board.isFloor(board.indexOf(x, y))) continue;
      const position = { x, y, z: self.position.z };
      const { damage, zones } = danger.exposureAt(self, { position, span: self.span });
      map.push({ position, danger: damage.reduce((sum, each) => sum + each, -zones / appraisal.worthOf(self)) });
    }
  }
  return map.sort((a, b) => a.danger - b.danger);
}
