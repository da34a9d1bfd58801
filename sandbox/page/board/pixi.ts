import type * as Pixi from "pixi.js-legacy";

/** The same global that the module draws with. */
export const PIXI = (globalThis as unknown as { PIXI: typeof Pixi }).PIXI;

export type { CanvasRenderer, Container, Graphics, Text } from "pixi.js-legacy";
