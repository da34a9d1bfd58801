import { isConcealed } from "../../dnd5e/perform/secrecy.js";
import { type Message, message } from "../../engine/message.js";
import type { Action } from "../../engine/model/action.js";
import { nameOfAction } from "../../engine/rules/creature/names.js";
import { combatantOf } from "../../engine/rules/creature/creature.js";
import type { Table } from "../../engine/rules/procedure/table.js";
import type { SimulationState } from "../../engine/model/state.js";
import { requireLeaderTab } from "../fight/session.js";
import { isNpc } from "../flags.js";
import { findToken, requireToken } from "../host/host.js";
import { modeNow } from "../fight/modes.js";
import { planner, type PlanView } from "../worker/planner.js";
import { setting } from "../settings.js";
import { DECLINE, type Question } from "./prompts.js";
import { askPlayer, playerOf } from "./queries.js";
import { systemToken } from "../host/documents.js";
import type { Session } from "../fight/controller.js";
import type { TriggerEvent } from "../../engine/model/event.js";

/** The `displayName` modes in which everyone sees a token's name: on hover, and always. */
const PUBLIC_NAME_MODES: readonly number[] = [30, 50];

type Request<Method extends keyof Table> = Parameters<Table[Method]>[0];

/** The GM's answer. Silence declines, and the summary says so. */
export async function askGm(
  session: Session,
  question: Question,
  options: { plan?: PlanView; insist?: boolean; seconds?: number } = {},
): Promise<string> {
  const { controller } = session;
  const signal = options.insist ? session.tenure : session.signal;
  const key = await controller.during("waiting", message("Table.status.waitingForYou"), () =>
    controller.prompts.ask(question, { ...options, signal }),
  );
  requireLeaderTab(session);
  if (!key) session.lines.push(message("Whisper.unanswered", { question: question.title }));
  return key ?? DECLINE;
}

export async function chooseReaction(session: Session, request: Request<"chooseReaction">): Promise<string | null> {
  const { id, trigger, state } = request;
  const options = withoutWastedSlots(request.options);
  const token = requireToken(id);
  const mode = modeNow(token, session.controller);
  if (isNpc(token) && mode === "off") return null;
  // A creature that the GM has stopped goes no farther, so it does not leave anyone's reach.
  // Any other question stays open: stopping the NPCs must not cost a player's character its defence.
  const withdrawn = trigger.event === "leaves-reach" ? session.signal : session.tenure;
  const lapsed = (): boolean => withdrawn.aborted;
  const publicName = (id: string): string | Message => publicNameOf(id, state);
  const question: Question = {
    kind: "reaction",
    title: message("Ask.reaction.title", { name: token.name }),
    text: message(`Ask.reaction.toPlayer.${trigger.event}`, {
      by: publicName(trigger.by),
      target: targetOf(trigger, publicName),
    }),
    options: [...options.map((action) => ({ key: action.key, label: labelOf(action, options) })), declining()],
  };
  const player = lapsed() ? undefined : playerOf(token);
  let key = player && (await askPlayer(session, player, question, withdrawn));
  if (!key && !lapsed()) {
    const { use, reason } = await planner.ask("other", "react", state, { id, trigger, options });
    const advice = { key: use?.key ?? DECLINE, reason };
    const text = describe(trigger, (id) => combatantOf(state, id).name);
    key =
      mode === "autopilot"
        ? advice.key
        : await askGm(session, { ...question, text, advice }, { insist: !isNpc(token) });
  }
  return !key || key === DECLINE || lapsed() ? null : key;
}

export async function chooseResistance(session: Session, request: Request<"chooseResistance">): Promise<boolean> {
  const { id, sourceId, impact, state } = request;
  const token = requireToken(id);
  const mode = modeNow(token, session.controller);
  const worth = await planner.ask("other", "resist", state, { id, sourceId, impact });
  // The rules cannot weigh a save whose consequences they do not know.
  if (mode === "autopilot" && impact.outcomes.length > 0) return worth;
  const left = combatantOf(state, id).resources.legres ?? 0;
  const answer = await askGm(session, {
    kind: "resistance",
    title: message("Ask.resistance.title", { name: token.name }),
    text: message("Ask.resistance.text", { name: token.name, left }),
    options: [{ key: "resist", label: message("Ask.resistance.button") }, declining()],
    advice: worth
      ? { key: "resist", reason: message("Ask.resistance.worth") }
      : { key: DECLINE, reason: message("Ask.resistance.notWorth") },
  });
  return answer !== DECLINE;
}

/** A character's player decides, or else the GM. An NPC that the module plays decides for itself. */
export async function chooseToAvert(
  session: Session,
  { id, sourceId, advised }: Request<"chooseToAvert">,
  state: SimulationState,
): Promise<boolean> {
  const token = requireToken(id);
  if (isNpc(token) && modeNow(token, session.controller) !== "off") return advised;
  const question: Question = {
    kind: "gaze",
    title: message("Ask.gaze.title", { name: token.name }),
    text: message("Ask.gaze.text", { name: token.name, by: publicNameOf(sourceId, state) }),
    options: [
      { key: "avert", label: message("Ask.gaze.avert") },
      { key: DECLINE, label: message("Ask.gaze.look") },
    ],
  };
  const player = playerOf(token);
  const key = player && (await askPlayer(session, player, question, session.tenure));
  return (key ?? (await askGm(session, question, { insist: true }))) !== DECLINE;
}

/** With the setting on, damage to a character waits for the GM, and is otherwise left to be applied by hand. */
export async function mayApplyDamage(
  session: Session,
  { id, damage, factor }: Request<"applyDamage">,
): Promise<boolean> {
  const token = requireToken(id);
  if (isNpc(token) || !setting("holdPlayerDamage")) return true;
  const values = { name: token.name, amount: Math.floor(damage.reduce((sum, part) => sum + part.amount, 0) * factor) };
  const answer = await askGm(session, {
    kind: "damage",
    title: message("Ask.damage.title", values),
    text: message("Ask.damage.text", values),
    options: [
      { key: "apply", label: message("Ask.damage.apply") },
      { key: DECLINE, label: message("Ask.damage.hold") },
    ],
  });
  if (answer === DECLINE) session.lines.push(message("Whisper.damageHeld", values));
  return answer !== DECLINE;
}

export function declining(): Question["options"][number] {
  return { key: DECLINE, label: message("Ask.decline") };
}

/** Leaves out a higher slot that does nothing more than a lower one on offer. */
function withoutWastedSlots(options: readonly Action[]): Action[] {
  const effectOf = ({ id, impacts, when }: Action): string =>
    JSON.stringify([id, impacts, when], (key, value: unknown) =>
      ["source", "spellLevel"].includes(key) ? undefined : value,
    );
  return options.filter((action) => {
    const { spellLevel = 0, impacts } = action;
    const countersByLevel = impacts.some(({ test }) => test?.kind === "spellCheck");
    const isCheaper = (other: Action): boolean =>
      (other.spellLevel ?? 0) < spellLevel && effectOf(other) === effectOf(action);
    return countersByLevel || !options.some(isCheaper);
  });
}

/** Tells apart the slot levels and grips of one item. */
function labelOf(action: Action, all: readonly Action[]): Message {
  const name = nameOfAction(action);
  const hasTwin = all.some((other) => other !== action && other.name === action.name);
  if (hasTwin && action.spellLevel) return message("Ask.reaction.atLevel", { name, level: action.spellLevel });
  if (hasTwin && action.source?.attackMode === "twoHanded") return message("Ask.reaction.twoHanded", { name });
  return message("Ask.reaction.option", { name });
}

function publicNameOf(id: string, state: SimulationState): string | Message {
  const token = findToken(id);
  const isSeen = token && !isConcealed(systemToken(token), id, state);
  const known = isSeen && (!isNpc(token) || PUBLIC_NAME_MODES.includes(token.displayName ?? 0));
  return known ? token.name : message("Ask.reaction.someone");
}

function targetOf({ targets: [target] }: TriggerEvent, nameOf: (id: string) => string | Message): string | Message {
  return target ? nameOf(target) : message("Ask.reaction.someone");
}

/** For the GM, with the numbers. */
function describe(trigger: TriggerEvent, nameOf: (id: string) => string): Message {
  const { event, by, action, total = 0, ac = 0, amount = 0 } = trigger;
  const values = { by: nameOf(by), target: targetOf(trigger, nameOf), total, ac, amount };
  return message(`Ask.reaction.toGm.${event}`, { ...values, action: action ? nameOfAction(action) : "" });
}
