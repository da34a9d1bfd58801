/** Spells that are cast as reactions. */
import { rulesOf, UNTIL_NEXT_TURN, variantOf } from "../traits/building.js";
import { spell, type SpellPlugin, type Step } from "./plugin.js";
import { gives, onSelf, targets, TARGETS_NEXT_TURN } from "./steps.js";
import type { Impact } from "../../../../engine/model/ability.js";
import { Grant, If, Save, Then } from "../../../../engine/model/build.js";
import type { EventName } from "../../../../engine/model/event.js";
import { countering } from "../../../../engine/model/idioms.js";

const SHIELD_AC = 5;
const ELEMENTS = ["acid", "cold", "fire", "lightning", "thunder"];

function reacts(event: EventName): Step {
  return (action) => ({ ...action, when: { event } });
}

const counters: Step = (action, { rules, modifier, dc }) => ({
  ...action,
  when: { event: "spell-cast", whose: "anyone", if: [If.sees("self")] },
  impacts: [countering(rules === "2014" ? { checkBonus: modifier } : { save: Save.against("con", dc) })],
});

/** One action for each element: resistance to it, and its energy on the first melee hit of the caster's next turn. */
const absorbs: Step = (action, { level }) =>
  ELEMENTS.map((type) => {
    const damage = [{ formula: `${level}d6`, type, properties: ["mgc"] }];
    const impact: Impact = { if: [If.attack("melee")], oncePerTurn: action.id, outcomes: [Then.damage(damage)] };
    const stored = rulesOf(action, { spellLevel: level, modifiers: [Grant.rider(impact)] });
    const resistance = rulesOf(
      { ...action, id: `${action.id}-${type}` },
      { spellLevel: level, modifiers: [Grant.resistance([{ type }])] },
    );
    const effects = [
      { ...stored, ends: TARGETS_NEXT_TURN },
      { ...resistance, ends: UNTIL_NEXT_TURN },
    ];
    return {
      ...variantOf(action, type),
      impacts: [{ outcomes: [...effects.map(Then.effect)] }],
      when: { event: "damaged", if: [If.damageType(type)] },
    };
  });

export const REACTION_SPELLS: readonly SpellPlugin[] = [
  spell(
    "shield",
    onSelf,
    gives({ modifiers: [Grant.ac(SHIELD_AC), { kind: "blocks", ids: ["magic-missile"] }] }, UNTIL_NEXT_TURN),
    reacts("attacked"),
  ),
  spell("counterspell", targets("enemy"), counters),
  spell("hellish-rebuke", targets("enemy"), reacts("damaged")),
  spell("absorb-elements", onSelf, absorbs),
];
