import type { Cover } from "../../board/types.js";
import { message } from "../../message.js";
import type { Action } from "../../model/action.js";
import { checkMode } from "../odds/checks.js";
import { findCombatant } from "../creature/creature.js";
import { saveModifiers } from "../odds/saving-throws.js";
import type { Combatant } from "../../model/state.js";
import type { SavingThrow, Skill } from "../../model/vocabulary.js";
import { alive, findAlive, read, report } from "./look.js";
import { ask, type Procedure } from "./run.js";
import type { RolledDamage } from "./table.js";
import type { Impact } from "../../model/ability.js";
import type { TriggerEvent } from "../../model/event.js";
import { withDamage } from "../../model/parts.js";
import { raiseEvent } from "./events.js";

const LEGENDARY_RESISTANCE = "legres";

interface SaveStakes {
  readonly sourceId?: string;
  readonly action?: Action;
  /** What a failure brings. Only against that can a Legendary Resistance be spent. */
  readonly impact?: Impact;
  /** The impact's damage, if it has been rolled. */
  readonly rolled?: readonly RolledDamage[];
  /** Rolls it, for a creature that has failed and has a Legendary Resistance to decide on. */
  readonly roll?: () => Procedure<readonly RolledDamage[]>;
  readonly cover?: Cover;
  readonly concentration?: boolean;
}

/** Damage that has been rolled takes the place of its dice, so that whoever decides on it has the real number. */
function asRolled(impact: Impact, rolled: readonly RolledDamage[] = []): Impact {
  const parts = rolled.map(({ amount, ...kind }) => ({ ...kind, formula: String(amount) }));
  return parts.length === 0 ? impact : withDamage(impact, () => parts);
}

export function* resistsLegendarily(id: string, threat: SaveStakes): Procedure<boolean> {
  if (!threat.impact || !(yield* alive(id))?.resources[LEGENDARY_RESISTANCE]) return false;
  const { sourceId = id } = threat;
  const impact = asRolled(threat.impact, threat.rolled ?? (threat.roll && (yield* threat.roll())));
  const state = yield* read();
  const creature = findAlive(state, id);
  if (!creature) return false;
  if (!(yield* ask("chooseResistance", { id, sourceId: findCombatant(state, sourceId)?.id ?? id, impact, state })))
    return false;
  yield* ask("spend", { id, spends: [{ resource: LEGENDARY_RESISTANCE, amount: 1 }] });
  yield* report("Play.legendaryResistance", { name: creature.name });
  return true;
}

/** Offers the reactions that would turn a failed save or check, and says whether one was taken. */
export function* isRescued(failure: Omit<TriggerEvent, "event">): Procedure<boolean> {
  const { negated } = yield* raiseEvent({ ...failure, event: "failed-save" });
  const creature = negated && (yield* alive(failure.targets[0]!));
  if (creature) yield* report("Play.savesAfterAll", { name: creature.name });
  return Boolean(creature);
}

/** By how much the creature fails; 0 if it succeeds. One that is gone has nothing to fear. */
export function* failsSaveBy(id: string, save: SavingThrow, threat: SaveStakes): Procedure<number> {
  const state = yield* read();
  const creature = findAlive(state, id);
  if (!creature) return 0;
  let margin = 1;
  const { name } = creature;
  const { dc } = save;
  const { action, concentration, cover } = threat;
  const impact = threat.impact && asRolled(threat.impact, threat.rolled);
  const by = findCombatant(state, threat.sourceId) ?? creature;
  const { ability, mode, bonus, autoFail } = saveModifiers(state, creature, save, {
    by,
    action,
    impact,
    concentration,
    cover,
  });
  const kind = message(`Play.save.${concentration ? "concentration" : ability}`);
  if (autoFail) yield* report("Play.failsOutright", { name, kind });
  else {
    const { total } = yield* ask("rollSave", { id, ability, dc, mode, bonus, concentration });
    yield* report(total >= dc ? "Play.saves" : "Play.failsSave", { name, kind, total, dc });
    if (total >= dc) return 0;
    if (yield* isRescued({ by: by.id, action, impact, targets: [id], total, ac: dc })) return 0;
    margin = dc - total;
  }
  return (yield* resistsLegendarily(id, threat)) ? 0 : margin;
}

export function* makesSave(id: string, save: SavingThrow, threat: SaveStakes): Procedure<boolean> {
  return (yield* failsSaveBy(id, save, threat)) === 0;
}

export function* checkTotal(creature: Combatant, skill: Skill): Procedure<number> {
  return (yield* ask("rollCheck", { id: creature.id, skill, mode: checkMode(yield* read(), creature, skill) })).total;
}

/** `lines` are the keys of what is reported on a success and on a failure. */
export function* makesCheck(
  creature: Combatant,
  skill: Skill,
  dc: number,
  lines: [string, string],
): Procedure<boolean> {
  const { id, name } = creature;
  const total = yield* checkTotal(creature, skill);
  yield* report(lines[total >= dc ? 0 : 1], { name, total, dc });
  return total >= dc || (yield* isRescued({ by: id, targets: [id], total, ac: dc }));
}

/** A tie leaves things as they are, so the challenger has to roll higher. */
export function* winsContest(
  challenger: { id: string; skill: Skill },
  defender: { id: string; skill: Skill },
): Procedure<boolean> {
  const totals: number[] = [];
  const names: string[] = [];
  for (const { id, skill } of [challenger, defender]) {
    const creature = yield* alive(id);
    if (!creature) return id === defender.id;
    names.push(creature.name);
    totals.push(yield* checkTotal(creature, skill));
  }
  const [total = 0, against = 0] = totals;
  const values = { name: names[0]!, other: names[1]!, total, against };
  yield* report(total > against ? "Play.winsContest" : "Play.losesContest", values);
  return total > against
    ? !(yield* isRescued({ by: challenger.id, targets: [defender.id], total: against, ac: total }))
    : yield* isRescued({ by: defender.id, targets: [challenger.id], total, ac: against + 1 });
}
