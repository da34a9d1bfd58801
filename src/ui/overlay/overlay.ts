import type { TurnPath } from "../../engine/planning/plan.js";
import { combatantOf } from "../../engine/rules/creature/creature.js";
import { display, watchDisplay, type Display } from "../../foundry/display.js";
import { debounced } from "../../foundry/scheduling.js";
import type { PlanView } from "../../foundry/worker/planner.js";
import { drawDanger } from "./draw-danger.js";
import { drawPlan } from "./draw-plan.js";
import { forgetWritings, loadFont } from "./label.js";
import { canDraw, OverlayLayer } from "./layer.js";
import { pictureOf } from "./picture.js";

/** Far out, labels shrink with the map, or they would bury it. */
const SMALLEST_CELL_PIXELS = 36;
const ZOOM_REST_MS = 80;

const dangerLayer = new OverlayLayer("npc-tactician.danger", 1);
const planLayer = new OverlayLayer("npc-tactician.plan", 1000);

let peeked: TurnPath | undefined;
let drawn: { path: TurnPath | undefined; zoom: number } | undefined;

/** A preview gives way to a plan that waits for an answer, and to the creature's own open turn. */
export function hoveredPlan({ preview, suggestion, prompts }: Display): PlanView | undefined {
  return preview?.id === suggestion?.id || prompts.some(({ plan }) => plan) ? undefined : preview;
}

function redrawPlan(): void {
  const now = display();
  const foreground = hoveredPlan(now) ?? now.prompts.find(({ plan }) => plan)?.plan;
  const view = foreground ?? now.suggestion;
  const path = foreground?.chosen ?? (view && (peeked ?? view.chosen));
  const zoom = canvas.stage?.scale.x ?? 1;
  if (drawn && drawn.path === path && drawn.zoom === zoom) return;
  drawn = { path, zoom };
  if (!view || !path) return planLayer.draw();
  const scale = Math.min(1 / zoom, view.map.cellPixels / SMALLEST_CELL_PIXELS);
  planLayer.draw((container) => drawPlan(container, pictureOf(view.state, view.id, path.steps), view.map, scale));
}

function redrawDanger(): void {
  const { danger, dangerShown, preview, suggestion } = display();
  const plan = preview ?? suggestion;
  if (!danger || !dangerShown || !plan) return dangerLayer.draw();
  dangerLayer.draw((container) => drawDanger(container, danger, combatantOf(plan.state, plan.id).span));
}

/** Shows another plan of the acting creature in place of the chosen one, until it is called without a plan. */
export function peek(path?: TurnPath): void {
  peeked = path;
  redrawPlan();
}

export function registerOverlay(): void {
  watchDisplay((now, before) => {
    if (now.suggestion !== before.suggestion) peeked = undefined;
    if (now.danger !== before.danger || now.dangerShown !== before.dangerShown) redrawDanger();
    redrawPlan();
  });
  Hooks.on("canvasReady", () => {
    if (canDraw()) loadFont();
  });
  Hooks.on("canvasTearDown", () => {
    drawn = undefined;
    planLayer.draw();
    dangerLayer.draw();
    forgetWritings(0);
  });
  Hooks.on(
    "canvasPan",
    debounced(ZOOM_REST_MS, () => drawn?.path && redrawPlan()),
  );
}
