import type { Cover } from "../../board/types.js";
import { message } from "../../message.js";
import type { Impact } from "../../model/action.js";
import { canPay } from "../economy/budget.js";
import { skillToBreakFree } from "../odds/checks.js";
import { findCombatant } from "../creature/creature.js";
import { shareAfterSave } from "../odds/damage.js";
import { applies, immunityMark } from "../odds/impacts.js";
import type { EffectTemplate } from "../../model/effect.js";
import { coverOnSave, heedsCover } from "../odds/save-cover.js";
import { canAct, statsOf } from "../creature/effective-stats.js";
import type { Combatant, SimulationState } from "../../model/state.js";
import type { RollMode } from "../../model/vocabulary.js";
import { failsSaveBy, winsContest } from "./d20.js";
import { applyEffect, cure, dispel } from "./effects.js";
import { Injury } from "./injury.js";
import { alive, findAlive, read, report } from "./look.js";
import { addMark, hasMark } from "./marks.js";
import { push } from "./move.js";
import type { ActionContext } from "./action-context.js";
import type { Answers } from "./reactions.js";
import { ask, type Procedure } from "./run.js";
import type { RolledDamage } from "./table.js";
import { die, drain, drop, heal, mayHoldOn, stabilise } from "./vitality.js";

/** How an attack roll came out. */
export interface Blow {
  readonly hit: boolean;
  readonly critical: boolean;
  readonly mode: RollMode;
  readonly answers?: Answers;
}

/** Requirements are tested on the table as it was before the roll, as the plan tested them. */
export function selectImpacts(
  state: SimulationState,
  { id, causeId, action, turn }: ActionContext,
  impacts: readonly Impact[],
  target: Combatant,
  blow?: Blow,
): Impact[] {
  const self = findCombatant(state, id);
  if (!self) return [];
  const situation = {
    state,
    self,
    target,
    action,
    mode: blow?.mode,
    budget: turn?.id === id ? turn.budget : undefined,
  };
  const immune = hasMark(target, immunityMark(id, { id: causeId }));
  return impacts.filter(
    (impact) =>
      (impact.onMiss ?? false) === (blow?.hit === false) &&
      !(immune && impact.save?.grantsImmunity) &&
      applies(impact, situation),
  );
}

/** Pays what an impact costs, if it can. */
function* claim({ id, spentMarks }: ActionContext, { oncePerTurn, spends }: Impact): Procedure<boolean> {
  if (oncePerTurn !== undefined && spentMarks.has(oncePerTurn)) return false;
  if (spends?.length) {
    const self = yield* alive(id);
    if (!self || !canPay(self, spends)) return false;
    yield* ask("spend", { id, spends });
  }
  if (oncePerTurn !== undefined) spentMarks.add(oncePerTurn);
  return true;
}

function* weakened(self: Combatant, [first, ...others]: readonly RolledDamage[]): Procedure<readonly RolledDamage[]> {
  if (!first) return [];
  const layer = statsOf(self).layers.find(({ damagePenalty }) => damagePenalty);
  const request = layer?.damagePenalty && { id: self.id, formula: layer.damagePenalty, label: message("Play.penalty") };
  const penalty = request ? yield* ask("rollDice", request) : 0;
  return [penalty > 0 ? { ...first, amount: Math.max(0, first.amount - penalty) } : first, ...others];
}

function* roll(context: ActionContext, impact: Impact, blow?: Blow): Procedure<readonly RolledDamage[]> {
  if (!impact.damage?.length && !impact.healing && !impact.temporaryHp) return [];
  const shared = blow ? undefined : context.rolled.get(impact);
  if (shared) return shared;
  const { id, name, action } = context;
  const self = findCombatant(yield* read(), id);
  if (!self) return [];
  const critical = blow?.critical === true && !impact.save && !impact.healing && !impact.temporaryHp;
  const full = yield* ask("rollDamage", { id, name: typeof name === "string" ? name : self.name, impact, critical });
  const rolled = blow && impact === action?.impacts[0] ? yield* weakened(self, full) : full;
  context.rolled.set(impact, rolled);
  if (!action?.attack?.weapon || impact.save) return rolled;
  const factor = statsOf(self).damageFactor;
  return factor === 1 ? rolled : rolled.map((part) => ({ ...part, amount: Math.floor(part.amount * factor) }));
}

const isDamage = ({ type }: RolledDamage): boolean => type !== "healing" && type !== "temphp";

function totalOf(rolled: readonly RolledDamage[], type: string): number {
  return rolled.reduce((sum, part) => sum + (part.type === type ? part.amount : 0), 0);
}

/** An attack may have changed its target, so its cover is measured anew. */
function* coverFrom(context: ActionContext, id: string, blow?: Blow): Procedure<Cover> {
  const state = (blow ? undefined : context.before) ?? (yield* read());
  const [self, target] = [findCombatant(state, context.id), findCombatant(state, id)];
  return self && target ? coverOnSave(state, self, target, context) : "none";
}

/** The share of the damage that the target takes, and whether the rest of the impact happens. `rolled` is that damage, if it is known by then. */
function* resist(
  context: ActionContext,
  impact: Impact,
  target: Combatant,
  blow?: Blow,
): Procedure<{ share: number; lands: boolean; margin?: number; rolled?: readonly RolledDamage[] }> {
  const { save } = impact;
  const { id, action } = context;
  if (!save) {
    const defender = { id: target.id, skill: skillToBreakFree(target) };
    const lands = !canAct(target) || (yield* winsContest({ id, skill: "athletics" }, defender));
    return { share: Number(lands), lands };
  }
  let rolled = blow ? undefined : context.rolled.get(impact);
  function* rollNow(): Procedure<readonly RolledDamage[]> {
    return (rolled = yield* roll(context, impact, blow));
  }
  const margin = yield* failsSaveBy(target.id, save, {
    sourceId: id,
    action,
    impact,
    rolled,
    // Damage that a success only halves is rolled either way. Any other would be a look at dice that may never fall.
    roll: save.half ? rollNow : undefined,
    cover: heedsCover(impact) ? yield* coverFrom(context, target.id, blow) : undefined,
  });
  const lands = margin > 0;
  if (!lands && save.grantsImmunity) yield* addMark(target.id, immunityMark(id, { id: context.causeId }));
  return { share: shareAfterSave(statsOf(target), impact, lands), lands, margin, rolled };
}

/** A lasting area stays where the action was aimed. */
function placed(effect: EffectTemplate, { placement }: ActionContext): EffectTemplate {
  const { zone } = effect;
  if (!zone || !placement || zone.area.shape === "emanation") return effect;
  return { ...effect, zone: { ...zone, placement: { ...placement, area: zone.area } } };
}

function* followUp(
  context: ActionContext,
  impact: Impact,
  id: string,
  rolled: readonly RolledDamage[],
  injury: Injury,
): Procedure {
  if (impact.leeches) yield* heal(context.id, injury.taken(impact.leeches));
  if (impact.drains) yield* drain(id, injury.taken(impact.drains));
  if (impact.slays && impact.fatal) yield* die(id);
  else if (impact.slays && (yield* alive(id))?.hp) yield* drop(id);
  else if (impact.fatal && injury.taken("ALL") > 0 && (yield* alive(id))?.hp === 0) yield* die(id);
  if (impact.healing) yield* heal(id, totalOf(rolled, "healing"));
  if (impact.temporaryHp) {
    const amount = totalOf(rolled, "temphp");
    const target = yield* alive(id);
    if (target && amount > target.temporaryHp) {
      yield* ask("heal", { id, amount, temporary: true });
      yield* report("Play.temporaryHp", { name: target.name, amount });
    }
  }
  for (const condition of impact.cures ?? []) yield* cure(id, condition);
  if (impact.dispels) yield* dispel(context.id, impact, id);
  for (const effect of impact.effects ?? []) yield* applyEffect(id, placed(effect, context), context.id);
  if (impact.corrodes) yield* report("GmTask.corrode", { name: (yield* alive(id))?.name ?? "" });
  if (impact.push) yield* push(id, context.id, impact.push);
}

/** Carries out impacts that `selectImpacts` chose: first all their damage, then the rest of those that landed. */
export function* applyImpacts(context: ActionContext, impacts: readonly Impact[], id: string, blow?: Blow): Procedure {
  const before = impacts.length > 0 && (yield* alive(id));
  if (!before) return;
  const { action, turn } = context;
  const injury = new Injury(before, {
    by: context.id,
    action,
    turn,
    critical: blow?.critical,
    answers: blow?.answers,
  });
  const landed = new Map<Impact, readonly RolledDamage[]>();
  for (const impact of impacts) {
    if (impact.save || impact.contest || !(yield* claim(context, impact))) continue;
    landed.set(impact, yield* roll(context, impact, blow));
  }
  yield* injury.deal([...landed.values()].flat().filter(isDamage));

  for (const impact of impacts) {
    if (!impact.save && !impact.contest) continue;
    const target = findAlive(yield* read(), id);
    // Nobody is asked to save for a creature that the hit itself has killed.
    if (!target || (target.hp <= 0 && !target.profile.character && !mayHoldOn(target))) break;
    if (!(yield* claim(context, impact))) continue;
    const { share, lands, margin = 0, rolled: known } = yield* resist(context, impact, target, blow);
    const rolled = share > 0 ? (known ?? (yield* roll(context, impact, blow))) : [];
    yield* injury.deal(rolled.filter(isDamage), share);
    if (lands) landed.set(impact, rolled);
    if (impact.badly && margin >= impact.badly.by) landed.set({ effects: impact.badly.effects }, []);
  }

  yield* injury.close();
  for (const [impact, rolled] of landed) yield* followUp(context, impact, id, rolled, injury);
  const spares = impacts.find((impact) => impact.spares)?.spares;
  if (spares && before.hp > 0 && (yield* stabilise(id))) {
    for (const effect of spares) yield* applyEffect(id, effect, context.id);
  }
  yield* injury.provoke();
}

/** For impacts that need no attack roll. */
export function* inflict(context: ActionContext, impacts: readonly Impact[], id: string): Procedure {
  const state = yield* read();
  const target = findAlive(state, id);
  if (target) yield* applyImpacts(context, selectImpacts(state, context, impacts, target), id);
}
