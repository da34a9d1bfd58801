import type { Point } from "../../host/canvas/grid.js";
import { completePath, type Waypoint } from "../../host/canvas/mover.js";
import { constrainPath } from "../../host/canvas/path-rules.js";
import type { Token } from "../../host/canvas/token.js";
import { PIXI, type Container } from "./pixi.js";

const RULER_STYLE = {
  fontFamily: "sans-serif",
  fontWeight: "bold",
  fill: 0xffffff,
  stroke: 0x17141a,
  strokeThickness: 6,
} as const;

/** Drags a token in a straight line, as far as walls and creatures let it, and shows the cost. */
export class TokenDrag {
  readonly #token: Token;
  readonly #grip: Point;
  readonly #ruler = new PIXI.Graphics();
  readonly #label = this.#ruler.addChild(new PIXI.Text("", RULER_STYLE));
  #end: Waypoint | undefined;

  constructor(token: Token, grip: Point, layer: Container) {
    this.#token = token;
    this.#grip = grip;
    this.#label.anchor.set(0.5);
    layer.addChild(this.#ruler);
  }

  pullTo(point: Point): void {
    const token = this.#token;
    const { document } = token;
    const { grid } = document.scene;
    const path = constrainPath(document, completePath(document, [{}, this.#cornerFor(point)]), {})[0];
    this.#end = path.slice(1).find(({ x, y }) => x !== document.position.x || y !== document.position.y);
    this.#ruler.clear().visible = this.#end !== undefined;
    if (!this.#end) return;
    const [from, to] = [document.getCenterPoint(document.position), document.getCenterPoint(this.#end)];
    const { cost } = token.measureMovementPath(token.createTerrainMovementPath(path));
    this.#ruler
      .lineStyle(grid.size / 16, 0xffffff, 0.8)
      .moveTo(from.x, from.y)
      .lineTo(to.x, to.y);
    this.#ruler.beginFill(0x17141a, 0.7).drawCircle(to.x, to.y, 0.45 * document.getSize().width);
    this.#label.text = `${Math.round(cost * 10) / 10} ${grid.units}`;
    this.#label.style.fontSize = grid.size / 4;
    this.#label.position.set(to.x, to.y);
  }

  cancel(): void {
    this.#ruler.destroy({ children: true });
  }

  async drop(): Promise<void> {
    this.cancel();
    if (this.#end) await this.#token.document.move(this.#end, { method: "dragging", autoRotate: false });
  }

  /** Where the token's corner would be, snapped to the grid and kept on the map. */
  #cornerFor(point: Point): Point {
    const { position, scene } = this.#token.document;
    const { grid } = scene;
    const [map, size] = [scene.dimensions.sceneRect, this.#token.document.getSize()];
    const x = Math.max(map.x, Math.min(position.x + point.x - this.#grip.x, map.x + map.width - size.width));
    const y = Math.max(map.y, Math.min(position.y + point.y - this.#grip.y, map.y + map.height - size.height));
    return grid.isGridless ? { x, y } : grid.getTopLeftPoint({ x: x + grid.sizeX / 2, y: y + grid.sizeY / 2 });
  }
}
