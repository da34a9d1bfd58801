import { freshBudget } from "../../engine/rules/budget.js";
import type { TurnBudget } from "../../engine/rules/turn.js";
import { budgetLeft, recordOf } from "../fight-record.js";
import type { Entrant, Fight, TokenDoc } from "../host.js";

/** One combatant's turn in one round. */
export interface Turn {
  readonly fight: Fight;
  readonly round: number;
  readonly entrant: Entrant;
  readonly name: string;
  readonly key: string;
}

export function turnOf(fight: Fight, round: number, entrant: Entrant): Turn {
  return { fight, round, entrant, name: entrant.name ?? "", key: `${round}:${entrant.id}` };
}

export function currentTurn(fight: Fight | null | undefined): Turn | undefined {
  return fight?.started && fight.combatant ? turnOf(fight, fight.round, fight.combatant) : undefined;
}

export function isCurrent({ fight, key }: Turn): boolean {
  return currentTurn(fight)?.key === key;
}

/** The fight's current turn, if it is this token's. */
export function turnOfToken(fight: Fight | undefined, token: TokenDoc): Turn | undefined {
  const turn = currentTurn(fight);
  return turn?.entrant.token?.uuid === token.uuid ? turn : undefined;
}

export function hasBegun({ fight, round, entrant }: Turn): boolean {
  const record = recordOf(fight);
  return round < record.round || (round === record.round && record.begun.includes(entrant.id ?? ""));
}

/** The last turn to have begun, unless its combatant has left the fight. */
export function latestTurn(fight: Fight): Turn | undefined {
  const { round, begun } = recordOf(fight);
  const entrant = fight.turns.find(({ id }) => id === begun.at(-1));
  return entrant && turnOf(fight, round, entrant);
}

export function budgetOf({ fight, key }: Turn): TurnBudget {
  return budgetLeft(fight, key) ?? freshBudget();
}

let reordering = false;

/** While this holds, a turn that the host announces is only the order shifting under the tracker. */
export function isReordering(): boolean {
  return reordering;
}

/** Adds or removes a combatant, and sees to it that the turn stays with whoever has it. */
export async function keepingTurn(fight: Fight, work: () => Promise<unknown>): Promise<void> {
  const { combatant } = fight;
  reordering = true;
  try {
    await work();
    const turn = combatant ? fight.turns.indexOf(combatant) : -1;
    if (turn >= 0 && turn !== fight.turn) await fight.update({ turn }, { turnEvents: false });
  } finally {
    reordering = false;
  }
}
