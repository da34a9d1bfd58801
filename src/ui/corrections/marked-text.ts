import type { MarkedText } from "../../dnd5e/read/items/context.js";

export interface Piece {
  readonly words: string;
  readonly unread: boolean;
}

/** The whole text in order, cut where the unread words begin and end. */
export function piecesOf({ words, unread }: Pick<MarkedText, "words" | "unread">): Piece[] {
  const pieces: Piece[] = [];
  let at = 0;
  for (const { start, end } of unread.toSorted((a, b) => a.start - b.start)) {
    if (end <= at) continue;
    pieces.push({ words: words.slice(at, Math.max(at, start)), unread: false });
    pieces.push({ words: words.slice(Math.max(at, start), end), unread: true });
    at = end;
  }
  return [...pieces, { words: words.slice(at), unread: false }].filter((piece) => piece.words !== "");
}
