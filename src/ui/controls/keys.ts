import { showDanger, stop } from "../../foundry/commands.js";
import { display } from "../../foundry/display.js";
import { MODULE_ID } from "../../foundry/host/host.js";
import { hover } from "../../foundry/preview/hover.js";
import { pressIfEnabled } from "./presses.js";

interface Binding {
  /** Without one, the GM can still bind a key. Shift, Alt and Control are dnd5e's roll shortcuts. */
  readonly key?: string;
  /** Answers whether it had anything to do. */
  readonly press: () => boolean | void;
  readonly release?: () => void;
}

function toggleDanger(): boolean {
  const { suggestion, preview, dangerShown } = display();
  const applies = Boolean(suggestion ?? preview) || dangerShown;
  if (applies) showDanger(!dangerShown);
  return applies;
}

const BINDINGS: Record<string, Binding> = {
  stop: { key: "KeyX", press: stop },
  preview: { key: "KeyP", press: () => hover.holdKey(true), release: () => hover.holdKey(false) },
  runAll: { key: "KeyG", press: () => pressIfEnabled("runAll") },
  nextStep: { key: "KeyN", press: () => pressIfEnabled("runNextStep") },
  skip: { press: () => pressIfEnabled("skipTurn") },
  undoStep: { key: "KeyB", press: () => pressIfEnabled("undoStep") },
  danger: { key: "KeyH", press: toggleDanger },
};

/** A key does what its button would, and is otherwise left to other modules. */
export function registerKeys(): void {
  for (const [name, { key, press, release }] of Object.entries(BINDINGS)) {
    game.keybindings.register(MODULE_ID, name, {
      name: `NPCTACTICIAN.Shortcut.${name}`,
      editable: key ? [{ key }] : [],
      restricted: true,
      onDown: () => game.user.isGM && press(),
      onUp: release,
    });
  }
}
