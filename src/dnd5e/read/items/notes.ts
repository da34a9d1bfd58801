import { withoutMarkup } from "../grammar/markup.js";
import type { HostItem } from "./host-item.js";

/** Characters of HTML in which a note at the head of a text is looked for. */
const HEAD_LENGTH = 200;

/** What stands in brackets in the item's name and at the head of its text, in lower case. */
export function notesOf({ name, description }: HostItem): string[] {
  const head = /^[\s.]*(\([^()]*\))/.exec(withoutMarkup(description.value.slice(0, HEAD_LENGTH)))?.[1] ?? "";
  return [...`${name} ${head}`.toLowerCase().matchAll(/\(([^()]*)\)/g)].flatMap(([, notes = ""]) => notes.split("; "));
}
