import type { Token } from "../canvas/token.js";
import { Collection } from "../collection.js";
import { Document } from "./document.js";

export const USER_ROLES = { PLAYER: 1, TRUSTED: 2, ASSISTANT: 3, GAMEMASTER: 4 } as const;

export class User extends Document {
  static override readonly documentName = "User";

  declare role: number;
  readonly targets = new Set<Token>();

  get isGM(): boolean {
    return this.role >= USER_ROLES.ASSISTANT;
  }

  get isActiveGM(): boolean {
    return this.client.users.activeGM === this;
  }

  get active(): boolean {
    return this.client.connection.activeUserIds.includes(this.id);
  }

  can(): boolean {
    return this.isGM;
  }

  query(name: string, data: unknown, { timeout }: { timeout?: number } = {}): Promise<unknown> {
    return this.client.connection.query(this.id, name, data, timeout);
  }
}

export class Users extends Collection<User> {
  get activeGM(): User | null {
    return this.filter(({ active, isGM }) => active && isGM).sort((a, b) => b.role - a.role)[0] ?? null;
  }
}
