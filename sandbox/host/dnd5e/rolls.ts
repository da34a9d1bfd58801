import { splitByFlavor } from "../../../src/engine/dice/formula.js";
import { rollFormula } from "../../../src/engine/dice/roll.js";
import { applyMode, selectedMode } from "../chat-modes.js";
import type { Client } from "../client.js";
import type { DiceTerm } from "../rolls/die.js";
import { Roll } from "../rolls/roll.js";
import type { Source } from "../source.js";
import type { MessageConfig, RollConfig, RollProcess } from "./data.js";
import { dismissDialog } from "./habits.js";

export const HEALING_TYPES = ["healing", "temphp"];
export const PHYSICAL_TYPES = ["bludgeoning", "piercing", "slashing"];
const DAMAGE_TYPES = "acid cold fire force lightning necrotic poison psychic radiant thunder".split(" ");

export class BasicRoll extends Roll {
  /** The chat message that shows it. */
  parent: unknown;

  /** Takes no account of a natural 20 or 1. */
  get isSuccess(): boolean {
    return this.total! >= (this.options.target as number);
  }
}

export class D20Roll extends BasicRoll {
  get d20(): DiceTerm {
    return this.dice[0]!;
  }

  get isCritical(): boolean {
    return this.d20.total! >= ((this.options.criticalSuccess as number | undefined) ?? 20);
  }

  get isFumble(): boolean {
    return this.d20.total === 1;
  }
}

export class DamageRoll extends BasicRoll {
  get isCritical(): boolean {
    return this.options.isCritical === true;
  }
}

export type RollMaker<Kind extends BasicRoll> = (config: RollConfig, process: RollProcess) => Kind[];

export function hasDice(formula: string): boolean {
  return /d\d/.test(formula);
}

export function filledIn(formula: string, data: Source = {}): string {
  return Roll.replaceFormulaData(formula, data, { missing: "0" });
}

function sumOf(parts: readonly string[] = []): string {
  return parts.map((part) => part.replace(/^\s*\+/, "")).join(" + ");
}

/** A caller can add advantage or disadvantage, but cannot take the system's away. */
export function joinOptions(own: Source = {}, given: Source = {}): Source {
  const either = (key: string): unknown => own[key] || given[key];
  return { ...own, ...given, advantage: either("advantage"), disadvantage: either("disadvantage") };
}

export const basicRolls: RollMaker<BasicRoll> = ({ parts, data, options }) => [
  new BasicRoll(sumOf(parts), data, { ...options }),
];

export const d20Rolls: RollMaker<D20Roll> = ({ parts = [], data, options = {} }, process) => {
  const advantageMode =
    Number(Boolean(options.advantage || process.advantage)) -
    Number(Boolean(options.disadvantage || process.disadvantage));
  const die = ["2d20kl", "1d20", "2d20kh"][advantageMode + 1]!;
  return [new D20Roll(sumOf([die, ...parts]), data, { target: process.target, ...options, advantageMode })];
};

const COMPUTED_COUNT = /\((?:[^()]|\([^()]*\))*\)(?=d\d)/g;
const DICE_COUNT = /(?<![\w)])(\d*)d(?=\d)/g;

/** A term with a damage type of its own, such as `1d8[radiant]`, becomes a roll of its own. */
export const damageRolls: RollMaker<DamageRoll> = ({ parts, data, options = {} }, process) => {
  const isCritical = process.isCritical === true;
  return splitByFlavor(filledIn(sumOf(parts), data)).map(({ formula, flavor = "" }) => {
    const rolled = formula
      .replace(COMPUTED_COUNT, (count) => String(rollFormula(count, () => 1)))
      .replace(DICE_COUNT, (_, count: string) => `${Number(count || 1) * (isCritical ? 2 : 1)}d`);
    const type = [...DAMAGE_TYPES, ...PHYSICAL_TYPES].includes(flavor) ? flavor : options.type;
    return new DamageRoll(rolled, {}, { ...options, type, isCritical });
  });
};

/** Asks the hooks, rolls and posts. There are no rolls if a hook or the dialog cancels. */
export async function buildRolls<Kind extends BasicRoll>(
  client: Client,
  make: RollMaker<Kind>,
  process: RollProcess,
  dialog: Source = {},
  message: MessageConfig = {},
): Promise<Kind[]> {
  const names = [...((process.hookNames as string[] | undefined) ?? []), ""];
  if (!names.every((name) => client.hooks.call(`dnd5e.preRoll${name}`, process, dialog, message))) return [];
  if (dialog.configure !== false) {
    dismissDialog(client, "roll");
    return [];
  }
  const rolls = (process.rolls ?? []).flatMap((config) => make(config, process));
  if (!client.hooks.call("dnd5e.postRollConfiguration", rolls, process, dialog, message)) return [];
  for (const roll of rolls) await client.run(() => roll.evaluate());
  if (rolls.length === 0 || message.create === false) return rolls;
  const data = applyMode(client, { ...message.data, rolls }, message.rollMode ?? selectedMode(client));
  const posted = await client.createDocument("ChatMessage", data);
  for (const roll of rolls) roll.parent = posted;
  return rolls;
}

/** One total for each damage type and set of properties. */
export function aggregateDamageRolls(rolls: readonly Roll[]): { total: number; options: Source }[] {
  const groups = new Map<string, { total: number; options: Source }>();
  for (const { total = 0, options } of rolls) {
    const { type, properties = [] } = options;
    const key = JSON.stringify([type, properties]);
    groups.set(key, { total: total + (groups.get(key)?.total ?? 0), options: { type, properties } });
  }
  return [...groups.values()];
}
