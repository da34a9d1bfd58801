import { isMidiRolling } from "../../dnd5e/midi/index.js";

let underWay = 0;

/** Hooks name only the user who made a change, so the module notes when it is writing or rolling itself. */
export async function asOwnWrite<Result>(work: () => Promise<Result>): Promise<Result> {
  underWay++;
  try {
    return await work();
  } finally {
    underWay--;
  }
}

/** Midi-QOL also rolls and writes on the players' clients. */
export function isOwnWrite(userId: string): boolean {
  return (underWay > 0 && userId === game.user.id) || isMidiRolling();
}
