import type { GridPosition } from "../../board/types.js";
import { travellerOf } from "../../rules/movement/travel.js";
import type { SimulationState } from "../../model/state.js";
import { Appraisal } from "../appraisal.js";
import { beliefsOf } from "../beliefs.js";
import { Danger } from "./danger.js";
import { Routes } from "./routes.js";
import { weightsFor } from "../temperaments.js";

/** Cells. Bounds the map for the fastest creatures. */
const MAX_RADIUS = 24;

/** The damage that a creature can expect before its next turn, in each free space within a Dash of it; safest first. */
export function buildEscapeDangerMap(truth: SimulationState, id: string): { position: GridPosition; danger: number }[] {
  const { state, self } = beliefsOf(truth, id);
  const appraisal = new Appraisal(state, self, weightsFor(self, state.options.lethality));
  const { board } = appraisal;
  const danger = new Danger(appraisal);
  const radius = Math.min(MAX_RADIUS, Math.max(2, Math.floor((2 * appraisal.strideOf(self)) / state.board.cellFeet)));
  const feet = radius * state.board.cellFeet;
  const routes = new Routes(travellerOf(state, self), [self], 1);
  const others = [...appraisal.enemies, ...appraisal.allies];
  const map: { position: GridPosition; danger: number }[] = [];
  for (let y = self.position.y - radius; y <= self.position.y + radius; y++) {
    for (let x = self.position.x - radius; x <= self.position.x + radius; x++) {
      if (!board.contains(x, y) || !board.fits(board.indexOf(x, y), self.span)) continue;
      const position = { x, y, z: self.position.z };
      const body = { position, span: self.span };
      if (routes.feetTo(body, feet) > feet || others.some((other) => board.overlaps(body, other))) continue;
      const { damage, zones } = danger.exposureAt(self, body);
      map.push({ position, danger: damage.reduce((sum, each) => sum + each, -zones / appraisal.worthOf(self)) });
    }
  }
  return map.sort((a, b) => a.danger - b.danger);
}
