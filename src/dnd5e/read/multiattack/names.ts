/** Finds the items that a sentence names, by link or in plain words, whatever their case or number. */
import type { Action } from "../../../engine/model/action.js";
import type { ItemLink } from "../grammar/tokens.js";

/** Something that a Multiattack can name. It has no actions if its item is not played. */
export interface Nameable {
  /** Its id on the actor, that of its original in a compendium, and that of the activity that casts it. */
  readonly ids: readonly string[];
  /** Its name on the sheet, and its identifier. */
  readonly names: readonly string[];
  readonly actions: readonly Action[];
}

/** Words of the grammar, which are never taken for the name of an item. */
const RESERVED =
  /^(?:attack|melee|ranged|weapon|spell|cantrip|target|form|use|cast|move|head|action|with|of|and|or|in|it|a|the|\d+)$/;

function stem(word: string): string {
  return word
    .replace(/'/g, "")
    .replace(/ves$|fe$/, "f")
    .replace(/(?<=ch|sh|x)es$|(?<!s)s$/, "");
}

function stemsOf(name: string): string[] {
  const words = name
    .toLowerCase()
    .replace(/\(.*/, "")
    .replace(/’/g, "'")
    .match(/[\p{L}\d']+/gu);
  return (words ?? []).map(stem);
}

export class NameIndex {
  readonly #nameables: readonly Nameable[];
  readonly #spellings: readonly { readonly stems: readonly string[]; readonly nameable: Nameable }[];

  constructor(nameables: readonly Nameable[]) {
    this.#nameables = nameables;
    const whole = nameables.flatMap((nameable) => nameable.names.map((name) => ({ stems: stemsOf(name), nameable })));
    // "The breath" stands for Fire Breath, and "tail" for Tail Stinger, if nothing has that very name.
    const parts = whole
      .filter(
        ({ stems, nameable }) =>
          stems.length > 1 && nameable.actions.some(({ spellLevel }) => spellLevel === undefined),
      )
      .flatMap(({ stems, nameable }) =>
        [stems.slice(-1), stems.slice(0, 1)].map((part) => ({ stems: part, nameable })),
      );
    const playedFirst = (a: { nameable: Nameable }, b: { nameable: Nameable }): number =>
      Number(b.nameable.actions.length > 0) - Number(a.nameable.actions.length > 0);
    whole.sort((a, b) => b.stems.length - a.stems.length || playedFirst(a, b));
    this.#spellings = [...whole, ...parts].filter(({ stems }) => !stems.every((word) => RESERVED.test(word)));
  }

  /** The longest name that starts at `words[start]`, and how many words it takes. */
  at(words: readonly string[], start: number): { actions: readonly Action[]; length: number } | undefined {
    const first = stem(words[start] ?? "");
    const found = this.#spellings.find(
      ({ stems }) => stems[0] === first && stems.every((word, offset) => word === stem(words[start + offset] ?? "")),
    );
    return found && { actions: found.nameable.actions, length: found.stems.length };
  }

  linked({ target, activityId, label }: ItemLink): readonly Action[] | undefined {
    const id = target.split(".").at(-1) ?? "";
    const withId = (wanted = ""): readonly Action[] | undefined =>
      this.#nameables.find(({ ids }) => wanted !== "" && ids.includes(wanted))?.actions;
    const actions =
      withId(activityId) ?? withId(id) ?? this.at(stemsOf(target), 0)?.actions ?? this.at(stemsOf(label), 0)?.actions;
    const ofActivity = actions?.filter(({ source }) => source?.activityId === activityId);
    return ofActivity?.length ? ofActivity : actions;
  }

  get actions(): Action[] {
    return [...new Set(this.#nameables.flatMap(({ actions }) => actions))];
  }
}
