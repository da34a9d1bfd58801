/** Plays a fight in the page, and works out from the rolls and the moves alone how it must have ended. */
import { expect } from "vitest";

const MOST_ROUNDS = 20;
const FEET_IN_A_CELL = 5;
const COVER_BONUSES = [0, 2, 5];

/** Runs in the page. The module plays the NPCs; each hero makes one attack by hand, and takes what it is offered. */
async function playInPage(mostRounds) {
  const { combat } = game;
  const tokens = canvas.scene.tokens.contents;
  const cellOf = ({ x, y, elevation }) => [
    x / canvas.grid.size,
    y / canvas.grid.size,
    elevation / canvas.grid.distance,
  ];
  const hpOf = ({ actor }) => actor.system.attributes.hp.value;
  const idOf = (uuid) => tokens.find(({ actor }) => actor.uuid === uuid).id;
  const snapshot = () =>
    Object.fromEntries(
      tokens.map((token) => {
        const { id, actor, width: span, hidden, _source } = token;
        const { ac, movement } = actor.system.attributes;
        const items = actor.items.map(({ identifier, system: { uses, quantity } }) => [
          identifier,
          { spent: uses?.spent, quantity },
        ]);
        const speed = Math.max(movement.walk, movement.fly);
        return [
          id,
          { hp: hpOf(token), at: cellOf(_source), span, hidden, ac: ac.value, speed, items: Object.fromEntries(items) },
        ];
      }),
    );

  const events = [];
  Hooks.on("combatTurnChange", (_combat, _prior, { tokenId }) => events.push({ kind: "turn", id: tokenId }));
  Hooks.on("moveToken", ({ id }, { passed }) => events.push({ kind: "move", id, path: passed.waypoints.map(cellOf) }));
  let step;
  Hooks.on("npc-tactician.preStep", ({ id }, { targets }) => void (step = { id, targets }));
  /** A roll that is not posted is heard of before it is made, so its numbers are read at the end. */
  const notices = new Set();
  new MutationObserver(() => {
    for (const { textContent } of document.querySelectorAll("#npc-tactician-panel .notice")) notices.add(textContent);
  }).observe(document.body, { childList: true, subtree: true });
  function note({ type, flags, speaker, flavor, whisper = [] }, rolls) {
    const { roll, item: used, targets = [] } = flags.dnd5e ?? {};
    const item = used && fromUuidSync(used.uuid);
    const { reach, value, long } = item?.system.range ?? {};
    // A card does not name a target that the party cannot see. Outside a step, that is whoever provoked the attack.
    const unnamed =
      step?.id === speaker.token && step.targets?.[0] ? fromUuidSync(step.targets[0]) : combat.combatant.token;
    events.push({
      kind:
        type === "usage"
          ? "usage"
          : (roll?.type ?? (rolls.length > 0 ? "other" : whisper.length > 0 ? "whisper" : "text")),
      id: speaker.token,
      item: item?.identifier ?? flavor,
      farthest: Math.max(reach ?? 0, value ?? 0, long ?? 0),
      target: targets.length > 0 ? idOf(targets[0].uuid) : unnamed.id,
      rolls,
    });
  }
  const withNumbers = ({ rolls = [], ...event }) => ({
    ...event,
    total: rolls.reduce((sum, { total }) => sum + total, 0),
    natural: rolls[0]?.dice[0]?.total,
    needed: rolls[0]?.options.target,
  });
  Hooks.on("createChatMessage", (message) => note(message, message.rolls));
  Hooks.on("dnd5e.postUseActivity", (_activity, _usage, { message }) => void (message.id || note(message, [])));
  Hooks.on("dnd5e.postRollConfiguration", (rolls, _config, _dialog, { create, data }) => {
    if (create === false) note(data, rolls);
  });

  async function playHero(hero) {
    const gap = (other) =>
      Math.max(Math.abs(other._source.x - hero._source.x), Math.abs(other._source.y - hero._source.y));
    const [foe] = tokens
      .filter((token) => token.disposition < 0 && !token.hidden && hpOf(token) > 0)
      .sort((a, b) => gap(a) - gap(b));
    if (!foe || hpOf(hero) === 0) return;
    const bow = hero.actor.items.find(({ type, system }) => type === "weapon" && system.attackType === "ranged");
    const activity = bow.system.activities.find(({ type }) => type === "attack");
    const [quietly, target] = [{ configure: false }, foe.actor.system.attributes.ac.value];
    canvas.tokens.setTargets([foe.id]);
    await activity.use({ subsequentActions: false }, quietly);
    const [roll] = await activity.rollAttack({ target }, quietly);
    if (roll.isCritical || (!roll.isFumble && roll.total >= target)) {
      const damage = await activity.rollDamage({ isCritical: roll.isCritical }, quietly);
      await foe.actor.applyDamage(damage.map(({ total, options }) => ({ value: total, type: options.type })));
    }
    canvas.tokens.setTargets([]);
  }

  const before = snapshot();
  const standingSides = () =>
    new Set(tokens.filter((token) => hpOf(token) > 0).map(({ disposition }) => disposition)).size;
  await combat.startCombat();
  let lastChange = { events: 0, time: performance.now() };
  while (combat.round <= mostRounds) {
    await new Promise((resolve) => setTimeout(resolve, 20));
    document.querySelector("[data-action=answer]")?.click();
    if (events.length !== lastChange.events) lastChange = { events: events.length, time: performance.now() };
    const isOver = standingSides() < 2;
    const isPlaying = document.querySelector("#npc-tactician-stop");
    if (performance.now() - lastChange.time > (isOver && !isPlaying ? 1000 : 45_000)) break;
    if (isOver || combat.combatant.actor.type !== "character") continue;
    await playHero(combat.combatant.token);
    if (standingSides() > 1) await combat.nextTurn();
  }
  const complaints = sandbox.client.notifications.log.filter(({ type }) => type === "error");
  const dialogs = sandbox.client.calls.filter((call) => call.startsWith("dialog"));
  const summary = game.messages
    .filter(({ whisper }) => whisper.length > 0)
    .map(({ content }) => content)
    .join("");
  return {
    before,
    after: snapshot(),
    events: events.map(withNumbers),
    standingSides: standingSides(),
    complaints,
    dialogs,
    summary,
    notices: [...notices].join(),
  };
}

/** Runs in the player's page. It takes what it is offered, and keeps all that it is asked and every area that it gets. */
function sitInPage() {
  const got = (globalThis.got = { questions: [], areas: [] });
  for (const type of ["MeasuredTemplate", "Region"]) {
    Hooks.on(`create${type}`, ({ flags }) => void got.areas.push(flags.dnd5e.origin));
  }
  setInterval(() => {
    const button = document.querySelector("[data-action=answer]");
    if (button) got.questions.push(button.closest(".npc-tactician").textContent);
    button?.click();
  }, 20);
}

function playersViewInPage() {
  const messages = game.messages.contents;
  return {
    ...globalThis.got,
    areasLeft: ["MeasuredTemplate", "Region"].flatMap((type) =>
      canvas.scene
        .collection(type)
        .filter(({ flags }) => flags["npc-tactician"])
        .map(({ id }) => id),
    ),
    page: document.body.innerText,
    /** The GM's summaries are left out: they have no roll, and so are not shown. */
    messages: messages
      .filter(({ visible, showsAsBlank }) => visible || showsAsBlank)
      .map((message) => message.toObject()),
    blankCards: messages.filter(({ showsAsBlank }) => showsAsBlank).length,
  };
}

/** Returns a function that tells what has reached the player since. */
export async function seatPlayer(page) {
  await page.evaluate(sitInPage);
  return () => page.evaluate(playersViewInPage);
}

export const playFight = (page) => page.evaluate(playInPage, MOST_ROUNDS);

function cellsApart(a, b) {
  const along = (axis) => Math.max(a.at[axis] - b.at[axis] - b.span, b.at[axis] - a.at[axis] - a.span) + 1;
  return Math.max(along(0), along(1), Math.abs(a.at[2] - b.at[2]));
}

/**
 * For fights without healing or resistances, in which every save against damage halves it. A monster never runs out
 * of javelins, so no quantity may change.
 */
export function replayEvents({ before, events }) {
  const creatures = structuredClone(before);
  const hurt = (id, amount) => (creatures[id].hp = Math.max(0, creatures[id].hp - amount));
  let [turn, use] = [{}, {}];
  const settleArea = () => {
    if (!use.attack && use.damage)
      for (const [id, saved] of Object.entries(use.saved)) hurt(id, saved ? Math.floor(use.damage / 2) : use.damage);
    use = {};
  };

  const rules = {
    turn({ id }) {
      settleArea();
      const standing = Object.values(creatures).filter(({ hp, hidden }) => hp > 0 && !hidden);
      expect(standing.flatMap((a) => standing.filter((b) => a !== b && cellsApart(a, b) === 0))).toEqual([]);
      turn = { id, feet: 0 };
    },
    move({ id, path }) {
      const mover = creatures[id];
      expect(id).toBe(turn.id);
      for (const at of path) {
        expect(cellsApart({ at, span: 1 }, { at: mover.at, span: 1 })).toBeLessThanOrEqual(1);
        mover.at = at;
      }
      turn.feet += path.length * FEET_IN_A_CELL;
      expect(turn.feet).toBeLessThanOrEqual(2 * mover.speed);
    },
    usage({ id, item }) {
      settleArea();
      expect(creatures[id].hp).toBeGreaterThan(0);
      use = { item, saved: {}, damage: 0 };
      if (item.endsWith("breath")) expect(creatures[id].items[item].spent++).toBe(0);
    },
    recharge({ id, total, needed }) {
      const [, breath] = Object.entries(creatures[id].items).find(([item]) => item.endsWith("breath"));
      expect(breath.spent).toBe(1);
      if (total >= needed) breath.spent = 0;
    },
    attack({ id, farthest, target, total, natural, needed }) {
      expect(COVER_BONUSES).toContain(needed - creatures[target].ac);
      expect(cellsApart(creatures[id], creatures[target]) * FEET_IN_A_CELL).toBeLessThanOrEqual(farthest);
      use.attack = { target, hits: natural === 20 || (natural > 1 && total >= needed) };
    },
    save({ id, total, needed }) {
      if (use.saved) use.saved[id] = total >= needed;
    },
    damage({ total }) {
      if (!use.attack) return void (use.damage += total);
      expect(use.attack.hits).toBe(true);
      hurt(use.attack.target, total);
    },
    // A rider that dnd5e does not know, such as a goblin's for advantage, is a plain roll under the weapon's name.
    other({ item, total }) {
      if (use.attack && item?.toLowerCase() === use.item) rules.damage({ total });
    },
  };
  for (const event of events) rules[event.kind]?.(event);
  settleArea();
  return creatures;
}
