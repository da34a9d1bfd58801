import type { RecordedCollection } from "../../../src/dnd5e/read/recording.js";
import { Collection } from "../collection.js";
import { Item } from "../documents/item.js";
import type { Source } from "../source.js";
import { Activity } from "./activity.js";
import type { Actor5e } from "./actor.js";
import { messageFor } from "./chat-message.js";
import type { ItemData, MessageConfig, Uses } from "./data.js";
import { basicRolls, buildRolls } from "./rolls.js";

export class Item5e extends Item {
  declare system: ItemData;
  declare identifier: string;
  /** It has changed since it was last prepared. */
  isStale = true;
  #recorded: Source[] = [];
  #storedAs = "";

  override get actor(): Actor5e {
    return this.parent as Actor5e;
  }

  /** A hero has a megabyte of items, which a change of hit points leaves as they are. */
  override _initialize(options?: { byParent?: boolean }): void {
    const storedAs = JSON.stringify(this._source);
    if (storedAs === this.#storedAs) return;
    this.#storedAs = storedAs;
    this.isStale = true;
    super._initialize(options);
  }

  /** Activities are built anew each time, so one that was looked up earlier goes stale. */
  prepareFrom(live: Source): void {
    this.isStale = false;
    this.system = live.system as ItemData;
    const recorded = (live.system as { activities?: RecordedCollection }).activities;
    this.#recorded = recorded?.contents ?? [];
    if (recorded) this.system.activities = this.#activities();
    this.#prepareUses(this.system.uses, "system.uses");
    for (const { id, uses } of this.system.activities ?? []) this.#prepareUses(uses, `system.activities.${id}.uses`);
  }

  /** Once every item of the actor is prepared. */
  prepareLinks(): void {
    const { system, actor } = this;
    const linked = system.linkedActivity;
    if (linked) system.linkedActivity = actor.items.get(linked.item.id)?.system.activities?.get(linked.id);
    for (const option of system.ammunitionOptions ?? []) {
      option.disabled = !actor.items.get(option.value)?.system.quantity;
    }
  }

  /** Only its flags may differ. */
  override clone(changes: Source = {}): this {
    const copy = super.clone(changes, { keepId: true, deferred: true });
    copy.reset();
    copy.#recorded = this.#recorded;
    copy.system = { ...this.system, activities: copy.#activities() };
    return copy;
  }

  #activities(): Collection<Activity> {
    return new Collection(this.#recorded.map((recorded) => [recorded.id as string, new Activity(this, recorded)]));
  }

  #prepareUses(uses: Uses | undefined, path: string): void {
    if (!uses) return;
    uses.value = Math.max(0, Number(uses.max) - uses.spent);
    const rollRecharge = async (_config?: Source, _dialog?: Source, message?: MessageConfig): Promise<unknown> => {
      const recharge = uses.recovery.find(({ period }) => period === "recharge");
      if (!recharge || !uses.spent) return undefined;
      const process = {
        subject: this,
        hookNames: ["Recharge"],
        rolls: [{ parts: ["1d6"], options: { target: Number(recharge.formula) } }],
      };
      const posted = messageFor(this.actor, { kind: "recharge", flavor: `${this.name} - Recharge` }, message);
      const rolls = await buildRolls(this.client, basicRolls, process, { configure: false }, posted);
      if (rolls[0]?.isSuccess) await this.update({ [`${path}.spent`]: 0 });
      return { rolls };
    };
    Object.defineProperty(uses, "rollRecharge", { value: rollRecharge });
  }
}
