import { midiHandlesConcentration } from "../../dnd5e/midi/index.js";
import type { SystemActor } from "../../dnd5e/perform/documents.js";
import { actionOf, type MessageFacts, readMessage } from "../../dnd5e/perform/messages.js";
import { message } from "../../engine/message.js";
import type { Action } from "../../engine/rules/action.js";
import { spendAction } from "../../engine/rules/budget.js";
import { combatantOf, withCombatant } from "../../engine/rules/creature.js";
import { afterDamageByHand } from "../../engine/rules/procedure/by-hand.js";
import { offerReactions } from "../../engine/rules/procedure/reactions.js";
import { ask, type Procedure, seeing } from "../../engine/rules/procedure/run.js";
import type { Combatant, SimulationState } from "../../engine/rules/state.js";
import { changeBudget, changeLedger, saveRecord } from "../fight-record.js";
import { fightOf, readFight } from "../fight-state.js";
import { modeOf } from "../flags.js";
import type { Fight, TokenDoc } from "../host.js";
import { notify } from "../notices.js";
import { takesPartIn } from "../turn/controller.js";
import { isOwnWrite } from "../turn/own-writes.js";
import { enqueue, type Session } from "../turn/session.js";
import { budgetOf, currentTurn, type Turn } from "../turn/tracker.js";
import { answerAtTable } from "./answer.js";

const FUMBLE = 1;

/** Something that a creature did by hand, as far as its chat message tells. */
interface Deed {
  readonly facts: MessageFacts;
  readonly by: Combatant;
  readonly action?: Action;
  readonly targets: readonly string[];
}

/** A loss of hit points names no attacker, so the blame goes to the turn's latest card. */
const latestDeeds = new WeakMap<Fight, { readonly turn: string; readonly deed: Deed; readonly critical: boolean }>();

/** Copies of a linked actor share it, so the one whose turn it is comes first. */
function tokenOf(
  fight: Fight,
  { tokenUuid, actorUuid }: { tokenUuid?: string; actorUuid?: string },
): TokenDoc | undefined {
  const tokens = [fight.combatant, ...fight.turns].flatMap((entrant) => entrant?.token ?? []);
  return tokens.find(({ uuid }) => uuid === tokenUuid) ?? tokens.find(({ actor }) => actor && actor.uuid === actorUuid);
}

/** The turn under way in the fight that the creature takes part in, and its token. */
function placeInFight(who: { tokenUuid?: string; actorUuid?: string }): { turn: Turn; token: TokenDoc } | undefined {
  for (const fight of game.combats) {
    const token = tokenOf(fight, who);
    const turn = token?.parent === canvas.scene && token && currentTurn(fightOf(token));
    if (turn && takesPartIn(turn.fight)) return { turn, token };
  }
  return undefined;
}

export function onChatMessage(posted: ChatMessage.Implementation): void {
  const facts = game.user.isActiveGM && !isOwnWrite() ? readMessage(posted) : undefined;
  const place = facts && !facts.own && placeInFight(facts);
  if (!place) return;
  const { turn, token } = place;
  void enqueue(turn.fight, async (session) => {
    const { state } = await readFight(turn.fight);
    const deed = deedOf(turn.fight, state, facts, token.uuid);
    if (!deed) return;
    if (facts.kind === "save") return resistFailedSave(session, state, deed, token);
    const latest = latestDeeds.get(turn.fight);
    const critical = facts.critical || (facts.kind === "damage" && !!latest?.critical);
    if (["usage", "attack", "damage"].includes(facts.kind))
      latestDeeds.set(turn.fight, { turn: turn.key, deed, critical });
    if (facts.kind === "usage") await followUse(session, turn, state, deed);
    if (facts.kind === "attack") await followAttack(session, deed);
    if (facts.kind === "damage") {
      // Damage to which a creature is immune changes no hit points, so only its roll shows it.
      const { by, action, targets } = deed;
      const { damageTypes } = facts;
      await answerAtTable(session, offerReactions({ event: "exposed", by: by.id, action, targets, damageTypes }));
    }
  });
}

function deedOf(fight: Fight, state: SimulationState, facts: MessageFacts, id?: string): Deed | undefined {
  const known = (id?: string): Combatant | undefined => state.combatants.find((creature) => creature.id === id);
  const by = known(id);
  const targets = facts.targets.flatMap((target) => known(tokenOf(fight, target)?.uuid)?.id ?? []);
  return by && { facts, by, action: actionOf(facts, by.profile.actions), targets };
}

async function followUse(session: Session, turn: Turn, state: SimulationState, deed: Deed): Promise<void> {
  const { by, action, targets, facts } = deed;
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

  const cause = { by: by.id, action, targets };
  if (action.spellLevel !== undefined) {
    const { countered } = await answerAtTable(session, offerReactions({ ...cause, event: "spell-cast" }));
    if (countered) return notify("warning", message("Table.byHand.countered", { name: by.name, action: action.name }));
  }
  if (action.attack && targets.length > 0) {
    const { disadvantage, redirectedTo } = await answerAtTable(
      session,
      offerReactions({ ...cause, event: "targeted" }),
    );
    if (disadvantage) notify("warning", message("Table.byHand.disadvantage", { name: by.name }));
    const target = redirectedTo && combatantOf(state, redirectedTo).name;
    if (target) notify("warning", message("Table.byHand.redirected", { name: by.name, target }));
  }
}

async function followAttack(session: Session, { facts, by, action }: Deed): Promise<void> {
  const { total, natural, critical } = facts;
  for (const { ac, ...who } of facts.targets) {
    const target = tokenOf(session.fight, who);
    if (!target || ac === undefined || total === undefined) continue;
    if (!critical && (natural === FUMBLE || total < ac)) continue;
    const trigger = { event: "attacked", by: by.id, action, targets: [target.uuid], total, ac, critical } as const;
    const { taken, acBonus } = await answerAtTable(session, offerReactions(trigger));
    const lasting = taken.flatMap((reaction) => reaction.action.impacts.flatMap(({ effects = [] }) => effects));
    const raised = lasting.reduce((sum, effect) => sum + (effect.ac ?? 0), ac + acBonus);
    if (!critical && total < raised)
      notify("warning", message("Table.byHand.misses", { name: by.name, target: target.name, total, ac: raised }));
  }
}

/** Offers Legendary Resistance for a save that the GM has rolled from someone's card. */
async function resistFailedSave(session: Session, state: SimulationState, save: Deed, token: TokenDoc): Promise<void> {
  const { fight } = session;
  const { by: saver, facts } = save;
  if (!saver.resources.legres || modeOf(token, fight) === "off") return;
  const card = game.messages.get(facts.originId ?? "");
  const origin = card && readMessage(card);
  const cause = origin && deedOf(fight, state, origin, tokenOf(fight, origin)?.uuid);
  const impact = cause?.action?.impacts.find(({ save }) => save);
  if (!cause || !impact?.save || (facts.total ?? Infinity) >= impact.save.dc) return;
  const { id, name } = saver;
  const resist = function* (): Procedure {
    if (!(yield* ask("chooseResistance", { id, sourceId: cause.by.id, impact, state }))) return;
    yield* ask("spend", { id, spends: [{ resource: "legres", amount: 1 }] });
    session.lines.push(message("Table.byHand.resisted", { name }));
    notify("warning", message("Table.byHand.resisted", { name }));
  };
  await answerAtTable(session, resist());
}

interface UpdateOptions {
  readonly isRest?: boolean;
  /** dnd5e notes the hit points from before the update. */
  readonly dnd5e?: { readonly hp?: { readonly value: number; readonly temp: number | null } };
}

/** dnd5e's own damage hook can come after the write has resolved, too late to tell whose write it was. */
export function onActorUpdated(actor: SystemActor, _changes: object, { isRest, dnd5e }: UpdateOptions): void {
  if (!dnd5e?.hp || isRest || !game.user.isActiveGM || isOwnWrite()) return;
  const { value, temp } = actor.system.attributes.hp;
  const hpBefore = dnd5e.hp.value + (dnd5e.hp.temp ?? 0);
  const amount = hpBefore - value - (temp ?? 0);
  const place = amount > 0 && placeInFight({ actorUuid: actor.uuid });
  if (!place || modeOf(place.token, place.turn.fight) === "off") return;
  const { turn, token } = place;
  void enqueue(turn.fight, async (session) => {
    const latest = latestDeeds.get(turn.fight);
    const blamed = latest?.turn === turn.key && latest.deed.by.id !== token.uuid ? latest : undefined;
    const { by, action, facts } = blamed?.deed ?? {};
    const wound = {
      amount,
      hpBefore,
      by: by?.id,
      action,
      damageTypes: facts?.damageTypes,
      critical: blamed?.critical,
    };
    const procedure = afterDamageByHand(token.uuid, wound);
    await answerAtTable(
      session,
      midiHandlesConcentration() ? seeing(withoutConcentration(token.uuid), procedure) : procedure,
      token.uuid,
    );
  });
}

/** Keeps the rules from rolling a save that Midi-QOL rolls. */
function withoutConcentration(id: string): (state: SimulationState) => SimulationState {
  return (state) => {
    const creature = state.combatants.find((combatant) => combatant.id === id);
    return creature?.hp ? withCombatant(state, { ...creature, concentratingOn: undefined }) : state;
  };
}
