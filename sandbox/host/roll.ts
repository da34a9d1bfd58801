import { rollFormula } from "../../src/engine/dice/roll.js";
import type { Client } from "./client.js";
import type { ChatMessage } from "./documents/chat-message.js";
import { getProperty, type Source } from "./source.js";

export interface Die {
  readonly faces: number;
  readonly results: readonly { readonly result: number; readonly active: boolean }[];
  readonly total: number;
}

const DICE_TERM = /(\d*)d(\d+)(k[hl])?/g;

export class Roll {
  readonly formula: string;
  total: number | undefined;
  dice: Die[] = [];

  constructor(
    readonly client: Client,
    formula: string,
    readonly data: Source = {},
    readonly options: Source = {},
  ) {
    const valueAt = (path: string): number | string | undefined =>
      getProperty(data, path) as number | string | undefined;
    this.formula = formula.replace(/@([\w.-]*\w)/g, (_, path: string) => String(valueAt(path) ?? 0));
  }

  static fromData(client: Client, saved: Source): Roll {
    const RollClass = client.config.Dice.rolls.find(({ name }) => name === saved.class) ?? Roll;
    const roll = new RollClass(client, saved.formula as string, {}, saved.options as Source);
    return Object.assign(roll, { total: saved.total, dice: saved.dice });
  }

  async evaluate(): Promise<this> {
    await Promise.resolve();
    this.client.hostCall("Roll#evaluate");
    const thrown: { faces: number; result: number }[] = [];
    this.total = rollFormula(this.formula, (faces) => {
      const result = this.client.dice.roll(faces);
      thrown.push({ faces, result });
      return result;
    });
    this.dice = [...this.formula.matchAll(DICE_TERM)].map(([, count, faces, keep]) => {
      const results = thrown.splice(0, Number(count || 1)).map(({ result }) => result);
      return dieOf(Number(faces), results, keep);
    });
    return this;
  }

  async toMessage(data: Source = {}): Promise<ChatMessage | undefined> {
    if (this.total === undefined) await this.evaluate();
    return this.client.createDocument("ChatMessage", { ...data, rolls: [this] });
  }

  toJSON(): Source {
    const { formula, options, total, dice } = this;
    return { class: this.constructor.name, formula, options, total, dice };
  }
}

function dieOf(faces: number, thrown: number[], keep: string | undefined): Die {
  const kept = thrown.indexOf(keep === "kh" ? Math.max(...thrown) : Math.min(...thrown));
  const results = thrown.map((result, index) => ({ result, active: !keep || index === kept }));
  return { faces, results, total: results.reduce((sum, { result, active }) => sum + (active ? result : 0), 0) };
}
