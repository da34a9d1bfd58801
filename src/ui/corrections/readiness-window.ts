import type { Message } from "../../engine/message.js";
import { attempt } from "../../foundry/client.js";
import { actorShelves } from "../../foundry/host/actors.js";
import { localize, MODULE_ID, rulesEdition } from "../../foundry/host/host.js";
import { causeOf } from "../../foundry/notices.js";
import { choices } from "../choices.js";
import { type Field, TacticianWindow, templatePath } from "../window.js";
import { say } from "../wording.js";
import { openCorrections } from "./corrections-window.js";
import { GRADES, type Readiness, survey } from "./readiness.js";

class ReadinessWindow extends TacticianWindow {
  static override DEFAULT_OPTIONS = {
    id: "npc-tactician-readiness",
    window: { title: "NPCTACTICIAN.Readiness.title" },
    position: { width: 620, top: 60 },
    actions: { run: ReadinessWindow.#run, cancel: ReadinessWindow.#cancel, open: ReadinessWindow.#open },
  };
  static override PARTS = { readiness: { template: templatePath("readiness"), scrollable: [".scroller"] } };

  #shelfId = "world";
  #results: Readiness[] = [];
  #total: number | undefined;
  #running: AbortController | undefined;
  #problem: Message | undefined;

  static async #run(this: ReadinessWindow): Promise<void> {
    const shelf = actorShelves().find(({ id }) => id === this.#shelfId);
    if (!shelf || this.#running) return;
    const { signal } = (this.#running = new AbortController());
    [this.#results, this.#total, this.#problem] = [[], undefined, undefined];
    this.present();
    try {
      const actors = await shelf.list();
      this.#total = actors.length;
      for await (const result of survey(actors, rulesEdition(), signal)) {
        this.#results.push(result);
        this.#showProgress();
      }
    } catch (error) {
      this.#problem = causeOf(error);
    }
    this.#running = undefined;
    if (this.isPresented) this.present();
  }

  static #cancel(this: ReadinessWindow): void {
    this.#running?.abort();
  }

  static #open(this: ReadinessWindow, _: Event, { dataset }: HTMLElement): Promise<void> {
    return attempt(async () => openCorrections(await this.#results[Number(dataset.index)]!.listed.load()));
  }

  get #progress(): { done: number; total: number } {
    return { done: this.#results.length, total: this.#total ?? 0 };
  }

  /** Without a rendering, which would swallow a click on Cancel. */
  #showProgress(): void {
    const { done, total } = this.#progress;
    const bar = this.rendered ? this.element.querySelector("progress") : null;
    if (!bar) return;
    Object.assign(bar, { max: total, value: done });
    bar.nextElementSibling!.textContent = say("Readiness.progress", { done, total });
  }

  protected override onChange({ value }: Field): void {
    this.#shelfId = value;
  }

  protected override onDismiss(): void {
    this.#running?.abort();
  }

  protected override view(): object {
    const shelves = actorShelves().map(({ id, kind, name }) => [id, say(`Readiness.shelf.${kind}`, { name })] as const);
    const { done, total } = this.#progress;
    const lines = (this.#running ? [] : this.#results).map(({ listed, grade, unread, disagreeing, why }, index) => ({
      ...{ index, grade, name: listed.name },
      notes: [
        why && localize(why),
        unread.length > 0 && say("Readiness.unreadItems", { names: unread }),
        disagreeing.length > 0 && say("Readiness.disagreeingItems", { names: disagreeing }),
      ].filter(Boolean),
    }));
    const groups = GRADES.map((grade) => ({
      grade,
      heading: say(`Readiness.grade.${grade}`),
      open: grade !== "ready",
      lines: lines.filter((line) => line.grade === grade).sort((a, b) => a.name.localeCompare(b.name)),
    }));
    const ready = groups.at(-1)!.lines.length;
    return {
      shelves: choices(shelves, this.#shelfId),
      running: this.#running !== undefined,
      problem: this.#problem && localize(this.#problem),
      summary:
        !this.#running &&
        this.#total !== undefined &&
        say(done < total ? "Readiness.cancelled" : "Readiness.summary", { ready, done, total }),
      groups: groups.filter((group) => group.lines.length > 0),
    };
  }
}

export function registerReadinessWindow(): void {
  game.settings.registerMenu(MODULE_ID, "readiness", {
    name: "NPCTACTICIAN.Readiness.title",
    label: "NPCTACTICIAN.Readiness.open",
    hint: "NPCTACTICIAN.Readiness.about",
    icon: "fa-solid fa-list-check",
    type: ReadinessWindow,
    restricted: true,
  });
}
