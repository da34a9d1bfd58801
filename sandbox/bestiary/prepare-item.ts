import type { Source } from "../host/source.js";
import {
  identifierOf,
  idOf,
  itemIdOf,
  setOf,
  spellAttackOf,
  type Damage,
  type Entry,
  type StatBlock,
} from "./stat-block.js";

const SECONDS_IN_A_ROUND = 6;
const ADD_MODE = 2;
const NO_USES = { spent: 0, max: "", recovery: [], value: 0 };

function usesOf({ rechargeOn, uses = rechargeOn && 1 }: Entry): Source {
  if (!uses) return NO_USES;
  const recovery = rechargeOn ? { period: "recharge", formula: String(rechargeOn) } : { period: "lr" };
  return { spent: 0, max: uses, value: uses, recovery: [{ type: "recoverAll", ...recovery }] };
}

function isWeapon({ attack, spell }: Entry): boolean {
  return attack !== undefined && spell === undefined;
}

function attackModesOf(entry: Entry): string[] {
  if (!isWeapon(entry)) return [];
  if (!entry.reach) return ["twoHanded"];
  return entry.range ? ["oneHanded", "thrown"] : ["oneHanded"];
}

function rangeOf({ range, longRange, reach }: Entry): Source {
  if (range === "touch") return { value: null, units: "touch", override: false };
  const value = longRange ?? range ?? reach ?? null;
  return { value, long: longRange ?? null, reach: reach ?? null, units: value ? "ft" : "self", override: false };
}

function targetOf({ area, targets }: Entry): Source {
  return {
    template: { type: area?.[0] ?? "", size: area?.[1] ?? null, count: area ? 1 : null, width: null, units: "ft" },
    affects: { type: targets ? "creature" : "", count: targets ?? null, choice: false, special: "" },
  };
}

function durationOf({ spell }: Entry): Source {
  const concentration = spell?.concentration ?? false;
  return { value: spell?.rounds ?? null, units: spell?.rounds ? "round" : "inst", concentration };
}

function partOf([formula, type]: Damage, { spell }: Entry): Source {
  const [, number, denomination, bonus = ""] = /^(\d+)d(\d+)(?: \+ (.+))?$/.exec(formula) ?? [];
  return {
    number: Number(number),
    denomination: Number(denomination),
    bonus,
    formula,
    types: setOf(type ? [type] : []),
    custom: { enabled: false, formula: "" },
    scaling: { mode: spell?.upcastDice ? "whole" : "", number: spell?.upcastDice ?? null, formula: "" },
  };
}

/** The recorded answers of `getDamageConfig`: one as cast, and one for each higher slot. */
function damageCallsOf(damage: readonly Damage[], { spell }: Entry, { casting }: StatBlock): Source[] {
  const levelsAbove = spell?.upcastDice ? (casting?.slots.length ?? 0) - spell.level : 0;
  return Array.from({ length: levelsAbove + 1 }, (_, scaling) => {
    const rolls = damage.map(([formula, type]) => ({
      parts: [formula.replace(/^\d+/, (dice) => String(Number(dice) + scaling * (spell?.upcastDice ?? 0)))],
      options: { type: type || undefined, types: type ? [type] : [], properties: spell ? ["mgc"] : [] },
      data: {},
    }));
    return { args: scaling ? [{ scaling }] : [], result: { rolls } };
  });
}

function consumptionOf(entry: Entry): Source[] {
  if (entry.rechargeOn || entry.uses) return [{ type: "itemUses", target: "", value: "1", scaling: {} }];
  return entry.cost === "special"
    ? [{ type: "attribute", target: "resources.legres.value", value: "1", scaling: {} }]
    : [];
}

/** What one kind of activity has beyond the fields that all share. */
interface Kind {
  readonly type: string;
  readonly damage: readonly Damage[];
  readonly fields: Source;
  readonly calls?: Source;
}

function attackOf(
  entry: Entry,
  block: StatBlock,
  { toHit = spellAttackOf(block), damage }: NonNullable<Entry["attack"]>,
): Kind {
  const melee = entry.reach !== undefined || entry.range === "touch";
  const actionType = `${melee ? "m" : "r"}${entry.spell ? "s" : "w"}ak`;
  const type = { value: melee ? "melee" : "ranged", classification: entry.spell ? "spell" : "weapon" };
  return {
    type: "attack",
    damage,
    fields: {
      actionType,
      criticalThreshold: 20,
      validAttackTypes: setOf([type.value]),
      attack: { bonus: String(toHit), flat: true, critical: { threshold: null }, type },
      labels: { modifier: String(toHit), toHit: `+${toHit}` },
    },
    calls: {
      getActionType: [
        { args: [], result: actionType },
        ...(melee && entry.range ? [{ args: ["thrown"], result: "rwak" }] : []),
      ],
      getAttackData: [{ args: [], result: { parts: ["@toHit"], data: { toHit } } }],
    },
  };
}

function kindsOf(entry: Entry, block: StatBlock): Kind[] {
  const { attack, save, heals, deals } = entry;
  const kinds: Kind[] = attack ? [attackOf(entry, block, attack)] : [];
  if (save) {
    const fields = { save: { ability: setOf([save.ability]), dc: { value: save.dc ?? 8 + spellAttackOf(block) } } };
    kinds.push({ type: "save", damage: save.damage ? [save.damage] : [], fields });
  }
  if (heals)
    kinds.push({ type: "heal", damage: [[heals, "healing"]], fields: { healing: partOf([heals, "healing"], entry) } });
  if (deals) kinds.push({ type: "damage", damage: [deals], fields: {} });
  return kinds.length === 0 && entry.cost
    ? [{ type: "utility", damage: [], fields: { roll: { formula: "" } } }]
    : kinds;
}

function activationOf(entry: Entry): Source {
  return { type: entry.cost ?? (entry.attack ? "action" : ""), value: entry.legendaryCost ?? null, condition: "" };
}

function activityOf(entry: Entry, block: StatBlock, { type, damage, fields, calls }: Kind, index: number): Source {
  const { spell, effect } = entry;
  const effects = effect ? [{ $ref: `Item.${itemIdOf(entry)}.ActiveEffect.${idOf(`effect ${entry.name}`)}` }] : [];
  const labels = damage.map(([formula, damageType]) => ({ formula, damageType }));
  const parts = damage.map((part) => partOf(part, entry));
  const canScale = Boolean(spell?.level);
  return {
    id: `dnd5eactivity${index}00`,
    type,
    name: entry.name,
    actionType: type,
    canUse: true,
    isRider: false,
    isSpell: spell !== undefined,
    canScale,
    canScaleDamage: canScale,
    requiresConcentration: spell?.concentration ?? false,
    requiresSpellSlot: canScale,
    activation: activationOf(entry),
    consumption: { scaling: { allowed: false, max: "" }, spellSlot: true, targets: consumptionOf(entry) },
    description: {},
    duration: durationOf(entry),
    range: rangeOf(entry),
    target: targetOf(entry),
    uses: NO_USES,
    flags: {},
    applicableEffects: effects,
    effects: effects.map((reference) => ({ _id: idOf(`effect ${entry.name}`), level: {}, effect: reference })),
    ...(type === "heal" || type === "utility"
      ? {}
      : { damage: { onSave: entry.save?.onSave ?? "none", critical: {}, parts } }),
    ...fields,
    labels: { ...(fields.labels as Source | undefined), damage: labels, damages: labels },
    $calls: {
      ...calls,
      getDamageConfig: damageCallsOf(damage, entry, block),
      getRollData: [{ args: [], result: { $extends: "actorRollData", item: { $extends: "itemSystem" } } }],
    },
  };
}

function effectsOf({ name, effect, spell }: Entry): Source[] {
  if (!effect) return [];
  const changes = Object.entries(effect.adds ?? {}).map(([path, value]) => ({
    key: `system.${path}`,
    mode: ADD_MODE,
    value,
  }));
  const rounds = spell?.rounds ?? null;
  const duration = { rounds, seconds: rounds && rounds * SECONDS_IN_A_ROUND };
  const statuses = setOf(effect.statuses);
  return [
    {
      id: idOf(`effect ${name}`),
      name,
      type: "base",
      disabled: false,
      transfer: false,
      statuses,
      changes,
      duration,
      flags: {},
    },
  ];
}

function systemOf(entry: Entry): Source {
  const { spell, attack, reach = null, range = null, longRange = null, properties = [] } = entry;
  if (spell) {
    return {
      level: spell.level,
      method: "spell",
      prepared: 1,
      activation: activationOf(entry),
      duration: durationOf(entry),
      range: rangeOf(entry),
      target: targetOf(entry),
      linkedActivity: null,
      properties: setOf(["vocal", "somatic", "mgc", ...(spell.concentration ? ["concentration"] : [])]),
    };
  }
  if (!attack) return { type: { value: "", subtype: "" }, properties: setOf(entry.cost ? [] : ["trait"]) };
  return {
    quantity: reach && range ? 3 : 1,
    equipped: true,
    ammunition: {},
    ammunitionOptions: [],
    attackType: reach ? "melee" : "ranged",
    attackClassification: "weapon",
    damage: { base: partOf(attack.damage[0]!, entry) },
    properties: setOf([...properties, ...(reach && range ? ["thr"] : [])]),
    range: { value: range, long: longRange, reach, units: "ft" },
    type: { value: entry.properties ? (reach ? "martialM" : "martialR") : "natural", baseItem: "" },
  };
}

/** An item as dnd5e prepares it, in the encoding that `reviveActor` reads. */
export function prepareItem(entry: Entry, block: StatBlock, rules: string): Source {
  const identifier = entry.identifier ?? identifierOf(entry.name);
  return {
    id: itemIdOf(entry),
    name: entry.name,
    type: entry.spell ? "spell" : entry.attack ? "weapon" : "feat",
    identifier,
    hasRecharge: entry.rechargeOn !== undefined,
    requiresConcentration: entry.spell?.concentration ?? false,
    flags: {},
    labels: {},
    system: {
      identifier,
      description: { value: entry.text ? `<p>${entry.text}</p>` : "" },
      source: { rules },
      uses: usesOf(entry),
      hasLimitedUses: Boolean(entry.uses ?? entry.rechargeOn),
      attackModes: attackModesOf(entry).map((value) => ({ value })),
      ...systemOf(entry),
      activities: { $collection: kindsOf(entry, block).map((kind, index) => activityOf(entry, block, kind, index)) },
    },
    effects: { $collection: effectsOf(entry) },
  };
}
