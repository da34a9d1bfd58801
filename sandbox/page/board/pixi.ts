import type * as Pixi from "pixi.js";

/** The same global that the module draws with. */
export const PIXI = (globalThis as unknown as { PIXI: typeof Pixi }).PIXI;

export type { Container, Graphics, Renderer, Text } from "pixi.js";
