/** Makes an actor's items follow their texts, and takes that back. */
import type { Disagreement } from "../../dnd5e/read/disagreements.js";
import { valueAt } from "../../dnd5e/read/fields.js";
import { storedItem, updateItems } from "../../foundry/host/actors.js";
import { localize } from "../../foundry/host/host.js";

type Changes = Record<string, unknown>;

interface Fixed {
  readonly itemId: string;
  readonly path: string;
  readonly before: unknown;
  readonly after: unknown;
}

/** By the UUID of the actor, oldest first. They are kept until the page is reloaded. */
const history = new Map<string, Fixed[][]>();

export function disagreementsView(
  actor: Actor.Implementation,
  disagreements: readonly Disagreement[],
): object | undefined {
  const canTakeBack = Boolean(history.get(actor.uuid)?.length);
  if (disagreements.length === 0 && !canTakeBack) return undefined;
  return {
    lines: disagreements.map(({ name, what, fix }) => ({ name, what: localize(what), fixable: fix !== undefined })),
    canFixAll: disagreements.filter(({ fix }) => fix).length > 1,
    canTakeBack,
  };
}

/** An item's effects are changed by their id, and only in the fields that are named. */
function storedAt(item: unknown, path: string, like: unknown): unknown {
  const stored = valueAt(item, path);
  if (path !== "effects") return stored;
  return (like as Changes[]).flatMap((change) => {
    const effect = (stored as Changes[] | undefined)?.find(({ _id }) => _id === change._id);
    return effect ? Object.fromEntries(Object.keys(change).map((key) => [key, effect[key]])) : [];
  });
}

function write(
  actor: Actor.Implementation,
  values: readonly (readonly [itemId: string, path: string, value: unknown])[],
): Promise<void> {
  const byItem = new Map<string, Changes>();
  for (const [_id, path, value] of values) byItem.set(_id, { ...byItem.get(_id), _id, [path]: value ?? null });
  return updateItems(actor, [...byItem.values()]);
}

/** Changes the items' numbers to what their texts say, in one write. */
async function applyFixes(actor: Actor.Implementation, disagreements: readonly Disagreement[]): Promise<void> {
  const values = disagreements.flatMap(({ itemId, fix = {} }) =>
    storedItem(actor, itemId) ? Object.entries(fix).map(([path, value]) => [itemId, path, value] as const) : [],
  );
  if (values.length === 0) return;
  const stored = (): unknown[] =>
    values.map(([itemId, path, value]) => storedAt(storedItem(actor, itemId), path, value));
  const before = stored();
  await write(actor, values);
  const after = stored();
  const fixed = values.map(([itemId, path], index) => ({ itemId, path, before: before[index], after: after[index] }));
  history.set(actor.uuid, [...(history.get(actor.uuid) ?? []), fixed]);
}

/** Undoes the last click. A field that someone has changed since stays as it is. */
async function takeBackFixes(actor: Actor.Implementation): Promise<void> {
  const clicks = history.get(actor.uuid) ?? [];
  const untouched = clicks.at(-1)?.filter(({ itemId, path, after }) => {
    const item = storedItem(actor, itemId);
    return item && JSON.stringify(storedAt(item, path, after)) === JSON.stringify(after);
  });
  if (untouched?.length)
    await write(
      actor,
      untouched.map(({ itemId, path, before }) => [itemId, path, before] as const),
    );
  history.set(actor.uuid, clicks.slice(0, -1));
}

/** For a button with `data-disagreement`: an index, `all` or `back`. */
export function pressFix(
  actor: Actor.Implementation,
  disagreements: readonly Disagreement[],
  { dataset }: HTMLElement,
): Promise<void> {
  const which = dataset.disagreement;
  if (which === "back") return takeBackFixes(actor);
  return applyFixes(
    actor,
    disagreements.filter((_, index) => which === "all" || which === String(index)),
  );
}
