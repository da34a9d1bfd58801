/** NPCs' answers to the cards and rolls that people post. */
import { type HostMessage, valueAt } from "../../dnd5e/perform/documents.js";
import { acChange, readMessage, resistedChange } from "../../dnd5e/perform/messages.js";
import { spendAction } from "../../engine/rules/economy/budget.js";
import { combatantOf, findCombatant } from "../../engine/rules/creature/creature.js";
import { damageFactorOf } from "../../engine/rules/odds/damage.js";
import { blockersOf, isCountered } from "../../engine/rules/procedure/action.js";
import { isRescued, resistsLegendarily } from "../../engine/rules/procedure/d20.js";
import { offerReactions } from "../../engine/rules/procedure/reactions.js";
import type { Procedure } from "../../engine/rules/procedure/run.js";
import type { RolledDamage } from "../../engine/rules/procedure/table.js";
import { acBonusOf } from "../../engine/rules/targeting/reaction-options.js";
import { statsOf } from "../../engine/rules/creature/effective-stats.js";
import type { SimulationState } from "../../engine/model/state.js";
import { changeBudget, changeLedger, saveRecord } from "../fight/record.js";
import { readFight } from "../fight/read-fight.js";
import { controllerOf, isOwnWrite } from "../client.js";
import { budgetOf, type Turn } from "../fight/tracker.js";
import { MODULE_ID, requireToken } from "../host/host.js";
import { modeOf } from "../fight/modes.js";
import { answerAtTable, answerLapse } from "./answer.js";
import { type Deed, deedOf, placeInFight, tokenOf } from "./deeds.js";
import { announceRuling } from "./rulings.js";
import { findMessage, systemMessage } from "../host/documents.js";
import type { Session } from "../fight/controller.js";

const FUMBLE = 1;
const RECENT_MESSAGES = 100;
const COUNTERED = `flags.${MODULE_ID}.countered`;

export function onChatMessage(posted: HostMessage, userId: string): void {
  const facts = isOwnWrite(userId) ? undefined : readMessage(posted);
  const turn = facts && !facts.own && placeInFight(facts)?.turn;
  if (!turn) return;
  const { fight } = turn;
  const controller = controllerOf(fight);
  void controller.enqueue(async (session) => {
    const { state } = await readFight(fight);
    const deed = deedOf(fight, state, posted);
    const origin = findMessage(facts.originId);
    // dnd5e goes on to a spell's attack roll before anyone can counter it.
    if (!deed || valueAt(origin, COUNTERED)) return;
    const { kind, damageTypes } = facts;
    if (kind === "save" || kind === "check") return followSave(session, deed, deedOf(fight, state, origin));
    if (kind === "healing") return;
    const critical = facts.critical || (kind === "damage" && !!controller.latestDeed?.critical);
    controller.latestDeed = { ...deed, turn: turn.key, critical };
    if (kind === "usage") return followUse(session, turn, state, deed);
    if (kind === "attack") return followAttack(session, state, deed);
    // Damage to which a creature is immune changes no hit points, so only its roll shows it.
    const { by, action } = deed;
    const targets = deed.targets.filter((id) =>
      damageTypes.every((type) => damageFactorOf(statsOf(combatantOf(state, id)), { type }) === 0),
    );
    await answerAtTable(session, by.id, offerReactions({ event: "exposed", by: by.id, action, targets, damageTypes }));
  });
}

async function followUse(session: Session, turn: Turn, state: SimulationState, deed: Deed): Promise<void> {
  const { card, by, action, targets, facts } = deed;
  if (!action) return;
  const { fight } = turn;
  const isOwnTurn = turn.entrant.token?.uuid === by.id;
  const budget = budgetOf(turn);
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
    changeBudget(fight, turn.key, { ...paid, disengaged: budget.disengaged || disengages });
  }
  // Whoever aims at someone gives its place away.
  if (targets.length > 0 && !state.options.knowsPositions) changeLedger(fight, by.id, { lastSeenAt: by.position });
  await saveRecord(fight);

  const { name } = by;
  await answerAtTable(session, by.id, isCountered(by, action, targets), {
    async conclude(countered) {
      if (!countered) return;
      // Under the 2024 rules the slot has come back, and the card's button must not refund it again.
      const changes = { [COUNTERED]: true, ...(facts.paid && state.rules === "2024" && { "system.deltas": null }) };
      await announceRuling(session, card, "countered", { name, action: action.name }, changes);
    },
  });
  if (action.spellLevel !== undefined) await answerLapse(session, by.id, "casts");
  if (targets.length === 0 || valueAt(card, COUNTERED)) return;
  await answerAtTable(session, by.id, blockersOf(action, targets), {
    async conclude(blockers) {
      for (const { name } of blockers) await announceRuling(session, card, "blocked", { name, action: action.name });
    },
  });
  if (!action.attack) return;
  await answerAtTable(session, by.id, offerReactions({ event: "targeted", by: by.id, action, targets }), {
    async conclude({ disadvantage, redirectedTo }) {
      if (disadvantage) await announceRuling(session, card, "disadvantage", { name });
      if (redirectedTo)
        await announceRuling(session, card, "redirected", { name, target: combatantOf(state, redirectedTo).name });
    },
  });
}

async function followAttack(session: Session, state: SimulationState, deed: Deed): Promise<void> {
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
    await answerAtTable(session, by.id, offerReactions(trigger, hits(before) ? {} : { reactors: [] }), {
      async conclude({ taken, damageFactor }) {
        const ac = taken.reduce((sum, reaction) => sum + acBonusOf(reaction.action), before);
        const ruling = !hits(ac) ? "misses" : damageFactor < 1 ? "halved" : ac > before && "stillHits";
        const values = { name: by.name, target: target.name, total, ac };
        if (ruling) await announceRuling(session, card, ruling, values, acChange(card, index, ac));
      },
    });
  }
  await answerLapse(session, by.id, "attacks");
  for (const id of deed.targets) await answerLapse(session, id, "attacked");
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
async function followSave(session: Session, { card, facts, by: { id, name } }: Deed, cause?: Deed): Promise<void> {
  const { action, by } = cause ?? {};
  const impact = facts.kind === "save" ? action?.impacts.find(({ save }) => save) : undefined;
  const { total = Infinity, dc = impact?.save?.dc ?? 0 } = facts;
  if (total >= dc) return;
  const mayResist = facts.kind === "save" && modeOf(requireToken(id), session.fight) !== "off";
  function* answer(): Procedure<"rescued" | "resisted" | false> {
    if (yield* isRescued({ by: by?.id ?? id, action, impact, targets: [id], total, ac: dc })) return "rescued";
    return (
      mayResist &&
      (yield* resistsLegendarily(id, { sourceId: by?.id, impact: impact ?? {}, rolled: damageRolledFor(cause) })) &&
      "resisted"
    );
  }
  await answerAtTable(session, id, answer(), {
    conclude: async (ruling) =>
      ruling && announceRuling(session, card, ruling, { name }, ruling === "resisted" ? resistedChange() : {}),
  });
}
