import { message, type Message } from "../message.js";
import type { Impact } from "../model/ability.js";
import type { Action } from "../model/action.js";
import { byKind } from "../model/parts.js";
import type { DamagePart } from "../model/vocabulary.js";
import { nameOfAction } from "../rules/creature/names.js";
import type { Alteration } from "../rules/mechanics/alteration.js";
import type { Outcome } from "../rules/mechanics/outcome.js";
import type { Test } from "../rules/mechanics/test.js";
import { sayRequirements } from "./requirements.js";
import { sayEffect, sayEndings } from "./effects.js";
import { joined, percentOf, type Phrase, sayConditions, saySave, sayTypes, withSign, words } from "./phrases.js";

/** The owner's actions, which an outcome may name by key. */
export type Repertoire = readonly Action[];

const sayAlteration = byKind<Alteration, [], Message>({
  addToRoll: ({ bonus }) => words("alter.addToRoll", { bonus: withSign(bonus) }),
  armor: ({ bonus }) => words("alter.armor", { bonus: withSign(bonus) }),
  disadvantage: () => words("alter.disadvantage"),
  negate: ({ refunds }) => words(refunds ? "alter.refund" : "alter.negate"),
  redirect: ({ feet }) => words("alter.redirect", { feet }),
  reduceDamage: ({ formula }) => words("alter.reduceDamage", { formula }),
  scaleDamage: ({ factor }) => words("alter.scaleDamage", { percent: percentOf(factor) }),
  stopDamage: ({ types }) => words("alter.stopDamage", { types: sayTypes(types) }),
});

function sayPart({ formula, type }: DamagePart): Phrase {
  return type ? words("outcome.part", { formula, type: sayTypes([type]) }) : formula;
}

const sayOutcome = byKind<Outcome, [Repertoire], Phrase>({
  alter: ({ change }) => sayAlteration(change),
  branch: ({ impact }, actions) => words("outcome.nested", { impact: sayImpacts([impact], actions) }),
  cure: ({ conditions }) => words("outcome.cure", { conditions: sayConditions("or", conditions) }),
  damage: ({ parts }) => words("outcome.damage", { parts: joined("and", parts.map(sayPart)) }),
  dispel: ({ level, checkBonus }) => words("outcome.dispel", { level, bonus: withSign(checkBonus) }),
  distract: () => words("outcome.distract"),
  drain: ({ type }) => words("outcome.drain", { type: sayTypes([type]) }),
  drop: () => words("outcome.drop"),
  effect: ({ effect }, actions) => sayEffect(effect, actions),
  exhaust: () => words("outcome.exhaust"),
  gmTask: ({ task }) => words("outcome.gmTask", { task: message(`GmTask.${task}`, { name: words("who.target") }) }),
  grantAttack: ({ reaction, melee, betrays }) => {
    const attack = words(`outcome.${betrays ? "betrays" : "attacks"}`, {
      attack: words(melee ? "outcome.meleeAttack" : "outcome.weaponAttack"),
    });
    return reaction ? words("outcome.asReaction", { attack }) : attack;
  },
  heal: ({ formula }) => words("outcome.heal", { formula }),
  kill: () => words("outcome.kill"),
  leech: ({ type, factor = 1, temporary }) =>
    words(temporary ? "outcome.leechTemporary" : "outcome.leech", {
      type: sayTypes([type]),
      percent: percentOf(factor),
    }),
  lift: ({ id }) => words("outcome.lift", { id }),
  push: ({ feet }) => words(feet < 0 ? "outcome.pull" : "outcome.push", { feet: Math.abs(feet) }),
  recoil: () => words("outcome.recoil"),
  reel: ({ feet }) => words("outcome.reel", { feet }),
  release: ({ id }) => words("outcome.release", { id }),
  retreat: ({ mode, feet, safe }) =>
    words(`outcome.retreat${feet ? "By" : ""}${safe ? "Safely" : ""}`, {
      mode: words(`mode.${mode}`),
      feet: feet ?? 0,
    }),
  rush: ({ feet, safe }) => words(safe ? "outcome.rushSafely" : "outcome.rush", { feet }),
  split: () => words("outcome.split"),
  stabilise: () => words("outcome.stabilise"),
  summon({ creature, count, within, delay, ends }) {
    const values = { creature, count, feet: within, ends: sayEndings(ends) };
    return delay ? words("outcome.summonLater", { ...values, delay }) : words("outcome.summon", values);
  },
  table: ({ formula, rows }, actions) =>
    words("outcome.table", {
      formula,
      rows: joined(
        "then",
        rows.map(({ from, to, impact }) =>
          words("outcome.row", { totals: from === to ? from : `${from}–${to}`, impact: sayImpacts([impact], actions) }),
        ),
      ),
    }),
  temporaryHp: ({ formula }) => words("outcome.temporaryHp", { formula }),
  transform: ({ form }) => words("outcome.transform", { form }),
  use: ({ key }, actions) =>
    words("outcome.use", { action: nameOfAction(actions.find((each) => each.key === key) ?? { id: key, name: key }) }),
  wake: () => words("outcome.wake"),
});

const sayTest = byKind<Test, [outcomes: Phrase], Message>({
  contest: (_, outcomes) => words("test.contest", { outcomes }),
  critical: (_, outcomes) => words("test.critical", { outcomes }),
  failedBy: ({ margin }, outcomes) => words("test.failedBy", { margin, outcomes }),
  gaze: (_, outcomes) => words("test.gaze", { outcomes }),
  hits: ({ count, ids }, outcomes) => words(ids ? "test.hitsWith" : "test.hits", { count, ids: ids ?? [], outcomes }),
  hpPool: ({ formula }, outcomes) => words("test.hpPool", { formula, outcomes }),
  save(save, outcomes) {
    const failure = words("test.save", { save: saySave(save), outcomes });
    let test = save.half ? words("test.half", { test: failure }) : failure;
    if (save.disadvantageIf) test = words("test.disadvantage", { test, wanted: sayRequirements(save.disadvantageIf) });
    return save.grantsImmunity ? words("test.immunity", { test }) : test;
  },
  spellCheck: ({ bonus }, outcomes) => words("test.spellCheck", { bonus: withSign(bonus), outcomes }),
});

function sayImpact(impact: Impact, actions: Repertoire): Phrase {
  const { on, test, outcomes, otherwise, spends, oncePerTurn } = impact;
  let rest = joined(
    "and",
    outcomes.map((outcome) => sayOutcome(outcome, actions)),
    words("nothing"),
  );
  if (test?.kind === "save" && otherwise && outcomes.length === 0)
    rest = words("test.success", { save: saySave(test), outcomes: sayImpact(otherwise, actions) });
  else if (test) {
    rest = sayTest(test, rest);
    if (otherwise) rest = words("impact.otherwise", { rest, otherwise: sayImpact(otherwise, actions) });
  }
  if (spends?.length) rest = words("impact.spends", { rest });
  if (oncePerTurn) rest = words("impact.oncePerTurn", { rest });
  if (impact.if?.length) rest = words("impact.if", { wanted: sayRequirements(impact.if), rest });
  return on && outcomes.some(({ kind }) => kind !== "alter") ? words(`impact.${on}`, { rest }) : rest;
}

export function sayImpacts(impacts: readonly Impact[], actions: Repertoire): Phrase {
  return joined(
    "then",
    impacts.map((impact) => sayImpact(impact, actions)),
    words("nothing"),
  );
}
