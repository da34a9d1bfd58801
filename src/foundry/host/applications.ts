/** Foundry's own windows, where the core types lack what open-source modules use. */
import type { TokenDoc } from "./host.js";

interface TokenHud {
  bind(token: TokenDoc["object"]): unknown;
  close(): unknown;
}

export function tokenHud(): TokenHud | undefined {
  return canvas.tokens?.hud as unknown as TokenHud | undefined;
}

interface HeaderControl {
  readonly icon: string;
  readonly label: string;
  readonly action: string;
  readonly onClick: () => void;
}

/** Adds an entry to the menu of each actor's sheet for which `controlFor` gives one. */
export function addActorSheetControl(controlFor: (actor: Actor.Implementation) => HeaderControl | undefined): void {
  Hooks.on("getHeaderControlsActorSheetV2", (sheet: unknown, controls: unknown) => {
    const control = controlFor((sheet as { readonly document: Actor.Implementation }).document);
    if (control) (controls as HeaderControl[]).push(control);
  });
}
