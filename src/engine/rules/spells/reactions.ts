/** Spells that are cast as reactions. */
import type { ReactionRule } from "../action.js";
import { UNTIL_NEXT_TURN } from "../traits/building.js";
import { spell, type SpellPlugin, type Step } from "./plugin.js";
import { gives, harmless, onSelf, partly, targets } from "./steps.js";

const SHIELD_AC = 5;
const ELEMENTS = ["acid", "cold", "fire", "lightning", "thunder"];

function reacts(reaction: ReactionRule): Step {
  return (action) => ({ ...action, reaction });
}

const counters: Step = (action, { rules, modifier, dc }) => ({
  ...action,
  impacts: [],
  reaction: {
    event: "spell-cast",
    counters: rules === "2014" ? { checkBonus: modifier } : { save: { abilities: ["con"], dc, half: false } },
  },
});

export const REACTION_SPELLS: readonly SpellPlugin[] = [
  spell("shield", onSelf, gives({ ac: SHIELD_AC }, UNTIL_NEXT_TURN), reacts({ event: "attacked" })),
  spell("counterspell", targets("enemy"), counters),
  spell("hellish-rebuke", targets("enemy"), reacts({ event: "damaged" })),
  // The energy that it stores for the next melee hit is not played.
  partly(
    spell("absorb-elements", onSelf, harmless, reacts({ event: "damaged", damageTypes: ELEMENTS, halvesDamage: true })),
  ),
];
