import { distanceField, type DistanceField } from "../../board/distance-field.js";
import type { Body } from "../../board/types.js";
import type { Route, Traveller } from "../../rules/movement/travel.js";

/** How far it is from some places to others, round walls and through terrain. Other creatures are ignored. */
export class Routes {
  readonly #traveller: Traveller;
  readonly #places: readonly Body[];
  readonly #span: number;
  readonly #towards: boolean;
  readonly #straight: boolean;
  #field?: DistanceField;

  /** For a traveller that needs `span` cells across, and sets out `from` the places or heads `towards` them. */
  constructor(traveller: Traveller, places: readonly Body[], span: number, way: "from" | "towards" = "from") {
    const { board, flying, water } = traveller;
    this.#traveller = traveller;
    this.#places = places;
    this.#span = span;
    this.#towards = way === "towards";
    this.#straight = board.isPlain && !water && (flying || board.data.terrain.length === 0);
  }

  get route(): Route {
    const field = (this.#field ??= this.#makeField());
    return { board: this.#traveller.board, field, span: this.#span, targets: this.#places };
  }

  /**
   * Feet between a body and the nearest of the places: the walk to its side, and the reach from there. As the crow flies
   * if that is more than `limit`, and `Infinity` if only the route is.
   */
  feetTo(body: Body, limit: number): number {
    const { board } = this.#traveller;
    let direct = Infinity;
    for (const place of this.#places) direct = Math.min(direct, board.travelFeet(place, body));
    if (direct > 0) direct += board.neighbourFeet - board.data.cellFeet;
    if (this.#straight || direct > limit) return direct;
    const field = (this.#field ??= this.#makeField());
    const { position, span } = body;
    const cells = span <= this.#span ? [board.indexOf(position.x, position.y)] : board.cellsOf(body);
    let walked = Infinity;
    for (const cell of cells) walked = Math.min(walked, field.feetTo(cell, limit));
    return direct === 0 ? 0 : Math.max(direct, walked + board.neighbourFeet);
  }

  /** It starts from every space in which the traveller would touch one of the places. */
  #makeField(): DistanceField {
    const { board, flying, water } = this.#traveller;
    const span = this.#span;
    const towards = this.#towards;
    const sources = this.#places.flatMap((place) => {
      const { position, span: across } = place;
      const cells: number[] = [];
      for (let y = position.y - span; y <= position.y + across; y++) {
        for (let x = position.x - span; x <= position.x + across; x++) {
          if (!board.contains(x, y) || !board.fits(board.indexOf(x, y), span)) continue;
          const beside = { position: { x, y, z: position.z }, span };
          if (towards ? board.hasLineOfEffect(beside, place) : board.hasLineOfEffect(place, beside))
            cells.push(board.indexOf(x, y));
        }
      }
      return cells;
    });
    return distanceField(board, sources, span, { flying, water, towards });
  }
}
