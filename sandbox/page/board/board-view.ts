import type { Point } from "../../host/canvas/grid.js";
import type { Token } from "../../host/canvas/token.js";
import type { Client } from "../../host/client.js";
import type { Scene } from "../../host/documents/scene.js";
import type { Change } from "../../host/store.js";
import { drawOnChange } from "../chrome/controls.js";
import { drawWalls } from "./draw-walls.js";
import { paintMap } from "./paint-map.js";
import { PIXI, type Container, type Graphics, type Renderer, type Text } from "./pixi.js";
import { TokenView } from "./token-view.js";

/** Screen pixels across a cell, at most when a scene is first shown and at most when zoomed in. */
const LARGEST_FITTED_CELL = 64;
const LARGEST_CELL = 200;

/** Differs whenever a frame would look different. A module draws without telling the page. */
function signatureOf(node: Container): string {
  const { x, y, alpha, visible, scale, children } = node;
  const { geometry, text } = node as Partial<Pick<Graphics, "geometry"> & Pick<Text, "text">>;
  const drawing = geometry && [geometry.id, (geometry as unknown as { dirty: number }).dirty];
  return [
    x,
    y,
    alpha,
    visible,
    scale.x,
    drawing,
    text,
    children.map((child) => signatureOf(child as Container)),
  ].join();
}

/** Draws the viewed scene with PIXI, and holds the camera. */
export class BoardView {
  readonly element = document.querySelector<HTMLCanvasElement>("#board")!;
  readonly stage = new PIXI.Container();
  /** The map lies under the WebGL canvas, where it costs nothing to draw a frame. */
  readonly #map = document.querySelector<HTMLElement>("#map")!;
  readonly #walls = this.stage.addChild(new PIXI.Graphics());
  readonly #tokens = this.stage.addChild(Object.assign(new PIXI.Container(), { sortableChildren: true }));
  readonly #interface = this.stage.addChild(new PIXI.Container());
  /** For what follows the pointer. */
  readonly cursor = this.stage.addChild(new PIXI.Container());
  readonly #views = new Map<Token, TokenView>();
  readonly #client: Client;
  readonly #renderer: Renderer;
  #rendered = "";

  constructor(client: Client) {
    this.#client = client;
    this.#renderer = new PIXI.Renderer({
      view: this.element,
      backgroundAlpha: 0,
      antialias: true,
      resolution: devicePixelRatio,
    });
    Object.assign(client.canvas, {
      stage: this.stage,
      interface: this.#interface,
      clientCoordinatesFromCanvas: (point: Point) => this.toWindow(point),
    });
    client.hooks.on("canvasInit", () => this.#show(client.canvas.scene));
    drawOnChange(client, ["canvasReady", "controlToken", "hoverToken", "targetToken"], () => this.#draw());
    client.hooks.on("sandbox.change", ({ type }: Change) => {
      if (type === "Wall" && client.canvas.scene) drawWalls(this.#walls, client.canvas.scene);
    });
    addEventListener("resize", () => this.#fit());
    this.#renderFrame();
  }

  /** From a pointer's place in the window to the scene's pixels. */
  toScene({ x, y }: Point): Point {
    const { left, top } = this.element.getBoundingClientRect();
    return this.stage.toLocal({ x: x - left, y: y - top });
  }

  toWindow(point: Point): Point {
    const { left, top } = this.element.getBoundingClientRect();
    const { x, y } = this.stage.toGlobal(point);
    return { x: x + left, y: y + top };
  }

  panBy(right: number, down: number): void {
    this.#aim(this.stage.x + right, this.stage.y + down, this.stage.scale.x);
  }

  /** Keeps the scene's `point` where it is on the screen. */
  zoomAt(point: Point, factor: number): void {
    const { x, y, scale } = this.stage;
    const next = Math.max(
      this.#fittedScale() / 2,
      Math.min(scale.x * factor, LARGEST_CELL / this.#client.canvas.grid!.size),
    );
    this.#aim(x + point.x * (scale.x - next), y + point.y * (scale.x - next), next);
  }

  #show(scene: Scene | null): void {
    this.#interface.removeChildren();
    this.stage.visible = scene !== null;
    this.#map.replaceChildren();
    if (!scene) return;
    const { x, y, width, height } = scene.dimensions.sceneRect;
    this.#map.appendChild(paintMap(scene)).style.cssText =
      `left: ${x}px; top: ${y}px; width: ${width}px; height: ${height}px`;
    drawWalls(this.#walls, scene);
    this.#fit();
  }

  #fittedScale(): number {
    const { sceneWidth, sceneHeight, size } = this.#client.canvas.dimensions!;
    const { clientWidth, clientHeight } = this.element;
    return Math.min(clientWidth / sceneWidth, clientHeight / sceneHeight, LARGEST_FITTED_CELL / size);
  }

  /** The map keeps to the left, since the module opens its panel on the right. */
  #fit(): void {
    if (!this.#client.canvas.dimensions) return;
    const { sceneX, sceneY, sceneHeight } = this.#client.canvas.dimensions;
    const scale = this.#fittedScale();
    this.#renderer.resize(this.element.clientWidth, this.element.clientHeight);
    this.#rendered = "";
    this.#aim(-sceneX * scale, (this.element.clientHeight - sceneHeight * scale) / 2 - sceneY * scale, scale);
  }

  #aim(x: number, y: number, scale: number): void {
    this.stage.setTransform(x, y, scale, scale);
    this.#map.style.transform = `translate(${x}px, ${y}px) scale(${scale})`;
    this.#client.hooks.callAll("canvasPan", this.#client.canvas, { x, y, scale });
  }

  #draw(): void {
    const { tokens } = this.#client.canvas;
    for (const [token, view] of this.#views) {
      if (token.document.object === token) continue;
      view.container.destroy({ children: true });
      this.#views.delete(token);
    }
    for (const token of tokens.placeables) {
      const view = this.#views.get(token) ?? new TokenView(token);
      this.#views.set(token, view);
      this.#tokens.addChild(view.container);
      view.draw();
    }
  }

  /** Frames that would look the same are left out, which matters where WebGL runs on the CPU. */
  #renderFrame(): void {
    requestAnimationFrame(() => this.#renderFrame());
    for (const view of this.#views.values()) view.place();
    this.#tokens.sortChildren();
    const signature = signatureOf(this.stage);
    if (signature !== this.#rendered) this.#renderer.render(this.stage);
    this.#rendered = signature;
  }
}
