/** Auras that change the rolls of others, and attacks that others are given. */
import type { Modifier } from "../../../../engine/rules/mechanics/modifier.js";
import type { GrantedAttack } from "../../../../engine/rules/mechanics/outcomes/grant-attack.js";
import type { Reading } from "../../catalogue/traits/plugin.js";
import type { HostItem } from "../../items/host-item.js";
import { hasEnding } from "../impacts.js";
import { RULE_WORDS } from "../lexicon.js";
import type { Selector } from "../meanings.js";
import { countOfDeeds, countOfEffects, isBlank, type ParsedAbility, type Step } from "../parsed-ability.js";
import { phrase, saying, type Phrase, scanner, table } from "../phrase.js";
import { about, all, by, does, NOTHING, sets } from "../steps.js";
import { aimsAt, joined } from "./creatures.js";

declare module "../parsed-ability.js" {
  interface ParsedAbility {
    /** What it says of the creatures nearby holds for the creature itself too. */
    includesSelf?: boolean;
  }
}

declare module "../meanings.js" {
  interface Meanings {
    /** A word for a family of monsters, such as "ghouls". */
    kin: string;
    grantedAttack: Omit<GrantedAttack, "kind">;
  }
}

const CONFERRED: readonly Modifier["kind"][] = ["roll", "ac", "resistance", "immunity"];

/** Nothing, if it says anything but what is always true of the creatures nearby. */
export function auraOf({ identifier: id, name }: HostItem, ability: ParsedAbility): Reading | undefined {
  const { aim, self, target, includesSelf } = ability;
  const feet = aim.area ? (aim.area.shape === "emanation" ? aim.area.size : undefined) : aim.within;
  if (feet === undefined || aim.count || aim.atPoint || countOfDeeds({ ...ability, outcomes: [] }) > 0)
    return undefined;
  const auras = ability.outcomes
    .filter((outcome) => !isBlank(outcome))
    .map((outcome, index): Modifier | undefined => {
      const modifiers = outcome.lasting.flatMap((each) => each.modifiers);
      const isPlain = outcome.on === "target" && !outcome.save && countOfEffects(outcome) === modifiers.length;
      if (!isPlain || outcome.lasting.some(hasEnding) || !modifiers.every(({ kind }) => CONFERRED.includes(kind)))
        return undefined;
      const wanted = [...self, ...target, ...outcome.when];
      const affects = aim.ally ? "ally" : aim.chosen ? "enemy" : "any";
      const confers = { id: index > 0 ? `${id}-${index}` : id, name, modifiers };
      return {
        kind: "aura",
        feet,
        affects,
        ...(includesSelf && { includesSelf }),
        ...(wanted.length > 0 && { if: wanted }),
        confers,
      };
    });
  // "One ally" is a choice, where "an ally within 10 feet" is any.
  const isAll = aim.single === false;
  return isAll && auras.every((each) => each !== undefined) ? { traits: [{ id, name, modifiers: auras }] } : undefined;
}

function withSelf(others: Selector): Step {
  return (draft) =>
    draft.kind === "trait" &&
    all(aimsAt(joined(others, { aim: { single: false } })), sets({ includesSelf: true }), about("target"))(draft);
}

const attacks = (grant: Omit<GrantedAttack, "kind">): Step =>
  all(about("target"), does({ kind: "grantAttack", ...grant }));
const isFriendly = ({ aim, event }: Selector): boolean => aim?.ally === true && !event;

export const ALLIES: readonly Phrase[] = [
  scanner("kin", (tokens, at) => {
    const word = tokens[at]?.word ?? "";
    return /^\p{L}{3,}$/u.test(word) && !RULE_WORDS.has(word) ? [{ end: at + 1, value: word, cost: 2 }] : [];
  }),
  phrase("subject", "@self and [any/all/each | its] <noun> [<qualifiers>]", (noun, more) =>
    withSelf(joined(noun, more)),
  ),
  phrase("subject", "@self and any/all <kin> <qualifiers>", (word, more) =>
    withSelf(joined({ if: [{ kind: "named", word }] }, more)),
  ),
  phrase(
    "lead",
    "@first while in <place>",
    (aim) =>
      ({ ability, kind, aimed }) =>
        kind === "trait" && !aimed && Object.assign(ability.aim, aim),
  ),

  ...saying("qualifier", {}, "wielding [a] weapons"),
  ...saying(
    "predicate",
    by("self", NOTHING),
    "can [choose to] exclude @creatures from this/its/the aura [no action required]",
  ),

  ...table("grantedAttack", {
    "use a/its reaction to make a/1 [weapon] attack | make a/1 [weapon] attack as a reaction": {
      reaction: true,
    },
    "use a/its reaction to make a/1 melee attack": { reaction: true, melee: true },
  }),
  phrase("unit", "[and/then] <creatures> can <grantedAttack>", (creatures, grant) =>
    isFriendly(creatures) ? { role: "opens", step: all(aimsAt(creatures), attacks(grant)) } : undefined,
  ),
];
