/** The calls of the rules that dnd5e carries out. */
import { message, type Message, TacticianError } from "../../engine/message.js";
import type { Action } from "../../engine/model/action.js";
import { nameOfAction } from "../../engine/rules/creature/names.js";
import type { AsyncTable } from "../../engine/rules/procedure/table.js";
import type { SimulationState } from "../../engine/model/state.js";
import {
  ammunitionIdOf,
  findActivity,
  keepingUncountedWeapon,
  rollingActivity,
  useActivity,
  type ActivityUse,
} from "./activities.js";
import { clearAreas, showArea, type AreaFrame } from "./area-template.js";
import { announce, ownMessage } from "./chat.js";
import { awaitingDependents, beginConcentration, concentrationOf, endConcentration } from "./concentration.js";
import { applyDamage, changeVitals, heal, rollDamage } from "./damage.js";
import type { HostScene, SystemActor, SystemItem, SystemToken } from "./documents.js";
import { addEffect, removeEffect, showDisengage, updateEffect } from "./effects/effect-writing.js";
import { actorOf, host, localize, whileTargeting } from "./host.js";
import { pay, remaining, rollRecharges } from "./resources.js";
import { rollAttack, rollCheck, rollDice, rollSave } from "./rolls.js";
import { isConcealed, isHidden, isSecretAction, whileSilencing } from "./secrecy.js";
import { summonActivityOf } from "./summons.js";
import { READY } from "../../engine/rules/economy/ready.js";

export interface SystemTable extends Omit<
  AsyncTable,
  | "read"
  | "move"
  | "openDoors"
  | "split"
  | "summon"
  | "dismiss"
  | "chooseReaction"
  | "chooseResistance"
  | "chooseToAvert"
  | "report"
> {
  begin: (request: Parameters<AsyncTable["begin"]>[0] & { use?: ActivityUse }) => ReturnType<AsyncTable["begin"]>;
  /** Ends a procedure, however it went. It never throws. */
  finish?: () => Promise<void>;
}

export interface SystemTableOptions {
  readonly tokenOf: (id: string) => SystemToken | null | undefined;
  /** Tells whom the party sees. Without it, only a creature's statuses do. */
  readonly read?: () => Promise<SimulationState>;
  /** Takes a line for the GM alone, about a roll that is not posted. */
  readonly report?: (line: Message) => unknown;
  /** With it, an area is shown on the canvas until `finish`. */
  readonly frame?: () => Promise<AreaFrame>;
}

/** What the later rolls of an action need to know about its beginning. */
interface Use {
  readonly cardId?: string;
  readonly ammunition?: SystemItem;
  targets: readonly string[];
}

function nameOf(action: Action): string {
  const name = nameOfAction(action);
  return typeof name === "string" ? name : localize(name);
}

/** Pays for an action and shows it in chat. Returns nothing, with nothing spent, if it cannot be taken. */
async function start(
  token: SystemToken,
  action: Action,
  secret: boolean,
  use?: ActivityUse,
): Promise<Pick<Use, "cardId"> | undefined> {
  const actor = actorOf(token);
  const { source, spends = [] } = action;
  if (source && !actor.items.get(source.itemId)) return undefined;
  if (spends.some(({ resource, amount }) => remaining(actor, resource) < amount)) return undefined;
  const activity = findActivity(actor, source) ?? summonActivityOf(actor, action);
  const card = ownMessage(token, { secret });
  if (activity) return awaitingDependents(actor, () => useActivity(token, activity, action, card, use));
  await pay(actor, spends);
  await announce(nameOf(action), card);
  return {};
}

/** `change` leaves `reactionUsed` and `marks` to the caller, as dnd5e has no place for them. */
export function createSystemTable({ tokenOf, read, report, frame }: SystemTableOptions): Required<SystemTable> {
  /** By creature and item, as a reaction can come between an action and its rolls. */
  const uses = new Map<string, Use>();
  const useKey = (id: string, { source }: Pick<Action, "source">): string => `${id} ${source?.itemId ?? ""}`;

  const token = (id: string): SystemToken => {
    const found = tokenOf(id);
    if (!found) throw new TacticianError(message("Execution.noToken"));
    return found;
  };
  const actor = (id: string): SystemActor => actorOf(token(id));

  /** Unseen creatures whose last action has given them away. */
  const exposed = new Set<string>();
  const scenesWithAreas = new Set<HostScene>();
  const isSecret = async (id: string): Promise<boolean> =>
    exposed.has(id) ? isHidden(token(id)) : isConcealed(token(id), id, await read?.());
  const quietly = <Result>(id: string, secret: boolean, work: () => Promise<Result>): Promise<Result> =>
    secret ? whileSilencing(token(id), work) : work();

  /** Players see the GM's target marks, and a card lists them. */
  async function aiming<Result>(
    id: string,
    secret: boolean,
    ids: readonly string[],
    work: () => Promise<Result>,
  ): Promise<Result> {
    const state = secret || ids.length === 0 ? undefined : await read?.();
    const marked = ids.flatMap((targetId) => {
      const target = tokenOf(targetId);
      return secret || !target || isConcealed(target, targetId, state) ? [] : target;
    });
    return whileTargeting(marked, () => quietly(id, secret, work));
  }

  /** dnd5e 6 and other modules post messages about a change to a creature. */
  const changing = async <Result>(id: string, work: (changed: SystemActor) => Promise<Result>): Promise<Result> =>
    quietly(id, await isSecret(id), () => work(actor(id)));

  return {
    async begin({ id, action, step, use }) {
      const secret = isSecretAction(token(id), { id, action, step }, await read?.());
      const concentration = concentrationOf(actor(id));
      const activity = findActivity(actor(id), action.source);
      // The last arrow may be deleted by the attack roll, before its damage.
      const ammunition = actor(id).items.get(ammunitionIdOf(activity, action) ?? "");
      const started = await aiming(id, secret, step.targets, () => start(token(id), action, secret, use));
      if (!started) return "refused";
      uses.set(useKey(id, action), { ...started, ammunition, targets: step.targets });
      if (action.attack && !secret) exposed.add(id);
      else exposed.delete(id);
      const now = concentrationOf(actor(id));
      if (action.concentration && (!now || now.id === concentration?.id)) await beginConcentration(actor(id), action);
      if (action.maneuvers?.includes("disengage") && action.cost !== "legendary") await showDisengage(actor(id), id);
      const scene = host().canvas?.scene;
      if (step.placement && frame && scene && !secret) {
        scenesWithAreas.add(scene);
        await showArea(scene, await frame(), { name: nameOf(action), placement: step.placement, activity });
      }
      return "begun";
    },

    async rollAttack(request) {
      const { id, action, targetId } = request;
      const secret = await isSecret(id);
      const use = uses.get(useKey(id, action));
      if (use) use.targets = [targetId];
      const roll = (): ReturnType<typeof rollAttack> => {
        const activity = rollingActivity(actor(id), action.source);
        const ammunitionId = ammunitionIdOf(activity, action);
        return rollAttack(token(id), request, {
          activity,
          name: nameOf(action),
          ammunitionId,
          cardId: use?.cardId,
          secret,
        });
      };
      return keepingUncountedWeapon(actor(id), action, () => aiming(id, secret, [targetId], roll));
    },

    async rollDamage({ id, name, impact, critical }) {
      const secret = await isSecret(id);
      const { targets = [], ...use } = (impact.source && uses.get(useKey(id, impact))) ?? {};
      return aiming(id, secret, targets, () =>
        rollDamage(token(id), impact, {
          ...use,
          activity: rollingActivity(actor(id), impact.source),
          name,
          critical,
          secret,
        }),
      );
    },

    async rollSave(request) {
      const { id } = request;
      const secret = await isSecret(id);
      return quietly(id, secret, () => rollSave(token(id), request, secret));
    },

    async rollCheck(request) {
      const { id, skill } = request;
      const secret = (skill === "stealth" && !actor(id).hasPlayerOwner) || (await isSecret(id));
      return quietly(id, secret, () => rollCheck(token(id), request, secret));
    },

    async rollDice({ id, formula, label }) {
      const secret = await isSecret(id);
      const total = await quietly(id, secret, () => rollDice(token(id), formula, { flavor: localize(label), secret }));
      if (secret) await report?.(message("Execution.rolls", { name: token(id).name, label, total }));
      return total;
    },

    async recharge({ id }) {
      for (const line of await quietly(id, true, () => rollRecharges(token(id)))) await report?.(line);
    },

    async addEffect({ id, effect, sourceId }) {
      const giver = tokenOf(sourceId);
      const secret = !!giver && sourceId !== id && (await isSecret(sourceId));
      const add = (bearer: SystemActor): Promise<void> =>
        addEffect(bearer, { ...effect, sourceId }, giver?.actor ?? undefined, secret);
      return effect.id === READY ? quietly(id, true, () => add(actor(id))) : changing(id, add);
    },

    spend: async ({ id, spends }) => pay(actor(id), spends),
    applyDamage: ({ id, damage, factor }) => changing(id, (target) => applyDamage(target, damage, factor)),
    heal: ({ id, amount, temporary }) => changing(id, (target) => heal(target, amount, temporary)),
    change: ({ id, change }) => changing(id, (target) => changeVitals(target, change)),
    updateEffect: async ({ id, key, ends }) => updateEffect(actor(id), key, ends),
    removeEffect: ({ id, key }) => changing(id, (bearer) => removeEffect(bearer, key)),
    endConcentration: ({ id }) => changing(id, endConcentration),

    async finish() {
      for (const scene of new Set([...scenesWithAreas, host().canvas?.scene])) if (scene) await clearAreas(scene);
    },
  };
}
