import { stop, suggest } from "../../foundry/commands.js";
import { display, watchDisplay } from "../../foundry/display.js";
import { isNpc, chosenTemperamentOf, tacticsOf } from "../../foundry/flags.js";
import { modeOf } from "../../foundry/fight/modes.js";
import { MODULE_ID, type Fight, type TokenDoc } from "../../foundry/host/host.js";
import { setting } from "../../foundry/settings.js";
import { openForecast } from "../forecast/forecast-window.js";
import { isPlaying, openPanel } from "../panel/plan-panel.js";
import { orderLines } from "../token-names.js";
import { say } from "../wording.js";
import { button, element, keepFocus, selectField, shielded } from "./elements.js";
import { canPress, pressIfEnabled, watchPresses } from "./presses.js";
import { explainMode, nameOfMode, pickTactic, tacticChoices, withSelection } from "./tactic-fields.js";
import { onTacticsChange, openTactics } from "./tactics-window.js";
import { openSceneSettings } from "./scene-window.js";
import { sceneOf } from "../../foundry/fight/read-fight.js";

interface Tracker {
  readonly viewed?: Fight | null;
}

const OUR_CONTROLS = ".npc-tactician-toolbar :is(button, select), .npc-tactician-chip";

/** The sidebar's tracker, and its popped-out copy. */
const trackers = new Map<Tracker, HTMLElement>();

function labelled(name: string, press: () => unknown): HTMLButtonElement {
  return button(say(`Tracker.${name}`), say(`Tracker.${name}Hint`), press);
}

function toolbar(fight: Fight): HTMLElement {
  const token = fight.started ? fight.combatant?.token : undefined;
  const npcActs = Boolean(token && isNpc(token));
  const panel = labelled("panel", () => {
    openPanel();
    if (npcActs && display().activity === "idle" && !display().suggestion) void suggest();
  });
  const run = isPlaying(display())
    ? Object.assign(labelled("stop", stop), { className: "stop" })
    : Object.assign(
        labelled("run", () => pressIfEnabled("runUntilPlayer")),
        { className: "run", disabled: !canPress("runUntilPlayer") },
      );
  const modes = tacticChoices("mode", [fight], say("Tracker.worldMode", { mode: nameOfMode(setting("mode")) }));
  return element(
    "div",
    { className: `${MODULE_ID} npc-tactician-toolbar` },
    selectField(say("Tracker.mode"), modes, (value) => pickTactic("mode", [fight], value)),
    element(
      "div",
      { className: "buttons" },
      panel,
      run,
      labelled("forecast", () => openForecast(fight)),
      labelled("scene", () => openSceneSettings(sceneOf(fight))),
    ),
  );
}

function chip(token: TokenDoc, fight: Fight): HTMLElement {
  const mode = modeOf(token, fight);
  const temperament = chosenTemperamentOf(token);
  const parts = [
    nameOfMode(mode),
    temperament && say(`Temperament.${temperament}`),
    ...orderLines(tacticsOf(token).orders),
  ];
  const made = button(parts.filter(Boolean).join(" · "), explainMode(token, fight), () =>
    openTactics(withSelection(token)),
  );
  return Object.assign(made, { className: `npc-tactician-chip ${mode}` });
}

function decorate({ viewed: fight }: Tracker, html: HTMLElement): void {
  for (const ours of html.querySelectorAll(".npc-tactician-toolbar, .npc-tactician-chip")) ours.remove();
  if (!fight) return;
  const header = html.querySelector(".combat-tracker-header");
  if (header) header.after(shielded(toolbar(fight)));
  else html.prepend(shielded(toolbar(fight)));
  for (const row of html.querySelectorAll<HTMLElement>("[data-combatant-id]")) {
    const token = fight.combatants.get(row.dataset.combatantId!)?.token;
    if (token && isNpc(token)) (row.querySelector(".token-name") ?? row).append(shielded(chip(token, fight)));
  }
  keepFocus(html, OUR_CONTROLS);
}

function refresh(): void {
  for (const [tracker, html] of trackers) {
    if (html.isConnected) decorate(tracker, html);
    else trackers.delete(tracker);
  }
}

export function registerTracker(): void {
  Hooks.on("renderCombatTracker", (tracker: Tracker, html: HTMLElement) => {
    if (!game.user.isGM) return;
    trackers.set(tracker, html);
    decorate(tracker, html);
  });
  watchDisplay((now, before) => {
    if (isPlaying(now) !== isPlaying(before)) refresh();
  });
  // Drawing it all again would close a list that the GM has open.
  watchPresses(() => {
    for (const html of trackers.values()) {
      html.querySelector(".npc-tactician-toolbar .run")?.toggleAttribute("disabled", !canPress("runUntilPlayer"));
    }
  });
  onTacticsChange(refresh);
}
