import type { Collection } from "../collection.js";
import { mergeObject, type Source } from "../source.js";
import type { DocumentName } from "../store.js";
import type { ActiveEffect } from "./active-effect.js";
import { Document } from "./document.js";
import type { Item } from "./item.js";
import type { TokenDocument } from "./token.js";

export class Actor extends Document {
  static override readonly documentName = "Actor";
  static override readonly embedded: readonly DocumentName[] = ["Item", "ActiveEffect"];
  static override readonly defaults: Source = { system: {}, ownership: {}, prototypeToken: {} };

  declare system: unknown;
  declare prototypeToken: Source;
  statuses = new Set<string>();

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

  /** An unlinked token's actor inherits the flags of its base actor, also those set later. */
  override reset(): void {
    super.reset();
    const base = this.token?.baseActor;
    if (base) this.flags = mergeObject(structuredClone(base.flags), this.flags) as typeof this.flags;
    if (this.token) return;
    const tokens = this.client.collection("Scene").contents.flatMap((scene) => scene.tokens.contents);
    for (const token of tokens) if (!token.actorLink && token.baseActor === this) token.actor?.reset();
  }

  override prepareData(): void {
    this.statuses = new Set(this.effects.filter(({ active }) => active).flatMap(({ statuses }) => [...statuses]));
  }

  allApplicableEffects(): ActiveEffect[] {
    return [
      ...this.effects,
      ...this.items.contents.flatMap(({ effects }) => effects.filter(({ transfer }) => transfer)),
    ];
  }

  /** Resolves to the new effect, `true` if there already was one, `false` on removal, or `undefined`. */
  async toggleStatusEffect(
    id: string,
    { active, overlay = false }: { active?: boolean; overlay?: boolean } = {},
  ): Promise<ActiveEffect | boolean | undefined> {
    const status = this.client.config.statusEffects.find((candidate) => candidate.id === id);
    if (!status) throw new Error(`Invalid status ID "${id}" provided to Actor#toggleStatusEffect`);
    const held = this.effects
      .filter((effect) =>
        status._id ? effect.id === status._id : effect.statuses.size === 1 && effect.statuses.has(id),
      )
      .map((effect) => effect.id);
    if (held.length > 0) {
      if (!active) await this.deleteEmbeddedDocuments("ActiveEffect", held);
      return active ?? false;
    }
    if (active === false) return undefined;
    const data = {
      _id: status._id,
      name: this.client.i18n.localize(status.name),
      statuses: [id, ...(status.statuses ?? [])],
      flags: overlay ? { core: { overlay } } : {},
    };
    const [effect] = await this.createEmbeddedDocuments("ActiveEffect", [data], { keepId: true });
    return effect;
  }
}
