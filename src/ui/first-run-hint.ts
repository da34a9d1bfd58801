import { watchDisplay } from "../foundry/display.js";
import { setSetting, setting } from "../foundry/settings.js";
import { besideSidebar } from "./placement.js";
import { TacticianWindow, templatePath } from "./window.js";

/** Takes a new GM as far as the first suggestion, which then takes its place. */
class FirstRunHint extends TacticianWindow {
  static override DEFAULT_OPTIONS = {
    id: "npc-tactician-hint",
    window: { title: "NPCTACTICIAN.Panel.title" },
    actions: { understood: FirstRunHint.#understood },
  };
  static override PARTS = { hint: { template: templatePath("hint") } };

  static #understood(this: FirstRunHint): void {
    this.finish();
  }

  finish(): void {
    this.present(false);
    setSetting("showHint", false).catch(console.error);
  }

  protected override view(): object {
    return {};
  }
}

export function registerFirstRunHint(): void {
  Hooks.once("ready", () => {
    if (!game.user.isGM || !setting("showHint")) return;
    const hint = new FirstRunHint({ position: besideSidebar() });
    hint.present();
    const unwatch = watchDisplay(({ suggestion, activity }) => {
      if (!suggestion && activity === "idle") return;
      unwatch();
      hint.finish();
    });
  });
}
