import { MODULE_ID } from "./host.js";

/** Any user can send anything, so a handler validates its data, and the sender the answer. */
type Handler = (data: unknown) => Promise<string | null>;

export type QueryName = "choose" | "roll" | "stall";

declare global {
  namespace CONFIG {
    interface Queries {
      "npc-tactician.choose"?: Handler;
      "npc-tactician.roll"?: Handler;
      /** Only while the self-check runs. */
      "npc-tactician.stall"?: Handler;
    }
  }
}

/** Returns a function that stops answering. */
export function answerQuery(name: QueryName, handler: Handler): () => void {
  CONFIG.queries[`${MODULE_ID}.${name}`] = handler;
  return () => delete CONFIG.queries[`${MODULE_ID}.${name}`];
}

export async function sendQuery(
  user: User.Implementation,
  name: QueryName,
  data: object,
  timeout: number,
): Promise<unknown> {
  return user.query(`${MODULE_ID}.${name}`, data, { timeout });
}
