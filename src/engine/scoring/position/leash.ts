import type { Body } from "../../board/types.js";
import type { Appraisal } from "../appraisal.js";
import type { Post } from "../orders.js";
import { ORDER_WEIGHT, RISKED_IN_FLIGHT } from "../weights.js";
import type { Attraction } from "./attraction.js";

/** Keeps a creature at its post, or takes it there. */
export interface Leash {
  readonly order: Post["order"];
  /** Feet by which it misses its post: now, and in another place. */
  readonly short: number;
  readonly shortAt: (body: Body) => number;
  /** It never halts farther from its post than it is, not even to strike and come back. */
  readonly mayStopAt: (body: Body) => boolean;
  /** Never positive. */
  readonly at: (body: Body) => number;
}

/** `way` leads to the post, for a creature that is not there. */
export function leashOf(appraisal: Appraisal, post: Post, way?: Attraction): Leash {
  const { self, board, state, turnValue } = appraisal;
  const { order, slack } = post;
  const life = appraisal.worthOf(self) * self.hp;
  const perCell = order === "fleeTo" ? RISKED_IN_FLIGHT * life : life + ORDER_WEIGHT * turnValue;
  const shortAt = (body: Body): number => Math.max(0, (way?.feetFrom(body) ?? board.distance(body, post.body)) - slack);
  const short = shortAt(self);
  return {
    order,
    short,
    shortAt,
    mayStopAt: (body) => short + slack > 0 && shortAt(body) <= short,
    at: (body) => (-perCell * shortAt(body)) / state.board.cellFeet,
  };
}
