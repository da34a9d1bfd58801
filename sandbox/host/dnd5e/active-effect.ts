import { ActiveEffect } from "../documents/active-effect.js";
import type { Actor } from "../documents/actor.js";
import { delay } from "../habits.js";
import { getProperty, type Source } from "../source.js";
import { inBackground } from "./habits.js";
import { STATUS_EFFECTS } from "./statuses.js";

/** In the order of the numbers that Foundry 13 uses for them. */
const CHANGE_TYPES = ["custom", "multiply", "add", "downgrade", "upgrade", "override"];

export interface Change {
  readonly key: string;
  readonly type: string;
  readonly value: string;
}

export class ActiveEffect5e extends ActiveEffect {
  declare system?: { changes?: Change[] };

  static override _fromStatusEffect(
    id: string,
    { _id, name, statuses }: Source,
    options: Source,
  ): Promise<ActiveEffect> {
    return super._fromStatusEffect(id, { _id, name, statuses }, options);
  }

  /** dnd5e 6 lets the host expire an effect only if it has a duration and is not flagged as temporary. */
  get isExpiryTrackable(): boolean {
    return Boolean(getProperty(this._source, "duration.value")) && !this.getFlag("dnd5e", "isTemporary");
  }

  /** Those that the recorded numbers do not hold yet. */
  get newChanges(): Change[] {
    if (this._source.recorded) return [];
    return this.system?.changes ?? this.#typedChanges();
  }

  getDependents(): ActiveEffect[] {
    const { client, uuid } = this;
    const onScenes = client.collection("Scene").contents.flatMap(({ tokens }) => tokens.map(({ actor }) => actor));
    return [...new Set([...client.collection("Actor"), ...onScenes])].flatMap(
      (actor) => actor?.effects.filter((effect) => effect.getFlag("dnd5e", "dependentOn") === uuid) ?? [],
    );
  }

  /** Foundry 14 moves the changes. */
  override _preCreate(): void {
    if (this.client.habits.generation < 14 || this.changes.length === 0) return;
    Object.assign(this._source, { system: { changes: this.#typedChanges() }, changes: [] });
  }

  override _onCreate(_data: Source, _options: Source, userId: string): void {
    if (userId !== this.client.userId || !this.active || this.parent?.documentName !== "Actor") return;
    for (const rider of STATUS_EFFECTS.flatMap(({ id, riders = [] }) => (this.statuses.has(id) ? riders : []))) {
      void inBackground(this.client, (this.parent as Actor).toggleStatusEffect(rider, { active: true }));
    }
  }

  override _onDelete(): void {
    if (!this.client.user.isActiveGM) return;
    for (const { uuid } of this.getDependents()) {
      // The pause stands in for the journey to the server.
      void inBackground(
        this.client,
        delay(0).then(() => this.client.fromUuid(uuid)?.delete()),
      );
    }
  }

  #typedChanges(): Change[] {
    return this.changes.map(({ key, mode, value }) => ({ key, type: CHANGE_TYPES[mode as number], value }) as Change);
  }
}
