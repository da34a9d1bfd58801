import type { Body } from "../../board/types.js";
import type { Appraisal } from "../appraisal.js";
import type { Post } from "../orders.js";
import { ORDER_WEIGHT, RISKED_IN_FLIGHT } from "../weights.js";
import type { Attraction } from "./attraction.js";

/** Keeps a creature at its post, or takes it there. */
export class Leash {
  /** Feet by which it misses its post now. */
  readonly short: number;
  readonly shortAt: (body: Body) => number;
  readonly #perFoot: number;

  /** `way` leads to the post, for a creature that is not there. */
  constructor(
    appraisal: Appraisal,
    readonly post: Post,
    way?: Attraction,
  ) {
    const { self, board, state, turnValue } = appraisal;
    const life = appraisal.worthOf(self) * self.hp;
    const perCell = post.order === "fleeTo" ? RISKED_IN_FLIGHT * life : life + ORDER_WEIGHT * turnValue;
    this.#perFoot = perCell / state.board.cellFeet;
    this.shortAt = (body) => Math.max(0, (way?.feetFrom(body) ?? board.distance(body, post.body)) - post.slack);
    this.short = this.shortAt(self);
  }

  /** It never halts farther from its post than it is, not even to strike and come back. */
  mayStopAt(body: Body): boolean {
    return this.short + this.post.slack > 0 && this.shortAt(body) <= this.short;
  }

  /** Never positive. */
  at(body: Body): number {
    return -this.#perFoot * this.shortAt(body);
  }
}
