/** Spells that are cast as reactions. */
import type { Impact, ReactionRule } from "../../../../engine/model/action.js";
import { layerOf, UNTIL_NEXT_TURN, variantOf } from "../traits/building.js";
import { spell, type SpellPlugin, type Step } from "./plugin.js";
import { gives, onSelf, targets, TARGETS_NEXT_TURN } from "./steps.js";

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

/** One action for each element: resistance to it, and its energy on the first melee hit of the caster's next turn. */
const absorbs: Step = (action, { level }) =>
  ELEMENTS.map((type) => {
    const damage = [{ formula: `${level}d6`, type, properties: ["mgc"] }];
    const impact: Impact = { when: { attackKind: "melee" }, oncePerTurn: action.id, damage };
    const stored = layerOf(action, { spellLevel: level, triggers: [{ event: "hit", impact }] });
    const resistance = layerOf(
      { ...action, id: `${action.id}-${type}` },
      { spellLevel: level, resistances: [{ type }] },
    );
    const effects = [
      { ...stored, ends: TARGETS_NEXT_TURN },
      { ...resistance, ends: UNTIL_NEXT_TURN },
    ];
    return {
      ...variantOf(action, type),
      impacts: [{ effects }],
      reaction: { event: "damaged", damageTypes: [type], halvesDamage: true },
    };
  });

export const REACTION_SPELLS: readonly SpellPlugin[] = [
  spell(
    "shield",
    onSelf,
    gives({ ac: SHIELD_AC, blocks: ["magic-missile"] }, UNTIL_NEXT_TURN),
    reacts({ event: "attacked" }),
  ),
  spell("counterspell", targets("enemy"), counters),
  spell("hellish-rebuke", targets("enemy"), reacts({ event: "damaged" })),
  spell("absorb-elements", onSelf, absorbs),
];
