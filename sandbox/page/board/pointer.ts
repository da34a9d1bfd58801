import type { Point } from "../../host/canvas/grid.js";
import type { Token } from "../../host/canvas/token.js";
import type { Client } from "../../host/client.js";
import { DOOR_STATES, type Wall } from "../../host/documents/wall.js";
import { ActorSheet } from "../chrome/actor-sheet.js";
import { attempt } from "../chrome/controls.js";
import { closeTokenHud, openTokenHud } from "../chrome/token-hud.js";
import { text } from "../texts.js";
import type { BoardView } from "./board-view.js";
import { HANDLE_RADIUS, isSeenAsDoor, middleOf } from "./draw-walls.js";
import { PIXI } from "./pixi.js";
import { TokenDrag } from "./token-drag.js";

/** A choice of a place or a token, which takes over the next click. */
export interface Aim {
  /** The outline to show while the pointer is at `point`. */
  outline(point: Point): Point[];
  choose(point: Point, token: Token | undefined): void;
}

const ZOOM_PER_PIXEL = 0.0012;
const AIM_COLOUR = 0xff8a5c;
const PRIMARY_BUTTON = 0;

/** What the mouse does on the board. */
export class Pointer {
  readonly #client: Client;
  readonly #board: BoardView;
  readonly #outline = new PIXI.Graphics();
  #aim: Aim | undefined;
  #drag: TokenDrag | "map" | undefined;

  constructor(client: Client, board: BoardView) {
    this.#client = client;
    this.#board = board;
    const { element } = board;
    board.cursor.addChild(this.#outline);
    Object.assign(client.canvas.tokens, {
      hud: { bind: (token: Token) => this.#bindHud(token), close: closeTokenHud },
    });
    element.addEventListener("pointerdown", (event) => this.#press(event));
    element.addEventListener("pointermove", (event) => this.#move(event));
    element.addEventListener("pointerup", () => this.#release());
    element.addEventListener("pointercancel", () => {
      if (this.#drag instanceof TokenDrag) this.#drag.cancel();
      this.#drag = undefined;
    });
    element.addEventListener("pointerleave", () => client.canvas.tokens.pointAt(null));
    element.addEventListener("contextmenu", (event) => this.#openHud(event));
    element.addEventListener("dblclick", (event) => this.#openSheet(event));
    element.addEventListener("wheel", (event) => this.#zoom(event), { passive: true });
  }

  aim(aim: Aim | undefined): void {
    this.#aim = aim;
    this.#outline.clear();
    this.#board.element.classList.toggle("aiming", aim !== undefined);
  }

  #tokenAt(point: Point): Token | undefined {
    const under = this.#client.canvas.tokens.placeables.filter(({ document }) => {
      const [{ x, y }, { width, height }] = [document.position, document.getSize()];
      const isSeen = !document.hidden || this.#client.user.isGM;
      return isSeen && point.x >= x && point.x < x + width && point.y >= y && point.y < y + height;
    });
    return under.find(({ actor }) => !actor?.statuses.has("dead")) ?? under[0];
  }

  #doorAt(point: Point): Wall | undefined {
    const { scene, grid } = this.#client.canvas;
    return scene?.walls.find((wall) => {
      const { x, y } = middleOf(wall);
      return isSeenAsDoor(wall) && Math.hypot(x - point.x, y - point.y) <= 1.5 * HANDLE_RADIUS * grid!.size;
    });
  }

  #press(event: PointerEvent): void {
    if (event.button !== PRIMARY_BUTTON) return;
    const point = this.#board.toScene(event);
    const [token, door] = [this.#tokenAt(point), this.#doorAt(point)];
    closeTokenHud();
    if (this.#aim) return this.#aim.choose(point, token);
    if (door) return this.#toggle(door);
    this.#board.element.setPointerCapture(event.pointerId);
    if (!token?.document.isOwner) {
      for (const controlled of this.#client.canvas.tokens.controlled) controlled.release();
      this.#drag = "map";
      return;
    }
    token.control({ releaseOthers: !event.shiftKey });
    this.#drag = new TokenDrag(token, point, this.#board.cursor);
  }

  #move(event: PointerEvent): void {
    const point = this.#board.toScene(event);
    if (this.#drag === "map") return this.#board.panBy(event.movementX, event.movementY);
    if (this.#drag) return this.#drag.pullTo(point);
    const token = this.#tokenAt(point);
    this.#client.canvas.tokens.pointAt(token ?? null);
    this.#board.element.classList.toggle("pointing", Boolean(token ?? this.#doorAt(point)));
    if (!this.#aim) return;
    this.#outline.clear().lineStyle(4, AIM_COLOUR).beginFill(AIM_COLOUR, 0.25).drawPolygon(this.#aim.outline(point));
  }

  #release(): void {
    const drag = this.#drag;
    this.#drag = undefined;
    if (drag instanceof TokenDrag) void attempt(this.#client, () => drag.drop());
  }

  #toggle(door: Wall): void {
    if (!door.isOwner) return this.#client.notifications.warn(text("locked"));
    void attempt(this.#client, () => door.update({ ds: door.isOpen ? DOOR_STATES.CLOSED : DOOR_STATES.OPEN }));
  }

  #openHud(event: MouseEvent): void {
    event.preventDefault();
    const token = this.#tokenAt(this.#board.toScene(event));
    if (!token?.document.isOwner) return closeTokenHud();
    if (!token.controlled) token.control();
    this.#bindHud(token);
  }

  #bindHud(token: Token): void {
    const { stage } = this.#board;
    const { x, y } = stage.toGlobal(token.document.position);
    const { width, height } = token.document.getSize();
    openTokenHud(token, { x, y, width: width * stage.scale.x, height: height * stage.scale.y });
  }

  #openSheet(event: MouseEvent): void {
    const { actor, controlled } = this.#tokenAt(this.#board.toScene(event)) ?? {};
    // Two darts at one target are a double click too, but they do not select it.
    if (actor && controlled) void new ActorSheet(actor).render({ force: true });
  }

  #zoom(event: WheelEvent): void {
    closeTokenHud();
    this.#board.zoomAt(this.#board.toScene(event), Math.exp(-event.deltaY * ZOOM_PER_PIXEL));
  }
}
