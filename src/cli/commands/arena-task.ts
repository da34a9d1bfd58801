import { message, TacticianError, type Message } from "../../engine/message.js";
import { playPair, type BoutResult, type Match } from "../../engine/simulation/arena.js";
import type { Roster } from "../../engine/simulation/encounters.js";

export interface Task {
  readonly match: Match;
  readonly pair: number;
}

export type Reply = { readonly results: BoutResult[] } | { readonly failure: Message };

/** An error does not keep its class between threads, so it travels as a message. */
export function answer(roster: Roster, { match, pair }: Task): Reply {
  try {
    return { results: playPair(roster, match, pair) };
  } catch (error) {
    const cause = error instanceof TacticianError ? error.detail : String((error as Error).stack ?? error);
    return { failure: message("Arena.pairFailed", { first: 2 * pair, second: 2 * pair + 1, cause }) };
  }
}
