import { PIXI, type CanvasRenderer, type Container, type Graphics, type Text } from "./pixi.js";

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

/**
 * A canvas element with the stage that it shows. PIXI draws it in 2D: where there is no GPU, as in the browser tests,
 * WebGL is emulated and each of its frames blocks the page for a tenth of a second or more.
 */
export class Surface {
  readonly stage = new PIXI.Container();
  readonly element: HTMLCanvasElement;
  readonly #renderer: CanvasRenderer;
  #shown = "";

  constructor(selector: string) {
    this.element = document.querySelector(selector)!;
    this.#renderer = new PIXI.CanvasRenderer({ view: this.element, backgroundAlpha: 0, resolution: devicePixelRatio });
  }

  resize(): void {
    this.#renderer.resize(this.element.clientWidth, this.element.clientHeight);
    this.#shown = "";
  }

  /** Leaves out a frame that would look the same. */
  render(): void {
    if (signatureOf(this.stage) === this.#shown) return;
    this.#renderer.render(this.stage);
    // Rendering closes open lines, which counts as a change.
    this.#shown = signatureOf(this.stage);
  }
}
