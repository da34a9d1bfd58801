import { watchDisplay } from "../foundry/display.js";
import { MODULE_ID } from "../foundry/host/host.js";
import { besideSidebar } from "./placement.js";
import { TacticianWindow, templatePath } from "./window.js";

declare global {
  interface SettingConfig {
    "npc-tactician.showHint": boolean;
  }
}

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
    game.settings.set(MODULE_ID, "showHint", false).catch(console.error);
  }

  protected override view(): object {
    return {};
  }
}

export function registerFirstRunHint(): void {
  game.settings.register(MODULE_ID, "showHint", {
    name: "NPCTACTICIAN.Hint.setting",
    hint: "NPCTACTICIAN.Hint.settingHint",
    scope: "client",
    config: true,
    type: Boolean,
    default: true,
  });
  Hooks.once("ready", () => {
    if (!game.user.isGM || !game.settings.get(MODULE_ID, "showHint")) return;
    const hint = new FirstRunHint({ position: besideSidebar() });
    hint.present();
    const unwatch = watchDisplay(({ suggestion, activity }) => {
      if (!suggestion && activity === "idle") return;
      unwatch();
      hint.finish();
    });
  });
}
