/**
 * Lets a procedure outlive a reload. A procedure is decided by the table's answers, so these are logged, and saved before
 * every write and question. Another client plays them back, and carries on live from where the log ends.
 */
import { hasRolls } from "../../dnd5e/midi/index.js";
import { message, TacticianError } from "../../engine/message.js";
import { findCombatant } from "../../engine/rules/creature/creature.js";
import type { AsyncTable, Table } from "../../engine/rules/procedure/table.js";
import type { CombatProfile } from "../../engine/model/profile.js";
import type { Combatant, SimulationState } from "../../engine/model/state.js";
import type { LoggedCall, Log, LoggedMethod, CreatureSnapshot } from "../fight/under-way.js";

/**
 * How to tell whether a call that was cut short has taken effect: by one of these fields having changed. With none, it
 * can simply be made again. `roll`s change nothing, so the log is not saved for them. What is made `once` leaves no
 * sign on the creature, and is better lost than doubled.
 */
const SIGNS: Readonly<Record<LoggedMethod, "roll" | "once" | readonly (keyof CreatureSnapshot)[]>> = {
  move: ["position"],
  begin: ["resources", "concentratingOn"],
  spend: ["resources"],
  openDoors: [],
  recharge: "roll",
  rollAttack: "roll",
  rollSave: [],
  rollCheck: [],
  rollDamage: "roll",
  rollDice: "roll",
  applyDamage: ["hp", "temporaryHp"],
  heal: ["hp", "temporaryHp"],
  change: [],
  split: ["span", "maxHp"],
  summon: "once",
  dismiss: [],
  addEffect: ["effects"],
  updateEffect: [],
  removeEffect: [],
  endConcentration: [],
  chooseReaction: [],
  chooseResistance: [],
  chooseToAvert: [],
};

const isSame = (a: unknown, b: unknown): boolean => a === b || JSON.stringify(a) === JSON.stringify(b);
const snapshotOf = (creature: Combatant): CreatureSnapshot => ({ ...creature, profile: undefined }) as CreatureSnapshot;

function profileBefore(before: CombatProfile, after: CombatProfile): Partial<CombatProfile> {
  const fields = before === after ? [] : (Object.keys(before) as (keyof CombatProfile)[]);
  return Object.fromEntries(
    fields.flatMap((field) => (isSame(before[field], after[field]) ? [] : [[field, before[field]]])),
  );
}

/** The table as it was when so many calls had been made. */
export function rewound(state: SimulationState, { earlier, latest }: Log, count: number): SimulationState {
  const combatants = state.combatants.map((live) => {
    const versions = earlier.filter(({ until, was }) => was.id === live.id && until > count);
    const snapshot = versions[0]?.was ?? latest.find(({ id }) => id === live.id);
    const profile = versions.reduceRight((later, each) => ({ ...later, ...each.profile }), live.profile);
    return snapshot ? { ...snapshot, profile } : live;
  });
  return { ...state, combatants };
}

export class Logbook {
  /** The table when the procedure began. */
  firstState?: SimulationState;
  readonly #calls: LoggedCall[] = [];
  readonly #earlier: Log["earlier"][number][];
  readonly #concerned: Set<string>;
  readonly #save: (log: Log) => Promise<void>;
  /** Until it has been played back to its end. */
  #playback?: Log;
  #lastState?: SimulationState;

  constructor(concerned: readonly string[], save: (log: Log) => Promise<void>, playback?: Log) {
    this.#concerned = new Set(concerned);
    this.#save = save;
    this.#playback = playback;
    this.#earlier = [...(playback?.earlier ?? [])];
  }

  around(table: AsyncTable): AsyncTable {
    const logged = (Object.keys(SIGNS) as LoggedMethod[]).map((method) => [
      method,
      (request: Parameters<Table[LoggedMethod]>[0]) => this.#call(table, method, request),
    ]);
    return { ...table, ...(Object.fromEntries(logged) as Partial<AsyncTable>), read: () => this.#read(table) };
  }

  async #read(table: AsyncTable): Promise<SimulationState> {
    const live = await table.read(null);
    const state = this.#playback ? rewound(live, this.#playback, this.#calls.length) : live;
    const before = new Map(this.#playback ? [] : this.#lastState?.combatants.map((each) => [each.id, each]));
    for (const now of state.combatants) {
      const was = before.get(now.id);
      if (!was || (was.profile === now.profile && isSame(snapshotOf(was), snapshotOf(now)))) continue;
      this.#concerned.add(now.id);
      this.#earlier.push({
        until: this.#calls.length,
        was: snapshotOf(was),
        profile: profileBefore(was.profile, now.profile),
      });
    }
    this.firstState ??= state;
    return (this.#lastState = state);
  }

  async #call(table: AsyncTable, method: LoggedMethod, request: Parameters<Table[LoggedMethod]>[0]): Promise<unknown> {
    const isWalk = "path" in request && request.mode !== "forced" && request.mode !== "teleport";
    const { id, skill, rolled } = request as Pick<LoggedCall, "id" | "skill" | "rolled">;
    const call: LoggedCall = { method, id, skill, rolled, ...(isWalk && { cells: request.path.length }) };
    this.#concerned.add(call.id);
    const known = this.#playback && (await this.#playBack(table, call, this.#playback));
    if (!known && SIGNS[method] !== "roll") {
      const latest = (await this.#read(table)).combatants.filter(({ id }) => this.#concerned.has(id)).map(snapshotOf);
      await this.#save({ calls: [...this.#calls, call], earlier: [...this.#earlier], latest });
    }
    const answer = known ? known.answer : await table[method](request as never);
    this.#calls.push({ ...call, answer });
    return answer;
  }

  /** The logged answer, or nothing if the call is still to be made. */
  async #playBack(
    table: AsyncTable,
    { method, id, cells, rolled }: LoggedCall,
    log: Log,
  ): Promise<Pick<LoggedCall, "answer"> | undefined> {
    const logged = log.calls[this.#calls.length];
    if (logged?.method !== method || logged.id !== id || !rolled !== !logged.rolled)
      throw new TacticianError(message("Table.cutShort.changed"));
    if (rolled) Object.assign(rolled, logged.rolled);
    if (logged !== log.calls.at(-1)) return logged;
    await this.#read(table);
    this.#playback = undefined;
    const [before, now] = [log.latest.find((each) => each.id === id), findCombatant(await table.read(null), id)];
    // A walk ends where the reload left it.
    if (cells !== undefined) return {};
    if (rolled && hasRolls(rolled)) return { answer: "begun" };
    const signs = SIGNS[method];
    if (signs === "once") return { answer: null };
    if (!before || !now || signs === "roll" || signs.every((field) => isSame(before[field], now[field])))
      return undefined;
    if (method === "applyDamage")
      return { answer: Math.max(0, before.hp + before.temporaryHp - now.hp - now.temporaryHp) };
    return { answer: method === "begin" ? "begun" : undefined };
  }
}
