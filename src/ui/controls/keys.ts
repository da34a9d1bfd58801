import { runAll, runNextStep, showDanger, skipTurn, undoStep } from "../../foundry/commands.js";
import { display, type Display } from "../../foundry/display.js";
import { MODULE_ID } from "../../foundry/host.js";
import { isPlaying } from "../panel/plan-panel.js";

interface Binding {
  /** Without one, the GM can still bind a key. Shift, Alt and Control are dnd5e's roll shortcuts. */
  readonly key?: string;
  readonly applies: (now: Display) => boolean;
  readonly press: () => unknown;
}

const planIsOpen = (now: Display): boolean => now.suggestion !== undefined && !isPlaying(now);

const BINDINGS: Record<string, Binding> = {
  runAll: { key: "KeyG", applies: planIsOpen, press: () => runAll() },
  nextStep: { key: "KeyN", applies: planIsOpen, press: () => runNextStep() },
  skip: { applies: planIsOpen, press: () => skipTurn() },
  undoStep: {
    key: "KeyB",
    applies: (now) => now.canUndo && !isPlaying(now),
    press: () => undoStep(),
  },
  danger: {
    key: "KeyH",
    applies: ({ suggestion, preview, dangerShown }) => Boolean(suggestion ?? preview) || dangerShown,
    press: () => showDanger(!display().dangerShown),
  },
};

/** A key that has nothing to do here is left to other modules. */
export function registerKeys(): void {
  for (const [name, { key, applies, press }] of Object.entries(BINDINGS)) {
    game.keybindings.register(MODULE_ID, name, {
      name: `NPCTACTICIAN.Shortcut.${name}`,
      editable: key ? [{ key }] : [],
      restricted: true,
      onDown: () => {
        if (!game.user.isGM || !applies(display())) return false;
        press();
        return true;
      },
    });
  }
}
