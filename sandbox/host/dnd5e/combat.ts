import { Combat } from "../documents/combat.js";
import type { Combatant } from "../documents/combatant.js";
import type { Actor5e } from "./actor.js";

/** Recovers what comes back during a fight, one combatant after another. */
export class Combat5e extends Combat {
  override async _onStartTurn(starting: Combatant): Promise<void> {
    for (const combatant of this.combatants.contents) {
      await this.#recover(combatant, combatant === starting ? ["turnStart", "turn"] : ["turn"]);
    }
  }

  override _onEndTurn(combatant: Combatant): Promise<void> {
    return this.#recover(combatant, ["turnEnd"]);
  }

  async #recover(combatant: Combatant, periods: string[]): Promise<void> {
    const { hooks, settings } = this.client;
    const actor = combatant.actor as Actor5e | null;
    if (combatant.isDefeated || !hooks.call("dnd5e.preCombatRecovery", combatant, periods)) return;
    if (periods.includes("turnEnd") && actor?.system.resources?.legact?.spent) {
      await actor.update({ "system.resources.legact.spent": 0 });
    }
    const autoRecharge = settings.get("dnd5e", "autoRecharge");
    const recharges = periods.includes("turnStart") && actor?.type === "npc" && autoRecharge !== "no";
    for (const item of actor?.items.contents ?? []) {
      const pools = [
        { path: "system.uses", uses: item.system.uses },
        ...[...(item.system.activities ?? [])].map(({ id, uses }) => ({ path: `system.activities.${id}.uses`, uses })),
      ];
      for (const { path, uses } of pools) {
        if (!uses?.spent) continue;
        if (uses.recovery.some(({ period }) => periods.includes(period))) await item.update({ [`${path}.spent`]: 0 });
        else if (recharges) await uses.rollRecharge({}, {}, { create: autoRecharge !== "silent" });
      }
    }
    hooks.callAll("dnd5e.postCombatRecovery", combatant, periods);
  }
}
