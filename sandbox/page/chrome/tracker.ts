import { element } from "../../host/applications/element.js";
import type { Client } from "../../host/client.js";
import type { Combat } from "../../host/documents/combat.js";
import type { Combatant } from "../../host/documents/combatant.js";
import { portraitUrlOf } from "../board/portrait.js";
import { hitPointsOf } from "../play/system.js";
import { text } from "../texts.js";
import { attempt, drawOnChange } from "./controls.js";

function rowOf(combatant: Combatant): HTMLElement {
  const { token, actor, combat } = combatant;
  const hp = actor?.isOwner ? hitPointsOf(actor) : undefined;
  const classes = [combat.started && combat.combatant === combatant && ".active", combatant.isDefeated && ".defeated"];
  return element(
    `li.combatant${classes.filter(Boolean).join("")}`,
    { "data-combatant-id": combatant.id },
    token && element("img.token-image", { src: portraitUrlOf(token), alt: "", onclick: () => token.object?.control() }),
    element("div.token-name", {}, element("strong.name", {}, combatant.name)),
    hp && element("span.token-resource", { title: text("hitPoints") }, `${hp.value}/${hp.max}`),
    element("span.token-initiative", { title: text("initiative") }, String(combatant.initiative ?? "")),
  );
}

function controlsOf(combat: Combat): HTMLElement {
  const { client } = combat;
  const button = (action: "startCombat" | "previousTurn" | "nextTurn", allowed: boolean): HTMLElement => {
    const onclick = (): unknown => attempt(client, () => combat[action]());
    const attributes = { id: `combat-${action}`, "data-action": action, disabled: !allowed, onclick };
    return element(action === "previousTurn" ? "button" : "button.primary", attributes, text(action));
  };
  const buttons = combat.started
    ? [button("previousTurn", client.user.isGM), button("nextTurn", combat.isOwner)]
    : [button("startCombat", client.user.isGM)];
  return element("nav.combat-controls", {}, ...buttons);
}

export function showTracker(client: Client, { controls }: { controls: boolean }): void {
  const tracker = document.querySelector<HTMLElement>("#combat")!;
  drawOnChange(client, ["sandbox.renderTracker", "canvasReady"], () => {
    const { combat, user } = client;
    const focused = tracker.contains(document.activeElement) ? document.activeElement?.id : undefined;
    const title = combat?.started ? text("round", { round: combat.round }) : text("notStarted");
    const rows = combat?.turns.filter(({ hidden }) => user.isGM || !hidden).map(rowOf) ?? [];
    tracker.replaceChildren(
      element("header.combat-tracker-header", {}, element("h2.encounter-title", {}, title)),
      element("ol.combat-tracker", {}, ...rows),
      combat && controls ? controlsOf(combat) : "",
    );
    client.hooks.callAll("renderCombatTracker", { viewed: combat }, tracker);
    tracker.querySelector(".active")?.scrollIntoView({ block: "nearest" });
    if (focused) document.getElementById(focused)?.focus();
  });
}
