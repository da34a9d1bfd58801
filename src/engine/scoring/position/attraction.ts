import type { Body } from "../../board/types.js";
import { narrowSpanOf } from "../../rules/movement/move-rules.js";
import { footingOf } from "../../rules/movement/footing.js";
import { travellerOf, type Route } from "../../rules/movement/travel.js";
import { ADJACENT } from "../../rules/creature/nearness.js";
import { travelMode } from "../../rules/creature/effective-stats.js";
import type { Combatant } from "../../model/state.js";
import type { Appraisal } from "../appraisal.js";
import { isSpared, orderedTargets } from "../orders.js";
import { haulOf } from "../estimate/arsenal.js";
import type { Danger } from "./danger.js";
import { matchupOf, typicalDamage, type Assault } from "../estimate/matchup.js";
import { Routes } from "./routes.js";
import { unaffected } from "../estimate/what-if.js";
import {
  CORNER_SHOT,
  CROWDED,
  FALLBACK_EASES,
  JUST_SHORT,
  LONGEST_ROUTE,
  MARKS_TRIED,
  ORDER_WEIGHT,
  SEARCH_CLOSENESS,
  SEARCH_DAMAGE,
} from "../weights.js";

/** The damage that a creature loses in later turns by ending this one far from a target. */
export class Attraction {
  /** Whether it has anywhere to go, and a way to get there. */
  readonly hasRoute: boolean;
  /** It is squeezed already, or no other way leads there. Only then is squeezing planned. */
  readonly mustSqueeze: boolean;
  /** Its only route leads over a wall that is hard to climb, or under one. */
  readonly atAnyCost: boolean;
  readonly #appraisal: Appraisal;
  /** The height of the nearest goal, where getting there takes a climb that no route knows of. */
  readonly #level?: number;
  readonly #quarry: readonly Combatant[];
  readonly #marks: readonly Combatant[];
  readonly #routes: Routes;
  readonly #stride: number;
  readonly #melee: Assault;
  readonly #ranged: Assault;
  /** Feet that the nearest enemy is expected to give way before the creature's next turn. */
  readonly #retreat: number;
  readonly #urgency: number;
  readonly #hasShot: boolean;

  /** `rumours` are the places where unseen enemies were last seen. The routes of a creature with an `errand` lead there instead. */
  constructor(appraisal: Appraisal, danger: Danger, rumours: readonly Body[], errand?: Body) {
    const { state, board, weights } = appraisal;
    const self = unaffected(appraisal.self);
    const ordered = orderedTargets(appraisal);
    const quarry = ordered.length > 0 ? ordered : appraisal.enemies.filter((enemy) => !isSpared(self, enemy));
    const [nearest] = quarry;
    this.#appraisal = appraisal;
    this.#quarry = errand ? [] : quarry;
    this.#marks = quarry.slice(0, MARKS_TRIED);
    this.#stride = Math.max(ADJACENT, appraisal.strideOf(self));
    const goals = errand ? [errand] : nearest ? quarry : rumours;
    const routesFor = (span: number, atAnyCost = false) =>
      new Routes(travellerOf(state, self, atAnyCost), goals, span, "towards");
    const leadsThere = (routes: Routes) => routes.feetTo(self, LONGEST_ROUTE) < Infinity;
    const roomy = routesFor(self.span);
    const { x, y, z } = self.position;
    this.mustSqueeze = self.span > 1 && (!board.fits(board.indexOf(x, y), self.span, z) || !leadsThere(roomy));
    const span = this.mustSqueeze ? narrowSpanOf(self) : self.span;
    const usual = this.mustSqueeze ? routesFor(span) : roomy;
    this.#routes = leadsThere(usual) ? usual : routesFor(span, true);
    this.hasRoute = leadsThere(this.#routes);
    this.atAnyCost = this.hasRoute && this.#routes !== usual;
    const climbs = travelMode(self) !== "fly" && (!footingOf(state).isFlat || z !== 0);
    this.#level = climbs ? goals[0]?.position.z : undefined;

    // With nobody in sight, it walks up to the place as if for a melee attack.
    const searching: Assault = { damage: rumours.length > 0 ? SEARCH_DAMAGE : 0, range: 0, longRange: 0 };
    const { melee, ranged } = nearest
      ? matchupOf(state, self, unaffected(nearest))
      : { melee: searching, ranged: { ...searching, damage: 0 } };
    this.#ranged = ranged;
    for (const { action, range } of nearest ? appraisal.specialsOf(self) : []) {
      const damage = typicalDamage(state, self, unaffected(nearest!), action);
      if (damage > this.#ranged.damage && range > melee.range) this.#ranged = { damage, range, longRange: range };
    }
    // One that keeps its distance does not miss what it could do hand to hand.
    const shoots = weights.shyness >= 1 && this.#ranged.damage > 0;
    this.#melee = shoots ? { ...melee, damage: 0 } : { ...melee, range: Math.max(melee.range, haulOf(self)) };
    this.#hasShot = this.#marks.some(
      (mark) => board.distance(self, mark) <= this.#ranged.range && board.hasLineOfEffect(self, mark),
    );
    const answer = nearest && matchupOf(state, unaffected(nearest), self);
    this.#retreat =
      nearest && answer && answer.ranged.damage >= answer.melee.damage && answer.ranged.damage > 0
        ? appraisal.strideOf(nearest)
        : 0;

    // Waiting costs nothing while the enemy cannot hurt this side either. That patience runs out, so that fights end.
    const patience = this.#retreat > 0 ? 0 : appraisal.patience * (1 - weights.eagerness);
    // An order presses no less for a target that is hard to hurt.
    const zeal = ORDER_WEIGHT * Math.max(1, appraisal.threatOf(self) / (Math.max(melee.damage, ranged.damage) || 1));
    this.#urgency = ordered.length > 0 ? zeal : 1 - patience * (1 - danger.pressure);
  }

  get shoots(): boolean {
    return this.#ranged.damage > 0;
  }

  /** Whether any of these creatures is one that it is after. */
  isAimedAt(ids: readonly string[]): boolean {
    return this.#quarry.some(({ id }) => ids.includes(id));
  }

  get route(): Route | undefined {
    return this.hasRoute ? this.#routes.route : undefined;
  }

  /** Feet of travel to the nearest goal. */
  feetFrom(body: Body): number {
    const route = this.#routes.feetTo(body, LONGEST_ROUTE);
    if (route === Infinity) return LONGEST_ROUTE;
    if (this.#level === undefined) return route;
    return route + Math.abs(body.position.z - this.#level) * this.#appraisal.state.board.cellFeet;
  }

  /** Never positive. */
  at(body: Body): number {
    const appraisal = this.#appraisal;
    const { board, weights, self } = appraisal;
    const melee = this.#melee;
    const ranged = this.#ranged;
    const stride = this.#stride;
    if (!this.hasRoute) return 0;
    const walk = this.feetFrom(body);
    let shot = walk - Math.min(ranged.range, CORNER_SHOT);
    // It can always step back to where it has a shot now.
    if (this.#hasShot) shot = Math.min(shot, board.distance(body, self));
    for (const mark of ranged.damage > 0 ? this.#marks : []) {
      const short = board.distance(body, mark) - ranged.range;
      if (short < shot && board.hasLineOfEffect(body, mark)) shot = short;
    }

    const delay = (feet: number) => (feet <= stride ? 0 : JUST_SHORT + (feet - stride) / (2 * stride));
    const approach = Math.max(0, walk - melee.range);
    const meleeDelay = melee.damage > 0 ? delay(approach > 0 ? approach + this.#retreat : 0) : Infinity;
    const rangedDelay = ranged.damage > 0 ? delay(shot) : Infinity;
    const better = Math.max(melee.damage, ranged.damage);
    const worse = Math.min(melee.damage, ranged.damage);
    if (better === 0) return 0;
    const prefersMelee = melee.damage > ranged.damage;
    const lost =
      (better - worse) * (prefersMelee ? meleeDelay : rangedDelay) +
      (worse > 0 ? worse * Math.min(meleeDelay, rangedDelay) : 0);
    const closeness = this.#marks.length > 0 ? weights.closeness : Math.max(weights.closeness, SEARCH_CLOSENESS);
    const drift = prefersMelee ? (closeness * (better - worse * FALLBACK_EASES) * approach) / stride : 0;
    // An archer beside an enemy shoots badly in its next turn, or is struck as it leaves.
    const crowded = !prefersMelee && walk <= ADJACENT ? CROWDED * better : 0;
    return -(lost + drift + crowded) * this.#urgency * appraisal.worthOfOpponents(self);
  }
}
