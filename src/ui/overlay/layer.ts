export function canDraw(): boolean {
  return Boolean(game.user.isGM && canvas.ready && canvas.interface);
}

/** One drawing on the GM's canvas. It takes no pointer events, and no document stands behind it. */
export class OverlayLayer {
  #container: PIXI.Container | undefined;

  constructor(
    private readonly name: string,
    private readonly zIndex: number,
  ) {}

  /** Replaces the drawing. Without `paint`, it is only cleared. */
  draw(paint?: (container: PIXI.Container) => void): void {
    if (this.#container && !this.#container.destroyed) this.#container.destroy({ children: true });
    this.#container = undefined;
    if (!paint || !canDraw()) return;
    this.#container = Object.assign(new PIXI.Container(), { name: this.name, zIndex: this.zIndex });
    this.#container.eventMode = "none";
    canvas.interface!.addChild(this.#container);
    canvas.interface!.sortChildren();
    paint(this.#container);
  }
}
