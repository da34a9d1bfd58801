import { combatantOf } from "../../engine/rules/creature/creature.js";
import { display, watchDisplay } from "../../foundry/display.js";
import { localize } from "../../foundry/host/host.js";
import { nextTask } from "../../foundry/scheduling.js";
import { TacticianWindow, templatePath } from "../window.js";
import { hoveredPlan } from "./overlay.js";

/** The reason of the plan under the pointer, away from the tokens that it is about. */
class PreviewCaption extends TacticianWindow {
  static override DEFAULT_OPTIONS = { id: "npc-tactician-preview", window: { frame: false, positioned: false } };
  static override PARTS = { caption: { template: templatePath("preview") } };

  protected override view(): object {
    const plan = hoveredPlan(display());
    return plan ? { name: combatantOf(plan.state, plan.id).name, reason: localize(plan.chosen.reason) } : {};
  }
}

export function registerPreviewCaption(): void {
  let caption: PreviewCaption | undefined;
  const refresh = (): void => (caption ??= new PreviewCaption()).present(hoveredPlan(display()) !== undefined);
  watchDisplay((now, before) => {
    const plan = hoveredPlan(now);
    // The overlay is drawn in this task, and the two together would hold up a frame.
    if (plan !== hoveredPlan(before)) void nextTask().then(refresh);
  });
}
