import { message } from "../engine/message.js";
import { onChatMessage } from "./by-hand/cards.js";
import { onTokenMoved } from "./by-hand/moves.js";
import { onActorUpdated } from "./by-hand/wounds.js";
import { answerCall, callHolder, isInCharge, takeCharge } from "./charge.js";
import { stop } from "./commands.js";
import { watchDisplay } from "./display.js";
import { onFightEnd } from "./fight-end.js";
import { forgetRecord } from "./fight-record.js";
import { type Fight, MODULE_ID, type TokenDoc, untypedHooks } from "./host.js";
import { clearHover, onHover, onPreviewKey, preparePreviews, updatePreview } from "./hover.js";
import { updateDanger } from "./insights.js";
import { notify } from "./notices.js";
import { dropPreviews } from "./planner/previews.js";
import { markStale } from "./readings.js";
import { dropMap } from "./scene-map.js";
import { onTurnChange, refresh, resumeFight } from "./turn/controller.js";
import { clearHistory } from "./turn/history.js";
import { noteRecovery } from "./turn/recovery.js";
import { attempt, interrupt, isUnderWay } from "./turn/session.js";
import { closeSuggestion } from "./turn/suggestion.js";

/** Changes come in bursts, and one new plan does for all of them. */
const REFRESH_MS = 50;

let refreshTimer: ReturnType<typeof setTimeout> | undefined;
let wasActiveGm = false;
let wasInCharge = false;

function onTableChange(): void {
  if (!game.user?.isGM) return;
  dropPreviews();
  clearTimeout(refreshTimer);
  refreshTimer = setTimeout(() => {
    if (game.combat?.started) void attempt(callHolder);
    void refresh().then(updatePreview).then(preparePreviews);
  }, REFRESH_MS);
}

export function onSceneChange(): void {
  dropMap();
  onTableChange();
}

interface Embedded {
  readonly documentName: string;
  readonly parent: Embedded | null;
}

function onActorChange(changed: Embedded): void {
  if (changed.documentName === "Actor") markStale(changed as Actor.Implementation);
  else if (changed.parent) return onActorChange(changed.parent);
  onTableChange();
}

function onFightUpdate(fight: Fight, changes: object, _options: object, userId: string): void {
  if ("flags" in changes && (userId !== game.user.id || !isInCharge()) && !isUnderWay(fight)) forgetRecord(fight);
  onTableChange();
}

/** The fight passes to the newest tab of whoever is the active GM now. */
function onUserChange(): void {
  if (game.user.isActiveGM && !wasActiveGm) void attempt(takeCharge);
  wasActiveGm = game.user.isActiveGM;
  void attempt(answerCall);
  if (wasInCharge === isInCharge()) return;
  wasInCharge = !wasInCharge;
  if (wasInCharge) {
    for (const fight of game.combats) forgetRecord(fight);
    return pickUpFight();
  }
  interrupt();
  closeSuggestion();
  // What the other client does from now on could not be undone from here.
  clearHistory();
  if (wasActiveGm) notify("info", message("Table.otherTab"));
}

function onCanvasReady(): void {
  dropMap();
  clearHover();
  closeSuggestion();
  if (game.ready) pickUpFight();
}

function pickUpFight(): void {
  resumeFight(game.combat);
  onTableChange();
}

export function registerHooks(): void {
  const hooks = untypedHooks();
  const onEveryChange = (kinds: readonly string[], listener: (...args: never[]) => void): void => {
    for (const kind of kinds) for (const verb of ["create", "update", "delete"]) hooks.on(verb + kind, listener);
  };
  onEveryChange(["Wall", "Region", "RegionBehavior", "Scene"], onSceneChange);
  onEveryChange(["Actor", "Item", "ActiveEffect"], onActorChange);
  onEveryChange(["Token", "Combatant"], onTableChange);
  hooks.on("ready", () => {
    for (const hook of ["userConnected", "updateUser"]) hooks.on(hook, onUserChange);
    onUserChange();
    pickUpFight();
  });
  hooks.on("canvasReady", onCanvasReady);
  hooks.on("combatTurnChange", onTurnChange);
  hooks.on("combatTurnChange", () => attempt(() => callHolder(0)));
  hooks.on("updateCombat", onFightUpdate);
  hooks.on("deleteCombat", onFightEnd);
  hooks.on("moveToken", onTokenMoved);
  hooks.on("createChatMessage", onChatMessage);
  hooks.on("hoverToken", (token: { document: TokenDoc }, entered: boolean) => onHover(token.document, entered));
  hooks.on("dnd5e.postCombatRecovery", noteRecovery);
  hooks.on("updateActor", onActorUpdated);

  watchDisplay((now, before) => {
    const fields = ["dangerShown", "suggestion", "preview"] as const;
    if (fields.some((field) => now[field] !== before[field])) void attempt(updateDanger);
  });
}

export function registerKeys(): void {
  game.keybindings.register(MODULE_ID, "stop", {
    name: "NPCTACTICIAN.Keys.stop",
    editable: [{ key: "KeyX" }],
    restricted: true,
    onDown: () => stop(),
  });
  game.keybindings.register(MODULE_ID, "preview", {
    name: "NPCTACTICIAN.Keys.preview",
    editable: [{ key: "KeyP" }],
    restricted: true,
    onDown: () => onPreviewKey(true),
    onUp: () => onPreviewKey(false),
  });
}
