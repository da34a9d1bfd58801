/** Two encounters on one scene, under the GM's commands, a player's edits and answers, reloads and changes of scene. */
import fc from "fast-check";
import { expect, it, vi } from "vitest";
import { melee } from "../../sandbox/bestiary/weapons.js";
import { storedEffect } from "../../src/dnd5e/perform/effects/effect-flag.js";
import { bareStep } from "../../src/foundry/turn/steps.js";
import { type Fight, idOf, openFight, thug } from "./support.js";
import { ofKind } from "../../src/engine/model/parts.js";

const HP = "system.attributes.hp.value";
const ENCOUNTERS = [
  ["ada", "bo", "wizard"],
  ["cy", "mage"],
];
const HEROES = ["wizard", "mage"];
const EVERYONE = ENCOUNTERS.flat();

/** One attack a turn, for 1 damage, with a save against an effect that lasts a round. */
const stinger = () =>
  thug({
    entries: [
      melee("Sting", 5, ["1", "piercing"], {
        save: { ability: "con", dc: 14 },
        text: "The target must succeed on a DC 14 Constitution saving throw or be poisoned until the end of its next turn.",
      }),
    ],
  });

/** What has been seen and done, by which the table is judged. */
class Model {
  readonly faults: string[] = [];
  /** The ids of the attack rolls of each creature's turn. */
  readonly attacks = new Map<string, string[]>();
  /** Nothing but the player spends a third-level slot. */
  readonly slots = { wizard: 2, mage: 2 };
  earlierOffer;
  /** The first step of the plan that was pressed for, until a step is played. */
  approved;
  stepsPlayed = 0;
  undos = 0;

  constructor(readonly fight: Fight) {}

  combats = () => this.fight.table.gm.collection("Combat").contents;

  /** Again after each reload. */
  watch() {
    const { fight, faults } = this;
    const { hooks } = fight.table.gm;
    hooks.on("npc-tactician.preStep", (token, step) => {
      const combat = this.combats().find(({ combatant }) => combatant?.token === token);
      const { plan } = fight.as("gm", ({ controllerOf }) => controllerOf(combat as never).turnState!);
      const isIn = (steps) => steps.some((each) => JSON.stringify(bareStep(each)) === JSON.stringify(bareStep(step)));
      if (!isIn(this.approved ? [this.approved] : (plan?.chosen.steps ?? [])))
        faults.push(`${token.id} played a step unseen`);
      for (const target of step.targets ?? []) {
        const planned = plan!.state.combatants.find(({ id }) => id === target)!;
        if (planned.hp > 0 !== fight.hp(target.split(".").at(-1)) > 0) faults.push(`${token.id} played a stale step`);
      }
      this.approved = undefined;
      this.stepsPlayed++;
    });
    hooks.on("createChatMessage", (posted) => {
      const combat = this.combats().find(({ combatant }) => combatant?.tokenId === posted.speaker.token);
      if (!combat || !fight.rolls("attack").includes(posted)) return;
      const turn = `${posted.speaker.token} in round ${combat.round}`;
      this.attacks.set(turn, [...(this.attacks.get(turn) ?? []), posted.id]);
    });
  }

  check() {
    const { fight } = this;
    const standing = new Set(fight.rolls("attack").map(({ id }) => id));
    const doubled = [...this.attacks].filter(([, rolls]) => rolls.filter((id) => standing.has(id)).length > 1);
    expect([this.faults, doubled]).toEqual([[], []]);
    expect(HEROES.map((id) => fight.actor(id).system.spells.spell3.value)).toEqual(Object.values(this.slots));
    expect(
      fight
        .shown()
        .notices.filter(({ level }) => level === "error")
        .map(({ text }) => fight.say(text)),
    ).toEqual([]);
  }

  /** Everything about one encounter that a command in the other must leave alone. */
  stateOf(combat) {
    const { fight } = this;
    const ids = combat.turns.map(({ tokenId }) => tokenId);
    return [combat.round, combat.turn, ids.map((id) => [fight.hp(id), fight.cell(id), fight.actor(id).effects.size])];
  }
}

async function press(model: Model, command, offer) {
  const { fight } = model;
  if (!offer?.commands.includes(command) || !fight.table.gm.canvas.ready) return;
  const other = model.combats().find((combat) => combat.id !== offer.turn.fight.id);
  const [otherBefore, hpBefore] = [model.stateOf(other), HEROES.map(fight.hp)];
  const isUndo = command.startsWith("undo");
  if (!isUndo) model.approved = offer.plan.chosen.steps[0];
  await fight.press(command, "gm", offer);
  await settle(fight);
  model.approved = undefined;
  model.earlierOffer = offer;
  if (!isUndo) return;
  model.undos++;
  expect(model.stateOf(other)).toEqual(otherBefore);
  // The module only ever hurts a hero, so hit points that an undo takes away were the player's.
  expect(HEROES.filter((id, index) => fight.hp(id) < hpBefore[index]!)).toEqual([]);
}

/** Until every encounter is idle or waits for an answer. */
async function settle(fight: Fight) {
  const isAsking = () => ["gm", "player"].some((user) => fight.shown(user).prompts.length > 0);
  const isStill = () =>
    fight.as("gm", ({ allControllers }) =>
      allControllers().every(({ hasWork, activity }) => !hasWork || (activity === "waiting" && isAsking())),
    );
  for (let traffic = -1; traffic !== fight.table.world.traffic;) {
    await vi.waitUntil(isStill, { timeout: 60_000, interval: 5 });
    traffic = fight.table.world.traffic;
    await fight.table.settle();
    await fight.rest();
    if (!isStill()) traffic = -1;
  }
}

async function answer(fight: Fight, pick: number) {
  const user = ["player", "gm"].find((each) => fight.shown(each).prompts.length > 0);
  const { id, options } = (user && fight.shown(user).prompts[0]) || {};
  if (user) fight.as(user, ({ commands }) => commands.answerPrompt(id!, options!.at(pick % options!.length)!.key));
  return !!user;
}

const asPlayer = (fight: Fight, pick: number, work: (actor, id: string) => unknown) =>
  fight.as("player", () => work(fight.actor(HEROES[pick % 2]!, "player"), HEROES[pick % 2]!));
const commandOf = (name: string) => (model: Model) => press(model, name, model.fight.shown().offer);
const tracked = ({ fight, combats }: Model) => combats().find(({ active }) => active) ?? fight.table.combat();

/** Each takes a small number that varies it. */
const EVENTS: Record<string, (model: Model, pick: number) => unknown> = {
  runAll: commandOf("runAll"),
  runNextStep: commandOf("runNextStep"),
  moveOnly: commandOf("moveOnly"),
  skipTurn: commandOf("skipTurn"),
  undoStep: commandOf("undoStep"),
  undoTurn: commandOf("undoTurn"),
  pressAgain: (model, pick) => press(model, ["runAll", "runNextStep", "undoTurn"][pick % 3], model.earlierOffer),
  /** The edit is still on its way at the click. */
  editAndRun(model, pick) {
    const { offer } = model.fight.shown();
    const id = HEROES[pick % 2]!;
    if (pick % 4 < 2) void model.fight.actor(id).update({ [HP]: 0 });
    else void model.fight.table.token(id).update({ y: model.fight.table.token(id).position.y + 200 });
    return press(model, "runAll", offer);
  },
  choose({ fight }, pick) {
    const { alternatives = [] } = fight.shown().suggestion?.result ?? {};
    if (alternatives[pick % 2]) fight.as("gm", ({ commands }) => commands.choosePlan(alternatives[pick % 2]!));
  },
  stop: ({ fight }) => fight.stop(),
  nextTurn: (model) => tracked(model).nextTurn(),
  previousTurn: (model) =>
    tracked(model)
      .previousTurn()
      .then((combat) => combat.started || combat.startCombat()),
  jumpRound: (model) => tracked(model).update({ round: tracked(model).round + 1 }),
  answer: ({ fight }, pick) => answer(fight, pick),
  heal: ({ fight }, pick) =>
    asPlayer(fight, pick, (actor) => actor.update({ [HP]: Math.min(27, actor.system.attributes.hp.value + 5) })),
  spendSlot: ({ fight, slots }, pick) =>
    asPlayer(fight, pick, (actor, id) =>
      actor.update({ "system.spells.spell3.value": (slots[id] = slots[id] === 2 ? 1 : 2) }),
    ),
  switchEncounter: (model) => model.fight.track(model.combats().find((combat) => combat !== tracked(model))),
  changeScene: ({ fight: { table } }) => table.gm.canvas.view(table.gm.canvas.ready ? null : table.token("ada").parent),
  async reload(model) {
    await model.fight.table.reload("gm");
    model.earlierOffer = undefined;
    model.watch();
  },
};
const FREQUENT = ["runAll", "runAll", "runNextStep", "answer", "answer", "answer", "nextTurn", "undoStep", "heal"];

async function open(seed: number) {
  const fight = await openFight({
    seed,
    users: ["gm", "player"],
    size: [12, 60],
    // The encounters cannot see or reach each other.
    walls: [{ from: [0, 30], to: [12, 30] }],
    set: { endTurn: true, hover: "off", promptSeconds: 600 },
    tokens: [
      { id: "ada", actor: stinger(), at: [1, 1] },
      { id: "bo", actor: stinger(), at: [5, 2] },
      { id: "wizard", actor: "wizard", at: [4, 1], hp: 12, owner: "player" },
      { id: "cy", actor: stinger(), at: [1, 31] },
      { id: "mage", actor: "wizard", at: [3, 31], hp: 12, owner: "player" },
    ],
  });
  const model = new Model(fight);
  await (await fight.splitOff(ENCOUNTERS[1]!))!.startCombat();
  model.watch();
  await fight.start();
  return model;
}

/** Plays nothing more, and lets the rounds pass. Turns that the tracker has gone back over are not kept up twice. */
async function windDown(model: Model) {
  const { fight } = model;
  const answerAll = async () => {
    do await settle(fight);
    while (await answer(fight, -1));
  };
  await answerAll();
  for (const combat of model.combats()) {
    const { round } = JSON.parse(combat.getFlag("npc-tactician", "record").json);
    await combat.update({ round: Math.max(round, combat.round) + 2, turn: 0 });
    await answerAll();
  }
}

it("no step is played unseen or twice, undo touches only its own changes, and every effect ends", async () => {
  const event = fc.tuple(fc.constantFrom(...Object.keys(EVENTS), ...FREQUENT), fc.nat(11));
  const seen = { steps: 0, undos: 0, effects: 0 };
  const timed = (fight: Fight) =>
    EVERYONE.flatMap((id) => fight.actor(id).effects.filter((effect) => ofKind(storedEffect(effect)?.ends, "turn")));
  const property = fc.asyncProperty(
    fc.nat(),
    fc.array(event, { minLength: 30, maxLength: 30 }),
    async (seed, events) => {
      const model = await open(seed);
      const { fight } = model;
      for (const [name, pick] of events) {
        await EVENTS[name]!(model, pick);
        await settle(fight);
        model.check();
        seen.effects += timed(fight).length;
      }
      await windDown(model);
      model.check();
      expect(timed(fight).map(({ name, parent }) => `${name} on ${idOf(parent.id)}`)).toEqual([]);
      seen.steps += model.stepsPlayed;
      seen.undos += model.undos;
      for (const user of ["gm", "player"]) fight.leave(user);
    },
  );
  await fc.assert(property, {
    seed: 1,
    numRuns: 5,
    endOnFailure: true,
  });
  expect(Math.min(...Object.values(seen))).toBeGreaterThan(0);
});
