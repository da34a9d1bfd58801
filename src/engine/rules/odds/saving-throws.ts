import { boardOf } from "../../board/board.js";
import type { Cover } from "../../board/types.js";
import type { Action } from "../../model/action.js";
import { chanceToReach, joinFormulas, resolveNetAdvantage } from "./d20.js";
import { COVER_BONUS, coverByStatus } from "../modifiers/cover.js";
import { isDodging } from "../modifiers/dodging.js";
import { isSqueezing } from "../modifiers/squeezing.js";
import { statsOf } from "../creature/effective-stats.js";
import type { Combatant, SimulationState } from "../../model/state.js";
import type { AbilityScore, Condition, Formula, RollMode, SavingThrow } from "../../model/vocabulary.js";
import type { Impact } from "../../model/ability.js";
import { meets } from "../mechanics/requirement.js";
import { withAuras } from "../creature/auras.js";

/** These fail Strength and Dexterity saves outright. */
const IMMOBILISING: readonly Condition[] = ["paralyzed", "petrified", "stunned", "unconscious"];

export interface SaveCause {
  readonly by?: Combatant;
  readonly action?: Action;
  readonly impact?: Impact;
  readonly typical?: boolean;
  /** What walls and creatures give against the point of origin. */
  readonly cover?: Cover;
  /** The save is to keep concentrating. */
  readonly concentration?: boolean;
}

export interface SaveModifiers {
  readonly ability: AbilityScore;
  /** The final mode, counting the one that the host would add by itself. */
  readonly mode: RollMode;
  /** Beyond the profile's own bonus and dice. */
  readonly bonus?: Formula;
  readonly autoFail: boolean;
  readonly failChance: number;
}

function modifiersFor(
  state: SimulationState,
  self: Combatant,
  ability: AbilityScore,
  { dc, ignoresCover, advantage: favoured = false, disadvantageIf }: SavingThrow,
  cause: SaveCause,
): SaveModifiers {
  const { by, action, impact, typical } = cause;
  const { conditions, rolls, profile } = statsOf(self);
  const die = profile.dieRules?.[cause.concentration ? "concentration" : ability];
  let advantage = favoured || profile.saveModes?.[ability] === "advantage" || die?.mode === "advantage";
  let disadvantage = profile.saveModes?.[ability] === "disadvantage" || die?.mode === "disadvantage";
  disadvantage ||= cause.concentration === true && statsOf(self).features.has("distracted");
  if (disadvantageIf && by) disadvantage ||= meets(disadvantageIf, { state, self: by, target: self, action, typical });
  let bonus: Formula | undefined;
  for (const {
    origin: { sourceId },
    roll,
  } of rolls) {
    if (roll.on !== "save") continue;
    if (!meets(roll.if, { state, self, target: by ?? self, action, ability, impact, typical, sourceId })) continue;
    advantage ||= roll.mode === "advantage";
    disadvantage ||= roll.mode === "disadvantage";
    bonus = joinFormulas(bonus, roll.bonus);
  }
  if (ability === "dex") {
    const cover = ignoresCover ? 0 : Math.max(COVER_BONUS[coverByStatus(self)], COVER_BONUS[cause.cover ?? "none"]);
    if (cover > 0 && Number.isFinite(cover)) bonus = joinFormulas(bonus, String(cover));
    advantage ||= isDodging(self, state.rules);
    disadvantage ||= conditions.has("restrained");
    disadvantage ||= !typical && state.rules === "2014" && isSqueezing(boardOf(state.board), self);
  }
  const physical = ability === "str" || ability === "dex";
  const autoFail = physical && conditions.size > 0 && IMMOBILISING.some((condition) => conditions.has(condition));
  const mode = resolveNetAdvantage(advantage, disadvantage);
  const own = cause.concentration ? profile.concentrationSave : profile.saves[ability];
  const failChance = autoFail ? 1 : 1 - chanceToReach(dc, own, mode, joinFormulas(profile.saveDice, bonus), die);
  return { ability, mode, bonus, autoFail, failChance };
}

/** How `target` makes a saving throw, with the ability that gives it the best chance. */
export function saveModifiers(
  state: SimulationState,
  target: Combatant,
  save: SavingThrow,
  cause: SaveCause = {},
): SaveModifiers {
  const { abilities } = save;
  const self = cause.typical ? target : withAuras(state, target);
  let best = modifiersFor(state, self, abilities[0] ?? "con", save, cause);
  for (let index = 1; index < abilities.length; index++) {
    const option = modifiersFor(state, self, abilities[index]!, save, cause);
    if (option.failChance < best.failChance) best = option;
  }
  return best;
}

export function constitutionSave(dc: number): SavingThrow {
  return { abilities: ["con"], dc, half: false };
}

/** The DC of the save to keep concentrating. 2024 caps it at 30. */
export function concentrationDc(damage: number, state: SimulationState): number {
  return Math.min(state.rules === "2024" ? 30 : Infinity, Math.max(10, Math.floor(damage / 2)));
}
