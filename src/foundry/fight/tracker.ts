import { freshBudget } from "../../engine/rules/economy/budget.js";
import type { TurnBudget } from "../../engine/model/turn.js";
import { budgetLeft, recordOf } from "./record.js";
import type { Entrant, Fight, TokenDoc } from "../host/host.js";
import { isInView } from "../host/levels.js";
import { isNpc } from "../flags.js";

/** One combatant's turn in one round. */
export interface Turn {
  readonly fight: Fight;
  readonly round: number;
  readonly entrant: Entrant;
  readonly name: string;
  readonly key: string;
}

function turnOf(fight: Fight, round: number, entrant: Entrant): Turn {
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

/** The turn that comes before this one in the tracker's order. */
export function turnBefore({ fight, round, entrant }: Turn): Turn | undefined {
  const index = fight.turns.indexOf(entrant);
  const before = index > 0 || round > 1 ? fight.turns.at(index - 1) : undefined;
  return before && turnOf(fight, index > 0 ? round : round - 1, before);
}

/** The turns that the tracker has gone past since the last one began, in order, from at most `rounds` rounds back. */
export function turnsPassed({ fight, round, entrant }: Turn, rounds: number): Turn[] {
  const record = recordOf(fight);
  if (record.round === 0) return [];
  const lastId = record.begun.findLast((id) => fight.turns.some((each) => each.id === id));
  const passed: Turn[] = [];
  for (let each = Math.max(record.round, round - rounds); each <= round; each++) {
    const from = each === record.round ? fight.turns.findIndex(({ id }) => id === lastId) + 1 : 0;
    const to = each === round ? fight.turns.indexOf(entrant) : undefined;
    passed.push(...fight.turns.slice(from, to).map((other) => turnOf(fight, each, other)));
  }
  return passed.filter((turn) => !hasBegun(turn));
}

/** Whether the turn can be drawn and played: both need its scene on the canvas, and the level of the NPC that acts. */
export function isViewed({ fight, entrant }: { readonly fight: Fight; readonly entrant?: Entrant }): boolean {
  const npc = entrant?.token && !entrant.isDefeated && isNpc(entrant.token) ? entrant.token : undefined;
  if (npc && npc.parent === canvas.scene && !isInView(npc)) return false;
  return canvas.ready && fight.turns.some(({ token }) => token && isInView(token));
}

export function budgetOf({ fight, key }: Pick<Turn, "fight" | "key">): TurnBudget {
  return budgetLeft(fight, key) ?? freshBudget();
}

/** Whose turn it is, and what is left of it if it has had its start. */
export function turnUnderWay(fight: Fight): { id?: string; budget?: TurnBudget } {
  const turn = currentTurn(fight);
  return { id: turn?.entrant.token?.uuid, budget: turn && hasBegun(turn) ? budgetOf(turn) : undefined };
}

/** Moves the tracker back, and the world's clock with it. Answers whether it is there now. */
export async function rewind(from: Turn, to: Turn): Promise<boolean> {
  const { fight, round } = to;
  const turn = fight.turns.indexOf(to.entrant);
  if (isCurrent(from) && turn >= 0) {
    const rounds = round - from.round;
    const turns = rounds * fight.turns.length + turn - (fight.turn ?? 0);
    const delta = rounds * CONFIG.time.roundTime + turns * CONFIG.time.turnTime;
    await fight.update({ round, turn }, { direction: -1, worldTime: { delta } });
  }
  return isCurrent(to);
}
