import { isMidiRolling } from "../../dnd5e/midi/index.js";

let underWay = 0;

/** Hooks do not say who caused a change, so the module notes when it is writing or rolling itself. */
export async function asOwnWrite<Result>(work: () => Promise<Result>): Promise<Result> {
  underWay++;
  try {
    return await work();
  } finally {
    underWay--;
  }
}

export function isOwnWrite(): boolean {
  return underWay > 0 || isMidiRolling();
}
