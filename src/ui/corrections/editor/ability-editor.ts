/** The editor of one item or added ability. */
import { type SaidLine, saidOf } from "../cards.js";
import type { Sheet } from "../sheet.js";
import { addAction, addTrait, blankAction, type Draft, rowsOfDraft } from "./draft.js";
import type { Row } from "./rows.js";

export class AbilityEditor {
  readonly ref: string;
  readonly #sheet: Sheet;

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
    addAction(this.#draft, blankAction());
  }

  addTrait(): void {
    addTrait(this.#draft, { modifiers: [] });
  }

  view(): object {
    const wrong = this.#sheet.faultIn(this.#draft)?.path;
    return {
      named: !this.#draft.itemId,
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
