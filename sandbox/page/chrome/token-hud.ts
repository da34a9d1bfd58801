import { element } from "../../host/applications/element.js";
import type { Token } from "../../host/canvas/token.js";
import type { Rectangle } from "../../host/documents/region.js";
import { changingHitPoints } from "../play/hit-points.js";
import { hitPointsOf, nameOfStatus } from "../play/system.js";
import { text } from "../texts.js";
import { attempt, select } from "./controls.js";

const holder = (): HTMLElement => document.querySelector("#hud")!;

export function closeTokenHud(): void {
  holder().replaceChildren();
}

function hitPointField({ actor, document: { client } }: Token): HTMLElement | undefined {
  if (!actor) return undefined;
  const { value, max } = hitPointsOf(actor);
  const onchange = ({ target }: Event): void => {
    const field = target as HTMLInputElement;
    if (!field.reportValidity()) return;
    const update = (): unknown => actor.update({ "system.attributes.hp.value": field.valueAsNumber });
    void attempt(client, () => changingHitPoints(actor, update));
  };
  const limits = { min: "0", max: String(max), required: true };
  return element("input", {
    type: "number",
    value: String(value),
    ...limits,
    "aria-label": text("hitPoints"),
    onchange,
  });
}

function conditionPicker({ actor, document: { client } }: Token): HTMLElement | undefined {
  if (!actor) return undefined;
  const choices = client.config.statusEffects.map(({ id, name }) => {
    return [id, `${actor.statuses.has(id) ? "✓ " : ""}${nameOfStatus(client, { id, name })}`] as const;
  });
  return select(
    { "aria-label": text("conditions") },
    { "": text("conditions"), ...Object.fromEntries(choices) },
    "",
    (id) => {
      closeTokenHud();
      return attempt(client, () => actor.toggleStatusEffect(id));
    },
  );
}

/** `area` is where the token is on the table, in screen pixels. */
export function openTokenHud(token: Token, { x, y, width, height }: Rectangle): void {
  const { client, hidden } = token.document;
  const toggleHidden = (): unknown => {
    closeTokenHud();
    return attempt(client, () => token.document.update({ hidden: !hidden }));
  };
  const hide = {
    title: text("hideToken"),
    "aria-label": text("hideToken"),
    "aria-pressed": String(hidden),
    onclick: toggleHidden,
  };
  const hud = element(
    "div",
    { id: "token-hud", style: `left: ${x}px; top: ${y}px; width: ${width}px; height: ${height}px` },
    element("div.col.left"),
    element("div.col.middle", {}, hitPointField(token), conditionPicker(token)),
    element("div.col.right", {}, client.user.isGM && element("button.control-icon", hide, "◐")),
  );
  holder().replaceChildren(hud);
  client.hooks.callAll("renderTokenHUD", { object: token, document: token.document }, hud);
}
