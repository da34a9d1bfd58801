import type { Action } from "../../model/action.js";
import type { Combatant } from "../../model/state.js";
import type { Appraisal } from "../appraisal.js";
import type { CreatureOutcome, OutcomeScore } from "./creature-outcome.js";
import { noTerms, type Terms } from "../terms.js";

/** The expected result of the actions of a plan so far. It knows nothing of movement, and is never changed in place. */
export interface Projection {
  /** The deciding creature with what it has spent, and the effects that it is sure to have gained or lost. */
  readonly self: Combatant;
  /** The same, with only what decides how exposed it is at the end of the turn: whether it dodges or lies prone. */
  readonly stance: Combatant;
  readonly outcomes: ReadonlyMap<string, { readonly outcome: CreatureOutcome; readonly score: OutcomeScore }>;
  /** The chance that each once-a-turn impact has been used. */
  readonly marks: ReadonlyMap<string, number>;
  /** The chance that the latest attack hit, which a follow-up may need. */
  readonly lastHit: number;
  /** The concentration spell that the plan has begun. */
  readonly concentrating?: Action;
  readonly terms: Terms;
  readonly value: number;
}

export function emptyProjection({ self }: Appraisal): Projection {
  return { self, stance: self, outcomes: new Map(), marks: new Map(), lastHit: 1, terms: noTerms(), value: 0 };
}
