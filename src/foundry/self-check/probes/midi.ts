import { isMidiOn, withMidi } from "../../../dnd5e/midi/index.js";
import { createSystemTable } from "../../../dnd5e/perform/table.js";
import { message } from "../../../engine/message.js";
import { freshBudget } from "../../../engine/rules/economy/budget.js";
import { runAsync } from "../../../engine/rules/procedure/run.js";
import { performStep } from "../../../engine/rules/procedure/step.js";
import type { AsyncTable } from "../../../engine/rules/procedure/table.js";
import { readFight } from "../../fight/read-fight.js";
import { sleep } from "../../../dnd5e/perform/waiting.js";
import { DUMMY, WEAPON } from "../dummy.js";
import { demand, noted, type Probe } from "../probe.js";
import type { Stage } from "../scratch.js";
import { Duel } from "./duel.js";

/** Time for a second application of the damage to show, if there is one. */
const AFTERMATH_MS = 1000;
/** The dummy resists the damage. A table may have its own rule for critical hits, so those are only noted. */
const HP_LOST = { miss: 0, hit: Math.floor(DUMMY.damage / 2) };
const OUTCOMES = ["miss", "hit", "criticalHit"] as const;

export const MIDI_PROBE: Probe<Stage> = {
  name: message("SelfCheck.probe.midi"),
  async run(stage) {
    if (!isMidiOn()) return { verdict: "skipped", detail: message("SelfCheck.noMidi") };
    const duel = new Duel(stage);
    const lines: string[] = [];
    const table: AsyncTable = {
      ...createSystemTable({ tokenOf: duel.tokenOf }),
      read: async () => (await readFight(stage.fight)).state,
      // A club moves nobody, and the dummy has no reaction or Legendary Resistance.
      split: () => Promise.resolve(),
      openDoors: () => Promise.resolve(),
      summon: () => Promise.resolve(null),
      dismiss: () => Promise.resolve(),
      move: () => Promise.resolve(),
      chooseReaction: () => Promise.resolve(null),
      chooseResistance: () => Promise.resolve(false),
      chooseToAvert: () => Promise.resolve(false),
      report: ({ key }) => Promise.resolve(void lines.push(key)),
    };
    const attack = performStep(duel.attackerId, duel.stepOf(duel.action(WEAPON)), freshBudget());
    const { refusal } = await runAsync(attack, withMidi(table, duel.tokenOf));
    await sleep(AFTERMATH_MS);
    const outcome = OUTCOMES.find((name) => lines.some((key) => key.endsWith(`.${name}`)));
    const lost = DUMMY.hp - duel.creature(duel.targetId).hp;
    demand({ refusal: [refusal, undefined], attacked: [outcome !== undefined, true] });
    if (outcome === "hit" || outcome === "miss") demand({ [`hp lost to a ${outcome}`]: [lost, HP_LOST[outcome]] });
    return noted({ outcome, lost, delegated: lines.some((key) => key.includes(".Midi.")) }, "passed");
  },
};
