import { readActor } from "../../dnd5e/read/actor.js";
import { correctionsOf, NO_CORRECTIONS } from "../../dnd5e/read/corrections.js";
import type { Message } from "../../engine/message.js";
import type { Action } from "../../engine/model/action.js";
import { nameOfEffect } from "../../engine/rules/economy/basic-actions.js";
import { localize, rulesEdition } from "../../foundry/host/host.js";
import { notify } from "../../foundry/client.js";
import { causeOf } from "../../foundry/notices.js";
import { type Field, TacticianWindow, templatePath } from "../window.js";
import { say, written } from "../wording.js";
import { applyFix, disagreementLines } from "./disagreements.js";
import { riderFields, routineFields } from "./form-fields.js";
import {
  correctionsFrom,
  formOf,
  riderForm,
  routinesAsRead,
  type CorrectionForm,
  type RiderForm,
  type SlotForm,
} from "./correction-form.js";
import { itemText, routineText, vitalsText } from "./stat-block.js";
import { writeFlag } from "../../foundry/host/flags.js";
import { addActorSheetControl } from "../../foundry/host/applications.js";
import { isCreature } from "../../foundry/host/documents.js";

type Reading = ReturnType<typeof readActor>;

function readAsWritten(actor: Actor.Implementation): Reading {
  return readActor(actor, { rules: rulesEdition(), corrected: false });
}

function indices(path = ""): number[] {
  return path.split(".").map(Number);
}

/** The stat block as it was read, and the GM's corrections to it. Nothing is stored until all of them are valid. */
class CorrectionsWindow extends TacticianWindow {
  static override DEFAULT_OPTIONS = {
    classes: ["npc-tactician-corrections"],
    position: { width: 560, top: 40 },
    actions: { edit: CorrectionsWindow.#edit, fix: CorrectionsWindow.#fix, save: CorrectionsWindow.#save },
  };
  static override PARTS = { corrections: { template: templatePath("corrections"), scrollable: [".scroller"] } };

  readonly #actor: Actor.Implementation;
  #reading: Reading;
  #form: CorrectionForm = formOf(NO_CORRECTIONS);
  #problem: Message | undefined;

  constructor(actor: Actor.Implementation) {
    super({ id: `npc-tactician-corrections-${actor.uuid.replaceAll(".", "-")}` });
    this.#actor = actor;
    this.#reading = readAsWritten(actor);
    try {
      this.#form = formOf(correctionsOf(actor));
    } catch (error) {
      this.#problem = causeOf(error);
    }
  }

  override get title(): string {
    return say("Sheet.title", { name: this.#actor.name });
  }

  /** One for each item, whatever its attack modes and slot levels. */
  get #actions(): Action[] {
    const { actions } = this.#reading.profile;
    return actions.filter((action, index) => actions.findIndex(({ id }) => id === action.id) === index);
  }

  get #attacks(): Action[] {
    return this.#reading.profile.actions.filter(({ attack }) => attack);
  }

  get #forRoutines(): Action[] {
    return this.#reading.profile.actions.filter(({ cost }) => cost === "action");
  }

  #newSlot(): SlotForm {
    return { count: "1", options: [(this.#forRoutines.find(({ attack }) => attack) ?? this.#forRoutines[0]!).id] };
  }

  static #edit(this: CorrectionsWindow, _: Event, { dataset }: HTMLElement): void {
    const { routines, riders } = this.#form;
    const [first = 0, second = 0] = indices(dataset.path);
    const asRead = routinesAsRead(this.#reading.profile);
    const edits: Record<string, () => unknown> = {
      addRoutine: () => routines.push(...(routines.length === 0 && asRead.length > 0 ? asRead : [[this.#newSlot()]])),
      addSlot: () => routines[first]?.push(this.#newSlot()),
      removeSlot: () => routines[first]?.splice(second, 1),
      addRider: () => riders.push(riderForm({ action: this.#attacks[0]!.id })),
      removeRider: () => riders.splice(first, 1),
      clear: () => (this.#form = formOf(NO_CORRECTIONS)),
    };
    edits[dataset.edit!]?.();
    this.#form.routines = this.#form.routines.filter((slots) => slots.length > 0);
    this.present();
  }

  static async #fix(this: CorrectionsWindow, _: Event, { dataset }: HTMLElement): Promise<void> {
    await this.#write(() => applyFix(this.#actor, this.#reading.disagreements[Number(dataset.disagreement)]));
    this.present();
  }

  static async #save(this: CorrectionsWindow): Promise<void> {
    await this.#write(() => writeFlag(this.#actor, "corrections", correctionsFrom(this.#form)));
    this.present(this.#problem !== undefined);
  }

  async #write(change: () => Promise<void>): Promise<void> {
    try {
      await change();
      this.#problem = undefined;
      this.#reading = readAsWritten(this.#actor);
    } catch (error) {
      this.#problem = causeOf(error);
    }
  }

  protected override onChange(field: Field): void {
    const { name, value } = field;
    const [first = 0, second = 0, third = 0] = indices(field.dataset.path);
    const slot = this.#form.routines[first]?.[second];
    if (name === "allowed") {
      const keys = this.#reading.profile.actions.filter(({ id }) => id === value).map(({ key }) => key);
      const others = this.#form.forbidden.filter((reference) => reference !== value && !keys.includes(reference));
      this.#form.forbidden = (field as HTMLInputElement).checked ? others : [...others, value];
    } else if (name === "withheld") {
      const others = (this.#form.allowed ?? []).filter((id) => id !== value);
      this.#form.allowed = (field as HTMLInputElement).checked ? [...others, value] : others;
    } else if (name === "count") slot!.count = value;
    else if (name === "option") slot!.options = [...new Set(slot!.options.toSpliced(third, 1, value))].filter(Boolean);
    else this.#form.riders[first]![name as keyof RiderForm] = value;
    // A text field reports its change as the focus leaves, and a rendering then would swallow the click that took it.
    if (field.tagName === "SELECT") this.present();
  }

  protected override view(): object {
    const { profile, items, disagreements } = this.#reading;
    const { routines, riders, forbidden, allowed = [] } = this.#form;
    return {
      id: this.id,
      problem: this.#problem && localize(this.#problem),
      vitals: vitalsText(profile),
      traits: profile.traits.map((trait) => written(nameOfEffect(trait))).join(", "),
      ignored: items.flatMap(({ name, verdict }) => (verdict === "ignored" ? [name] : [])).join(", "),
      unread: profile.unread.map(({ name, why }) => ({ name, why: localize(why) })),
      withheld: items.flatMap(({ id, name, withheld }) =>
        withheld ? { id, name, allowed: allowed.includes(id) } : [],
      ),
      disagreements: disagreementLines(disagreements),
      actions: this.#actions.map((action) => ({
        id: action.id,
        name: action.name,
        cost: action.cost === "action" ? undefined : say(`Step.Cost.${action.cost}`),
        text: itemText(action.id, profile),
        allowed: !forbidden.includes(action.id) && !forbidden.includes(action.key),
      })),
      asRead: profile.multiattack.map((routine) => routineText(routine, profile.actions)),
      routines: routineFields(routines, this.#forRoutines),
      canHaveRoutine: this.#forRoutines.length > 0,
      riders: riders.map((rider) => riderFields(rider, this.#attacks)),
      hasAttack: this.#attacks.length > 0,
    };
  }
}

const windows = new WeakMap<Actor.Implementation, CorrectionsWindow>();

export function openCorrections(actor: Actor.Implementation): void {
  try {
    if (!windows.get(actor)?.isPresented) windows.set(actor, new CorrectionsWindow(actor));
    windows.get(actor)!.present();
  } catch (error) {
    notify("error", causeOf(error));
  }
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
