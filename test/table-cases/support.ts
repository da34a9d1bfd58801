/** The module on the stand-in host, with what a GM or player would see and press. */
import { afterEach, expect, vi } from "vitest";
import { prepareActor } from "../../sandbox/bestiary/prepare-actor.js";
import type { StatBlock } from "../../sandbox/bestiary/stat-block.js";
import { melee } from "../../sandbox/bestiary/weapons.js";
import type { Client } from "../../sandbox/host/client.js";
import { formatMessage, type Message } from "../../src/engine/message.js";
import type { Command } from "../../src/foundry/fight/offer.js";
import { installWorker } from "../support/inline-worker.js";
import { loadModule } from "../support/load-module.js";
import { type NodeTableSpec, setUpTable, type Table } from "../support/table.js";

export interface FightSpec extends NodeTableSpec {
  /** The module's settings, by their own names. Turns do not end by themselves, and there is no pause between steps. */
  readonly set?: Record<string, unknown>;
}

type Module = ReturnType<typeof loadModule>;

/** Longer than the module waits to gather changes. */
const QUIET_MS = 70;
const WAIT = { timeout: 30_000, interval: 5 };

const openClients: Client[] = [];
afterEach(() => {
  const clients = openClients.splice(0);
  for (const client of clients) client.connection.close();
  expect(clients.flatMap((client) => client.hooks.errors)).toEqual([]);
});

/** A monster with 30 HP, AC 12 and no modifiers, which has only what is given. */
export function creature(block: Partial<StatBlock>) {
  return prepareActor(
    { name: "Thug", cr: 1, ac: 12, hp: 30, scores: [10, 10, 10, 10, 10, 10], entries: [], ...block },
    "2014",
  );
}

/** It has one attack, at +5 for 1d6 + 2, and no other way to spend a turn well. */
export const thug = (more: Partial<StatBlock> = {}) =>
  creature({ entries: [melee("Club", 5, ["1d6 + 2", "bludgeoning"])], ...more });

export const idOf = (token: string) => `Scene.scene.Token.${token}`;

export async function openFight({ set, ...spec }: FightSpec) {
  await installWorker();
  const modules = new Map<string, Module>();
  const own = Object.entries({ pace: 0, endTurn: false, ...set }).map(([name, value]) => [
    `npc-tactician.${name}`,
    value,
  ]);
  const table = await setUpTable({
    ...spec,
    settings: { ...Object.fromEntries(own), ...spec.settings },
    load: (client, tab) => {
      openClients.push(client);
      modules.set(tab, loadModule());
    },
  });
  return fightAt(table, modules);
}

/** `modules` holds what each tab has loaded. */
export function fightAt(table: Table, modules: Map<string, Module>) {
  const say = (text: Message) => formatMessage(text, (key) => table.gm.i18n.localize(key));
  const messages = () => table.gm.collection("ChatMessage").contents;

  const fight = {
    table,
    say,
    shown: (user = "gm") => modules.get(user)?.display(),
    /** Runs something on one user's client. */
    as: <Result>(user: string, work: (module: Module, client: Client) => Result) =>
      table.clients[user]!.run(() => work(modules.get(user)!, table.clients[user]!)),
    api: (user = "gm") => table.clients[user]!.modules.get("npc-tactician")!.api,
    /** Waits until the module has finished, or has a question for someone. */
    async rest() {
      const isAsking = () => [...modules.values()].some((module) => module.display().prompts.length > 0);
      const isBusy = () => [...modules.values()].some((module) => module.allControllers().some((each) => each.hasWork));
      for (let traffic = -1; traffic !== table.world.traffic && !isAsking();) {
        await vi.waitUntil(() => isAsking() || !isBusy(), WAIT);
        traffic = table.world.traffic;
        await new Promise((resolve) => setTimeout(resolve, QUIET_MS));
        if (isBusy()) traffic = -1;
      }
    },
    /** As when the user's tab is closed. */
    leave(user: string) {
      table.disconnect(user);
      modules.delete(user);
    },
    async start() {
      await table.settle();
      await table.combat().startCombat();
      await fight.rest();
    },
    async next() {
      await table.combat().nextTurn();
      await fight.rest();
    },
    /** Presses for what is on show, or for an earlier offer. */
    async press(command: Command | "suggest", user = "gm", offer = fight.shown(user).offer) {
      void fight.as(user, ({ commands }) =>
        command === "suggest" ? commands.suggest() : commands.press(command, offer),
      );
      await fight.rest();
    },
    /** Picks the best plan that uses this action or aims at this creature. */
    async choose(insist: { actionId?: string; targetId?: string }) {
      await fight.as("gm", ({ commands }) => commands.askWhyNot(insist));
      fight.as("gm", ({ commands }) => commands.choosePlan(fight.shown().whyNot!.path!));
    },
    async stop() {
      fight.as("gm", ({ commands }) => commands.stop());
      await table.settle();
      await fight.rest();
    },
    /** Makes a second encounter with these tokens, which leave the first. */
    async splitOff(ids: readonly string[]) {
      const entrants = ids.map((id) => table.combat().combatants.get(id)!);
      const combatants = entrants.map((entrant) => entrant.toObject());
      for (const entrant of entrants) await entrant.delete();
      return table.gm.createDocument("Combat", { scene: "scene", combatants });
    },
    /** Turns the tracker to an encounter. */
    async track(combat) {
      for (const each of table.gm.collection("Combat")) await each.update({ active: each.id === combat.id });
      await fight.rest();
    },
    canUndo: () => !!fight.shown().offer?.played,
    question: (user = "gm") => vi.waitUntil(() => fight.shown(user).prompts[0], WAIT),
    /** Presses the button with this label. */
    async answer(user: string, label: string | RegExp) {
      const { id, options } = await fight.question(user);
      const option = options.find((offered) => say(offered.label).match(label));
      expect(option, `${label} among ${options.map((offered) => say(offered.label))}`).toBeDefined();
      fight.as(user, ({ commands }) => commands.answerPrompt(id, option!.key));
      await table.settle();
      await fight.rest();
    },
    /** Moves a token by hand, through these cells. */
    async drag(user: string, token: string, cells: readonly (readonly [number, number])[], action = "walk") {
      const { sceneRect } = table.gm.canvas.dimensions!;
      const size = table.gm.canvas.grid!.size;
      const waypoints = cells.map(([x, y]) => ({ x: sceneRect.x + x * size, y: sceneRect.y + y * size, action }));
      await fight.as(user, (_, client) => table.token(token, client).move(waypoints));
      await fight.rest();
    },
    cell(token: string) {
      const { sceneRect } = table.gm.canvas.dimensions!;
      const { x, y } = table.token(token).position;
      return [(x - sceneRect.x) / table.gm.canvas.grid!.size, (y - sceneRect.y) / table.gm.canvas.grid!.size];
    },
    actor: (token: string, user = "gm") => table.token(token, table.clients[user]).actor,
    hp: (token: string): number => fight.actor(token).system.attributes.hp.value,
    turn: () => table.combat().combatant?.id,
    state: async () => (await fight.as("gm", ({ readFight }) => readFight(table.combat() as never))).state,
    notices: (user = "gm") => fight.shown(user).notices.map(({ text }) => say(text)),
    whispers: () =>
      messages()
        .map(({ _source }) => String(_source.content ?? ""))
        .filter((html) => html.includes("npc-tactician-summary")),
    /** The chat messages of dnd5e's rolls of one kind. */
    rolls: (kind: "attack" | "damage" | "save") =>
      messages().filter((posted) => posted.type === kind || posted.flags.dnd5e?.roll?.type === kind),
    /** Uses an item by hand, as its sheet would, and returns the activity and its card. */
    async use(user: string, token: string, name: string, targets: readonly string[]) {
      return fight.as(user, async (_, client) => {
        client.canvas.tokens.setTargets([...targets]);
        const [activity] = fight.actor(token, user).items.find((item) => item.name === name).system.activities;
        const { message } = await activity.use({ subsequentActions: false, create: false }, { configure: false }, {});
        return { activity, card: message };
      });
    },
  };
  return fight;
}

export type Fight = Awaited<ReturnType<typeof openFight>>;
