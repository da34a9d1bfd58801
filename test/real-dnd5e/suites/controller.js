/** Whole fights through the module's hooks, its turn controller and its undo. The GM plays the heroes by hand. */
import { expect, it } from "vitest";
import { sceneSource, Layout } from "../../../sandbox/setup/scene-source.js";
import { Random } from "../../../src/engine/simulation/random.js";
import { storedActor } from "../../dnd5e/perform/suite/undo.js";
import { installWorker } from "../../support/inline-worker.js";
import { describeOnRealDnd5e } from "../../support/real-dnd5e/suite.js";
import { enableModule } from "../../support/table.js";
import { loadModule } from "../../support/load-module.js";
import { fightAt } from "../../table-cases/support.js";

const MAP = [
  "............",
  "............",
  "....#.......",
  "....#..~~...",
  ".......~~...",
  "............",
  "............",
  "............",
  "............",
  "............",
];
const MOST_ROUNDS = 30;
const QUIETLY = { configure: false };
/** Notices that belong to any fight, and those that tell the GM what bears on a turn or a roll made by hand. */
const REMARKS = /\.(oneSideLeft|defeated|recharges|failsToRecharge|GmTask\.compelled|byHand\.\w+)$/;
const modules = new Map();

async function load(client) {
  enableModule(client);
  await installWorker();
  modules.set("gm", loadModule());
}

/** The sides start at opposite ends of the map, and take their turns alternately. On an odd seed dnd5e rolls recharges. */
async function open(world, sides, seed, settings) {
  const { client } = world;
  const layout = new Layout(MAP);
  await world.clear(sceneSource({ map: MAP }, layout));
  for (const [key, value] of Object.entries({ pace: 0, ...settings }))
    await client.settings.set("npc-tactician", key, value);
  await client.settings.set("dnd5e", "autoRecharge", seed % 2 ? "yes" : "no");
  const random = Random.seeded(seed);
  world.rollDie = (faces) => random.die(faces);
  const tokens = [];
  for (let row = 0; row < Math.max(sides.monsters.length, sides.party.length); row++) {
    for (const [side, x, disposition] of [
      ["monsters", 0, -1],
      ["party", 9, 1],
    ]) {
      const path = sides[side][row];
      if (!path) continue;
      const { width, height } = world.source(path).prototypeToken;
      tokens.push(
        await world.place(path, { _id: `${side}${row}`, ...layout.cornerOf([x, row * 3]), width, height, disposition }),
      );
    }
  }
  const table = {
    gm: client,
    clients: { gm: client },
    world: world.server,
    settle: world.settled,
    token: (id) => client.canvas.scene.tokens.get(id),
    combat: () => client.combat,
  };
  const fight = fightAt(table, modules);
  await world.startCombat(tokens);
  await answerAll(fight);
  return { fight, tokens };
}

/** Takes the first thing that each question offers. */
async function answerAll(fight) {
  await fight.rest();
  for (let prompt; (prompt = fight.shown().prompts[0]);)
    await fight.answer("gm", fight.say(prompt.options[0].label).replace(/\W/g, "\\$&"));
}

const isUp = ({ actor }) => actor.system.attributes.hp.value > 0;
const isDecided = (tokens) => new Set(tokens.filter(isUp).map(({ disposition }) => disposition)).size < 2;

/** One weapon attack on the nearest foe, from the sheet. As at a table, nothing checks its reach. */
async function playByHand(fight, tokens, hero) {
  if (!isUp(hero) || hero.actor.statuses.has("incapacitated")) return;
  const gap = ({ position }) => Math.hypot(position.x - hero.position.x, position.y - hero.position.y);
  const [foe] = tokens
    .filter((token) => token.disposition !== hero.disposition && isUp(token))
    .sort((a, b) => gap(a) - gap(b));
  const weapon = hero.actor.itemTypes.weapon.find(
    ({ system }) => system.equipped && system.activities.getByType("attack")[0],
  );
  const { activity, card } = await fight.use("gm", hero.id, weapon.name, [foe.id]);
  const linked = { data: { "flags.dnd5e.originatingMessage": card.id } };
  const [roll] = await activity.rollAttack({}, QUIETLY, linked);
  await answerAll(fight);
  if (!roll.isCritical && (roll.isFumble || roll.total < foe.actor.system.attributes.ac.value)) return;
  const damage = await activity.rollDamage({ isCritical: roll.isCritical }, QUIETLY, linked);
  await foe.actor.applyDamage(damage.map(({ total, options }) => ({ value: total, type: options.type })));
  await answerAll(fight);
}

async function endTurn(fight) {
  await fight.next();
  await answerAll(fight);
}

async function tableOf(fight, tokens) {
  const { combatants, round } = await fight.state();
  return {
    turn: [round, fight.turn()],
    stored: tokens.map((token) => [token.position, storedActor(token.actor)]),
    notes: combatants.map(({ id, reactionUsed, marks = [] }) => [id, reactionUsed, marks]),
    rolls: ["attack", "damage", "save"].flatMap(fight.rolls).length,
  };
}

/** `encounters` maps a name to the paths of each side's creatures. `more` adds tests, and is given a way to open a fight. */
export function describeController(rules, encounters, more) {
  const names = Object.keys(encounters);
  const body = (world) => {
    const complaints = (fight) => [
      ...fight
        .shown()
        .notices.filter(({ text }) => !REMARKS.test(text.key))
        .map(({ text }) => fight.say(text)),
      ...world.notices.filter(({ type }) => type === "error"),
    ];

    more?.((sides) => open(world, sides, 2, { mode: "suggest", endTurn: false }), complaints);

    it.each(names)("plays %s to its end on Autopilot", async (name) => {
      const { fight, tokens } = await open(world, encounters[name], 1, { mode: "autopilot", endTurn: true });
      const combat = world.client.combat;
      while (!isDecided(tokens) && combat.round <= MOST_ROUNDS) {
        const { token } = combat.combatant;
        expect([token.actor.type, complaints(fight)], `${token.name}, round ${combat.round}`).toEqual([
          "character",
          [],
        ]);
        await playByHand(fight, tokens, token);
        if (!isDecided(tokens)) await endTurn(fight);
      }
      expect([isDecided(tokens), complaints(fight)]).toEqual([true, []]);
      expect(fight.whispers().length).toBeGreaterThan(1);
    });

    it.each(names)("plays %s to its end on Suggest, with each turn undone and played again", async (name) => {
      const { fight, tokens } = await open(world, encounters[name], 2, { mode: "suggest", endTurn: false });
      const combat = world.client.combat;
      const run = () => fight.press("runAll").then(() => answerAll(fight));
      let undone = 0;
      while (!isDecided(tokens) && combat.round <= MOST_ROUNDS) {
        const { token } = combat.combatant;
        if (token.actor.type === "character") await playByHand(fight, tokens, token);
        for (
          let offer, last;
          (offer = fight.shown().offer)?.commands.includes("runNextStep") && !isDecided(tokens);
          last = offer
        ) {
          const before = await tableOf(fight, tokens);
          await run();
          // What is suggested after a finished plan belongs to the same turn, and would be undone with it.
          if (offer.turn.key === last?.turn.key && offer.plan.id === last.plan.id) continue;
          await fight.press("undoTurn");
          expect(await tableOf(fight, tokens), `${token.name}, round ${combat.round}`).toEqual(before);
          undone++;
          await run();
          expect(fight.shown().offer).not.toBe(offer);
        }
        expect(complaints(fight)).toEqual([]);
        if (!isDecided(tokens)) await endTurn(fight);
      }
      expect(isDecided(tokens)).toBe(true);
      expect(undone).toBeGreaterThan(1);
    });
  };
  describeOnRealDnd5e(rules, "The turn controller", body, load);
}
