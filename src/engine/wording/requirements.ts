import type { Message } from "../message.js";
import type { Trigger } from "../model/ability.js";
import { byKind } from "../model/parts.js";
import type { Requirement, Requirements } from "../rules/mechanics/requirement.js";
import { joined, type Phrase, sayConditions, sayScores, sayTypes, words } from "./phrases.js";

type Values = NonNullable<Message["values"]>;

const NO_VALUES = (): Values => ({});

function both({ who }: { readonly who?: "self" | "target" }): Values {
  return { who: words(`who.${who ?? "target"}`), other: words(who === "self" ? "who.target" : "who.self") };
}

/** The values for the text `Say.if.<kind>`, which also has a place for `{not}`. */
const valuesOf = byKind<Requirement, [], Values>({
  allyBeside: NO_VALUES,
  aloft: both,
  any: ({ options }) => ({ options: joined("or", options.map(sayRequirements)) }),
  attack: NO_VALUES,
  bears: ({ id }) => ({ id }),
  bloodied: both,
  character: NO_VALUES,
  charged: ({ feet }) => ({ feet }),
  creatureType: ({ types }) => ({ types: sayTypes(types) }),
  critical: NO_VALUES,
  damageAmount: ({ atMost }) => ({ atMost }),
  damageType: ({ types }) => ({ types: sayTypes(types) }),
  felled: NO_VALUES,
  firstRound: NO_VALUES,
  foiled: NO_VALUES,
  grappled: both,
  has: (has) => ({ ...both(has), conditions: sayConditions("or", has.conditions) }),
  holdsFewer: ({ count }) => ({ count }),
  hp: (hp) => ({ ...both(hp), atMost: hp.atMost }),
  hurtBy: ({ types }) => ({ types: sayTypes(types) }),
  hurtSource: ({ atLeast }) => ({ atLeast }),
  inWater: both,
  inForm: ({ forms }) => ({ forms: joined("or", forms) }),
  isSource: NO_VALUES,
  justBloodied: NO_VALUES,
  landscape: ({ among }) => ({
    among: joined(
      "or",
      among.map((each) => words(`landscape.${each}`)),
    ),
  }),
  light: (light) => ({
    ...both(light),
    levels: joined(
      "or",
      light.levels.map((level) => words(`light.${level}`)),
    ),
  }),
  magical: NO_VALUES,
  manyHeaded: NO_VALUES,
  marked: ({ id }) => ({ id }),
  marksFewer: ({ id, count }) => ({ id, count }),
  named: ({ word }) => ({ word }),
  properties: ({ properties }) => ({ properties: joined("or", properties) }),
  rollMode: ({ mode }) => ({ mode: words(`roll.${mode}`) }),
  saveAgainst: ({ conditions }) => ({ conditions: sayConditions("or", conditions) }),
  saveOf: ({ abilities }) => ({ abilities: sayScores(abilities) }),
  score: ({ ability, atMost }) => ({ ability: sayScores([ability]), atMost }),
  sees: both,
  seesThrough: NO_VALUES,
  size: (size) => ({ ...both(size), size: words(`size.${size.atMost}`) }),
  sunlight: ({ who = "self" }) => both({ who }),
  within: ({ feet }) => ({ feet }),
  wounded: NO_VALUES,
  yetToAct: NO_VALUES,
});

export function sayRequirements(requirements: Requirements): Phrase {
  const sayOne = (requirement: Requirement): Message => {
    const key = requirement.kind === "attack" ? requirement.by : requirement.kind;
    return words(`if.${key}`, { ...valuesOf(requirement), not: requirement.not ? words("not") : "" });
  };
  return joined("and", requirements.map(sayOne));
}

export function withRequirements(modifier: Phrase, wanted: Requirements | undefined): Phrase {
  return wanted?.length ? words("modifier.if", { modifier, wanted: sayRequirements(wanted) }) : modifier;
}

export function sayTrigger({ event, whose = "self", within, if: wanted }: Trigger): Message {
  const subject = words(`whose.${whose}`);
  const when = words(`event.${event}`, {
    whose: within === undefined ? subject : words("whose.within", { whose: subject, feet: within }),
  });
  return wanted?.length ? words("event.if", { event: when, wanted: sayRequirements(wanted) }) : when;
}
