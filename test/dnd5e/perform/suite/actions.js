/** Actions put together by hand from an actor's items, so that these tests do not depend on how actors are read. */
import { Grant, Then, Until } from "../../../../src/engine/model/build.js";

export function actionFrom(item, { source, ...fields } = {}) {
  const activity = [...item.system.activities].find(({ type }) => type !== "cast");
  return {
    key: item.identifier,
    id: item.identifier,
    name: item.name,
    cost: "action",
    targeting: { type: "self" },
    impacts: [],
    source: { itemId: item.id, activityId: activity.id, ...source },
    ...fields,
  };
}

export function basicAction(id, fields) {
  return { key: id, id, name: "", cost: "action", targeting: { type: "self" }, impacts: [], ...fields };
}

export const one = (resource) => ({ resource, amount: 1 });

export function spellFrom(item, level, fields) {
  return actionFrom(item, { source: { slot: `spell${level}` }, spends: [one(`spell${level}`)], ...fields });
}

export function begin({ table }, id, action, targets = []) {
  return table.begin({
    id,
    action,
    step: { type: "action", key: action.key, id: action.id, cost: action.cost, targets },
  });
}

export function attack({ table }, id, action, targetId, fields) {
  return table.rollAttack({ id, action, targetId, ac: 10, mode: "normal", ...fields });
}

/** The formula is not the activity's, so a result that matches the item shows that the activity was rolled. */
export function damageOf({ table }, id, action, type, critical = false) {
  const impact = { outcomes: [Then.damage([{ formula: "100", type }])], source: action.source };
  return table.rollDamage({ id, name: action.name, impact, critical });
}

export function hurt({ table }, id, amount, type = "slashing", factor = 1) {
  return table.applyDamage({ id, damage: [{ amount, type }], factor });
}

export const BLESS = {
  id: "bless",
  name: "Bless",
  modifiers: [Grant.roll({ on: "attack", bonus: "1d4" }), Grant.roll({ on: "save", bonus: "1d4" })],
  ends: [Until.concentration()],
};

export const SHIELD = { id: "shield", name: "Shield", modifiers: [Grant.ac(5)], ends: [Until.turn("bearer", "start")] };

export async function bless(stage, casterId, targets, effect = BLESS) {
  await begin(stage, casterId, spellFrom(stage.item(casterId, "Bless"), 1, { concentration: true }), targets);
  for (const id of targets) await stage.table.addEffect({ id, effect, sourceId: casterId });
}

export function onceHook(name, listener) {
  const id = globalThis.Hooks.on(name, (...args) => {
    globalThis.Hooks.off(name, id);
    return listener(...args);
  });
}
