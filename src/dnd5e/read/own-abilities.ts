/**
 * The abilities that a GM has written. dnd5e rolls whatever names a `source`, so such a part must hold the item's
 * numbers: it loses its source when the GM changes them, and follows the item for as long as it keeps it.
 */
import type { Impact } from "../../engine/model/ability.js";
import type { Action } from "../../engine/model/action.js";
import { diceIn, outcomeMechanic } from "../../engine/rules/mechanics/outcome.js";
import type { OwnAbility } from "./corrections.js";
import type { Entry } from "./items/context.js";

type Rules = Pick<Entry, "actions" | "traits">;

const same = (a: unknown, b: unknown): boolean => JSON.stringify(a) === JSON.stringify(b);

/** A copy in which `change` has been applied to each impact that names a source, however deep it lies. */
function mapSourced<Value>(value: Value, change: (impact: Impact) => Impact): Value {
  if (Array.isArray(value)) return value.map((each: unknown) => mapSourced(each, change)) as Value;
  if (typeof value !== "object" || value === null) return value;
  const copy: object = Object.fromEntries(Object.entries(value).map(([key, each]) => [key, mapSourced(each, change)]));
  return ("outcomes" in copy && "source" in copy && copy.source ? change(copy as Impact) : copy) as Value;
}

function sourceKey({ source }: Pick<Action, "source">): string {
  return [source?.itemId, source?.activityId, source?.attackMode, source?.slot].join();
}

function diceKey(impact: Impact): string {
  return JSON.stringify(diceIn(impact).map(({ formula, type, properties = [] }) => [formula, type, properties]));
}

function twinsIn({ actions, traits }: Rules): (impact: Impact) => Impact[] {
  const read: Impact[] = [];
  mapSourced([actions, traits], (impact) => (read.push(impact), impact));
  return (impact) => read.filter((other) => sourceKey(other) === sourceKey(impact));
}

function unsourced(impact: Impact): Impact {
  return { ...impact, source: undefined };
}

/** The item still pays for it, and nothing of its activity is rolled. */
function withoutActivity(action: Action): Action {
  return action.source ? { ...action, source: { itemId: action.source.itemId } } : action;
}

function attackTwin(action: Action, { actions = [] }: Rules): Action | undefined {
  return actions.find((other) => other.attack && sourceKey(other) === sourceKey(action));
}

/** For storing: what differs from the item as it was `read` is no longer rolled by the item. */
export function detached(own: OwnAbility, read: Rules): OwnAbility {
  const twinsOf = twinsIn(read);
  const isAsRead = (impact: Impact): boolean => twinsOf(impact).some((twin) => diceKey(twin) === diceKey(impact));
  const { actions, ...rest } = mapSourced(own, (impact) => (isAsRead(impact) ? impact : unsourced(impact)));
  const sorted = ({ attack }: Partial<Action> = {}): unknown => Object.entries(attack ?? {}).sort();
  const keepsRoll = (action: Action): boolean =>
    !action.attack || same(sorted(action), sorted(attackTwin(action, read)));
  return { ...rest, actions: actions.map((action) => (keepsRoll(action) ? action : withoutActivity(action))) };
}

/** For playing: what the item still rolls has the item's numbers of today. */
export function refreshed(own: OwnAbility, read: Rules): OwnAbility {
  const twinsOf = twinsIn(read);
  const { actions, ...rest } = mapSourced(own, (impact) => {
    const twins = twinsOf(impact);
    if (diceIn(impact).length === 0 || twins.some((twin) => diceKey(twin) === diceKey(impact))) return impact;
    const twin = twins.find((each) => diceIn(each).length > 0);
    if (!twin) return unsourced(impact);
    const [dice, others] = [true, false].map((rolls) =>
      (rolls ? twin : impact).outcomes.filter((outcome) => (outcomeMechanic(outcome).rolls !== undefined) === rolls),
    );
    return { ...impact, outcomes: [...dice!, ...others!] };
  });
  const current = (action: Action): Action => {
    if (!action.attack || !action.source?.activityId) return action;
    const twin = attackTwin(action, read);
    return twin ? { ...action, attack: twin.attack } : withoutActivity(action);
  };
  return { ...rest, actions: actions.map(current) };
}

/** Each item that the GM has rewritten is played as they wrote it, and no longer counts as unread. */
export function withOwnAbilities(entries: readonly Entry[], abilities: readonly OwnAbility[]): readonly Entry[] {
  return entries.map((entry) => {
    const own = abilities.find(({ itemId }) => itemId === entry.item.id);
    if (!own) return entry;
    const ofItem = entries.filter(({ item }) => item.id === own.itemId);
    const { actions = [], traits = [] } = entry === ofItem[0] ? refreshed(own, rulesOf(ofItem)) : {};
    const disagreements = entry.disagreements?.filter(({ what }) => !what.key.endsWith(".endlessArea"));
    return {
      item: entry.item,
      castBy: entry.castBy,
      routines: entry.routines,
      routinesOf: entry.routinesOf,
      actions,
      traits,
      disagreements,
    };
  });
}

export function rulesOf(entries: readonly Rules[]): Required<Rules> {
  return {
    actions: entries.flatMap(({ actions = [] }) => actions),
    traits: entries.flatMap(({ traits = [] }) => traits),
  };
}
