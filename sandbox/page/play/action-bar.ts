import { element } from "../../host/applications/element.js";
import type { Token } from "../../host/canvas/token.js";
import type { Client } from "../../host/client.js";
import type { Activity } from "../../host/dnd5e/activity.js";
import type { Actor5e } from "../../host/dnd5e/actor.js";
import type { Pointer } from "../board/pointer.js";
import { attempt, drawOnChange, select } from "../chrome/controls.js";
import { text } from "../texts.js";
import { aimOf, isArea, mostTargetsOf, needsAim } from "./aiming.js";
import { isDying, rollDeathSave } from "./death-save.js";
import { beginByHand, type Pending } from "./hand-play.js";
import { isAnswering, isCountered } from "./module-state.js";
import { hitPointsOf, limitOf, playableActivitiesOf } from "./system.js";

interface Aiming {
  readonly caster: Token;
  readonly activity: Activity;
  /** A creature is listed once for each dart. */
  readonly targets: Token[];
}

const ROLL_MODES = ["normal", "advantage", "disadvantage"];

/** Plays the selected token by hand, or else the hero whose turn it is. */
export class ActionBar {
  readonly #client: Client;
  readonly #pointer: Pointer;
  readonly #bar = document.querySelector("#action-bar")!;
  #aiming: Aiming | undefined;
  #pending: Pending | undefined;
  #mode = "normal";

  constructor(client: Client, pointer: Pointer) {
    this.#client = client;
    this.#pointer = pointer;
  }

  show(): void {
    this.#client.hooks.on("combatTurnChange", () => {
      for (const token of this.#client.canvas.tokens.controlled) token.release();
      if (this.#aiming ?? this.#pending) this.#reset();
    });
    drawOnChange(this.#client, ["controlToken", "canvasReady", "updateChatMessage"], () => this.#draw());
  }

  get #actingToken(): Token | undefined {
    const { canvas, combat } = this.#client;
    const current = combat?.started ? combat.combatant : undefined;
    const hero = current?.actor?.type === "character" && current.isOwner ? current.token?.object : undefined;
    return canvas.tokens.controlled[0] ?? hero ?? undefined;
  }

  #draw(): void {
    const [aiming, pending, token] = [this.#aiming, this.#pending, this.#actingToken];
    const cancel = element("button", { id: "cancel-action", onclick: () => this.#reset() }, text("cancel"));
    if (pending && isCountered(pending.card)) {
      this.#bar.replaceChildren(element("span", {}, text("countered")), cancel);
    } else if (pending) {
      const finish = isAnswering(this.#client.combat)
        ? element("em", {}, text("reacting"))
        : element("button.primary", { id: "finish-action", onclick: () => this.#finish(pending) }, text("resolve"));
      this.#bar.replaceChildren(element("span", {}, pending.describe()), finish, cancel);
    } else if (aiming) {
      this.#bar.replaceChildren(...this.#aimingControls(aiming), cancel);
    } else if (token?.actor) {
      this.#bar.replaceChildren(element("strong", {}, token.name), ...this.#buttonsOf(token));
    } else {
      this.#bar.replaceChildren(this.#client.combat?.started ? "" : element("span", {}, text("howTo")));
    }
  }

  #buttonsOf(token: Token): HTMLElement[] {
    const actor = token.actor as Actor5e;
    const onclick = (): unknown => attempt(this.#client, () => rollDeathSave(actor));
    if (hitPointsOf(actor).value === 0)
      return isDying(actor) ? [element("button", { id: "death-save", onclick }, text("deathSave"))] : [];
    return playableActivitiesOf(actor).map((activity) => {
      const { item } = activity;
      const attributes = { "data-item": item.identifier, onclick: () => this.#pick(token, activity) };
      return element("button", attributes, item.name, element("small", {}, limitOf(item)));
    });
  }

  #aimingControls(aiming: Aiming): HTMLElement[] {
    const { activity, targets } = aiming;
    const count = mostTargetsOf(activity);
    const key = isArea(activity) ? "aimArea" : count > 1 ? "aimTargets" : "aimTarget";
    const request = element("span", {}, text(key, { item: activity.item.name, count, chosen: targets.length }));
    if (targets.length > 0)
      return [request, element("button.primary", { onclick: () => this.#begin(aiming) }, text("enough"))];
    if (activity.type !== "attack") return [request];
    const choices = Object.fromEntries(ROLL_MODES.map((mode) => [mode, text(`rollModes.${mode}`)]));
    return [request, select({ "aria-label": text("rollMode") }, choices, this.#mode, (mode) => (this.#mode = mode))];
  }

  #pick(caster: Token, activity: Activity): void {
    if (!needsAim(activity)) return this.#begin({ caster, activity, targets: [caster] });
    const aiming: Aiming = { caster, activity, targets: [] };
    const add = (chosen: Token[]): void => {
      if (aiming.targets.push(...chosen) >= mostTargetsOf(activity) || isArea(activity)) return this.#begin(aiming);
      this.#client.canvas.tokens.setTargets(aiming.targets.map(({ id }) => id));
      this.#draw();
    };
    this.#aiming = aiming;
    this.#pointer.aim(aimOf(caster, activity, add));
    this.#draw();
  }

  #begin(aiming: Aiming): void {
    const use = { ...aiming, mode: this.#mode };
    this.#reset();
    void attempt(this.#client, async () => {
      this.#pending = await beginByHand(use);
      this.#draw();
    });
  }

  #finish(pending: Pending): void {
    this.#pending = undefined;
    this.#draw();
    void attempt(this.#client, async () => {
      const next = await pending.finish();
      if (next) this.#pending = next;
      if (this.#aiming ?? this.#pending) this.#draw();
      else this.#reset();
    });
  }

  #reset(): void {
    this.#aiming = this.#pending = undefined;
    this.#mode = "normal";
    this.#pointer.aim(undefined);
    this.#client.canvas.tokens.setTargets([]);
    this.#draw();
  }
}
