import type { Board } from "../../board/board.js";
import { distanceField, type DistanceField } from "../../board/distance-field.js";
import type { Body } from "../../board/types.js";

/** How far it is from some places to others, round walls and through terrain. Other creatures are ignored. */
export class Routes {
  readonly #board: Board;
  readonly #places: readonly Body[];
  readonly #span: number;
  readonly #flying: boolean;
  readonly #towards: boolean;
  readonly #straight: boolean;
  #field?: DistanceField;

  /** For a traveller that needs `span` cells across, and sets out `from` the places or heads `towards` them. */
  constructor(board: Board, places: readonly Body[], span: number, flying: boolean, way: "from" | "towards" = "from") {
    this.#board = board;
    this.#places = places;
    this.#span = span;
    this.#flying = flying;
    this.#towards = way === "towards";
    this.#straight = board.isPlain && (flying || board.data.terrain.length === 0);
  }

  /**
   * Feet between a body and the nearest of the places: the walk to its side, and the reach from there. As the crow flies
   * if that is more than `limit`, and `Infinity` if only the route is.
   */
  feetTo(body: Body, limit: number): number {
    const board = this.#board;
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
    const board = this.#board;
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
    return distanceField(board, sources, span, { flying: this.#flying, towards });
  }
}
