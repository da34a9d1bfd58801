/** Sets up the stand-in host in Node, with any number of clients on one world. */
import { AsyncLocalStorage } from "node:async_hooks";
import { readFileSync } from "node:fs";
import { Client, type HostPlugin } from "../../sandbox/host/client.js";
import { Dice } from "../../sandbox/host/dice.js";
import { dnd5e } from "../../sandbox/host/dnd5e/index.js";
import { delay, habitsOf } from "../../sandbox/host/habits.js";
import { World } from "../../sandbox/host/world.js";
import type { TableSpec } from "../../sandbox/setup/table-spec.js";
import { worldData } from "../../sandbox/setup/world-data.js";

export interface NodeTableSpec extends TableSpec {
  readonly plugins?: readonly HostPlugin[];
  /** Runs on each client before `init`. */
  readonly load?: (client: Client, tab: string) => unknown;
}

/** Turns of the event loop without a packet, after which a table counts as quiet. */
const QUIET_TICKS = 10;

const readJson = (path: string) => JSON.parse(readFileSync(new URL(`../../${path}`, import.meta.url), "utf8"));

const running = new AsyncLocalStorage<Client>();
let firstGm: Client | undefined;

/** Each global belongs to the client whose code is running. */
function exposeGlobals(client: Client) {
  for (const name of Object.keys(client.globals)) {
    const get = () => (running.getStore() ?? firstGm)?.globals[name];
    Object.defineProperty(globalThis, name, { configurable: true, get });
  }
}

/** Lists the module as active, and loads its English texts. */
export function enableModule(client: Client) {
  const { id, version, languages } = readJson("module.json");
  client.modules.set(id, { id, version, active: true, flags: {} });
  for (const { lang, path } of languages) if (lang === "en") client.i18n.add(readJson(path));
}

export async function setUpTable(spec: NodeTableSpec) {
  const world = new World(worldData(spec));
  const [habits, dice] = [habitsOf(spec.habits), new Dice(spec.seed ?? 1)];
  const userIds = spec.users ?? ["gm"];
  const clients: Record<string, Client> = {};

  /** `gm/2` is a second tab of the user `gm`. */
  async function connect(tab: string) {
    const userId = tab.split("/")[0]!;
    const plugins = [dnd5e, ...(spec.plugins ?? [])];
    const link = world.connect(userId);
    const client = new Client({ userId, link, habits, dice, plugins, enter: (self, work) => running.run(self, work) });
    enableModule(client);
    clients[tab] = client;
    if (tab === userIds[0]) firstGm = client;
    exposeGlobals(client);
    await client.start(() => spec.load?.(client, tab));
    return client;
  }

  for (const userId of userIds) await connect(userId);
  const table = {
    world,
    habits,
    dice,
    clients,
    get gm() {
      return clients[userIds[0]!]!;
    },
    token: (id: string, client?: Client) => (client ?? table.gm).collection("Scene").get("scene")!.tokens.get(id)!,
    combat: (client?: Client) => (client ?? table.gm).collection("Combat").get("combat")!,
    /** Waits until nothing has been sent for a while. For work on a timer or in a worker, use `vi.waitFor`. */
    async settle() {
      for (let quiet = 0; quiet < QUIET_TICKS;) {
        const seen = world.traffic;
        await delay(0);
        quiet = seen === world.traffic ? quiet + 1 : 0;
      }
    },
    connect,
    disconnect: (userId: string) => clients[userId]!.connection.close(),
    reload(userId: string) {
      table.disconnect(userId);
      return connect(userId);
    },
  };
  return table;
}

export type Table = Awaited<ReturnType<typeof setUpTable>>;
