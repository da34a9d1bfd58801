import type { FightController } from "../fight/controller.js";

/** Adds or removes a combatant, and sees to it that the turn stays with whoever has it. */
export async function keepingTurn(controller: FightController, work: () => Promise<unknown>): Promise<void> {
  const { fight } = controller;
  const { combatant } = fight;
  controller.isReordering = true;
  try {
    await work();
    const turn = combatant ? fight.turns.indexOf(combatant) : -1;
    if (turn >= 0 && turn !== fight.turn) await fight.update({ turn }, { turnEvents: false });
  } finally {
    controller.isReordering = false;
  }
}
