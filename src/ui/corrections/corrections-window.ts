import { readActor } from "../../dnd5e/read/actor.js";
import type { Disagreement } from "../../dnd5e/read/disagreements.js";
import { message, type Message, TacticianError } from "../../engine/message.js";
import type { Action } from "../../engine/model/action.js";
import { notify } from "../../foundry/client.js";
import { addActorSheetControl } from "../../foundry/host/applications.js";
import { isCreature } from "../../foundry/host/documents.js";
import { readFlag } from "../../foundry/host/flags.js";
import { localize, rulesEdition } from "../../foundry/host/host.js";
import { causeOf } from "../../foundry/notices.js";
import { type Field, TacticianWindow, templatePath } from "../window.js";
import { say } from "../wording.js";
import { cardOf } from "./cards.js";
import { riderForm, routinesAsRead, type RiderForm, type SlotForm } from "./correction-form.js";
import { disagreementsView, pressFix } from "./disagreements.js";
import { AbilityEditor } from "./editor/ability-editor.js";
import { riderFields, routineFields } from "./form-fields.js";
import { storeCorrections, storeForAll } from "./sharing.js";
import { Sheet } from "./sheet.js";
import { routineText, vitalsText } from "./stat-block.js";
import { attempt } from "../../foundry/client.js";
import { fetchStatBlock } from "../../foundry/fight/stat-blocks.js";

function indices(path = ""): number[] {
  return path.split(".").map(Number);
}

/** By the UUID of their actor. */
const windows = new Map<string, CorrectionsWindow>();

/** The stat block as it was read, and the GM's corrections to it. Nothing is stored until all of them are valid. */
class CorrectionsWindow extends TacticianWindow {
  static override DEFAULT_OPTIONS = {
    classes: ["npc-tactician-corrections"],
    position: { width: 760, top: 40 },
    actions: {
      edit: CorrectionsWindow.#edit,
      fix: CorrectionsWindow.#fix,
      save: CorrectionsWindow.#save,
      discard: CorrectionsWindow.#discard,
    },
  };
  static override PARTS = {
    corrections: { template: templatePath("corrections"), scrollable: [".scroller", ".rows"] },
  };

  readonly #sheet: Sheet;
  #editor: AbilityEditor | undefined;
  #disagreements: readonly Disagreement[] = [];
  /** The flag that the form was filled from. */
  #stored: string;
  #problem: Message | undefined;
  /** The GM has tried to close it with unsaved changes. */
  #closing = false;

  constructor(actor: Actor.Implementation) {
    super({ id: `npc-tactician-corrections-${actor.uuid.replaceAll(".", "-")}` });
    this.#sheet = new Sheet(actor);
    this.#stored = this.#flag;
    this.#findDisagreements();
    try {
      this.#sheet.load();
    } catch (error) {
      this.#problem = causeOf(error);
    }
    void attempt(() => this.#fetchSummoned());
  }

  /** What the creature summons may be in a compendium, which the first reading could not wait for. */
  async #fetchSummoned(): Promise<void> {
    const found = await Promise.all(this.#sheet.asWritten.reading.lacking.map(fetchStatBlock));
    if (!found.includes(true)) return;
    this.#sheet.reread();
    await this.render();
  }

  override get title(): string {
    return say("Sheet.title", { name: this.#sheet.actor.name });
  }

  get #flag(): string {
    return JSON.stringify(readFlag(this.#sheet.actor, "corrections") ?? null);
  }

  get hasUnsavedChanges(): boolean {
    return this.#sheet.hasUnsavedChanges || Boolean(this.#editor?.typed.trim());
  }

  get #attacks(): Action[] {
    return this.#sheet.actions.filter(({ attack }) => attack);
  }

  get #forRoutines(): Action[] {
    return this.#sheet.actions.filter(({ cost }) => cost === "action");
  }

  #findDisagreements(): void {
    this.#disagreements = readActor(this.#sheet.actor, { rules: rulesEdition() }).disagreements;
  }

  #newSlot(): SlotForm {
    return { count: "1", options: [(this.#forRoutines.find(({ attack }) => attack) ?? this.#forRoutines[0]!).id] };
  }

  #requireSentenceAdded(): void {
    if (this.#editor?.typed.trim()) throw new TacticianError(message("Editor.sentenceLeft"));
  }

  /** Opens the editor of this subject, or none, in place of the one that is open. */
  #open(refOf?: () => string): void {
    this.#requireSentenceAdded();
    const sheet = this.#sheet;
    if (this.#editor && !sheet.isRewritten(this.#editor.ref)) sheet.dropDraft(this.#editor.ref);
    const ref = refOf?.();
    const subject = sheet.subjects.find((each) => each.ref === ref);
    if (subject) sheet.edit(subject);
    this.#editor = subject && new AbilityEditor(sheet, subject.ref);
  }

  static async #edit(this: CorrectionsWindow, _: Event, { dataset }: HTMLElement): Promise<void> {
    const [sheet, editor] = [this.#sheet, this.#editor];
    const { routines, riders } = sheet.form;
    const { ref = "", path } = dataset;
    const [first = 0, second = 0] = indices(path);
    const asRead = routinesAsRead(sheet.asWritten.reading.profile);
    const edits: Record<string, () => unknown> = {
      addRoutine: () => routines.push(...(routines.length === 0 && asRead.length > 0 ? asRead : [[this.#newSlot()]])),
      addSlot: () => routines[first]?.push(this.#newSlot()),
      removeSlot: () => routines[first]?.splice(second, 1),
      addRider: () => riders.push(riderForm({ action: this.#attacks[0]!.id })),
      removeRider: () => riders.splice(first, 1),
      clear: () => sheet.clear(),
      open: () => this.#open(() => ref),
      addAbility: () => this.#open(() => sheet.addAbility()),
      fold: () => this.#open(),
      reset: () => sheet.dropDraft(ref),
      addAction: () => editor?.addAction(),
      addTrait: () => editor?.addTrait(),
      addSentence: () => editor?.addSentence(),
      removeRow: () => editor?.rowAt(path)?.remove?.(),
      share: () => this.#share(ref),
    };
    await this.#attempt(() => {
      const result = edits[dataset.edit!]?.();
      sheet.form.routines = sheet.form.routines.filter((slots) => slots.length > 0);
      if (!sheet.draftFor(this.#editor?.ref)) this.#editor = undefined;
      return result;
    });
  }

  static async #fix(this: CorrectionsWindow, _: Event, button: HTMLElement): Promise<void> {
    await this.#attempt(async () => {
      await pressFix(this.#sheet.actor, this.#disagreements, button);
      this.#sheet.reread();
      const edited = this.#sheet.subjects.find(({ ref }) => ref === this.#editor?.ref);
      if (edited) this.#sheet.edit(edited);
      this.#findDisagreements();
    });
  }

  static async #save(this: CorrectionsWindow): Promise<void> {
    await this.#attempt(async () => {
      this.#requireSavable();
      await storeCorrections(this.#sheet.actor, this.#sheet.corrections);
      this.present(false);
    });
  }

  static #discard(this: CorrectionsWindow): void {
    this.present(false);
  }

  async #share(itemId: string): Promise<void> {
    this.#requireSavable();
    const count = await storeForAll(this.#sheet.actor, itemId, this.#sheet.corrections);
    this.#editor = undefined;
    this.#stored = this.#flag;
    this.#sheet.load();
    this.#findDisagreements();
    notify("info", message("Sheet.savedForAll", { count: count + 1 }));
  }

  /** What someone else has stored in the meantime is replaced only at the second press. */
  #requireSavable(): void {
    this.#requireSentenceAdded();
    if (this.#stored === this.#flag) return;
    this.#stored = this.#flag;
    throw new TacticianError(message("Sheet.changedElsewhere"));
  }

  async #attempt(change: () => unknown): Promise<void> {
    this.#closing = false;
    try {
      await change();
      this.#problem = undefined;
    } catch (error) {
      this.#problem = causeOf(error);
    }
    if (this.isPresented) this.present();
  }

  override close(options?: object): Promise<this> {
    if (!this.isPresented || !this.hasUnsavedChanges) return super.close(options);
    this.#closing = true;
    this.present();
    return Promise.resolve(this);
  }

  #tick(list: "forbidden" | "allowed" | "atWill", id: string, isOn: boolean): void {
    const { form, actions } = this.#sheet;
    const keys = actions.filter((action) => action.id === id).map(({ key }) => key);
    const others = (form[list] ?? []).filter((reference) => reference !== id && !keys.includes(reference));
    form[list] = isOn ? [...others, id] : others;
  }

  protected override onChange(field: Field): void {
    const { name, value, type, dataset } = field;
    const { routines, riders } = this.#sheet.form;
    const [first = 0, second = 0, third = 0] = indices(dataset.path);
    const slot = routines[first]?.[second];
    const isOn = type !== "checkbox" || field.checked;
    if (name === "forbidden" || name === "allowed" || name === "atWill") this.#tick(name, value, isOn);
    else if (name === "set") this.#editor?.rowAt(dataset.path)?.set?.(isOn ? value : "");
    else if (name === "add") this.#editor?.rowAt(dataset.path)?.add?.(value);
    else if (name === "name") this.#editor?.rename(value.trim());
    else if (name === "sentence") this.#editor!.typed = value;
    else if (name === "count") slot!.count = value;
    else if (name === "option") slot!.options = [...new Set(slot!.options.toSpliced(third, 1, value))].filter(Boolean);
    else riders[first]![name as keyof RiderForm] = value;
    this.#problem = undefined;
    if (field.tagName === "SELECT" || type === "checkbox") this.present();
    else this.#editor?.showLive(this.element);
  }

  protected override async _onRender(): Promise<void> {
    await super._onRender();
    // Every key counts at once, as the window can be closed while the caret is in a field.
    for (const field of this.element.querySelectorAll<Field>("textarea, input:not([type=checkbox])")) {
      field.onchange = null;
      field.oninput = () => this.onChange(field);
    }
  }

  protected override view(): object {
    const [sheet, editor] = [this.#sheet, this.#editor];
    const { reading, entries } = sheet.asWritten;
    const { profile, items } = reading;
    const { routines, riders } = sheet.form;
    const failed = items.filter(({ id }) => !entries.some(({ item }) => item.identifier === id));
    return {
      id: this.id,
      problem: this.#problem && localize(this.#problem),
      closing: this.#closing,
      vitals: vitalsText(profile),
      failed: failed.flatMap(({ name, why }) => (why ? { name, why: localize(why) } : [])),
      disagreements: disagreementsView(sheet.actor, this.#disagreements),
      cards: sheet.subjects.map((subject) => {
        const isOpen = subject.ref === editor?.ref;
        return { ...cardOf(sheet, subject, isOpen), editor: isOpen && editor.view() };
      }),
      asRead: profile.multiattack.map((routine) => routineText(routine, profile.actions)),
      routines: routineFields(routines, this.#forRoutines),
      canHaveRoutine: this.#forRoutines.length > 0,
      riders: riders.map((rider) => riderFields(rider, this.#attacks)),
      hasAttack: this.#attacks.length > 0 || riders.length > 0,
    };
  }
}

export function openCorrections(actor: Actor.Implementation): void {
  try {
    if (!windows.get(actor.uuid)?.isPresented) windows.set(actor.uuid, new CorrectionsWindow(actor));
    windows.get(actor.uuid)!.present();
    globalThis.addEventListener("beforeunload", holdPage);
  } catch (error) {
    notify("error", causeOf(error));
  }
}

/** Makes the browser ask before a reload. */
function holdPage(event: Event): void {
  if ([...windows.values()].some((each) => each.isPresented && each.hasUnsavedChanges)) event.preventDefault();
}

export function registerCorrections(): void {
  addActorSheetControl((actor) => {
    if (!game.user.isGM || !isCreature(actor)) return undefined;
    return {
      icon: "fa-solid fa-chess-knight",
      label: "NPCTACTICIAN.Sheet.open",
      action: "npcTacticianCorrections",
      onClick: () => openCorrections(actor),
    };
  });
}
