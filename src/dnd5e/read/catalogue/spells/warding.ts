/** Spells that guard or speed their bearer by a rule of their own. */
import type { Impact } from "../../../../engine/model/ability.js";
import type { Action } from "../../../../engine/model/action.js";
import { Grant, If, Then } from "../../../../engine/model/build.js";
import type { Edition } from "../../../../engine/model/vocabulary.js";
import type { Modifier } from "../../../../engine/rules/mechanics/modifier.js";
import type { Outcome } from "../../../../engine/rules/mechanics/outcome.js";
import { type Rules, SELF, variantOf } from "../traits/building.js";
import { inEdition, spell, type SpellPlugin, type Step } from "./plugin.js";
import { adds, bare, blank, gives, type Lasting, only, onSelf, partly, targets } from "./steps.js";

const ALLY = targets("ally");
const ENERGIES = ["acid", "cold", "fire", "lightning", "thunder"];
const NEGATE = Then.alter({ kind: "negate" });
/** The d20 that turns an attack on a duplicate in 2014, by how many have been lost. */
const DIVERTED_ON = [6, 8, 11];

const grants = (rules: Rules, lasting?: Lasting): Step => bare(gives(rules, lasting));

/** In 2024, a d6 for each duplicate, of which one must show 3 or more. */
function anyDiverts(duplicates: number, impact: Impact): Outcome {
  const next = duplicates > 1 ? [{ from: 1, to: 2, impact: { outcomes: [anyDiverts(duplicates - 1, impact)] } }] : [];
  return { kind: "table", formula: "1d6", rows: [{ from: 3, to: 6, impact }, ...next] };
}

/** One ability for each number of lost duplicates, which a further effect notes. */
function duplicatesOf({ id, name }: Action, rules: Edition): Modifier[] {
  const loss = (lost: number): string => `${id}-lost-${lost}`;
  return DIVERTED_ON.map((from, lost) => {
    const isLast = lost === DIVERTED_ON.length - 1;
    const noted = {
      id: loss(lost + 1),
      name: `${name} −${lost + 1}`,
      ends: [{ kind: "unless", holds: [If.bears(id)] } as const],
    };
    const impact = { outcomes: [NEGATE, isLast ? ({ kind: "lift", id } as const) : Then.effect(noted)] };
    const wanted = [
      If.sees(),
      If.not({ kind: "seesThrough" }),
      ...(lost > 0 ? [If.bears(loss(lost))] : []),
      If.not(If.bears(loss(lost + 1))),
    ];
    const roll: Outcome =
      rules === "2014"
        ? { kind: "table", formula: "1d20", rows: [{ from, to: 20, impact }] }
        : anyDiverts(DIVERTED_ON.length - lost, impact);
    return Grant.ability({ event: rules === "2014" ? "targeted" : "attacked", if: wanted }, "self", {
      outcomes: [roll],
    });
  });
}

const mirrors = spell("mirror-image", onSelf, blank, (action, casting) =>
  grants({ modifiers: duplicatesOf(action, casting.rules) })(action, casting),
);

const dashes: Step = (action) => {
  const dash: Action = {
    key: `${action.key}.dash`,
    id: "dash",
    name: action.name,
    cost: "bonus",
    targeting: SELF,
    impacts: [],
  };
  return [
    { ...action, maneuvers: ["dash"], requires: { self: [If.not(If.bears(action.id))] } },
    { ...dash, maneuvers: ["dash"], requires: { self: [If.bears(action.id)] } },
  ];
};

export const WARDING_SPELLS: readonly SpellPlugin[] = [
  // An attack that is turned on a duplicate is not rolled, and always destroys it.
  ...inEdition("2014", partly(mirrors)),
  mirrors,
  spell("spare-the-dying", ALLY, only([If.is("character"), If.hp(0)]), blank, adds({ kind: "stabilise" })),
  spell("spider-climb", ALLY, grants({ modifiers: [Grant.feature("spider-climb")] })),
  spell("false-life", onSelf),
  spell("expeditious-retreat", onSelf, blank, grants({}), dashes),
  spell("protection-from-energy", ALLY, blank, (action, casting) =>
    ENERGIES.flatMap((type) => grants({ modifiers: [Grant.resistance([{ type }])] })(variantOf(action, type), casting)),
  ),
  partly(
    spell("death-ward", ALLY, blank, (action, casting) => {
      const outcomes = [NEGATE, { kind: "lift", id: action.id } as const];
      return grants({ modifiers: [Grant.ability({ event: "dropping" }, "self", { outcomes })] })(action, casting);
    }),
  ),
  partly(
    spell("heroism", targets("ally", 1, 1), blank, (action, casting) => {
      const outcomes = [Then.temporaryHp(String(Math.max(0, casting.modifier)))];
      return grants({ modifiers: [Grant.ability({ event: "turn-start" }, "self", { outcomes })] })(action, casting);
    }),
  ),
  partly(spell("mind-blank", ALLY, blank, gives({ modifiers: [{ kind: "immunity", to: [{ type: "psychic" }] }] }))),
];
