import type { Source } from "../source.js";
import type { Actor } from "./actor.js";
import type { Combat } from "./combat.js";
import { Document } from "./document.js";
import type { TokenDocument } from "./token.js";

export class Combatant extends Document {
  static override readonly documentName = "Combatant";
  static override readonly defaults: Source = { defeated: false, hidden: false, initiative: null, tokenId: null };

  declare actorId?: string;
  declare sceneId?: string;
  declare tokenId: string | null;
  declare defeated: boolean;
  declare hidden: boolean;
  declare initiative: number | null;

  get combat(): Combat {
    return this.parent as Combat;
  }

  get token(): TokenDocument | null {
    const scene = this.client.collection("Scene").get(this.sceneId ?? "") ?? this.combat.scene;
    return scene?.tokens.get(this.tokenId ?? "") ?? null;
  }

  get actor(): Actor | null {
    return this.token ? this.token.actor : (this.client.collection("Actor").get(this.actorId ?? "") ?? null);
  }

  get isDefeated(): boolean {
    return this.defeated || this.actor?.statuses.has("dead") === true;
  }

  override get isOwner(): boolean {
    return this.actor?.isOwner ?? this.client.user.isGM;
  }

  override get preparedWith(): Document {
    return this.combat;
  }

  override prepareData(): void {
    this.name = (this._source.name as string | undefined) ?? this.token?.name ?? this.actor?.name ?? "";
  }
}
