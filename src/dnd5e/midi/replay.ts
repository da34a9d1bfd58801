import { message, type Message } from "../../engine/message.js";
import { withCombatant } from "../../engine/rules/creature/creature.js";
import { damageTaken } from "../../engine/rules/odds/damage.js";
import type { D20Result, RolledDamage } from "../../engine/rules/procedure/table.js";
import type { Combatant, SimulationState } from "../../engine/model/state.js";
import type { MidiActivity } from "./host.js";
import { type Rolled, SUCCESS } from "./rolled.js";
import type { Impact } from "../../engine/model/ability.js";

/** Damage that Midi-QOL has rolled. */
interface AppliedDamage extends RolledDamage {
  readonly byMidi: true;
}

export function isApplied(part: RolledDamage): part is AppliedDamage {
  return "byMidi" in part;
}

export interface ReplayedTarget {
  readonly before: Combatant;
  readonly after: Combatant;
}

/** Where Midi-QOL has judged a d20, its own card has the numbers, and `line` tells only the outcome. */
export interface MidiRoll {
  readonly result: D20Result;
  readonly line?: Message;
}

const hitPointsOf = ({ hp, temporaryHp }: Combatant): number => hp + temporaryHp;

/**
 * A workflow, told back to the rules one roll at a time. They then add all that Midi-QOL does not know of, such as riders
 * in prose, Undead Fortitude and death bursts, exactly as after their own rolls. If a reload has cut it short, they also
 * make the rolls that it lacks, and apply what it has not.
 */
export class Replay {
  readonly #activity: MidiActivity;
  readonly #rolled: Rolled;
  readonly #targets: ReadonlyMap<string, ReplayedTarget>;
  /** Targets whose change in hit points the rules have not yet come to. */
  readonly #untold = new Set<string>();
  readonly #saved = new Set<string>();
  readonly #wounded = new Set<string>();

  constructor(activity: MidiActivity, rolled: Rolled, targets: readonly ReplayedTarget[]) {
    this.#activity = activity;
    this.#rolled = rolled;
    this.#targets = new Map(targets.map((target) => [target.before.id, target]));
    if (!rolled.damage[activity.id]?.length || (rolled.attack?.total ?? 0) < 0) return;
    for (const [id, { before, after }] of this.#targets)
      if (hitPointsOf(before) !== hitPointsOf(after)) this.#untold.add(id);
  }

  /** It was cut short before the damage, and so perhaps before its prompts for reactions. */
  get hasNotAsked(): boolean {
    return !this.#rolled.damage[this.#activity.id];
  }

  /** The table as the rules expect it: a target is unhurt until they apply its damage. */
  rewound(state: SimulationState): SimulationState {
    return [...this.#untold].reduce((told, id) => withCombatant(told, this.#targets.get(id)!.before), state);
  }

  attackOn(id: string): MidiRoll | undefined {
    const { attack } = this.#rolled;
    if (!attack || !this.#targets.has(id) || this.#activity.type !== "attack") return undefined;
    return this.#told(id, attack, attack.total < 0 ? "miss" : attack.natural === 20 ? "criticalHit" : "hit");
  }

  /** Midi-QOL rolls one save for a target. Any further one is for the rules to roll. */
  saveOf(id: string): MidiRoll | undefined {
    const save = this.#rolled.saves[id];
    if (!save || this.#saved.has(id)) return undefined;
    this.#saved.add(id);
    return this.#told(id, save, save.total < 0 ? "failsSave" : "saves");
  }

  /** Midi-QOL sees to it in its own time, so for the rules the concentration holds. */
  concentrationOf(id: string): MidiRoll | undefined {
    if (!this.#wounded.delete(id)) return undefined;
    return { result: SUCCESS, line: message("Midi.concentration", { name: this.#targets.get(id)!.before.name }) };
  }

  rolledFor({ source }: Impact): AppliedDamage[] | undefined {
    const parts = source?.itemId === this.#activity.item.id ? this.#rolled.damage[source.activityId ?? ""] : undefined;
    return parts?.map((part) => ({ ...part, byMidi: true }));
  }

  /** Whether Midi-QOL has come as far as this target's hit points. */
  hasApplied(id: string): boolean {
    const { before, after } = this.#targets.get(id) ?? {};
    return !!this.#rolled.isFinished || (!!before && !!after && hitPointsOf(before) !== hitPointsOf(after));
  }

  /** The damage that the target took, which beyond 0 HP can only be worked out from the rolls. */
  tellDamage(id: string, damage: readonly AppliedDamage[], factor: number): number {
    if (!this.#untold.delete(id)) return 0;
    const { before, after } = this.#targets.get(id)!;
    const lost = Math.max(0, hitPointsOf(before) - hitPointsOf(after));
    this.#wounded.add(id);
    return after.hp > 0 ? lost : Math.max(lost, damageTaken(before.profile, damage, factor));
  }

  /** Whether Midi-QOL has already healed the target. */
  tellHealing(id: string): boolean {
    return this.#activity.type === "heal" && this.#untold.delete(id);
  }

  #told(id: string, result: D20Result, outcome: string): MidiRoll {
    const { name } = this.#targets.get(id)!.before;
    return { result, line: this.#rolled.isFinished ? message(`Midi.${outcome}`, { name }) : undefined };
  }
}
