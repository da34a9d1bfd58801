/** Where a compulsion drives a creature. Without one, its morale has broken, and it runs from its enemies. */
import type { Body } from "../../board/types.js";
import { findCombatant } from "../../rules/creature/creature.js";
import { travellerOf } from "../../rules/movement/travel.js";
import { ADJACENT } from "../../rules/creature/nearness.js";
import type { Compulsion } from "../../rules/mechanics/modifiers/compelled.js";
import { headingFor, HEADINGS } from "../../rules/procedure/compulsion.js";
import { Appraisal } from "../appraisal.js";
import { SAFEST_ROUTE, type Weights } from "../weights.js";
import { Routes } from "./routes.js";

/** Feet of progress from where the creature stands. Each counts as a hit point. */
export type Goal = (body: Body) => number;

/** Feet lost for each foot that a wanderer strays from its line. */
const STRAYING = 0.5;
/** Feet. A longer way round is measured as the crow flies. */
const LONGEST_LURE = 600;

function nearness({ state, board, self, enemies }: Appraisal, compulsion?: Compulsion): Goal {
  const { to = "flee", origin } = compulsion ?? {};
  if (to === "wander") {
    const angle = (HEADINGS.indexOf(headingFor(self) ?? "north") / HEADINGS.length) * 2 * Math.PI;
    const [east, south, start] = [Math.sin(angle), -Math.cos(angle), board.centreOf(self)];
    return (body) => {
      const { x, y } = board.centreOf(body);
      const [dx, dy] = [x - start.x, y - start.y];
      return state.board.cellFeet * (dx * east + dy * south - STRAYING * Math.abs(dx * south - dy * east));
    };
  }
  const source = origin?.sourceId === self.id ? undefined : findCombatant(state, origin?.sourceId);
  const sources = source ? [source] : enemies;
  if (sources.length === 0) return () => 0;
  const feetFrom: Goal = (body) => Math.min(...sources.map((each) => board.distance(body, each)));
  if (to === "flee") return feetFrom;
  const routes = new Routes({ ...travellerOf(state, self), board }, sources, self.span, "towards");
  const hasRoute = routes.feetTo(self, LONGEST_LURE) < Infinity;
  return (body) => -Math.max(ADJACENT, hasRoute ? routes.feetTo(body, LONGEST_LURE) : feetFrom(body));
}

export function goalOf(appraisal: Appraisal, compulsion?: Compulsion): Goal {
  const valueAt = nearness(appraisal, compulsion);
  const here = valueAt(appraisal.self);
  return (body) => Math.max(-LONGEST_LURE, valueAt(body) - here);
}

/** It weighs nothing but its goal. One that flees takes the safest of equally good routes. */
export function compelledWeights({ to }: Compulsion): Partial<Weights> {
  return {
    danger: 0,
    ally: 0,
    cohesion: 0,
    attraction: 0,
    cost: 0,
    opportunity: to === "flee" ? SAFEST_ROUTE : 0,
  };
}
