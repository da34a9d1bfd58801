/** The editor of one item or added ability: its form, and a sentence in rules English. */
import { readSentence } from "../../../dnd5e/read/typed.js";
import { message, TacticianError } from "../../../engine/message.js";
import { sayImpacts } from "../../../engine/wording/impacts.js";
import { localize } from "../../../foundry/host/host.js";
import { causeOf } from "../../../foundry/notices.js";
import { say } from "../../wording.js";
import { type SaidLine, saidOf, sayBack } from "../cards.js";
import { type Piece, piecesOf } from "../marked-text.js";
import type { Sheet } from "../sheet.js";
import { addAction, addRiders, addTrait, blankAction, type Draft, rowsOfDraft } from "./draft.js";
import type { Row } from "./rows.js";
import type { Action } from "../../../engine/model/action.js";

export class AbilityEditor {
  readonly ref: string;
  readonly #sheet: Sheet;
  /** The sentence that has not been added yet. */
  typed = "";

  constructor(sheet: Sheet, ref: string) {
    this.#sheet = sheet;
    this.ref = ref;
  }

  get #draft(): Draft {
    return this.#sheet.draftFor(this.ref)!;
  }

  get #rows(): Row[] {
    return rowsOfDraft(this.#draft, this.#sheet.repertoire);
  }

  rowAt(path: string | undefined): Row | undefined {
    return this.#rows.find((row) => row.path === path);
  }

  rename(name: string): void {
    const draft = this.#draft;
    const renamed = <Part extends { name: string }>(part: Part): Part =>
      part.name === draft.name ? { ...part, name } : part;
    Object.assign(draft, { actions: draft.actions.map(renamed), traits: draft.traits.map(renamed), name });
  }

  addAction(): void {
    this.#add(blankAction());
  }

  /** A new action of an item with limited uses spends one. */
  #add(action: Action): void {
    const { itemId } = this.#draft;
    const resource = `item.${itemId}`;
    const isLimited = !action.spends?.length && this.#sheet.repertoire.resources.some(([key]) => key === resource);
    addAction(this.#draft, isLimited ? { ...action, spends: [{ resource, amount: 1 }] } : action);
  }

  addTrait(): void {
    addTrait(this.#draft, { modifiers: [] });
  }

  get #reading(): ReturnType<typeof readSentence> {
    const { id, name, actions } = this.#draft;
    const reading = readSentence(this.typed, this.#sheet.asWritten.context, { id, name }, this.#sheet.actions);
    return actions.some(({ attack }) => attack) ? reading : { ...reading, riders: [] };
  }

  /** Throws a `TacticianError` unless every word of the sentence is read. */
  addSentence(): void {
    const { actions, traits, riders, text } = this.#reading;
    if (text.unread.length > 0) throw new TacticianError(message("Editor.unreadWords"));
    if (actions.length + traits.length + riders.length === 0) throw new TacticianError(message("Editor.noRule"));
    if (riders.length > 0) addRiders(this.#draft, riders);
    else {
      for (const action of actions) this.#add(action);
      for (const trait of traits) addTrait(this.#draft, trait);
    }
    this.typed = "";
  }

  /** How the sentence is read. */
  get sentence(): { pieces: Piece[]; heard: SaidLine[] } {
    if (this.typed.trim() === "") return { pieces: [], heard: [] };
    try {
      const { riders, text, ...rules } = this.#reading;
      const { actions } = this.#sheet;
      const heard =
        riders.length > 0
          ? [{ words: say("Say.action.hit", { impacts: sayImpacts(riders, actions) }) }]
          : sayBack(rules, actions);
      const doubt = text.unread.length > 0 ? say("Editor.unreadWords") : heard.length === 0 && say("Editor.noRule");
      return { pieces: piecesOf(text), heard: doubt ? [...heard, { words: doubt, tone: "doubt" }] : heard };
    } catch (error) {
      return { pieces: [], heard: [{ words: localize(causeOf(error)), tone: "doubt" }] };
    }
  }

  view(): object {
    const wrong = this.#sheet.faultIn(this.#draft)?.path;
    return {
      named: !this.#draft.itemId,
      typed: this.typed,
      ...this.sentence,
      rows: this.#rows.map((row) => ({ ...row, removable: !!row.remove, wrong: row.path === wrong })),
    };
  }

  /** Shows what is being typed. A whole rendering would take the caret out of its field. */
  showLive(root: HTMLElement): void {
    const fill = (name: string, nodes: readonly (Node | string)[]): void =>
      root.querySelector(`[data-live=${name}]`)?.replaceChildren(...nodes);
    const node = (tag: string, textContent: string, className = ""): Node =>
      Object.assign(document.createElement(tag), { textContent, className });
    const lines = (said: readonly SaidLine[]): Node[] => said.map(({ words, tone }) => node("p", words, tone));
    const { pieces, heard } = this.sentence;
    fill(
      "typed",
      pieces.map(({ words, unread }) => (unread ? node("mark", words) : words)),
    );
    fill("heard", lines(heard));
    fill(
      "said",
      lines(
        saidOf(
          this.#sheet,
          this.#sheet.subjects.find(({ ref }) => ref === this.ref)!,
        ),
      ),
    );
    const wrong = this.#sheet.faultIn(this.#draft)?.path;
    for (const row of root.querySelectorAll<HTMLElement>("[data-row]"))
      row.classList.toggle("wrong", row.dataset.row === wrong);
  }
}
