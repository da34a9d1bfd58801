import { testCollision, type CollisionType } from "./canvas/collision.js";
import { GRID_DIAGONALS, type Point } from "./canvas/grid.js";
import { registerChatMode } from "./chat-modes.js";
import type { Client } from "./client.js";
import { DOCUMENT_CLASSES } from "./documents/classes.js";
import type { Document } from "./documents/document.js";
import { Die } from "./rolls/die.js";
import { Roll } from "./rolls/roll.js";
import type { Source } from "./source.js";
import type { DocumentName } from "./store.js";

interface MovementAction {
  readonly teleport: boolean;
  readonly measure: boolean;
  readonly walls: CollisionType | null;
}

type DocumentConfigs = Record<DocumentName, { documentClass: typeof Document }>;

/** The host's `CONFIG`. A system adds keys of its own. */
export interface Config extends Source, DocumentConfigs {
  Dice: Source & { rolls: (typeof Roll)[]; terms: { d: typeof Die } };
  Token: { documentClass: typeof Document; movement: { actions: Record<string, MovementAction | undefined> } };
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
  const classes = Object.entries(DOCUMENT_CLASSES).map(([type, documentClass]) => [type, { documentClass }]);
  return {
    ...(Object.fromEntries(classes) as DocumentConfigs),
    Canvas: { polygonBackends: { move: backendOf("move"), sight: backendOf("sight") } },
    Dice: { rolls: [Roll], terms: { d: Die }, Die },
    Token: { documentClass: DOCUMENT_CLASSES.Token, movement: { actions } },
    queries: {},
    statusEffects: [],
    time: { roundTime: 6, turnTime: 0 },
  };
}
