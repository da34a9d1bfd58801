/** What Midi-QOL has rolled for an action, as plain data that outlives a reload. */
import type { D20Result, RolledDamage } from "../../engine/rules/procedure/table.js";
import type { HostRoll, SystemToken } from "../perform/documents.js";
import { hasSave } from "./delegation.js";
import type { MidiActivity, Workflow } from "./host.js";

export interface Rolled {
  /** The workflow has ended, and each d20 is one of the verdicts below. Until then they are the real rolls. */
  isFinished?: boolean;
  attack?: D20Result;
  /** By creature. */
  saves: Record<string, D20Result | undefined>;
  /** By activity. */
  damage: Record<string, RolledDamage[] | undefined>;
  /** The ids of the effects that were made meanwhile, and of the creatures that took a reaction. */
  effects: string[];
  reacted: string[];
}

/** Beyond any AC or DC. JSON has no infinity. */
const SURE = 1000;

export const SUCCESS: D20Result = { total: SURE, natural: 2 };
const CRITICAL: D20Result = { total: SURE, natural: 20 };
const FAILURE: D20Result = { total: -SURE, natural: 1 };

export function hasRolls({ isFinished, attack, saves, damage }: Rolled): boolean {
  return !!(isFinished ?? attack ?? Object.keys({ ...saves, ...damage }).length);
}

export function damageOf(rolls: readonly HostRoll[] = []): RolledDamage[] {
  return rolls.map(({ total, options: { type = "", properties = [] } }) => ({
    amount: total,
    type,
    properties: [...properties],
  }));
}

/** Midi-QOL has the last word on what hit and who saved. */
export function verdictsOf(
  workflow: Workflow,
  activity: MidiActivity,
  targets: ReadonlyMap<string, SystemToken>,
): Partial<Rolled> {
  const lists = (tokens: Workflow["saves"] = [], { id }: SystemToken): boolean =>
    [...tokens].some((token) => token.id === id);
  const reached = [...targets].filter(([, token]) => activity.type !== "attack" || lists(workflow.hitTargets, token));
  const saving = hasSave(activity) ? reached : [];
  return {
    isFinished: true,
    attack: reached.length === 0 ? FAILURE : workflow.isCritical ? CRITICAL : SUCCESS,
    saves: Object.fromEntries(saving.map(([id, token]) => [id, lists(workflow.saves, token) ? SUCCESS : FAILURE])),
    damage: {
      [activity.otherActivity?.id ?? ""]: damageOf(workflow.otherDamageRolls),
      [activity.id]: damageOf(workflow.damageRolls),
    },
  };
}
