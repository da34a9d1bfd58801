import { valueAt } from "../../../dnd5e/perform/documents.js";
import { message } from "../../../engine/message.js";
import type { Fight } from "../../host/host.js";
import { until } from "../../../dnd5e/perform/waiting.js";
import { demand, type ProbeFinding, type Heard, noted, overhear, type Probe } from "../probe.js";
import type { Stage } from "../scratch.js";

const TURN = "combatTurnChange";
const RECOVERY = "dnd5e.postCombatRecovery";
const RECOVERY_MS = 3000;
/** How long to listen for a hook that should not come. */
const SILENCE_MS = 500;

function isTurnEvent({ hook, details: [, periods] }: Heard): boolean {
  return hook === TURN || [...(periods as Iterable<string>)].includes("turnStart");
}

/** The turn hook and dnd5e's recovery, in the order in which they follow a step of the tracker. */
async function eventsAfter(step: () => Promise<unknown>, patienceMs: number): Promise<Heard[]> {
  const heard = await overhear([TURN, RECOVERY], async (soFar) => {
    await step();
    await until(() => new Set(soFar.filter(isTurnEvent).map(({ hook }) => hook)).size === 2, patienceMs);
  });
  return heard.filter(isTurnEvent);
}

function announced(events: readonly Heard[]): unknown[] {
  return events.filter(({ hook }) => hook === TURN).map(({ details: [, , now] }) => valueAt(now, "combatantId"));
}

const idAt = (fight: Fight, turn: number): unknown => fight.turns[turn]?.id;

export const TURN_PROBES: readonly Probe<Stage>[] = [
  {
    name: message("SelfCheck.probe.turnStart"),
    async run({ fight }: Stage): Promise<ProbeFinding | void> {
      const first = await eventsAfter(() => fight.startCombat(), RECOVERY_MS);
      const second = await eventsAfter(() => fight.nextTurn(), RECOVERY_MS);
      demand({ startCombat: [announced(first), [idAt(fight, 0)]], nextTurn: [announced(second), [idAt(fight, 1)]] });
      const order = second.map(({ hook }) => hook);
      return noted({ order }, order.includes(RECOVERY) ? "passed" : "noted");
    },
  },
  {
    name: message("SelfCheck.probe.goingBack"),
    async run({ fight }: Stage): Promise<ProbeFinding | void> {
      const events = await eventsAfter(() => fight.previousTurn(), SILENCE_MS);
      return noted({ hooks: events.map(({ hook }) => hook) });
    },
  },
];
