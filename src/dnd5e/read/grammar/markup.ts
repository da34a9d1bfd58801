/** HTML as text. */
import { parseHtml } from "./html.js";

const ENDS_A_SENTENCE = /^(?:p|li|div|h\d|tr)$/;
const ENDS_A_WORD = /^(?:br|td|th)$/;
/** dnd5e's advice on how to use an item's activities, which is no rule. */
const NOTE = /^\s*Foundry Note/i;

/** Angle brackets are left out, since the plain form of a description uses them for its own marks. */
export function withoutMarkup(html: string): string {
  const pieces: string[] = [];
  const starts: number[] = [];
  // A text that was put in capitals as a whole has entities such as &NBSP;, which HTML does not know.
  const source = html.replace(/&[A-Z]+;/g, (entity) => entity.toLowerCase());
  parseHtml(source, {
    ontext: (text) => pieces.push(text),
    onopentagname: () => starts.push(pieces.length),
    onclosetag(name) {
      const start = starts.pop() ?? pieces.length;
      const isNote = name === "section" && NOTE.test(pieces.slice(start, start + 3).join(""));
      if (isNote || name === "script" || name === "style") pieces.length = start;
      else if (ENDS_A_SENTENCE.test(name)) pieces.push(". ");
      else if (ENDS_A_WORD.test(name)) pieces.push(" ");
    },
  });
  return pieces
    .join("")
    .replace(/@Embed\[[^\][]*\]/g, "")
    .replace(/[<>\u00a0]/g, " ");
}
