import { isNpc, tacticsOf } from "../../foundry/flags.js";
import { MODULE_ID, type TokenDoc } from "../../foundry/host/host.js";
import { orderLines } from "../token-names.js";
import { say } from "../wording.js";
import { button, element, selectField, shielded } from "./elements.js";
import { explainMode, pickTactic, tacticChoices, withSelection, type Tactic } from "./tactic-fields.js";
import { openTactics } from "./tactics-window.js";

/** The HUD is rendered again when a flag changes, and the palette should outlast that. */
let openFor: TokenDoc | undefined;

function linesOf(tokens: readonly TokenDoc[]): string[] {
  const lines = tokens.map((token) => [explainMode(token), ...orderLines(tacticsOf(token).orders)]);
  return lines.every((own) => own.join() === lines[0]!.join()) ? lines[0]! : [say("Tactics.mixed")];
}

function palette(tokens: readonly TokenDoc[]): HTMLElement {
  const field = (tactic: Tactic): HTMLElement =>
    selectField(say(`Tactics.${tactic}`), tacticChoices(tactic, tokens), (value) => pickTactic(tactic, tokens, value));
  return element(
    "div",
    { className: "hud-palette" },
    element("strong", {}, tokens.length > 1 ? say("Tactics.several", { count: tokens.length }) : tokens[0]!.name),
    field("mode"),
    field("temperament"),
    ...linesOf(tokens).map((line) => element("p", {}, line)),
    button(say("Tactics.more"), "", () => openTactics(tokens)),
  );
}

function decorate(hud: { readonly object?: { readonly document: TokenDoc } | null }, html: HTMLElement): void {
  html.querySelector(".npc-tactician-hud")?.remove();
  const token = hud.object?.document;
  if (!game.user.isGM || !token || !isNpc(token)) return;
  if (openFor !== token) openFor = undefined;

  const toggle = button("♞", say("Tactics.title"), () => {
    openFor = openFor ? undefined : token;
    refresh();
  });
  Object.assign(toggle, { className: "control-icon", ariaLabel: say("Tactics.title") });
  const holder = shielded(element("div", { className: `${MODULE_ID} npc-tactician-hud` }, toggle));
  function refresh(): void {
    toggle.ariaExpanded = String(openFor !== undefined);
    holder.querySelector(".hud-palette")?.remove();
    if (openFor) holder.append(palette(withSelection(openFor)));
  }
  refresh();
  (html.querySelector(".col.right") ?? html).append(holder);
}

export function registerTokenHud(): void {
  Hooks.on("renderTokenHUD", decorate);
}
