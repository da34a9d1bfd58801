/** Putting actors back as they were, wherever nobody has changed them since. */
import { message, type Message } from "../../../engine/message.js";
import { CONCENTRATING } from "../concentration.js";
import { withoutConcentrationPrompt } from "../damage.js";
import type { Data, SystemActor, SystemToken } from "../documents.js";
import { isSame, isSameEffect, storedValues, type Snapshot, type Tally } from "./snapshot.js";
import { host } from "../host.js";

export interface ActorChange {
  readonly token: SystemToken;
  readonly before: Snapshot;
  readonly after: Snapshot;
}

/** One write. Those of a lower stage go first, on every actor. */
interface Repair {
  readonly stage: number;
  readonly what: Message | string;
  /** Missing where someone has changed the thing since. */
  readonly run?: () => Promise<unknown>;
}

/**
 * Deleting a concentration would delete its dependents without waiting, and a dependent needs its concentration to
 * exist. `prone` comes back before the `unconscious` that would otherwise start a second one.
 */
const STAGE = { delete: 0, deleteConcentration: 1, values: 2, createFirst: 3, create: 4 } as const;

function hasStatus(data: Data, status: string): boolean {
  return (data.statuses as string[] | undefined)?.includes(status) ?? false;
}

function repairTally(actor: SystemActor, before: Tally, after: Tally | undefined): Repair[] {
  const { itemId, effectId } = before;
  const item = actor.items.get(itemId ?? "");
  const owner = effectId ? item?.effects.get(effectId) : itemId ? item : actor;
  const paths = Object.keys(before.values);
  const now = storedValues(owner, paths);
  if (isSame(now, before.values)) return [];
  const repair = { stage: STAGE.values, what: before.label };
  if (!owner || !isSame(now, after?.values)) return [repair];
  const changed = paths.filter((path) => before.values[path] !== now[path]);
  const updates = Object.fromEntries(changed.map((path) => [path, before.values[path]]));
  const run = async (): Promise<boolean> => {
    await owner.update(updates, withoutConcentrationPrompt());
    return isSame(storedValues(owner, paths), before.values);
  };
  return [{ ...repair, run }];
}

function repairEffect(actor: SystemActor, id: string, before: Data | undefined, after: Data | undefined): Repair[] {
  const effect = actor.effects.get(id);
  const now = effect?.toObject();
  if (isSameEffect(now, before)) return [];
  const what = String((before ?? after)?.name);
  if (!isSameEffect(now, after)) return [{ stage: STAGE.delete, what }];
  const concentration = hasStatus(before ?? after ?? {}, CONCENTRATING);
  if (effect && before && concentration) return [{ stage: STAGE.values, what, run: () => effect.update(before) }];

  // An update could not take a flag off again, so a changed effect is replaced.
  const repairs: Repair[] = [];
  if (effect) {
    const stage = concentration ? STAGE.deleteConcentration : STAGE.delete;
    repairs.push({ stage, what, run: async () => actor.effects.get(id)?.delete() ?? true });
  }
  if (before) {
    const stage = concentration || hasStatus(before, "prone") ? STAGE.createFirst : STAGE.create;
    repairs.push({ stage, what, run: () => actor.createEmbeddedDocuments("ActiveEffect", [before], { keepId: true }) });
  }
  return repairs;
}

/** All in one write, or dnd5e would give a scroll a new copy of its spell. */
function repairItems(actor: SystemActor, { consumables }: Snapshot): Repair[] {
  const usedUp = [...consumables].filter(([id]) => !actor.items.get(id)).map(([, item]) => item);
  if (usedUp.length === 0) return [];
  const what = usedUp.map(({ name }) => String(name)).join(", ");
  return [{ stage: STAGE.values, what, run: () => actor.createEmbeddedDocuments("Item", usedUp, { keepId: true }) }];
}

function repairsFor(actor: SystemActor, { before, after }: ActorChange): Repair[] {
  const effectIds = new Set([...before.effects.keys(), ...after.effects.keys()]);
  return [
    ...[...before.tallies].flatMap(([key, tally]) => repairTally(actor, tally, after.tallies.get(key))),
    ...[...effectIds].flatMap((id) => repairEffect(actor, id, before.effects.get(id), after.effects.get(id))),
    ...repairItems(actor, before),
  ];
}

/** A write that another module vetoes does not throw: it gives no document. */
async function succeeds(write: () => Promise<unknown>): Promise<boolean> {
  return [await write().catch(() => undefined)].flat().some(Boolean);
}

/** Says what it could not take back. One failed write does not stop the others. */
export async function restoreActors(changes: readonly ActorChange[]): Promise<Message[]> {
  const problems: Message[] = [];
  const repairs = changes.flatMap((change) => {
    // A token that undo has brought back is a new document.
    const { actor, name } = (host().fromUuidSync(change.token.uuid, { strict: false }) ?? change.token) as SystemToken;
    if (!actor) problems.push(message("Undo.gone", { name }));
    return actor ? repairsFor(actor, change).map((repair) => ({ ...repair, name })) : [];
  });
  for (const { name, what, run } of repairs.sort((a, b) => a.stage - b.stage)) {
    if (!run) problems.push(message("Undo.changedSince", { name, what }));
    else if (!(await succeeds(run))) problems.push(message("Undo.failed", { name, what }));
  }
  return problems;
}
