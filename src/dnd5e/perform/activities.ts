/** Finding the real activity behind an action, and using it. */
import type { Action } from "../../engine/model/action.js";
import type { HostSource } from "../../engine/model/vocabulary.js";
import type { MessageConfig } from "./chat.js";
import {
  valueAt,
  type Activity,
  type ConsumptionTarget,
  type Data,
  type SystemActor,
  type SystemToken,
} from "./documents.js";
import { actorOf } from "./host.js";
import { pay, remaining } from "./resources.js";

/** The others open a dialog or wait for a click on the canvas, whatever they are told. */
const RUN_WITHOUT_DIALOG = new Set(["attack", "save", "damage", "heal", "utility", "check", "forward"]);

/** Calls `activity.use`, or does what another module wants done in its place. */
export type ActivityUse = (
  activity: Activity,
  usage: Data,
  dialog: Data,
  message: MessageConfig,
) => ReturnType<Activity["use"]>;

const useDirectly: ActivityUse = (activity, ...configs) => activity.use(...configs);

/** Activities are rebuilt whenever their item is, so look one up again after every wait. */
export function findActivity(actor: SystemActor, source: HostSource | undefined): Activity | undefined {
  const activity = source && actor.items.get(source.itemId)?.system.activities?.get(source.activityId ?? "");
  return activity && RUN_WITHOUT_DIALOG.has(activity.type) ? activity : undefined;
}

/** The activity to roll from. Using an upcast spell leaves the item as it was, so its rolls come from a scaled copy. */
export function rollingActivity(actor: SystemActor, source: HostSource | undefined): Activity | undefined {
  const used = findActivity(actor, source);
  return used && scaledActivity(actor, used, source);
}

export function scaledActivity(
  actor: SystemActor,
  used: Activity,
  source: HostSource | undefined,
): Activity | undefined {
  const { item } = used;
  const slotLevel = actor.system.spells?.[source?.slot ?? ""]?.level;
  const scaling = slotLevel && item.system.level ? slotLevel - item.system.level : 0;
  const scaled = scaling > 0 ? item.clone({ "flags.dnd5e.scaling": scaling }, { keepId: true }) : item;
  return scaled.system.activities?.get(used.activity?.id ?? used.id);
}

function spendsOne({ spends = [] }: Action, itemId: string): boolean {
  return spends.some(({ resource }) => resource === `quantity.${itemId}`);
}

/** The ammunition that the plan shoots, which the attack roll itself uses up. */
export function ammunitionIdOf(activity: Activity | undefined, action: Action): string | undefined {
  if (activity?.type !== "attack") return undefined;
  return activity.item.system.ammunitionOptions?.find(({ value }) => spendsOne(action, value))?.value;
}

function isThrown({ source }: Action): boolean {
  return source?.attackMode?.startsWith("thrown") ?? false;
}

/** The resource that dnd5e's attack roll takes one of. */
export function spentByRoll(activity: Activity, action: Action): string {
  return `quantity.${isThrown(action) ? activity.item.id : (ammunitionIdOf(activity, action) ?? "")}`;
}

/** dnd5e counts every thrown weapon off, even a monster's only javelin, of which the stat block means many. */
export async function keepingUncountedWeapon<Result>(
  actor: SystemActor,
  action: Action,
  roll: () => Promise<Result>,
): Promise<Result> {
  const itemId = action.source?.itemId ?? "";
  if (!isThrown(action) || spendsOne(action, itemId)) return roll();
  const resource = `quantity.${itemId}`;
  const before = remaining(actor, resource);
  const result = await roll();
  await pay(actor, [{ resource, amount: remaining(actor, resource) - before }]);
  return result;
}

/** Whether dnd5e is to take one of an activity's costs. What the plan spends beyond those is paid afterwards. */
function isLeftToSystem(
  { item, id }: Activity,
  { type, target = "" }: ConsumptionTarget,
  planned: readonly string[],
): boolean {
  if (type === "itemUses") return planned.includes(`item.${target || item.id}`);
  if (type === "activityUses") return planned.includes(`activity.${item.id}.${id}`);
  if (target.startsWith("resources.legact")) return planned.includes("legact");
  // Hit dice and other attributes, of which the rules know nothing.
  return type !== "material" && type !== "spellSlots" && !target.startsWith("spells.");
}

/** dnd5e takes nothing that the plan does not spend, as when a lasting spell strikes again. */
function consumptionFor(activity: Activity, { spends = [] }: Action): Data | false {
  if (spends.length === 0 && activity.item.type === "spell") return false;
  if (activity.type === "forward") return {};
  const planned = spends.map(({ resource }) => resource);
  return {
    action: planned.includes("legact"),
    resources: activity.consumption.targets.flatMap((cost, index) =>
      isLeftToSystem(activity, cost, planned) ? [index] : [],
    ),
    spellSlot: planned.some((resource) => /^(spell\d|pact)$/.test(resource)),
  };
}

/** dnd5e's usage configuration: no template to place, and no roll that starts by itself with a dialog. */
function usageFor(activity: Activity, action: Action): Data {
  return {
    subsequentActions: false,
    create: false,
    consume: consumptionFor(activity, action),
    ...(action.concentration ? {} : { concentration: { begin: false } }),
    ...(action.source?.slot ? { spell: { slot: action.source.slot } } : {}),
  };
}

/** The uses of such an item fill up again as its quantity falls, so they do not show what was paid. */
function refillsItself(actor: SystemActor, resource: string): boolean {
  const [kind, itemId = ""] = resource.split(".");
  return kind === "item" && valueAt(actor.items.get(itemId), "system.uses.autoDestroy") === true;
}

/**
 * Uses the activity, then pays whatever the action costs beyond what the item itself consumes: a legendary action that
 * makes a plain attack, for instance. Returns nothing if dnd5e or another module refuses.
 */
export async function useActivity(
  token: SystemToken,
  activity: Activity,
  action: Action,
  card: MessageConfig,
  use = useDirectly,
): Promise<{ readonly cardId?: string } | undefined> {
  const actor = actorOf(token);
  const planned = (action.spends ?? [])
    .filter(({ resource }) => resource !== spentByRoll(activity, action) && !refillsItself(actor, resource))
    .map(({ resource, amount }) => ({ resource, left: remaining(actor, resource) - amount }));
  const results = await use(activity, usageFor(activity, action), { configure: false }, card);
  if (!results) return undefined;
  const owed = planned.map(({ resource, left }) => ({ resource, amount: remaining(actor, resource) - left }));
  await pay(actor, owed);
  return { cardId: results.message?.id };
}
