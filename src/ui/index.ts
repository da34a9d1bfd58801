import { registerKeys } from "./controls/keys.js";
import { registerPresses } from "./controls/presses.js";
import { registerSceneWindow } from "./controls/scene-window.js";
import { registerTacticsWindow } from "./controls/tactics-window.js";
import { registerTokenHud } from "./controls/token-hud.js";
import { registerTracker } from "./controls/tracker.js";
import { registerCorrections } from "./corrections/corrections-window.js";
import { registerFirstRunHint } from "./first-run-hint.js";
import { registerForecastWindow } from "./forecast/forecast-window.js";
import { registerOverlay } from "./overlay/overlay.js";
import { registerPreviewCaption } from "./overlay/preview-caption.js";
import { registerPanel } from "./panel/plan-panel.js";
import { registerPrompts } from "./prompt-window.js";
import { registerSelfCheckWindow } from "./self-check-window.js";
import { registerReadinessWindow } from "./corrections/readiness-window.js";

/** To be called during `init`, which is the only time that keys can be registered. */
export function registerInterface(): void {
  registerPresses();
  registerOverlay();
  registerPreviewCaption();
  registerPanel();
  registerPrompts();
  registerForecastWindow();
  registerCorrections();
  registerReadinessWindow();
  registerTacticsWindow();
  registerSceneWindow();
  registerTokenHud();
  registerTracker();
  registerSelfCheckWindow();
  registerKeys();
  registerFirstRunHint();
}
