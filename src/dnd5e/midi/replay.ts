import { message, type Message } from "../../engine/message.js";
import { withCombatant } from "../../engine/rules/creature/creature.js";
import { damageTaken } from "../../engine/rules/odds/damage.js";
import type { D20Result, RolledDamage } from "../../engine/rules/procedure/table.js";
import type { Combatant, SimulationState } from "../../engine/model/state.js";
import { hasSave, rolledBy } from "./delegation.js";
import type { MidiActivity, Workflow } from "./host.js";
import type { Impact } from "../../engine/model/ability.js";

const CRITICAL: D20Result = { total: Infinity, natural: 20 };
const SUCCESS: D20Result = { total: Infinity, natural: 2 };
const FAILURE: D20Result = { total: -Infinity, natural: 1 };

/** Damage that Midi-QOL has already applied. */
interface AppliedDamage extends RolledDamage {
  readonly byMidi: true;
}

export function isApplied(part: RolledDamage): part is AppliedDamage {
  return "byMidi" in part;
}

export interface ReplayedTarget {
  readonly tokenId: string;
  readonly before: Combatant;
  readonly after: Combatant;
}

/** A d20 as Midi-QOL judged it. Its own card has the numbers, so `line` tells only the outcome. */
export interface MidiRoll {
  readonly result: D20Result;
  readonly line: Message;
}

const hitPointsOf = ({ hp, temporaryHp }: Combatant): number => hp + temporaryHp;

/**
 * A finished workflow, told back to the rules one roll at a time. They then add all that Midi-QOL does not know of,
 * such as riders in prose, Undead Fortitude and death bursts, exactly as after their own rolls.
 */
export class Replay {
  readonly #activity: MidiActivity;
  readonly #workflow: Workflow;
  readonly #targets: ReadonlyMap<string, ReplayedTarget>;
  /** Targets whose change in hit points the rules have not yet come to. */
  readonly #untold = new Set<string>();
  readonly #saving = new Set<string>();
  readonly #wounded = new Set<string>();

  constructor(activity: MidiActivity, workflow: Workflow, targets: readonly ReplayedTarget[]) {
    this.#activity = activity;
    this.#workflow = workflow;
    this.#targets = new Map(targets.map((target) => [target.before.id, target]));
    for (const [id, { before, after }] of this.#targets) {
      if (activity.type === "attack" && !this.#lists(workflow.hitTargets, id)) continue;
      if (hasSave(activity)) this.#saving.add(id);
      if (this.#rollsOf(activity).length > 0 && hitPointsOf(before) !== hitPointsOf(after)) this.#untold.add(id);
    }
  }

  /** The table as the rules expect it: a target is unhurt until they apply its damage. */
  rewound(state: SimulationState): SimulationState {
    return [...this.#untold].reduce((told, id) => withCombatant(told, this.#targets.get(id)!.before), state);
  }

  attackOn(id: string): MidiRoll | undefined {
    const name = this.#targets.get(id)?.before.name;
    if (name === undefined || this.#activity.type !== "attack") return undefined;
    if (!this.#lists(this.#workflow.hitTargets, id)) return { result: FAILURE, line: message("Midi.miss", { name }) };
    if (this.#workflow.isCritical) return { result: CRITICAL, line: message("Midi.criticalHit", { name }) };
    return { result: SUCCESS, line: message("Midi.hit", { name }) };
  }

  /** Midi-QOL rolls one save for a target. Any further one is for the rules to roll. */
  saveOf(id: string): MidiRoll | undefined {
    if (!this.#saving.delete(id)) return undefined;
    const { name } = this.#targets.get(id)!.before;
    if (!this.#lists(this.#workflow.saves, id)) return { result: FAILURE, line: message("Midi.failsSave", { name }) };
    return { result: SUCCESS, line: message("Midi.saves", { name }) };
  }

  /** Midi-QOL sees to it in its own time, so for the rules the concentration holds. */
  concentrationOf(id: string): MidiRoll | undefined {
    if (!this.#wounded.delete(id)) return undefined;
    return { result: SUCCESS, line: message("Midi.concentration", { name: this.#targets.get(id)!.before.name }) };
  }

  rolledFor({ source }: Impact): AppliedDamage[] | undefined {
    const activity = rolledBy(this.#activity).find(
      ({ id, item }) => id === source?.activityId && item.id === source.itemId,
    );
    return activity && this.#rollsOf(activity);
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

  #lists(tokens: Workflow["hitTargets"], id: string): boolean {
    return [...(tokens ?? [])].some((token) => token.id === this.#targets.get(id)?.tokenId);
  }

  #rollsOf(activity: MidiActivity): AppliedDamage[] {
    const rolls = activity === this.#activity ? this.#workflow.damageRolls : this.#workflow.otherDamageRolls;
    return (rolls ?? []).map(({ total, options: { type = "", properties } }) => ({
      amount: total,
      type,
      properties,
      byMidi: true,
    }));
  }
}
