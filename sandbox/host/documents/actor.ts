import type { Collection } from "../collection.js";
import { deepClone, mergeObject, type Source } from "../source.js";
import type { DocumentName } from "../store.js";
import { ActiveEffect } from "./active-effect.js";
import { Document } from "./document.js";
import type { Item } from "./item.js";
import type { TokenDocument } from "./token.js";

export class Actor extends Document {
  static override readonly documentName = "Actor";
  static override readonly embedded: readonly DocumentName[] = ["Item", "ActiveEffect"];
  static override readonly defaults: Source = { system: {}, ownership: {}, prototypeToken: {} };

  declare system: unknown;
  declare prototypeToken: Source;
  declare statuses: Set<string>;

  get items(): Collection<Item> {
    return this.collection("Item");
  }

  get effects(): Collection<ActiveEffect> {
    return this.collection("ActiveEffect");
  }

  /** The unlinked token that this actor belongs to. */
  get token(): TokenDocument | null {
    return this.parent as TokenDocument | null;
  }

  get isToken(): boolean {
    return this.parent !== null;
  }

  get appliedEffects(): ActiveEffect[] {
    return [...this.allApplicableEffects()].filter(({ active }) => active);
  }

  /** An unlinked token's actor inherits the flags of its base actor, also those set later. */
  override prepareData(): void {
    const base = this.token?.baseActor;
    if (base) this.flags = mergeObject(deepClone(base._source.flags as Source), this.flags) as typeof this.flags;
    this.statuses = new Set();
    super.prepareData();
  }

  override prepareEmbeddedDocuments(): void {
    super.prepareEmbeddedDocuments();
    this.applyActiveEffects();
  }

  applyActiveEffects(): void {
    this.statuses = new Set(this.appliedEffects.flatMap(({ statuses }) => [...statuses]));
  }

  allApplicableEffects(): Iterable<ActiveEffect> {
    return [
      ...this.effects,
      ...this.items.contents.flatMap(({ effects }) => effects.filter(({ transfer }) => transfer)),
    ];
  }

  /** A token that is on no scene yet. */
  getTokenDocument(data: Source = {}): Promise<TokenDocument> {
    const source = mergeObject({ name: this.name, ...deepClone(this.prototypeToken), actorId: this.id }, data);
    const { documentClass } = this.client.config.Token;
    return Promise.resolve(new documentClass(source, { client: this.client }) as TokenDocument);
  }

  /** Resolves to the new effect, `true` if there already was one, `false` on removal, or `undefined`. */
  async toggleStatusEffect(
    id: string,
    { active, overlay = false }: { active?: boolean; overlay?: boolean } = {},
  ): Promise<ActiveEffect | boolean | undefined> {
    const status = await ActiveEffect.fromStatusEffect(id);
    const held = this.effects
      .filter((effect) => (status.id ? effect.id === status.id : effect.statuses.size === 1 && effect.statuses.has(id)))
      .map((effect) => effect.id);
    if (held.length > 0) {
      if (!active) await this.deleteEmbeddedDocuments("ActiveEffect", held);
      return active ?? false;
    }
    if (active === false) return undefined;
    if (overlay) status.updateSource({ "flags.core.overlay": true });
    return (await this.createEmbeddedDocuments("ActiveEffect", [status.toObject()], { keepId: true }))[0];
  }

  override _onUpdate(changes: Source, options: Source, userId: string): void {
    super._onUpdate(changes, options, userId);
    if (this.token || !changes.flags) return;
    const tokens = this.client.collection("Scene").contents.flatMap((scene) => scene.tokens.contents);
    for (const token of tokens) if (!token.actorLink && token.baseActor === this) token.actor?.reset();
  }
}
