/** The calls of the rules that dnd5e carries out. */
import { message, TacticianError } from "../../engine/message.js";
import type { Action } from "../../engine/rules/action.js";
import { nameOfAction } from "../../engine/rules/names.js";
import type { AsyncTable } from "../../engine/rules/procedure/table.js";
import {
  ammunitionIdOf,
  findActivity,
  keepingUncountedWeapon,
  rollingActivity,
  useActivity,
  type ActivityUse,
} from "./activities.js";
import { announce } from "./chat.js";
import { awaitingDependents, beginConcentration, concentrationOf, endConcentration } from "./concentration.js";
import { applyDamage, changeVitals, heal, rollDamage } from "./damage.js";
import type { SystemActor, SystemItem, SystemToken } from "./documents.js";
import { addEffect, removeEffect, showDisengage, updateEffect } from "./effect-writing.js";
import { actorOf, localize, whileTargeting } from "./host.js";
import { pay, remaining, rollRecharges } from "./resources.js";
import { rollAttack, rollCheck, rollDice, rollSave } from "./rolls.js";

export interface SystemTable extends Omit<
  AsyncTable,
  "read" | "move" | "split" | "chooseReaction" | "chooseResistance" | "report"
> {
  begin: (request: Parameters<AsyncTable["begin"]>[0] & { use?: ActivityUse }) => ReturnType<AsyncTable["begin"]>;
}

export interface SystemTableOptions {
  readonly tokenOf: (id: string) => SystemToken | null | undefined;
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
async function start(token: SystemToken, action: Action, use?: ActivityUse): Promise<Pick<Use, "cardId"> | undefined> {
  const actor = actorOf(token);
  const { source, spends = [] } = action;
  if (source && !actor.items.get(source.itemId)) return undefined;
  if (spends.some(({ resource, amount }) => remaining(actor, resource) < amount)) return undefined;
  const activity = findActivity(actor, source);
  if (activity) return awaitingDependents(actor, () => useActivity(token, activity, action, use));
  await pay(actor, spends);
  await announce(token, nameOf(action));
  return {};
}

/** `change` leaves `reactionUsed` and `marks` to the caller, as dnd5e has no place for them. */
export function createSystemTable({ tokenOf }: SystemTableOptions): SystemTable {
  /** By creature and item, as a reaction can come between an action and its rolls. */
  const uses = new Map<string, Use>();
  const useKey = (id: string, { source }: Pick<Action, "source">): string => `${id} ${source?.itemId ?? ""}`;

  const token = (id: string): SystemToken => {
    const found = tokenOf(id);
    if (!found) throw new TacticianError(message("Execution.noToken"));
    return found;
  };
  const actor = (id: string): SystemActor => actorOf(token(id));
  const tokens = (ids: readonly string[] = []): SystemToken[] => ids.flatMap((id) => tokenOf(id) ?? []);

  return {
    async begin({ id, action, step, use }) {
      const concentration = concentrationOf(actor(id));
      // The last arrow may be deleted by the attack roll, before its damage.
      const ammunition = actor(id).items.get(ammunitionIdOf(findActivity(actor(id), action.source), action) ?? "");
      const started = await whileTargeting(tokens(step.targets), () => start(token(id), action, use));
      if (!started) return "refused";
      uses.set(useKey(id, action), { ...started, ammunition, targets: step.targets });
      const now = concentrationOf(actor(id));
      if (action.concentration && (!now || now.id === concentration?.id)) await beginConcentration(actor(id), action);
      if (action.maneuvers?.includes("disengage") && action.cost !== "legendary") await showDisengage(actor(id), id);
      return "begun";
    },

    async rollAttack(request) {
      const { id, action, targetId } = request;
      const use = uses.get(useKey(id, action));
      if (use) use.targets = [targetId];
      const activity = rollingActivity(actor(id), action.source);
      const setup = {
        activity,
        attack: action.attack,
        name: nameOf(action),
        attackMode: action.source?.attackMode,
        ammunitionId: ammunitionIdOf(activity, action),
        cardId: use?.cardId,
      };
      return keepingUncountedWeapon(actor(id), action, () =>
        whileTargeting(tokens([targetId]), () => rollAttack(token(id), request, setup)),
      );
    },

    async rollDamage({ id, name, impact, critical }) {
      const use = impact.source && uses.get(useKey(id, impact));
      const setup = { ...use, activity: rollingActivity(actor(id), impact.source), name, critical };
      return whileTargeting(tokens(use?.targets), () => rollDamage(token(id), impact, setup));
    },

    spend: async ({ id, spends }) => pay(actor(id), spends),
    recharge: async ({ id }) => rollRecharges(token(id)),
    rollSave: async (request) => rollSave(token(request.id), request),
    rollCheck: async (request) => rollCheck(token(request.id), request),
    rollDice: async ({ id, formula, label }) => rollDice(token(id), formula, localize(label)),
    applyDamage: async ({ id, damage, factor }) => applyDamage(actor(id), damage, factor),
    heal: async ({ id, amount, temporary }) => heal(actor(id), amount, temporary),
    change: async ({ id, change }) => changeVitals(actor(id), change),
    addEffect: async ({ id, effect, sourceId }) =>
      addEffect(actor(id), { ...effect, sourceId }, tokenOf(sourceId)?.actor ?? undefined),
    updateEffect: async ({ id, key, ends }) => updateEffect(actor(id), key, ends),
    removeEffect: async ({ id, key }) => removeEffect(actor(id), key),
    endConcentration: async ({ id }) => endConcentration(actor(id)),
  };
}
