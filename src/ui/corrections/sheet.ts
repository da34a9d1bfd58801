/** An actor's items as they were read, with the corrections that the GM is making to them. */
import { type DetailedReading, readInDetail } from "../../dnd5e/read/actor.js";
import { type Corrections, correctionsOf, NO_CORRECTIONS, type OwnAbility } from "../../dnd5e/read/corrections.js";
import type { Entry } from "../../dnd5e/read/items/context.js";
import { detached, refreshed, rulesOf } from "../../dnd5e/read/own-abilities.js";
import type { Action } from "../../engine/model/action.js";
import { rulesEdition } from "../../foundry/host/host.js";
import { say } from "../wording.js";
import { correctionsFrom, type CorrectionForm, formOf } from "./correction-form.js";
import { type Draft, draftOf, type Fault, faultIn, finished } from "./editor/draft.js";
import type { Repertoire } from "./editor/rows.js";
import { findStatBlock } from "../../foundry/fight/stat-blocks.js";

type Rules = ReturnType<typeof rulesOf>;

/** An item, or an ability that the GM has added without one. */
export interface Subject {
  /** Unique on the sheet. */
  readonly ref: string;
  readonly id: string;
  readonly name: string;
  readonly entries: readonly Entry[];
}

const refOf = ({ itemId, id }: Pick<OwnAbility, "itemId" | "id">): string => itemId ?? id;

export class Sheet {
  readonly actor: Actor.Implementation;
  /** Without corrections. */
  asWritten!: DetailedReading;
  /** The same, with nothing withheld. */
  #unrestricted!: DetailedReading;
  form: CorrectionForm = formOf(NO_CORRECTIONS);
  drafts: Draft[] = [];
  #saved: string;
  /** What each draft that began as its item was read held at first. */
  readonly #opened = new WeakMap<Draft, string>();

  constructor(actor: Actor.Implementation) {
    this.actor = actor;
    this.reread();
    this.#saved = this.#typed;
  }

  reread(): void {
    const options = { rules: rulesEdition(), corrected: false, findActor: findStatBlock };
    this.drafts = this.#changed;
    const wasSaved = this.drafts.length > 0 && !this.hasUnsavedChanges;
    // What the GM has not changed in a draft follows its item.
    const sound = this.drafts.map((draft) => (this.faultIn(draft) ? undefined : detached(draft, this.#asRead(draft))));
    this.asWritten = readInDetail(this.actor, options);
    this.#unrestricted = readInDetail(this.actor, { ...options, unrestricted: true });
    this.drafts = sound.map((own, index) => (own ? draftOf(refreshed(own, this.#asRead(own))) : this.drafts[index]!));
    if (wasSaved) this.#saved = this.#typed;
  }

  /** Takes up what is stored. Throws a `TacticianError` if that cannot be read. */
  load(): void {
    const stored = correctionsOf(this.actor);
    this.form = formOf(stored);
    this.drafts = (stored.abilities ?? []).map((own) => draftOf(refreshed(own, this.#asRead(own))));
    this.#saved = this.#typed;
  }

  clear(): void {
    [this.form, this.drafts] = [formOf(NO_CORRECTIONS), []];
  }

  /** An item that was only looked at in the editor is no correction, and what is withheld of it stays so. */
  get #changed(): Draft[] {
    return this.drafts.filter((draft) => this.#opened.get(draft) !== JSON.stringify(draft));
  }

  get #typed(): string {
    return JSON.stringify([this.form, this.#changed]);
  }

  get hasUnsavedChanges(): boolean {
    return this.#typed !== this.#saved;
  }

  get subjects(): Subject[] {
    const { entries } = this.asWritten;
    const items = [...new Map(entries.map(({ item }) => [item.id, item])).values()];
    const order = [...this.actor.items].map(({ id }) => id);
    return [
      ...items
        .sort((a, b) => order.indexOf(a.id) - order.indexOf(b.id))
        .map(({ id, identifier, name }) => ({
          ref: id,
          id: identifier,
          name,
          entries: entries.filter(({ item }) => item.id === id),
        })),
      ...this.drafts
        .filter(({ itemId }) => !items.some(({ id }) => id === itemId))
        .map((draft) => ({ ref: refOf(draft), id: draft.id, name: draft.name, entries: [] })),
    ];
  }

  #asRead({ itemId }: Pick<OwnAbility, "itemId">): Rules {
    return rulesOf(this.#unrestricted.entries.filter(({ item }) => item.id === itemId));
  }

  draftFor(ref: string | undefined): Draft | undefined {
    return this.drafts.find((draft) => refOf(draft) === ref);
  }

  /** What would be played of it if the GM saved now, before riders. */
  rulesOf({ ref, id, entries }: Subject): Rules {
    const draft = this.draftFor(ref);
    if (draft) return draft;
    const { actions, traits } = this.form.allowed?.includes(id) ? this.#asRead({ itemId: ref }) : rulesOf(entries);
    const atWill = this.form.atWill?.includes(id);
    return { actions: atWill ? actions.map((action) => ({ ...action, oncePerFight: false })) : actions, traits };
  }

  get actions(): Action[] {
    return this.subjects.flatMap((subject) => this.rulesOf(subject).actions);
  }

  /** Begins with all that was read of the item, withheld or not. */
  edit({ ref, id, name }: Subject): void {
    if (this.draftFor(ref)) return;
    const draft = draftOf({ id, itemId: ref, name, ...this.#asRead({ itemId: ref }) });
    if (this.form.atWill?.includes(id))
      draft.actions = draft.actions.map((action) => ({ ...action, oncePerFight: undefined }));
    this.#opened.set(draft, JSON.stringify(draft));
    this.drafts.push(draft);
  }

  /** Answers the new ability's `ref`. */
  addAbility(): string {
    let number = 1;
    while (this.subjects.some(({ id }) => id === `own-${number}`)) number++;
    this.drafts.push({ id: `own-${number}`, name: say("Editor.newName"), actions: [], traits: [] });
    return `own-${number}`;
  }

  dropDraft(ref: string): void {
    this.drafts = this.drafts.filter((draft) => refOf(draft) !== ref);
  }

  isRewritten(ref: string): boolean {
    return this.#changed.some((draft) => refOf(draft) === ref);
  }

  get repertoire(): Repertoire {
    const { reading, context } = this.#unrestricted;
    const limited = context.items.filter(({ uses }) => uses.max > 0).map(({ id }) => `item.${id}`);
    const nameOf = (key: string): string => {
      const [kind = "", itemId] = key.split(".");
      if (itemId) return this.actor.items.get(itemId)?.name ?? key;
      return kind.startsWith("spell")
        ? say("Step.slot", { level: kind.slice("spell".length) })
        : say(`Editor.resource.${kind}`);
    };
    return {
      actions: this.actions.map(({ key, name }) => [key, name]),
      resources: [...new Set([...Object.keys(reading.profile.resources), ...limited])].map((key) => [key, nameOf(key)]),
    };
  }

  faultIn(draft: Draft): Fault | undefined {
    return faultIn(draft, this.#asRead(draft), this.repertoire);
  }

  /** Throws a `TacticianError` that names the first fault. */
  get corrections(): Corrections {
    const abilities = this.#changed.map((draft) =>
      detached(finished(draft, this.#asRead(draft), this.repertoire), this.#asRead(draft)),
    );
    return correctionsFrom(this.form, abilities);
  }
}
