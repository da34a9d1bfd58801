import { reactionUsedElsewhere } from "../../dnd5e/midi/index.js";
import { readEffects } from "../../dnd5e/perform/effects/effects.js";
import { readVitals } from "../../dnd5e/read/vitals.js";
import { boardOf } from "../../engine/board/board.js";
import type { GridPosition } from "../../engine/board/types.js";
import { checkCombatantCount, checkTokenCount, LIMITS } from "../../engine/board/limits.js";
import { type Message, message, TacticianError } from "../../engine/message.js";
import { areEnemies, findCombatant, isUp } from "../../engine/rules/creature/creature.js";
import { knowsOf } from "../../engine/rules/perception/knowledge.js";
import { type Combatant, type SimulationState, withPlaces } from "../../engine/model/state.js";
import { addedModifiers } from "../added-modifiers.js";
import { changeLedger, recordOf } from "./record.js";
import { sideOf, tacticsOf, chosenTemperamentOf } from "../flags.js";
import { type Entrant, type Fight, rulesEdition, type TokenDoc } from "../host/host.js";
import { causeOf } from "../notices.js";
import { fetchStatBlocks, readingOf } from "./readings.js";
import { mapOf, type SceneMap } from "../scene/scene-map.js";
import { glowOfToken, readLighting } from "../scene/lights.js";
import { optionsOn } from "../scene/scene-settings.js";
import { inSlices } from "../scheduling.js";
import { isCreature } from "../host/documents.js";
import { numberAt } from "../../dnd5e/perform/documents.js";
import { isOnLevel, levelOf, isInView, viewedLevel } from "../host/levels.js";
import { isSummonedToken } from "../../dnd5e/perform/summons.js";
import { SUMMONED } from "../../engine/rules/creature/summoned.js";
import { withBarriers } from "../../engine/rules/movement/barriers.js";

export interface FightView {
  readonly state: SimulationState;
  readonly map: SceneMap;
  /** The combatants that are left out, each with a sentence on why. */
  readonly skipped: readonly { readonly id?: string; readonly why: Message }[];
}

/** The current combatant's comes first. */
function tokensOf({ combatant, turns }: Fight): TokenDoc[] {
  return [combatant, ...turns].flatMap((entrant) => entrant?.token ?? []);
}

/** A token in view if the fight has one, else one on the viewed scene, else the one where it is fought. */
function anchorOf(fight: Fight): TokenDoc | undefined {
  const tokens = tokensOf(fight);
  return tokens.find(isInView) ?? tokens.find(({ parent }) => parent === canvas.scene) ?? tokens[0];
}

export function sceneOf(fight: Fight): Scene.Implementation | undefined {
  return anchorOf(fight)?.parent ?? canvas.scene ?? undefined;
}

/**
 * The fight as it is now, viewed or not. It rolls and writes nothing. With a `subject` it is read for carrying something
 * out: on that token's scene and level, and with the hidden tokens outside the tracker, of which no plan need know.
 */
export async function readFight(fight: Fight, subject?: TokenDoc): Promise<FightView> {
  const anchor = subject ?? anchorOf(fight);
  const up = fight.turns.filter((entrant) => !entrant.isDefeated && !hasFallen(entrant.token));
  checkTokenCount(fight.turns.length);
  checkCombatantCount(up.length);
  const scene = anchor?.parent ?? canvas.scene;
  if (!scene) throw new TacticianError(message("Table.noScene"));
  const map = await mapOf(scene, anchor && !isInView(anchor) ? levelOf(anchor) : viewedLevel());
  await fetchStatBlocks(tokensOf(fight));
  const tokens = new Map(fight.turns.flatMap(({ token }) => (token?.actor ? [[token.actor.uuid, token.uuid]] : [])));
  const combatants = new Map<string, Combatant>();
  const skipped: FightView["skipped"][number][] = [];
  const read = (token: TokenDoc): Combatant => readCreature(token, fight, map, (uuid) => tokens.get(uuid));

  await inSlices(fight.turns, (entrant) => {
    try {
      const token = playableToken(entrant, map);
      const creature = read(token);
      combatants.set(token.uuid, entrant.isDefeated ? { ...creature, dead: true } : creature);
    } catch (error) {
      const why = message("Table.skipped", { name: entrant.name ?? "", why: causeOf(error) });
      skipped.push({ id: entrant.token?.uuid, why });
    }
  });
  let room = LIMITS.combatants - up.length;
  // Creatures outside the fight are still in the way, and in the blast.
  await inSlices(scene.tokens, (token: TokenDoc) => {
    if (combatants.has(token.uuid) || combatants.size >= LIMITS.tokens || !isBystander(token, map)) return;
    if (token.hidden ? !subject : !hasFallen(token) && room-- <= 0) return;
    try {
      combatants.set(token.uuid, { ...read(token), side: "neutral" });
    } catch (error) {
      // The host still stops a path at a token that could not be read.
      console.warn(error);
    }
  });

  const state = withBarriers({
    rules: rulesEdition(),
    options: optionsOn(scene),
    board: map.board,
    lighting: await readLighting(map, ({ uuid }) => combatants.has(uuid)),
    combatants: [...combatants.values()],
    ...(subject && { elsewhere: up.flatMap(({ token }) => (token && !combatants.has(token.uuid) ? token.uuid : [])) }),
    round: Math.max(1, fight.round),
    addedModifiers: addedModifiers(),
  });
  return { state: state.options.knowsPositions ? state : await withSightings(fight, state), map, skipped };
}

/** Throws the reason if the creature is not part of the state. */
export function creatureIn({ state, skipped }: FightView, id: string): Combatant {
  const creature = findCombatant(state, id);
  if (creature) return creature;
  throw new TacticianError(skipped.find((entry) => entry.id === id)?.why ?? message("Table.tokenGone"));
}

export function areBothSidesUp({ combatants }: SimulationState): boolean {
  const up = combatants.filter(isUp);
  return up.some(({ side }) => side === "monsters") && up.some(({ side }) => side === "party");
}

/** The fight that a token takes part in, preferring the one in the tracker. */
export function fightOf(token: TokenDoc): Fight | undefined {
  return [game.combat, ...game.combats].find(
    (fight): fight is NonNullable<typeof fight> => !!fight?.turns.some((entrant) => entrant.token?.uuid === token.uuid),
  );
}

/** Quicker than reading the creature, so that too large a fight is refused at once. */
function hasFallen(token: TokenDoc | null): boolean {
  const actor = token?.actor;
  return !!actor && (actor.statuses.has("dead") || (numberAt(actor, "system.attributes.hp.value") ?? 1) <= 0);
}

function playableToken({ token }: Entrant, map: SceneMap): TokenDoc {
  if (!token) throw new TacticianError(message("Table.noToken"));
  if (!token.actor) throw new TacticianError(message("Table.noActor"));
  if (token.parent !== map.scene) throw new TacticianError(message("Table.otherScene"));
  if (!isOnLevel(token, map.level)) throw new TacticianError(message("Table.otherLevel"));
  if (!map.contains(token)) throw new TacticianError(message("Table.offMap"));
  return token;
}

function isBystander(token: TokenDoc, map: SceneMap): boolean {
  return isCreature(token.actor) && isOnLevel(token, map.level) && map.contains(token);
}

function readCreature(
  token: TokenDoc,
  fight: Fight,
  map: SceneMap,
  idOfActor: (uuid: string) => string | undefined,
): Combatant {
  const { profile } = readingOf(token);
  const position = map.positionOf(token);
  const { orders, secretDoors } = tacticsOf(token);
  const board = boardOf(map.board);
  // The floor may have shifted since an order was given, and a walker cannot leave the ground.
  const grounded = ({ x, y }: GridPosition): GridPosition => ({
    x,
    y,
    z: board.relief.summit > 0 ? board.relief.solidHeightAt(board.indexOf(x, y)) : position.z,
  });
  const ledger = recordOf(fight).ledgers[token.uuid];
  return {
    id: token.uuid,
    name: token.name,
    side: sideOf(token),
    profile,
    position,
    span: map.spanOf(token),
    ...readVitals(token.actor, profile).vitals,
    effects: readEffects(token.actor, idOfActor),
    hidden: token.hidden,
    light: glowOfToken(token, map),
    temperament: chosenTemperamentOf(token),
    orders: orders && profile.speeds.fly === 0 ? withPlaces(orders, grounded) : orders,
    ...(secretDoors && { usesSecretDoors: true }),
    ...ledger,
    ...(isSummonedToken(token) && { marks: [...new Set([SUMMONED, ...(ledger?.marks ?? [])])] }),
    reactionUsed: !!ledger?.reactionUsed || (!!token.actor && reactionUsedElsewhere(token.actor)),
  };
}

/** Whether the other side can tell where the creature is. */
export function isPerceived(state: SimulationState, creature: Combatant): boolean {
  const enemy = state.combatants.find((other) => areEnemies(other, creature));
  return !!enemy && knowsOf(state, enemy, creature);
}

async function withSightings(fight: Fight, state: SimulationState): Promise<SimulationState> {
  const combatants: Combatant[] = [];
  await inSlices(state.combatants, (creature) => {
    const seen = isPerceived(state, creature);
    if (seen) changeLedger(fight, creature.id, { lastSeenAt: creature.position });
    combatants.push(seen ? { ...creature, lastSeenAt: creature.position } : creature);
  });
  return { ...state, combatants };
}
