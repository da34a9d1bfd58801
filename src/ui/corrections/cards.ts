/** Each item's text beside what is played of it. */
import { isMultiattack } from "../../dnd5e/read/items/items.js";
import type { rulesOf } from "../../dnd5e/read/own-abilities.js";
import { markedTextOf } from "../../dnd5e/read/unread-sentences.js";
import type { Action } from "../../engine/model/action.js";
import { sayAction, sayTrait } from "../../engine/wording/say-back.js";
import { localize } from "../../foundry/host/host.js";
import { say } from "../wording.js";
import { piecesOf } from "./marked-text.js";
import { othersWithItem } from "./sharing.js";
import type { Sheet, Subject } from "./sheet.js";
import { routineText } from "./stat-block.js";
import { describeResource } from "../../dnd5e/read/resources.js";

export interface SaidLine {
  readonly words: string;
  readonly tone?: "doubt" | "quiet";
}

/** Higher slots only add dice, so a spell is said at its lowest. */
export function sayBack({ actions, traits }: ReturnType<typeof rulesOf>, repertoire: readonly Action[]): SaidLine[] {
  const lowest = Math.min(...actions.map(({ spellLevel = 0 }) => spellLevel));
  const said = [
    ...actions.filter(({ spellLevel = 0 }) => spellLevel === lowest).map((action) => sayAction(action, repertoire)),
    ...traits.map((trait) => sayTrait(trait, repertoire)),
  ];
  return [...new Set(said.map(localize))].map((words) => ({ words }));
}

function limitsOf({ actor }: Sheet, actions: readonly Action[]): SaidLine[] {
  const keys = new Set(actions.flatMap(({ spends = [] }) => spends.map(({ resource }) => resource)));
  return [...keys].flatMap((key) => {
    const { kind, max, rechargeOn = 0 } = describeResource(actor, key);
    if (kind === "recharge") return { words: say("Sheet.recharge", { roll: rechargeOn }) };
    return kind === "uses" ? { words: say("Sheet.uses", { max }) } : [];
  });
}

/** Why the item is not fully played, unless the GM's corrections have settled that. */
function doubtsAbout(sheet: Sheet, { ref, id, entries }: Subject): string[] {
  const { allowed = [], routines } = sheet.form;
  if (sheet.isRewritten(ref)) return [];
  const open = entries.filter(
    ({ item, withholding }) => !(withholding && allowed.includes(id)) && !(isMultiattack(item) && routines.length > 0),
  );
  return [...new Set(open.flatMap(({ unread }) => (unread ? localize(unread) : [])))];
}

export function saidOf(sheet: Sheet, subject: Subject): SaidLine[] {
  const draft = sheet.draftFor(subject.ref);
  const fault = draft && sheet.faultIn(draft);
  if (fault) return [{ words: localize(fault.why), tone: "doubt" }];
  const { actions } = sheet;
  const routines = subject.entries.flatMap((entry) => [
    ...(entry.routines ?? []),
    ...(entry.routinesOf?.(actions) ?? []),
  ]);
  const lines = [
    ...sayBack(sheet.rulesOf(subject), actions),
    ...limitsOf(sheet, sheet.rulesOf(subject).actions),
    ...(routines.length > 0
      ? [{ words: routines.map((routine) => routineText(routine, actions)).join(`; ${say("Sheet.or")} `) }]
      : []),
    ...doubtsAbout(sheet, subject).map((words) => ({ words, tone: "doubt" as const })),
  ];
  if (lines.length > 0) return lines;
  const isIdle = sheet.isRewritten(subject.ref) || subject.entries.every(({ ignored }) => ignored);
  return [{ words: say(isIdle ? "Sheet.nothingPlayed" : "Sheet.inTheNumbers"), tone: "quiet" }];
}

function statusOf(sheet: Sheet, subject: Subject, isForbidden: boolean): string {
  if (isForbidden) return "forbidden";
  if (sheet.isRewritten(subject.ref)) return "rewritten";
  if (doubtsAbout(sheet, subject).length === 0)
    return subject.entries.every(({ ignored }) => ignored) ? "ignored" : "played";
  const { actions, traits } = sheet.rulesOf(subject);
  return actions.length + traits.length > 0 || subject.entries.some(({ routines }) => routines?.length)
    ? "partly"
    : "unread";
}

export function cardOf(sheet: Sheet, subject: Subject, isOpen: boolean): object {
  const { ref, id, name, entries } = subject;
  const { forbidden, allowed = [], atWill = [], riders, routines } = sheet.form;
  const { actions } = sheet.rulesOf(subject);
  const isForbidden = forbidden.includes(id) || actions.some(({ key }) => forbidden.includes(key));
  const isRewritten = sheet.isRewritten(ref);
  const isRationed = entries.some((entry) => entry.actions?.some(({ oncePerFight }) => oncePerFight));
  const isCorrected =
    isRewritten ||
    isForbidden ||
    [...allowed, ...atWill, ...riders.map(({ action }) => action)].includes(id) ||
    (routines.length > 0 && entries.some(({ item }) => isMultiattack(item)));
  const others = isCorrected && entries.length > 0 ? othersWithItem(sheet.actor, ref).length : 0;
  const status = statusOf(sheet, subject, isForbidden);
  const switches = [
    !isRewritten &&
      entries.some(({ withholding }) => withholding) && { name: "allowed", checked: allowed.includes(id) },
    !isRewritten && isRationed && { name: "atWill", checked: atWill.includes(id) },
    (actions.length > 0 || isForbidden) && { name: "forbidden", checked: isForbidden },
  ];
  const buttons = [
    others > 0 && { edit: "share", label: say("Sheet.saveForAll", { count: others + 1 }) },
    isRewritten && { edit: "reset", label: entries.length > 0 ? say("Sheet.reset") : say("Sheet.remove") },
    isOpen ? { edit: "fold", label: say("Sheet.done") } : { edit: "open", label: say("Sheet.edit") },
  ];
  return {
    ...{ ref, id, name, status },
    badge: say(`Sheet.Status.${status}`),
    text: entries[0] ? piecesOf(markedTextOf(entries[0])) : [],
    said: saidOf(sheet, subject),
    switches: switches.flatMap((each) => (each ? { ...each, label: say(`Sheet.Switch.${each.name}`) } : [])),
    buttons: buttons.filter(Boolean),
  };
}
