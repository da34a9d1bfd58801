import type { Point } from "../../host/canvas/grid.js";
import type { Token } from "../../host/canvas/token.js";
import type { Client } from "../../host/client.js";
import type { Scene } from "../../host/documents/scene.js";
import type { Change } from "../../host/store.js";
import { drawOnChange } from "../chrome/controls.js";
import { drawWalls } from "./draw-walls.js";
import { paintLight } from "./paint-light.js";
import { paintMap } from "./paint-map.js";
import { PIXI } from "./pixi.js";
import { Surface } from "./surface.js";
import { TokenView } from "./token-view.js";

/** Screen pixels across a cell, at most when a scene is first shown and at most when zoomed in. */
const LARGEST_FITTED_CELL = 64;
const LARGEST_CELL = 200;
/** The documents on which the light depends. */
const LIT_BY: readonly string[] = ["Scene", "Wall", "AmbientLight", "Token", "Region", "RegionBehavior"];

/** Draws the viewed scene with PIXI, and holds the camera. */
export class BoardView {
  /** The map and the walls seldom change, so each has an element of its own under the one that tokens move on. */
  readonly #map = document.querySelector<HTMLElement>("#map")!;
  readonly #back = new Surface("#walls");
  readonly #front = new Surface("#board");
  readonly #surfaces = [this.#back, this.#front];
  readonly element = this.#front.element;
  readonly stage = this.#front.stage;
  readonly #walls = this.#back.stage.addChild(new PIXI.Graphics());
  readonly #tokens = this.stage.addChild(Object.assign(new PIXI.Container(), { sortableChildren: true }));
  readonly #interface = this.stage.addChild(new PIXI.Container());
  /** For what follows the pointer. */
  readonly cursor = this.stage.addChild(new PIXI.Container());
  readonly #views = new Map<Token, TokenView>();
  readonly #client: Client;
  readonly #light = Object.assign(document.createElement("canvas"), { id: "light" });
  #wallsChanged = false;
  #lightChanged = false;
  #groundChanged = false;

  constructor(client: Client) {
    this.#client = client;
    Object.assign(client.canvas, {
      stage: this.stage,
      interface: this.#interface,
      clientCoordinatesFromCanvas: (point: Point) => this.toWindow(point),
    });
    client.hooks.on("canvasInit", () => this.#show(client.canvas.scene));
    drawOnChange(client, ["canvasReady", "controlToken", "targetToken"], () => this.#draw());
    client.hooks.on("hoverToken", (token: Token) => this.#views.get(token)?.draw());
    client.hooks.on("sandbox.change", ({ type }: Change) => {
      this.#wallsChanged ||= type === "Wall";
      this.#groundChanged ||= type === "Region" || type === "Scene";
      this.#lightChanged ||= LIT_BY.includes(type);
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
    for (const { stage } of this.#surfaces) stage.visible = scene !== null;
    this.#map.replaceChildren();
    if (!scene) return;
    this.#paint(scene);
    this.#wallsChanged = this.#lightChanged = true;
    this.#fit();
  }

  #paint(scene: Scene): void {
    const { x, y, width, height } = scene.dimensions.sceneRect;
    this.#map.replaceChildren();
    for (const picture of [paintMap(scene), this.#light])
      this.#map.appendChild(picture).style.cssText =
        `left: ${x}px; top: ${y}px; width: ${width}px; height: ${height}px`;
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
    for (const surface of this.#surfaces) surface.resize();
    this.#aim(-sceneX * scale, (this.element.clientHeight - sceneHeight * scale) / 2 - sceneY * scale, scale);
  }

  #aim(x: number, y: number, scale: number): void {
    for (const { stage } of this.#surfaces) stage.setTransform(x, y, scale, scale);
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
      if (!view.container.parent) this.#tokens.addChild(view.container);
      view.draw();
    }
  }

  #renderFrame(): void {
    requestAnimationFrame(() => this.#renderFrame());
    for (const view of this.#views.values()) view.place();
    const { scene } = this.#client.canvas;
    if (scene && this.#wallsChanged) drawWalls(this.#walls, scene);
    if (scene && this.#lightChanged) paintLight(this.#light, scene);
    if (scene && this.#groundChanged) this.#paint(scene);
    this.#wallsChanged = this.#lightChanged = this.#groundChanged = false;
    for (const surface of this.#surfaces) surface.render();
  }
}
