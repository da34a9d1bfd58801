import { isShownArea } from "../dnd5e/perform/area-template.js";
import { message } from "../engine/message.js";
import { onActorUpdated, onChatMessage, onTokenMoved, onWallUpdated } from "./manual-play/hearing.js";
import { answerCall, callHolder, isLeaderTab, becomeLeaderTab } from "./turn/leader-tab.js";
import { allControllers, attempt, controllerOf, notify, publish } from "./client.js";
import { watchDisplay } from "./display.js";
import { onFightEnd } from "./fight/end.js";
import { forgetRecord, noteRecordChange } from "./fight/record.js";
import { isViewed } from "./fight/tracker.js";
import { type Entrant, type Fight } from "./host/host.js";
import { preparePreviews, hover } from "./preview/hover.js";
import { shownForecast } from "./preview/forecast.js";
import { updateDanger } from "./preview/insights.js";
import { dropPreviews } from "./preview/previews.js";
import { markStale } from "./fight/readings.js";
import { isDoorSwing } from "./scene/doors.js";
import { dropMap } from "./scene/scene-map.js";
import { onEveryChange } from "./host/hooks.js";
import { hostActorAround, systemActor, systemMessage } from "./host/documents.js";
import { debounced } from "./scheduling.js";
import { onTurnChange, refresh, resumeFight } from "./turn/tracker-events.js";
import { redrawZones } from "./scene/zone-pictures.js";

/** Changes come in bursts, and one new plan does for all of them. */
const REFRESH_MS = 50;

const refreshSoon = debounced(REFRESH_MS, () => {
  if (game.combat?.started) void attempt(callHolder);
  if (isLeaderTab() && game.combats.some(({ started }) => started)) void attempt(redrawZones);
  void shownForecast.compare();
  void Promise.all(allControllers().map(refresh))
    .then(() => hover.update())
    .then(preparePreviews);
});

function onTableChange(): void {
  if (!game.user?.isGM) return;
  dropPreviews();
  publish();
  refreshSoon();
}

export function onSceneChange(): void {
  dropMap();
  onTableChange();
}

function onActorChange(changed: object): void {
  const actor = hostActorAround(changed);
  if (actor) markStale(actor);
  onTableChange();
}

function onFightUpdate(fight: Fight): void {
  noteRecordChange(fight);
  onTableChange();
}

/** The fights pass to the newest tab of whoever is the active GM now. */
function watchLeaderTab(): void {
  let [wasActiveGm, wasLeaderTab] = [false, false];
  const onUserChange = (): void => {
    if (game.user.isActiveGM && !wasActiveGm) void attempt(becomeLeaderTab);
    wasActiveGm = game.user.isActiveGM;
    void attempt(answerCall);
    if (wasLeaderTab === isLeaderTab()) return;
    wasLeaderTab = !wasLeaderTab;
    for (const fight of game.combats) forgetRecord(fight);
    if (wasLeaderTab) return pickUpFights();
    for (const controller of allControllers()) controller.resign();
    if (wasActiveGm) notify("info", message("Table.otherTab"));
  };
  for (const hook of ["userConnected", "updateUser"] as const) Hooks.on(hook, onUserChange);
  onUserChange();
}

/** A token can only walk on the canvas, so whoever is playing on it stops cleanly. */
function onCanvasTearDown(): void {
  for (const controller of allControllers()) {
    if (controller.playingId || (controller.untilPlayer && isViewed(controller))) controller.stop();
    controller.closeSuggestion();
  }
}

function onCanvasReady(): void {
  dropMap();
  hover.clear();
  if (game.ready) pickUpFights();
}

function pickUpFights(): void {
  if (game.user.isGM) for (const fight of game.combats) resumeFight(controllerOf(fight));
  onTableChange();
}

function onRecovery(entrant: Entrant, periods: Iterable<string>): void {
  const { combat } = entrant;
  if (combat && [...periods].includes("turnStart")) controllerOf(combat).recoveries.note(entrant, combat.round);
}

export function registerHooks(): void {
  Hooks.on("createWall", onSceneChange);
  Hooks.on("deleteWall", onSceneChange);
  Hooks.on("updateWall", (_, change) => (isDoorSwing(change) ? onTableChange() : onSceneChange()));
  onEveryChange(["Region", "RegionBehavior", "Scene"], (changed) => isShownArea(changed) || onSceneChange());
  onEveryChange(["Actor", "Item", "ActiveEffect"], onActorChange);
  onEveryChange(["Token", "Combatant", "AmbientLight"], onTableChange);
  // Foundry 14 has regions instead.
  onEveryChange(["MeasuredTemplate"], (changed) => isShownArea(changed) || onTableChange());
  Hooks.on("ready", watchLeaderTab);
  Hooks.on("canvasTearDown", onCanvasTearDown);
  Hooks.on("canvasReady", onCanvasReady);
  Hooks.on("combatTurnChange", (fight, prior, current) => {
    if (game.user.isGM) onTurnChange(controllerOf(fight), prior, current);
    void attempt(() => callHolder(0));
  });
  Hooks.on("createCombat", onTableChange);
  Hooks.on("updateCombat", onFightUpdate);
  Hooks.on("deleteCombat", onFightEnd);
  // The GM may have turned to another encounter.
  Hooks.on("renderCombatTracker", publish);
  Hooks.on("moveToken", onTokenMoved);
  Hooks.on("updateWall", (wall, change, _, userId) => onWallUpdated(wall.parent, change, userId));
  Hooks.on("createChatMessage", (posted, _, userId) => onChatMessage(systemMessage(posted), userId));
  Hooks.on("hoverToken", (token, entered) => hover.point(token.document, entered));
  Hooks.on("dnd5e.postCombatRecovery", onRecovery);
  Hooks.on("updateActor", (actor, _, options, userId) => onActorUpdated(systemActor(actor), options, userId));

  watchDisplay((now, before) => {
    const fields = ["dangerShown", "suggestion", "preview"] as const;
    if (fields.some((field) => now[field] !== before[field])) void attempt(updateDanger);
  });
}
