/** Finding the real activity behind an action, and using it. */
import type { Action } from "../../engine/rules/action.js";
import type { HostSource } from "../../engine/rules/vocabulary.js";
import { ownMessage } from "./chat.js";
import { valueAt, type Activity, type Data, type SystemActor, type SystemToken } from "./documents.js";
import { actorOf } from "./host.js";
import { pay, remaining } from "./resources.js";

/** The others open a dialog or wait for a click on the canvas, whatever they are told. */
const RUN_WITHOUT_DIALOG = new Set(["attack", "save", "damage", "heal", "utility", "check", "forward"]);

/** Activities are rebuilt whenever their item is, so look one up again after every wait. */
export function findActivity(actor: SystemActor, source: HostSource | undefined): Activity | undefined {
  const activity = source && actor.items.get(source.itemId)?.system.activities?.get(source.activityId ?? "");
  return activity && RUN_WITHOUT_DIALOG.has(activity.type) ? activity : undefined;
}

/** The activity to roll from. Using an upcast spell leaves the item as it was, so its rolls come from a scaled copy. */
export function rollingActivity(actor: SystemActor, source: HostSource | undefined): Activity | undefined {
  const used = findActivity(actor, source);
  if (!used) return undefined;
  const { item } = used;
  const slotLevel = actor.system.spells?.[source?.slot ?? ""]?.level;
  const scaling = slotLevel && item.system.level ? slotLevel - item.system.level : 0;
  const scaled = scaling > 0 ? item.clone({ "flags.dnd5e.scaling": scaling }, { keepId: true }) : item;
  return scaled.system.activities?.get(used.activity?.id ?? used.id);
}

/** The item that an attack's roll uses up, unless that is the thrown weapon itself. */
export function ammunitionIdOf({ spends = [], source }: Action): string | undefined {
  return spends
    .map(({ resource }) => /^quantity\.(.+)/.exec(resource)?.[1])
    .find((itemId) => itemId !== undefined && itemId !== source?.itemId);
}

/** dnd5e takes no slot or legendary action that the plan does not, as when a lasting spell strikes again. */
function consumptionFor(activity: Activity, { spends = [] }: Action): Data | false {
  if (spends.length === 0 && activity.item.type === "spell") return false;
  if (activity.type === "forward") return {};
  const legendary = spends.some(({ resource }) => resource === "legact");
  const resources = activity.consumption.targets.flatMap(({ target }, index) =>
    legendary || !target?.startsWith("resources.legact") ? [index] : [],
  );
  return { action: legendary, resources, spellSlot: spends.some(({ resource }) => /^(spell\d|pact)$/.test(resource)) };
}

/** dnd5e's usage configuration: no template to place, and no roll that starts by itself with a dialog. */
export function usageFor(activity: Activity, action: Action): Data {
  return {
    subsequentActions: false,
    create: false,
    consume: consumptionFor(activity, action),
    ...(action.concentration ? {} : { concentration: { begin: false } }),
    ...(action.source?.slot ? { spell: { slot: action.source.slot } } : {}),
  };
}

/** A potion's uses fill up again as its quantity falls, so they do not show what was paid. */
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
): Promise<{ readonly cardId?: string } | undefined> {
  const actor = actorOf(token);
  const spentByRoll = (resource: string): boolean => activity.type === "attack" && resource.startsWith("quantity.");
  const planned = (action.spends ?? [])
    .filter(({ resource }) => !spentByRoll(resource) && !refillsItself(actor, resource))
    .map(({ resource, amount }) => ({ resource, left: remaining(actor, resource) - amount }));
  const results = await activity.use(usageFor(activity, action), { configure: false }, ownMessage(token));
  if (!results) return undefined;
  const owed = planned.map(({ resource, left }) => ({ resource, amount: remaining(actor, resource) - left }));
  await pay(actor, owed);
  return { cardId: results.message?.id };
}
