import type { Point } from "../../host/canvas/grid.js";
import { Dice } from "../../host/dice.js";

const GRAIN = 1000;

/** Strokes on a 2D canvas. Lengths are in cells, and chance is seeded, so a map always looks the same. */
export class Brush {
  readonly #dice = new Dice(1);

  constructor(
    readonly context: CanvasRenderingContext2D,
    readonly cellPixels: number,
    /** Canvas pixels for each pixel of the scene. Shadows ignore the canvas's transform. */
    readonly scale: number,
  ) {}

  between(low: number, high: number): number {
    return low + ((high - low) * this.#dice.roll(GRAIN)) / GRAIN;
  }

  oneOf(colours: readonly string[]): string {
    return colours[this.#dice.roll(colours.length) - 1]!;
  }

  near({ x, y }: Point, spread: number): Point {
    const reach = spread * this.cellPixels;
    return { x: x + this.between(-reach, reach), y: y + this.between(-reach, reach) };
  }

  shifted({ x, y }: Point, right: number, down: number): Point {
    return { x: x + right * this.cellPixels, y: y + down * this.cellPixels };
  }

  disc({ x, y }: Point, radius: number, colour: string | CanvasGradient): void {
    this.context.beginPath();
    this.context.arc(x, y, radius * this.cellPixels, 0, 2 * Math.PI);
    this.context.fillStyle = colour;
    this.context.fill();
  }

  /** A disc that fades towards its rim. `colour` has six digits, and `strength` two more. */
  glow(centre: Point, radius: number, colour: string, strength = "ff"): void {
    const { x, y } = centre;
    const fade = this.context.createRadialGradient(x, y, 0, x, y, radius * this.cellPixels);
    fade.addColorStop(0.3, colour + strength);
    fade.addColorStop(1, `${colour}00`);
    this.disc(centre, radius, fade);
  }

  /** The corners of an uneven polygon. */
  lump(centre: Point, radius: number, corners: number): Point[] {
    const turn = this.between(0, Math.PI);
    return Array.from({ length: corners }, (_, corner) => {
      const [angle, length] = [turn + (2 * Math.PI * corner) / corners, radius * this.between(0.75, 1.1)];
      return this.shifted(centre, length * Math.cos(angle), length * Math.sin(angle));
    });
  }

  fill(outlines: readonly (readonly Point[])[], colour: string): void {
    this.#trace(outlines);
    this.context.fillStyle = colour;
    this.context.fill();
  }

  stroke(lines: readonly (readonly Point[])[], width: number, colour: string): void {
    this.#trace(lines);
    Object.assign(this.context, {
      strokeStyle: colour,
      lineWidth: width * this.cellPixels,
      lineCap: "round",
      lineJoin: "round",
    });
    this.context.stroke();
  }

  withShadow(blur: number, paint: () => void): void {
    const pixels = blur * this.cellPixels * this.scale;
    this.context.save();
    Object.assign(this.context, {
      shadowColor: "#000b",
      shadowBlur: pixels,
      shadowOffsetX: pixels / 4,
      shadowOffsetY: pixels / 3,
    });
    paint();
    this.context.restore();
  }

  #trace(lines: readonly (readonly Point[])[]): void {
    this.context.beginPath();
    for (const line of lines) line.forEach(({ x, y }, index) => this.context[index ? "lineTo" : "moveTo"](x, y));
  }
}
