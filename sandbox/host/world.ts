import { overTheWire, type Source } from "./source.js";
import { applyChange, type Change, type WorldData } from "./store.js";

/** What travels between a client and the world. `id` pairs a request with its outcome. */
export type Packet =
  | { readonly kind: "change"; readonly id: string; readonly change: Change }
  | {
      readonly kind: "query";
      readonly id: string;
      readonly to: string;
      readonly name: string;
      readonly data: unknown;
      readonly timeout?: number;
    }
  | { readonly kind: "outcome"; readonly id: string; readonly result?: unknown; readonly error?: string }
  | { readonly kind: "pause"; readonly paused: boolean }
  | { readonly kind: "presence"; readonly userIds: readonly string[] };

/** A client's line to the world. */
export interface Link {
  /** The client's own copy of the world, as it was on joining. */
  readonly data: WorldData;
  send(packet: Packet): void;
  listen(receive: (packet: Packet) => void): void;
  close(): void;
}

interface Session {
  readonly userId: string;
  readonly deliver: (packet: Packet) => void;
}

/** A client setting, whose id names its user, stands in for that user's local storage. */
function reaches({ _id }: Source, userId: string): boolean {
  return (String(_id).split("@")[1] ?? userId) === userId;
}

/** The server: it holds the data, puts all changes in one order, and relays queries. */
export class World {
  /** How many packets have come in, so that a test can tell when the table is quiet. */
  traffic = 0;
  readonly #sessions = new Set<Session>();
  #paused = false;

  constructor(readonly data: WorldData) {}

  connect(userId: string): Link {
    let listen!: Link["listen"];
    const receiver = new Promise<(packet: Packet) => void>((resolve) => (listen = resolve));
    const deliver = (packet: Packet): void => {
      const copy = overTheWire(packet);
      void receiver.then((receive) => receive(copy));
    };
    const session = { userId, deliver };
    this.#sessions.add(session);
    this.#announcePresence();
    if (this.#paused) deliver({ kind: "pause", paused: true });
    const settings = this.data.settings.filter((setting) => reaches(setting, userId));
    return {
      data: overTheWire({ ...this.data, settings }),
      listen,
      send: (packet) => {
        if (this.#sessions.has(session)) this.#handle(overTheWire(packet), session);
      },
      close: () => {
        this.#sessions.delete(session);
        this.#announcePresence();
      },
    };
  }

  #handle(packet: Packet, sender: Session): void {
    this.traffic++;
    try {
      if (packet.kind === "change") applyChange(this.data, packet.change);
      if (packet.kind === "pause") this.#paused = packet.paused;
      if (packet.kind === "query") this.#sessionOf(packet.to).deliver(packet);
      else this.#broadcast(packet);
    } catch (error) {
      if ("id" in packet) sender.deliver({ kind: "outcome", id: packet.id, error: (error as Error).message });
    }
  }

  #sessionOf(userId: string): Session {
    const session = [...this.#sessions].findLast((candidate) => candidate.userId === userId);
    if (!session) throw new Error(`User [${userId}] is not active`);
    return session;
  }

  #announcePresence(): void {
    this.#broadcast({ kind: "presence", userIds: [...this.#sessions].map(({ userId }) => userId) });
  }

  #broadcast(packet: Packet): void {
    const settings = packet.kind === "change" && packet.change.type === "Setting" ? packet.change.data : [];
    for (const { userId, deliver } of this.#sessions)
      if (settings.every((setting) => reaches(setting, userId))) deliver(packet);
  }
}
