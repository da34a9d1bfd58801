/** Lets other tabs join the world that the first tab holds, over a BroadcastChannel. */
import type { Habits } from "../../host/habits.js";
import { randomId } from "../../host/source.js";
import type { WorldData } from "../../host/store.js";
import type { Link, Packet, World } from "../../host/world.js";

type Envelope =
  | { readonly kind: "opened" }
  | { readonly kind: "join"; readonly tab: string; readonly userId: string }
  | { readonly kind: "welcome"; readonly tab: string; readonly data: WorldData; readonly habits: Habits }
  | { readonly kind: "toWorld" | "toTab"; readonly tab: string; readonly packet: Packet }
  | { readonly kind: "leave"; readonly tab: string };

const JOIN_TIMEOUT_MS = 10_000;

function channelOf(room: string, receive: (envelope: Envelope) => void): (envelope: Envelope) => void {
  const channel = new BroadcastChannel(room);
  channel.onmessage = ({ data }: MessageEvent<Envelope>) => receive(data);
  return (envelope) => channel.postMessage(envelope);
}

export function openRoom(room: string, world: World, habits: Habits): void {
  const links = new Map<string, Link>();
  const post = channelOf(room, (envelope) => {
    if (envelope.kind === "toWorld") links.get(envelope.tab)?.send(envelope.packet);
    if (envelope.kind === "leave") links.get(envelope.tab)?.close();
    if (envelope.kind !== "join") return;
    const { tab, userId } = envelope;
    const link = world.connect(userId);
    links.set(tab, link);
    post({ kind: "welcome", tab, data: link.data, habits });
    link.listen((packet) => post({ kind: "toTab", tab, packet }));
  });
  post({ kind: "opened" });
}

/** Resolves to nothing if no tab holds the room. A tab that has joined reloads whenever the holder does. */
export function joinRoom(room: string, userId: string): Promise<{ link: Link; habits: Habits } | undefined> {
  const tab = randomId();
  let listen!: Link["listen"];
  const receiver = new Promise<(packet: Packet) => void>((resolve) => (listen = resolve));
  return new Promise((resolve) => {
    const close = (): void => post({ kind: "leave", tab });
    const send = (packet: Packet): void => post({ kind: "toWorld", tab, packet });
    const post = channelOf(room, (envelope) => {
      if (envelope.kind === "opened") return location.reload();
      if (envelope.tab !== tab) return;
      if (envelope.kind === "welcome")
        resolve({ link: { data: envelope.data, listen, send, close }, habits: envelope.habits });
      if (envelope.kind === "toTab") void receiver.then((receive) => receive(envelope.packet));
    });
    post({ kind: "join", tab, userId });
    addEventListener("pagehide", close);
    setTimeout(() => resolve(undefined), JOIN_TIMEOUT_MS);
  });
}
