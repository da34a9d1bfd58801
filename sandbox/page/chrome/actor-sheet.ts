import { ApplicationV2 } from "../../host/applications/application.js";
import { element } from "../../host/applications/element.js";
import type { Actor } from "../../host/documents/actor.js";
import { armorClassOf, hitPointsOf, limitOf } from "../play/system.js";
import { text } from "../texts.js";

interface HeaderControl {
  readonly label: string;
  readonly action: string;
  readonly onClick: (event: Event) => unknown;
}

/** Enough of a sheet to carry the controls that modules add to its header. */
export class ActorSheet extends ApplicationV2 {
  static override DEFAULT_OPTIONS = { classes: ["actor-sheet"], position: { width: 340 } };

  constructor(readonly document: Actor) {
    super();
  }

  override get title(): string {
    return this.document.token?.name ?? this.document.name;
  }

  override _renderHTML(): Element[] {
    const actor = this.document;
    const controls: HeaderControl[] = [];
    actor.client.hooks.callAll("getHeaderControlsActorSheetV2", this, controls);
    const buttons = controls.map(({ label, action, onClick }) =>
      element("button", { "data-action": action, onclick: onClick }, actor.client.i18n.localize(label)),
    );
    const items = actor.items.map((item) => element("li", {}, item.name, " ", element("small", {}, limitOf(item))));
    return [
      element("menu.controls-dropdown", {}, ...buttons),
      element("p", {}, text("vitals", { ac: armorClassOf(actor), ...hitPointsOf(actor) })),
      element("ul", {}, ...items),
    ];
  }
}
