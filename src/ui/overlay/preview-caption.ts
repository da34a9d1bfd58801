import { combatantOf } from "../../engine/rules/creature.js";
import { display, watchDisplay } from "../../foundry/display.js";
import { localize } from "../../foundry/host.js";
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
  watchDisplay((now, before) => {
    const plan = hoveredPlan(now);
    if (plan !== hoveredPlan(before)) (caption ??= new PreviewCaption()).present(plan !== undefined);
  });
}
