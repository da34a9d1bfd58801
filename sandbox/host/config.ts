import { testCollision, type CollisionType } from "./canvas/collision.js";
import { GRID_DIAGONALS, type Point } from "./canvas/grid.js";
import { registerChatMode } from "./chat-modes.js";
import type { Client } from "./client.js";
import { Roll } from "./roll.js";
import type { Source } from "./source.js";

interface MovementAction {
  readonly teleport: boolean;
  readonly measure: boolean;
  readonly walls: CollisionType | null;
}

/** The host's `CONFIG`. A system adds keys of its own. */
export interface Config extends Source {
  Dice: Source & { rolls: (typeof Roll)[] };
  Token: { movement: { actions: Record<string, MovementAction | undefined> } };
  queries: Record<string, ((data: unknown, options?: { timeout?: number }) => unknown) | undefined>;
  statusEffects: { id: string; name: string; _id?: string; statuses?: readonly string[] }[];
}

const ON_FOOT: MovementAction = { teleport: false, measure: true, walls: "move" };
const ORDINARY_ACTIONS = ["walk", "fly", "swim", "climb", "burrow", "crawl", "jump"];

/** Also registers the settings that the stand-in's own rules of movement and turns obey. */
export function createConfig(client: Client): Config {
  registerChatMode(client);
  client.settings.register("core", "gridDiagonals", { scope: "world", default: GRID_DIAGONALS.EQUIDISTANT });
  client.settings.register("core", "skipDefeated", { scope: "world", default: false });
  client.settings.register("dnd5e", "movementAutomation", { scope: "world", default: "full" });
  const backendOf = (type: CollisionType): Source => ({
    testCollision: (from: Point, to: Point) => testCollision(client.canvas.scene!, from, to, type),
  });
  const actions = {
    ...Object.fromEntries(ORDINARY_ACTIONS.map((action) => [action, ON_FOOT])),
    blink: { ...ON_FOOT, teleport: true },
    displace: { teleport: true, measure: false, walls: null },
  };
  return {
    Canvas: { polygonBackends: { move: backendOf("move"), sight: backendOf("sight") } },
    Dice: { rolls: [Roll] },
    Token: { movement: { actions } },
    queries: {},
    statusEffects: [],
    time: { roundTime: 6, turnTime: 0 },
  };
}
