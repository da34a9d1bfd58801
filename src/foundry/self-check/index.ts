/** Tries out, in the Foundry that is running, each behaviour of the host that the module relies on. */
import { whileListening } from "../../dnd5e/perform/host.js";
import { message, TacticianError } from "../../engine/message.js";
import { setSetting } from "../settings.js";
import { INTERFACE_PROBES } from "./probes/interface.js";
import { MIDI_PROBE } from "./probes/midi.js";
import { MOVEMENT_PROBES } from "./probes/movement.js";
import { PLANNER_PROBE } from "./probes/planner.js";
import { QUERY_PROBES } from "./probes/queries.js";
import { SCENE_PROBES } from "./probes/scene.js";
import { SYSTEM_PROBES } from "./probes/system.js";
import { TURN_PROBES } from "./probes/turns.js";
import type { Probe } from "./probe.js";
import { reportOf, runProbes, type SelfCheckLine, type SelfCheckReport } from "./report.js";
import { buildStage, clearScratch, isScratchMessage, type Stage, view } from "./scratch.js";
import { systemVersion } from "../host/host.js";

/** The fight starts first, as it has when the module plays. */
const PROBES: readonly Probe<Stage>[] = [
  ...TURN_PROBES,
  PLANNER_PROBE,
  ...SCENE_PROBES,
  ...MOVEMENT_PROBES,
  ...SYSTEM_PROBES,
  MIDI_PROBE,
  ...QUERY_PROBES,
  ...INTERFACE_PROBES,
];

function keepFromPlayers(draft: ChatMessage.Implementation): void {
  if (isScratchMessage(draft)) draft.updateSource({ whisper: [game.user.id] });
}

async function probeAll(): Promise<SelfCheckLine[]> {
  const viewed = canvas.scene;
  let stage: Stage | undefined;
  const setUp = async (): Promise<void> => {
    await clearScratch();
    stage = await buildStage();
  };
  const cleanUp = async (): Promise<void> => {
    try {
      if (viewed && game.scenes.has(viewed.id ?? "")) await view(viewed);
    } finally {
      await clearScratch();
    }
  };
  return [
    ...(await runProbes([{ name: message("SelfCheck.probe.setUp"), run: setUp }], undefined)),
    ...(stage ? await runProbes(PROBES, stage) : []),
    ...(await runProbes([{ name: message("SelfCheck.probe.cleanUp"), run: cleanUp }], undefined)),
  ];
}

class SelfChecker {
  #running = false;

  get isRunning(): boolean {
    return this.#running;
  }

  /** A pass lets Autopilot run on this version of dnd5e, and a failure takes that back. */
  async run(): Promise<SelfCheckReport> {
    if (!game.user.isActiveGM) throw new TacticianError(message("SelfCheck.activeGmOnly"));
    if (game.paused) throw new TacticianError(message("SelfCheck.paused"));
    if (this.#running) throw new TacticianError(message("SelfCheck.alreadyRunning"));
    this.#running = true;
    try {
      const report = reportOf(await whileListening({ preCreateChatMessage: keepFromPlayers }, probeAll));
      await setSetting("checkedSystem", report.passed ? systemVersion() : "");
      return report;
    } finally {
      this.#running = false;
    }
  }
}

export const selfChecker = new SelfChecker();
