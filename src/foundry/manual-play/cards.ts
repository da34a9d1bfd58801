/** NPCs' answers to the cards and rolls that people post. */
import { valueAt } from "../../dnd5e/perform/documents.js";
import { acChange, readMessage, resistedChange } from "../../dnd5e/perform/messages.js";
import { spentMark, spendAction } from "../../engine/rules/economy/budget.js";
import { combatantOf, findCombatant } from "../../engine/rules/creature/creature.js";
import { damageFactorOf } from "../../engine/rules/odds/damage.js";
import { blockersOf, isCountered } from "../../engine/rules/procedure/action.js";
import { isRescued, resistsLegendarily } from "../../engine/rules/procedure/d20.js";
import type { Procedure } from "../../engine/rules/procedure/run.js";
import type { RolledDamage } from "../../engine/rules/procedure/table.js";
import { acBonusOf } from "../../engine/rules/targeting/reaction-options.js";
import { statsOf } from "../../engine/rules/creature/effective-stats.js";
import type { SimulationState } from "../../engine/model/state.js";
import { changeBudget, changeLedger, changeRecord, notePart, recordOf } from "../fight/record.js";
import { readFight } from "../fight/read-fight.js";
import { budgetOf } from "../fight/tracker.js";
import { findToken, MODULE_ID, requireToken, type Fight } from "../host/host.js";
import { modeOf } from "../fight/modes.js";
import { CardAnswers } from "./answer.js";
import { type Deed, deedOf, tokenOf } from "./deeds.js";
import { announceRuling } from "./rulings.js";
import { findMessage, systemMessage } from "../host/documents.js";
import type { Session } from "../fight/controller.js";
import { rewound } from "../turn/logbook.js";
import type { Log, Waiting } from "../fight/under-way.js";
import { message, TacticianError } from "../../engine/message.js";
import { saveIn } from "../../engine/model/parts.js";
import { raiseEvent } from "../../engine/rules/procedure/events.js";
import { handOversOfUse } from "../../engine/rules/procedure/hand-over.js";
import { afterActionByHand } from "../../engine/rules/procedure/by-hand.js";

const FUMBLE = 1;
const RECENT_MESSAGES = 100;
/** The part of an answer that comes before all others. */
const CHARGED = "charged";
const COUNTERED = `flags.${MODULE_ID}.countered`;

/** The names of the combatants who have used or attacked with something by hand after this card, and were not heard. */
export function unheardSince(fight: Fight, cardId: string | undefined): string[] {
  const recent = game.messages.contents.slice(-RECENT_MESSAGES);
  const { waiting = [] } = recordOf(fight);
  const names = recent.slice(recent.findIndex(({ id }) => id === cardId) + 1).flatMap((posted) => {
    const facts = !waiting.some((each) => each.kind === "card" && each.cardId === posted.id) && readMessage(posted);
    return facts && !facts.own && ["usage", "attack"].includes(facts.kind) ? (tokenOf(fight, facts)?.name ?? []) : [];
  });
  return [...new Set(names)];
}

/** Goes on from where a reload has left the answers, if one has. */
export async function followCard(session: Session, waiting: Waiting<"card">, log?: Log): Promise<void> {
  const { fight } = session;
  const { id, cardId, part } = waiting;
  const { state: live } = await readFight(fight, findToken(id));
  const state = log ? rewound(live, log, 0) : live;
  const deed = deedOf(fight, state, findMessage(cardId));
  const origin = findMessage(deed?.facts.originId);
  const answers = new CardAnswers(session, id, part === CHARGED ? undefined : part, log);
  // dnd5e goes on to a spell's attack roll before anyone can counter it.
  if (deed && !valueAt(origin, COUNTERED)) {
    const isSave = deed.facts.kind === "save" || deed.facts.kind === "check";
    await (isSave
      ? followSave(answers, deed, deedOf(fight, state, origin))
      : followDeed(answers, waiting, state, deed));
  }
  if (answers.isCatchingUp) throw new TacticianError(message("Table.cutShort.changed"));
}

async function followDeed(
  answers: CardAnswers,
  waiting: Waiting<"card">,
  state: SimulationState,
  deed: Deed,
): Promise<void> {
  const { session } = answers;
  const { fight } = session;
  const { kind } = deed.facts;
  const critical = deed.facts.critical || (kind === "damage" && !!recordOf(fight).latestCard?.critical);
  changeRecord(fight, { latestCard: { key: waiting.key, cardId: waiting.cardId, critical } });
  if (kind === "usage" && !waiting.part) {
    chargeUse(fight, waiting, state, deed);
    notePart(fight, CHARGED);
  }
  const follow = kind === "usage" ? followUse : kind === "attack" ? followAttack : followDamage;
  await follow(answers, state, deed);
  // An attack comes first, as it may be what gives its maker away.
  if (kind === "attack" || (kind === "usage" && !deed.action?.attack))
    await answers.play("ambush", afterActionByHand(deed.by.id));
}

/** Damage to which a creature is immune changes no hit points, so only its roll shows it. */
function followDamage(answers: CardAnswers, state: SimulationState, deed: Deed): Promise<void> {
  const {
    by,
    action,
    facts: { damageTypes },
  } = deed;
  const targets = deed.targets.filter((id) =>
    damageTypes.every((type) => damageFactorOf(statsOf(combatantOf(state, id)), { type }) === 0),
  );
  return answers.play("exposed", raiseEvent({ event: "exposed", by: by.id, action, targets, damageTypes }));
}

function chargeUse(fight: Fight, { key, turnId }: Waiting, state: SimulationState, deed: Deed): void {
  const { by, action, targets, facts } = deed;
  if (!action) return;
  const isOwnTurn = turnId === by.id;
  const budget = budgetOf({ fight, key });
  if (action.cost === "reaction" || (!isOwnTurn && action.attack && !by.profile.resources.legact)) {
    changeLedger(fight, by.id, { reactionUsed: true });
  } else if (isOwnTurn) {
    const paid = spendAction(state, by, action, targets, budget);
    // One card may stand for Dash, Disengage or Hide; the doubt goes to whoever used it.
    const disengages = by.profile.actions.some(
      ({ source, maneuvers }) =>
        source?.itemId === facts.itemId &&
        (source?.activityId ?? facts.activityId) === facts.activityId &&
        maneuvers?.includes("disengage"),
    );
    changeBudget(fight, key, { ...paid, disengaged: budget.disengaged || disengages });
  }
  if (action.oncePerFight)
    changeLedger(fight, by.id, { marks: [...new Set([...(by.marks ?? []), spentMark(action)])] });
  // Whoever aims at someone gives its place away.
  if (targets.length > 0 && !state.options.knowsPositions) changeLedger(fight, by.id, { lastSeenAt: by.position });
}

async function followUse(answers: CardAnswers, state: SimulationState, deed: Deed): Promise<void> {
  const { session } = answers;
  const { card, by, action, targets, facts } = deed;
  if (!action) return;
  const { name } = by;
  await answers.play("counter", isCountered(by, action, targets), async (countered) => {
    if (!countered) return;
    // Under the 2024 rules the slot has come back, and the card's button must not refund it again.
    const changes = { [COUNTERED]: true, ...(facts.paid && state.rules === "2024" && { "system.deltas": null }) };
    await announceRuling(session, card, "countered", { name, action: action.name }, changes);
  });
  if (action.spellLevel !== undefined) await answers.lapse(by.id, "casts");
  if (!valueAt(card, COUNTERED)) {
    for (const line of handOversOfUse(state, by, action.id, targets)) session.controller.notices.tell(line, "warning");
  }
  if (targets.length === 0 || valueAt(card, COUNTERED)) return;
  await answers.play("block", blockersOf(action, targets), async (blockers) => {
    for (const { name } of blockers) await announceRuling(session, card, "blocked", { name, action: action.name });
  });
  if (!action.attack) return;
  await answers.play(
    "targeted",
    raiseEvent({ event: "targeted", by: by.id, action, targets }),
    async ({ disadvantage, redirectedTo }) => {
      if (disadvantage) await announceRuling(session, card, "disadvantage", { name });
      if (redirectedTo)
        await announceRuling(session, card, "redirected", { name, target: combatantOf(state, redirectedTo).name });
    },
  );
}

async function followAttack(answers: CardAnswers, state: SimulationState, deed: Deed): Promise<void> {
  const { session } = answers;
  const { card, facts, by, action } = deed;
  const { total = 0, natural, critical } = facts;
  const hits = (ac: number): boolean => critical || (natural !== FUMBLE && total >= ac);
  for (const [index, { ac: shown, ...who }] of facts.targets.entries()) {
    const target = findCombatant(state, tokenOf(session.fight, who)?.uuid);
    if (!target || shown === undefined || !hits(shown)) continue;
    // dnd5e adds no bonus to a flat AC, so the card may lack a Shield that is already up.
    const before = shown + statsOf(target).ac - target.profile.ac;
    const trigger = {
      event: "attacked",
      by: by.id,
      action,
      targets: [target.id],
      total,
      ac: before,
      critical,
    } as const;
    await answers.play(
      `hit ${index}`,
      raiseEvent(trigger, hits(before) ? {} : { reactors: [] }),
      async ({ taken, damageFactor }) => {
        const ac = taken.reduce((sum, reaction) => sum + acBonusOf(reaction.action), before);
        const ruling = !hits(ac) ? "misses" : damageFactor < 1 ? "halved" : ac > before && "stillHits";
        const values = { name: by.name, target: target.name, total, ac };
        if (ruling) await announceRuling(session, card, ruling, values, acChange(card, index, ac));
      },
    );
  }
  await answers.lapse(by.id, "attacks");
  for (const id of deed.targets) await answers.lapse(id, "attacked");
}

/** dnd5e rolls an area's damage before or after the saves, as its user likes. */
function damageRolledFor(cause: Deed | undefined): RolledDamage[] | undefined {
  const recent = game.messages.contents.slice(-RECENT_MESSAGES).map(systemMessage);
  const roll = recent.findLast((posted) => {
    const facts = readMessage(posted);
    return facts?.kind === "damage" && !!cause && facts.originId === cause.card.id;
  });
  return roll?.rolls.map(({ total, options }) => ({ amount: total, type: options.type ?? "" }));
}

/** A failed save or check, whose DC the roll or the card that called for it gives. */
async function followSave(answers: CardAnswers, { card, facts, by: { id, name } }: Deed, cause?: Deed): Promise<void> {
  const { session } = answers;
  const { action, by } = cause ?? {};
  const impact = facts.kind === "save" ? action?.impacts.find(saveIn) : undefined;
  const { total = Infinity, dc = (impact && saveIn(impact)?.dc) ?? 0 } = facts;
  if (total >= dc) return;
  const mayResist = facts.kind === "save" && modeOf(requireToken(id), session.fight) !== "off";
  function* answer(): Procedure<"rescued" | "resisted" | false> {
    if (yield* isRescued({ by: by?.id ?? id, action, impact, targets: [id], total, ac: dc })) return "rescued";
    return (
      mayResist &&
      (yield* resistsLegendarily(id, {
        sourceId: by?.id,
        impact: impact ?? { outcomes: [] },
        rolled: damageRolledFor(cause),
      })) &&
      "resisted"
    );
  }
  await answers.play(
    "save",
    answer(),
    async (ruling) =>
      ruling && announceRuling(session, card, ruling, { name }, ruling === "resisted" ? resistedChange() : {}),
  );
}
