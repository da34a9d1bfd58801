import { message } from "../../engine/message.js";
import { freshBudget } from "../../engine/rules/budget.js";
import { LAIR_INITIATIVE, lairActors, legendaryActors } from "../../engine/rules/procedure/legendary.js";
import { endTurn, startTurn } from "../../engine/rules/procedure/turn.js";
import type { SimulationState } from "../../engine/rules/state.js";
import { askGm, declining, modeNow } from "../asking/choices.js";
import { DECLINE } from "../asking/prompts.js";
import { changeRecord, recordOf, saveRecord } from "../fight-record.js";
import { bothSidesStand, readFight } from "../fight-state.js";
import { modeOf } from "../flags.js";
import { type Entrant, requireToken, type TokenDoc } from "../host.js";
import { planView } from "../planner/planner.js";
import { onUndo, recorded } from "./history.js";
import { runAtTable } from "./live-table.js";
import { playPlan } from "./play.js";
import { attempt, type Session, showing, whisper } from "./session.js";
import { isCurrent, latestTurn, type Turn } from "./tracker.js";

/**
 * Ends the turn before, and offers the legendary and lair actions that come between the two. The new turn is noted
 * first, so that none of this can happen twice. Answers whether all went well.
 */
export async function passInto(session: Session, turn: Turn): Promise<boolean> {
  const { fight, round, entrant } = turn;
  const prior = latestTurn(fight);
  const ended = await recorded(fight, undefined, async () => {
    if (prior) onUndo(message("Table.undoLabel.tracker"), () => rewind(turn, prior));
    const record = recordOf(fight);
    const begun = [...(record.round === round ? record.begun : []), entrant.id ?? ""];
    changeRecord(fight, { round, begun, started: false });
    await saveRecord(fight);
    return !prior || attempt(() => keepUp(session, prior.entrant, endTurn));
  });
  await whisper(session);
  const offered = await attempt(async () => {
    const { state } = await readFight(fight);
    const afterId = prior?.entrant.token?.uuid;
    if (afterId && !prior.entrant.isDefeated) {
      for (const { id } of legendaryActors(state, afterId)) await offerOutOfTurn(session, turn, id, "legendary");
    }
    for (const { id } of lairActors(state)) {
      if (lairActsBetween(requireToken(id), prior, turn)) await offerOutOfTurn(session, turn, id, "lair");
    }
  });
  return ended && offered;
}

/** Runs the rules for the start of a turn, once. */
export function beginTurn(session: Session, { fight, entrant }: Turn): Promise<void> {
  return recorded(fight, undefined, async () => {
    changeRecord(fight, { started: true });
    await saveRecord(fight);
    await keepUp(session, entrant, startTurn);
  });
}

async function keepUp(session: Session, { token }: Entrant, procedure: typeof startTurn): Promise<void> {
  if (token) await runAtTable(session, procedure(token.uuid, { byHand: modeOf(token, session.fight) === "off" }));
}

async function rewind(from: Turn, to: Turn): Promise<boolean> {
  const index = to.fight.turns.indexOf(to.entrant);
  if (isCurrent(from) && index >= 0) await to.fight.update({ round: to.round, turn: index });
  return isCurrent(to);
}

/** A lair acts on its count and loses ties. */
function lairActsBetween({ actor }: TokenDoc, prior: Turn | undefined, next: Turn): boolean {
  const { lair } =
    (actor?.system as { resources?: { lair?: { value: boolean; initiative: number | null } } }).resources ?? {};
  if (!lair?.value) return false;
  const isBefore = ({ entrant }: Turn): boolean => (entrant.initiative ?? 0) >= (lair.initiative ?? LAIR_INITIATIVE);
  if (prior?.round === next.round) return isBefore(prior) && !isBefore(next);
  return (!!prior && isBefore(prior)) || !isBefore(next);
}

function mayAct(state: SimulationState, id: string, kind: "legendary" | "lair"): boolean {
  const able = kind === "lair" ? lairActors(state) : legendaryActors(state, "");
  return bothSidesStand(state) && able.some((creature) => creature.id === id);
}

async function offerOutOfTurn(session: Session, next: Turn, id: string, kind: "legendary" | "lair"): Promise<void> {
  const token = requireToken(id);
  const { name } = token;
  const mode = modeNow(token, session.fight);
  const view = await readFight(session.fight);
  if (mode === "off" || session.signal.aborted || !mayAct(view.state, id, kind)) return;
  const plan = await showing("thinking", message("Table.status.thinking", { name }), () =>
    planView("other", view, id, { budget: freshBudget(kind), alternatives: 0 }),
  );
  if (!plan.chosen.steps.some(({ type }) => type === "action")) return;
  const title = message(`Ask.${kind}.title`, { name });
  const { reason } = plan.chosen;
  if (mode === "suggest") {
    const options = [{ key: "use", label: message("Ask.use") }, declining()];
    const question = { title, text: message(`Ask.${kind}.text`, { name }), options, advice: { key: "use", reason } };
    if ((await askGm(session, { ...question, kind: "legendary" }, { plan })) === DECLINE) return;
  }
  const run = {
    plan,
    key: `${next.key}:${kind}:${id}`,
    reach: "all",
    unattended: mode !== "suggest",
    isWanted: () => true,
  } as const;
  try {
    await showing("running", message("Table.status.running", { name }), () => playPlan(session, run));
  } finally {
    await whisper(session, message("Whisper.heading", { name: title, reason }));
  }
}
