/** Small actors with the paths and methods of prepared dnd5e ones. All sentences in these tests are our own. */
import { readActor } from "../../../src/dnd5e/read/actor.js";
import { RecordedCollection } from "../../../src/dnd5e/read/recording.js";
import { textOf } from "../../../src/cli/texts.js";

const slug = (name) =>
  name
    .toLowerCase()
    .replace(/[^a-z0-9]+/g, "-")
    .replace(/^-|-$/g, "");

/** Like dnd5e's, its methods are on the prototype and need their `this`. */
class Activity {
  #rolls;

  constructor(type, { damage = [], perLevel, toHit = 5, actionType = "mwak", cost = "action", ...rest } = {}) {
    this.#rolls = { damage, perLevel, toHit, actionType };
    Object.assign(this, { type, activation: { type: cost, value: null }, ...rest });
  }

  get canUse() {
    return true;
  }

  getActionType() {
    return this.#rolls.actionType;
  }

  getAttackData() {
    return { parts: ["@mod", "@prof"], data: { mod: this.#rolls.toHit - 2, prof: "2" } };
  }

  getDamageConfig({ attackMode, scaling = 0 } = {}) {
    const { damage, perLevel } = this.#rolls;
    const rolls = damage.map(([formula, type]) => ({
      parts: [
        attackMode === "twoHanded" ? formula.replace("d8", "d10") : formula,
        ...Array(perLevel ? scaling : 0).fill(perLevel),
      ],
      data: { mod: 3 },
      options: { type, types: [type], properties: [] },
    }));
    return { rolls };
  }
}

export const activity = (type, rest) => new Activity(type, rest);
export const attack = (rest) => activity("attack", { damage: [["1d8 + @mod", "slashing"]], ...rest });
export const utility = (cost = "action", rest = {}) => activity("utility", { cost, ...rest });
export const area = (type, size, units = "ft") => ({ target: { template: { type, size, units } } });
export const spending = (type, value = "1", target = "") => ({ consumption: { targets: [{ type, target, value }] } });
export const recharging = (formula) => ({ uses: { max: 1, value: 1, recovery: [{ period: "recharge", formula }] } });

export function saving(ability, dc, { onSave = "half", ...rest } = {}) {
  return Object.assign(activity("save", rest), {
    save: { ability: new Set([ability]), dc: { value: dc } },
    damage: { onSave },
  });
}

export function feature(
  name,
  text = "",
  activities = [],
  { type = "feat", identifier = slug(name), effects = [], flags, ...system } = {},
) {
  activities.forEach((each, index) => (each.id ??= `act${index}`));
  return {
    id: slug(name).replaceAll("-", "_") || "item",
    name,
    type,
    identifier,
    flags,
    effects: new RecordedCollection(effects),
    system: { description: { value: text }, activities: new RecordedCollection(activities), ...system },
  };
}

export function weapon(name, text = "", activities = [attack()], { modes = ["oneHanded"], ...rest } = {}) {
  const attackModes = modes.map((value) => ({ value }));
  return feature(name, text, activities, { type: "weapon", range: { reach: 5, units: "ft" }, attackModes, ...rest });
}

export const bow = (name, rest) =>
  weapon(name, "", [attack({ actionType: "rwak" })], { range: { value: 80, long: 320, units: "ft" }, ...rest });

export function spell(name, level, main, { range = 60, duration = { units: "inst" }, text = "", ...rest } = {}) {
  Object.assign(main, {
    range: { value: range, units: "ft" },
    duration,
    requiresSpellSlot: level > 0,
    consumption: { spellSlot: true },
  });
  return feature(name, text, [main], { type: "spell", level, method: "spell", prepared: 1, ...rest });
}

/** `slots` counts those of levels 1, 2 and so on. */
export function actor(items, { slots = [], legendary = 0, attributes = {}, traits = {}, statuses = [], ...rest } = {}) {
  const ability = () => ({ value: 14, mod: 2, save: { value: 2, roll: { mode: 0 } } });
  const pool = (max, level) => ({ value: max, max, level });
  return {
    name: "Marsh Brute",
    type: "npc",
    statuses: new Set(statuses),
    items: new RecordedCollection(items),
    getRollData: () => ({}),
    system: {
      abilities: Object.fromEntries(["str", "dex", "con", "int", "wis", "cha"].map((id) => [id, ability()])),
      attributes: {
        ac: { value: 15 },
        hp: { value: 40, max: 40 },
        prof: 2,
        movement: { walk: 30, fly: 60, units: "ft" },
        spell: { dc: 13, attack: 5, mod: 3, level: 5 },
        ...attributes,
      },
      details: { type: { value: "monstrosity" } },
      traits,
      spells: Object.fromEntries(slots.map((max, index) => [`spell${index + 1}`, pool(max, index + 1)])),
      resources: { legact: pool(legendary) },
    },
    ...rest,
  };
}

export const read = (items, { rules = "2014", ...rest } = {}) => readActor(actor(items, rest), { rules });
export const profileOf = (items, more) => read(items, more).profile;

/** By identifier, with the reason in English. */
export const unreadIn = ({ unread }) => Object.fromEntries(unread.map(({ id, why }) => [id, textOf(why)]));

/** Such as `1 bite + 2 claw|tail`, one for each alternative. */
export function routinesIn({ multiattack, actions }) {
  const nameOf = (key) => {
    const { id, source } = actions.find((action) => action.key === key);
    return source.attackMode === "thrown" ? `thrown-${id}` : id;
  };
  const slotText = ({ count, options, afterHit }) =>
    `${count} ${options.map(nameOf).sort().join("|")}${afterHit ? " after a hit" : ""}`;
  return multiattack.map(({ slots, targets }) => slots.map(slotText).join(" + ") + (targets ? `, ${targets}` : ""));
}
