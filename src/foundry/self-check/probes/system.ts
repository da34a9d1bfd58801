/** Reading and playing an unlinked token through dnd5e. These need no canvas. */
import { isMidiOn } from "../../../dnd5e/midi/index.js";
import { valueAt } from "../../../dnd5e/perform/documents.js";
import { Journal } from "../../../dnd5e/perform/undo/journal.js";
import { message } from "../../../engine/message.js";
import type { EffectTemplate } from "../../../engine/model/effect.js";
import type { RolledDamage } from "../../../engine/rules/procedure/table.js";
import { has, statsOf } from "../../../engine/rules/creature/effective-stats.js";
import { sleep } from "../../../dnd5e/perform/waiting.js";
import { BREATH, DUMMY, SPELL, WEAPON } from "../dummy.js";
import { demand, type ProbeFinding, noted, overhear, type Probe } from "../probe.js";
import type { Stage } from "../scratch.js";
import { chatDuring, Duel } from "./duel.js";
import { saveIn } from "../../../engine/model/parts.js";
import { Grant, Until } from "../../../engine/model/build.js";

/** dnd5e does some of its work after the call that started it has returned. */
const AFTERMATH_MS = 200;
const WARD: EffectTemplate = {
  id: "test-ward",
  name: "Test Ward",
  conditions: ["poisoned"],
  modifiers: [Grant.ac(2)],
  ends: [Until.concentration(), Until.turn("source", "start", 2)],
};

const totalOf = (damage: readonly RolledDamage[]): number => damage.reduce((sum, { amount }) => sum + amount, 0);

/** Each probe ends with an undo that must leave both creatures as they were, so that is checked every time. */
function systemProbe(
  name: Probe<Stage>["name"],
  run: (duel: Duel) => Promise<ProbeFinding | void>,
): Probe<Pick<Stage, "attacker" | "target">> {
  return {
    name,
    async run(stage) {
      const duel = new Duel(stage);
      const journal = new Journal(() => duel.tokens);
      const both = (): unknown => duel.tokens.map(({ uuid }) => ({ ...duel.creature(uuid), profile: undefined }));
      const before = both();
      try {
        return await journal.step(() => run(duel).finally(() => sleep(AFTERMATH_MS)));
      } finally {
        demand({ "undo problems": [await journal.undoTurn(), []], "after undo": [both(), before] });
      }
    },
  };
}

function checkReading(duel: Duel): Promise<void> {
  const { profile, hp, resources } = duel.creature(duel.attackerId);
  const rechargeOn = Object.values(profile.resources).find(({ kind }) => kind === "recharge")?.rechargeOn;
  demand({
    ac: [profile.ac, DUMMY.ac],
    hp: [hp, DUMMY.hp],
    walk: [profile.speeds.walk, 30],
    "wis save": [profile.saves.wis, DUMMY.wisdomSave],
    resistances: [profile.resistances.map(({ type }) => type), ["bludgeoning"]],
    toHit: [duel.action(WEAPON).attack?.bonus, DUMMY.toHit],
    dc: [duel.action(SPELL, 1).impacts.map(saveIn)[0]?.dc, DUMMY.spellDc],
    spell2: [resources.spell2, DUMMY.secondLevelSlots],
    area: [duel.action(BREATH).targeting.type, "area"],
    rechargeOn: [rechargeOn, DUMMY.rechargeOn],
  });
  return Promise.resolve();
}

async function checkAttack(duel: Duel): Promise<void> {
  const { table, attackerId: id, targetId } = duel;
  const action = duel.action(WEAPON);
  const [use] = await chatDuring(() => duel.begin(action));
  const [roll] = await chatDuring(async () => {
    const { total, natural } = await table.rollAttack({
      id,
      action,
      targetId,
      ac: DUMMY.ac,
      mode: "advantage",
      bonus: "3d1",
    });
    demand({ "attack bonus": [total - natural, DUMMY.toHit + 3] });
  });
  if (!isMidiOn())
    demand({
      "usage card": [
        [use?.kind, use?.own, use?.tokenUuid],
        ["usage", true, id],
      ],
    });
  demand({
    "attack message": [
      [roll?.kind, roll?.own, roll?.itemId],
      ["attack", true, action.source?.itemId],
    ],
    "attack targets": [roll?.targets.map(({ tokenUuid, ac }) => [tokenUuid, ac]), [[targetId, DUMMY.ac]]],
  });
  const blow = { id, name: action.name, impact: action.impacts[0]! };
  const damage = await table.rollDamage({ ...blow, critical: true });
  const resisted = Math.floor(totalOf(damage) / 2);
  demand({
    damage: [totalOf(await table.rollDamage({ ...blow, critical: false })), DUMMY.damage],
    // dnd5e has settings that make a critical hit larger.
    "critical damage, at least": [Math.min(totalOf(damage), DUMMY.criticalDamage), DUMMY.criticalDamage],
    "resisted damage": [await table.applyDamage({ id: targetId, damage, factor: 1 }), resisted],
    "hp of both copies": [[id, targetId].map((each) => duel.creature(each).hp), [DUMMY.hp, DUMMY.hp - resisted]],
  });
}

async function checkSpell(duel: Duel): Promise<void> {
  const { table, attackerId: id, targetId } = duel;
  const action = duel.action(SPELL, 2);
  await duel.begin(action);
  const damage = await table.rollDamage({ id, name: action.name, impact: action.impacts[0]!, critical: false });
  const [message] = await chatDuring(async () => {
    const { total, natural } = await table.rollSave({
      id: targetId,
      ability: "wis",
      dc: DUMMY.spellDc,
      mode: "normal",
    });
    demand({ "save bonus": [total - natural, DUMMY.wisdomSave] });
  });
  const { resources, concentratingOn } = duel.creature(id);
  demand({
    "save message": [message?.kind, "save"],
    "upcast damage": [totalOf(damage), DUMMY.upcastDamage],
    "half damage": [await table.applyDamage({ id: targetId, damage, factor: 0.5 }), 1],
    spell2: [resources.spell2, DUMMY.secondLevelSlots - 1],
    concentratingOn: [concentratingOn, SPELL],
  });
}

async function checkEffects(duel: Duel): Promise<ProbeFinding> {
  const { table, attackerId: id, targetId } = duel;
  await duel.begin(duel.action(SPELL, 1));
  await table.addEffect({ id: targetId, effect: WARD, sourceId: id });
  const warded = duel.creature(targetId);
  const effect = duel.tokenOf(targetId)?.actor?.effects.get(warded.effects[0]?.key ?? "");
  const [start, duration] = ["start", "duration"].map((field) => valueAt(effect?._source, field));
  demand({
    poisoned: [has(warded, "poisoned"), true],
    "ac with a bonus": [statsOf(warded).ac, DUMMY.ac + 2],
    ends: [warded.effects[0]?.ends, WARD.ends],
  });
  await table.endConcentration({ id });
  demand({ "effects after concentration": [duel.creature(targetId).effects.length, 0] });
  return noted({ start, duration }, "passed");
}

async function checkConcentration(duel: Duel): Promise<void> {
  const { table, attackerId: id } = duel;
  await duel.begin(duel.action(SPELL, 1));
  const heard = await overhear(["createChatMessage", "updateActor"], async () => {
    await table.applyDamage({ id, damage: [{ amount: 1, type: "fire" }], factor: 1 });
    await sleep(AFTERMATH_MS);
  });
  const { total, natural } = await table.rollSave({ id, ability: "con", dc: 0, mode: "normal", concentration: true });
  demand({
    "hooks after damage": [heard.map(({ hook }) => hook), ["updateActor"]],
    "options.dnd5e.hp.value": [valueAt(heard[0]?.details[2], "dnd5e.hp.value"), DUMMY.hp],
    "concentration bonus": [total - natural, 0],
  });
}

async function checkRecharge(duel: Duel): Promise<ProbeFinding | void> {
  const { table, attackerId: id } = duel;
  const action = duel.action(BREATH);
  const left = (): unknown => duel.creature(id).resources[action.spends?.[0]?.resource ?? ""];
  await duel.begin(action);
  demand({ "uses left": [left(), 0] });
  demand({ "messages for a recharge": [(await chatDuring(() => table.recharge({ id }))).length, 0] });
  const die = duel.lines[0]?.values?.total;
  // With dnd5e's own `autoRecharge` on, the module does not roll.
  if (typeof die !== "number") return noted({ rollRecharge: false });
  demand({ [`uses after a ${die}`]: [left(), Number(die >= DUMMY.rechargeOn)] });
}

export const SYSTEM_PROBES = [
  systemProbe(message("SelfCheck.probe.reading"), checkReading),
  systemProbe(message("SelfCheck.probe.attack"), checkAttack),
  systemProbe(message("SelfCheck.probe.spell"), checkSpell),
  systemProbe(message("SelfCheck.probe.effects"), checkEffects),
  systemProbe(message("SelfCheck.probe.concentration"), checkConcentration),
  systemProbe(message("SelfCheck.probe.recharge"), checkRecharge),
];
