/** The dark over a scene, with a hole for each light. It is drawn from the documents, with no help from the module. */
import type { Point } from "../../host/canvas/grid.js";
import type { LightData } from "../../host/documents/ambient-light.js";
import type { Scene } from "../../host/documents/scene.js";
import { SENSE_TYPES } from "../../host/documents/wall.js";
import { SOUTH } from "../../setup/light-source.js";
import { MODULE_ID } from "../../setup/table-spec.js";

const LONGEST_EDGE = 1024;
const NIGHT = "#04061a";
const MAGICAL = "#1d0630e6";
/** How much of the map is covered. The GM must still make it out. */
const SHADES = { bright: 0, dim: 0.35, dark: 0.66 };
const DUSK = 0.5;

interface Shining extends Point {
  readonly config: LightData;
  readonly rotation: number;
  readonly walls: boolean;
  /** Pixels to add to each radius. */
  readonly rim: number;
}

function isOn({ darkness: { min = 0, max = 1 } = {} }: Pick<LightData, "darkness">, darkness: number): boolean {
  return darkness >= min && darkness <= max;
}

function shadeAt({ tokenVision, environment: { globalLight = {} } }: Scene, darkness: number): number {
  if (!tokenVision) return SHADES.bright;
  if (!globalLight.enabled || !isOn(globalLight, darkness)) return SHADES.dark;
  return globalLight.bright || darkness < DUSK ? SHADES.bright : SHADES.dim;
}

function lightsOf(scene: Scene): Shining[] {
  const lamps = scene.lights.filter(({ hidden }) => !hidden);
  const tokens = scene.tokens.filter(({ hidden }) => !hidden);
  return [
    ...lamps.map(({ x, y, config, rotation, walls }) => ({ x, y, config, rotation, walls, rim: 0 })),
    ...tokens.map((token) => {
      const { x, y } = token.getCenterPoint(token.position);
      return { x, y, config: token.light, rotation: token.rotation, walls: true, rim: token.getSize().width / 2 };
    }),
  ].filter(({ config }) => (config.bright || config.dim) && isOn(config, scene.environment.darknessLevel ?? 0));
}

function contextOf(picture: HTMLCanvasElement, { dimensions: { sceneRect } }: Scene): CanvasRenderingContext2D {
  const scale = Math.min(1, LONGEST_EDGE / Math.max(sceneRect.width, sceneRect.height));
  Object.assign(picture, { width: Math.ceil(sceneRect.width * scale), height: Math.ceil(sceneRect.height * scale) });
  const context = picture.getContext("2d", { willReadFrequently: true })!;
  context.setTransform(scale, 0, 0, scale, -sceneRect.x * scale, -sceneRect.y * scale);
  return context;
}

/** Erases what lies behind each wall, out to `radius`. */
function castShadows(context: CanvasRenderingContext2D, scene: Scene, { x, y }: Point, radius: number): void {
  const beyond = (toX: number, toY: number): [number, number] => {
    const angle = Math.atan2(toY - y, toX - x);
    return [x + 4 * radius * Math.cos(angle), y + 4 * radius * Math.sin(angle)];
  };
  Object.assign(context, { globalCompositeOperation: "destination-out", fillStyle: "#000", lineWidth: 2 });
  for (const { c, sight, isOpen } of scene.walls) {
    const [x0, y0, x1, y1] = c;
    const gap = Math.max(Math.min(x0, x1) - x, x - Math.max(x0, x1), Math.min(y0, y1) - y, y - Math.max(y0, y1));
    if (isOpen || gap > radius || (sight !== SENSE_TYPES.NORMAL && sight !== SENSE_TYPES.DISTANCE)) continue;
    context.beginPath();
    context.moveTo(x0, y0);
    for (const [cornerX, cornerY] of [[x1, y1], beyond(x1, y1), beyond((x0 + x1) / 2, (y0 + y1) / 2), beyond(x0, y0)])
      context.lineTo(cornerX!, cornerY!);
    context.closePath();
    context.fill();
    context.stroke();
  }
}

/** Paints the light alone, and gives its outer radius in pixels. */
function paintGlow(context: CanvasRenderingContext2D, scene: Scene, light: Shining): number {
  const { x, y, rim, rotation } = light;
  const { bright = 0, dim = 0, angle, negative } = light.config;
  const pixels = (units: number): number => (Math.max(0, units) / scene.grid.distance) * scene.grid.size + rim;
  const outer = pixels(Math.max(bright, dim));
  const [direction, half] = [rotation + SOUTH, (angle || 360) / 2].map((degrees) => (degrees * Math.PI) / 180);
  const fan = (radius: number, colour: string): void => {
    context.beginPath();
    context.moveTo(x, y);
    context.arc(x, y, radius, direction! - half!, direction! + half!);
    context.fillStyle = colour;
    context.fill();
  };
  context.globalCompositeOperation = "source-over";
  fan(outer, negative ? MAGICAL : "#00000080");
  if (!negative && bright > 0) fan(pixels(bright), "#000");
  if (light.walls) castShadows(context, scene, light, outer);
  return outer;
}

function paintDark(context: CanvasRenderingContext2D, scene: Scene): void {
  const { darknessLevel: darkness = 0 } = scene.environment;
  const { light, sunlight } = (scene.getFlag(MODULE_ID, "scene") ?? {}) as { light?: "dark"; sunlight?: boolean };
  const chosen = light ?? (sunlight ? "bright" : undefined);
  const { x, y, width, height } = scene.dimensions.sceneRect;
  Object.assign(context, { fillStyle: NIGHT, globalAlpha: chosen ? SHADES[chosen] : shadeAt(scene, darkness) });
  context.fillRect(x, y, width, height);
  for (const region of chosen ? [] : scene.regions) {
    const adjusting = region.behaviors.find(({ type, disabled }) => type === "adjustDarknessLevel" && !disabled);
    if (!adjusting) continue;
    const { mode = 0, modifier = 0 } = adjusting.system;
    const local = [modifier, darkness * (1 - modifier), 1 - (1 - darkness) * (1 - modifier)][mode] ?? darkness;
    context.save();
    context.beginPath();
    for (const outline of region.outlines) outline.forEach(({ x, y }, n) => context[n ? "lineTo" : "moveTo"](x, y));
    context.clip("evenodd");
    context.clearRect(x, y, width, height);
    context.globalAlpha = shadeAt(scene, local);
    context.fillRect(x, y, width, height);
    context.restore();
  }
  context.globalAlpha = 1;
}

export function paintLight(picture: HTMLCanvasElement, scene: Scene): void {
  const context = contextOf(picture, scene);
  paintDark(context, scene);
  const lights = lightsOf(scene);
  if (lights.length === 0) return;
  const scratch = contextOf(document.createElement("canvas"), scene);
  const { a: scale, e: left, f: top } = context.getTransform();
  const rank = ({ config: { priority = 0, negative } }: Shining): number => priority + (negative ? 0.5 : 0);
  context.resetTransform();
  for (const light of lights.sort((a, b) => rank(a) - rank(b))) {
    const radius = paintGlow(scratch, scene, light) + 2 / scale;
    const [x, y, edge] = [light.x - radius, light.y - radius, 2 * radius];
    const box = [x * scale + left, y * scale + top, edge * scale, edge * scale].map(Math.round) as [
      number,
      number,
      number,
      number,
    ];
    context.globalCompositeOperation = light.config.negative ? "source-over" : "destination-out";
    context.drawImage(scratch.canvas, ...box, ...box);
    scratch.clearRect(x, y, edge, edge);
  }
}
