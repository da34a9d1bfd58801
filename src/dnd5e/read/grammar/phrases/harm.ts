/** Damage, healing, and what else happens at once. */
import { Then, Until } from "../../../../engine/model/build.js";
import { ofKind } from "../../../../engine/model/parts.js";
import type { Condition } from "../../../../engine/model/vocabulary.js";
import type { Outcome } from "../../../../engine/rules/mechanics/outcome.js";
import { rolledBy } from "../../items/rolls.js";
import { type Draft, isBlank, type Lasting, type ParsedSave, type Step } from "../parsed-ability.js";
import { type Phrase, phrase, saying, table } from "../phrase.js";
import { about, all, by, does, endsWith, lastingOf, NOTHING, outcomeOf, say, sets } from "../steps.js";
import type { DamagePhrase } from "../tokens.js";
import { aimsAt } from "./creatures.js";

/** The 2024 glossary's Burning hazard. */
const BURNING = { parts: [{ formula: "1d4", type: "fire" }] };
/** An action that is spent on it always works. */
export const CERTAIN_ESCAPE = 0;

function periodically(damage: DamagePhrase, event: "turn-start" | "turn-end", save?: ParsedSave): Step {
  return (draft) => {
    const lasting = draft.sentence.when.length > 0 && draft.sentence.continues ? undefined : lastingOf(draft);
    return lasting && !lasting.periodic ? (lasting.periodic = { damage, event, save }) : false;
  };
}

/** Once more, in the target's next turn. */
function later(damage: DamagePhrase, event: "turn-start" | "turn-end"): Step {
  const effect = (): Lasting => ({
    conditions: [],
    modifiers: [],
    ends: [Until.turn("bearer", "end")],
    periodic: { damage, event },
  });
  return by("target", (draft) => !draft.sentence.continues && outcomeOf(draft)?.lasting.push(effect()));
}

export function harms(damage: DamagePhrase, extra = false): Step {
  return (draft) => {
    const { ability, sentence, kind, subject } = draft;
    if (sentence.each) return periodically(damage, sentence.each)(draft);
    if (sentence.continues) return false;
    const isFirst = ability.outcomes.every((outcome) => isBlank(outcome) && !outcome.save && outcome.when.length === 0);
    if (kind === "attack" && subject === "target" && !extra && !ability.base && isFirst) return (ability.base = damage);
    if (kind === "attack" && damage.shown && !extra && !draft.current.save) return true;
    const outcome = outcomeOf(draft);
    if (!outcome) return false;
    return (outcome.damage = outcome.damage ? { parts: [...outcome.damage.parts, ...damage.parts] } : damage);
  };
}

/** What goes by the damage that was dealt belongs to the blow that dealt it. */
function withTheBlow(outcome: Outcome): Step {
  return (draft) => {
    const { current, sentence } = draft;
    if (sentence.continues || !draft.ability.outcomes.includes(current)) return false;
    const blow =
      draft.kind === "attack" || current.damage ? current : draft.ability.outcomes.findLast(({ damage }) => damage);
    return blow ? say(blow.others, [outcome]) : false;
  };
}

/** An enricher shows the healing of the item's own activity. */
function storedHealing({ item }: Draft, field: "healing" | "temporaryHp"): string | undefined {
  return item.activities.map((activity) => rolledBy(activity)[field]).find(Boolean);
}

function restores(field: "healing" | "temporaryHp", told?: string): Step {
  return (draft) => {
    const formula = storedHealing(draft, field) ?? told;
    return formula !== undefined && does(field === "healing" ? Then.heal(formula) : Then.temporaryHp(formula))(draft);
  };
}

const pushes = (feet: number): Step => by("target", does(Then.push(feet)));

declare module "../meanings.js" {
  interface Meanings {
    /** An edge of each turn. Damage falls in the victim's own turn, whoever's is named. */
    eachTurn: "turn-start" | "turn-end";
    edge: "turn-start" | "turn-end";
    /** The damage that was just dealt: its type, or `ALL`. */
    dealt: string;
    gain: { readonly temporary?: boolean };
    ailment: readonly Condition[];
    ailments: readonly Condition[];
    away: true;
    /** A direction of which "away" is one. */
    onwards: true;
    closer: true;
  }
}

export const HARM: readonly Phrase[] = [
  phrase("predicate", "takes/suffers <damages>", (damage) => harms(damage)),
  phrase("predicate", "takes/suffers (a extra | another | extra) <damages> [from the/this attack]", (damage) =>
    harms(damage, true),
  ),
  phrase(
    "predicate",
    "deals <damages>",
    (damage) => (draft) => draft.aimed && all(about("target"), harms(damage))(draft),
  ),
  phrase("predicate", "loses <damage> hp <eachTurn>", (damage, event) => by("target", periodically(damage, event))),
  ...table("eachTurn", {
    "at the start of (each of @whose | its | each) turns": "turn-start",
    "at the end of each of its turns": "turn-end",
    "at the end of each of @self 's turns": "turn-start",
    "each round": "turn-start",
    "at the end of its turn": "turn-end",
  }),
  phrase("predicate", "takes/suffers [a extra] <damages> <eachTurn>", (damage, event) =>
    by("target", periodically(damage, event)),
  ),
  phrase("predicate", "loses <amount> hp <eachTurn> [(due to | from) (a |) @thing]", (formula, event) =>
    by("target", periodically({ parts: [{ formula, type: "" }] }, event)),
  ),
  phrase("predicate", "loses <amount> hp", (formula) => harms({ parts: [{ formula, type: "" }] })),
  phrase("predicate", "must succeed on <save> <eachTurn> or take <damages>", (save, event, damage) =>
    by("target", periodically(damage, event, save)),
  ),
  phrase("predicate", "takes [a extra] <damages> at the <edge> of its next turn", later),
  ...table("edge", { start: "turn-start", end: "turn-end" }),
  phrase("predicate", "starts burning", () =>
    all(periodically(BURNING, "turn-start"), endsWith(Until.escape(CERTAIN_ESCAPE))),
  ),
  ...saying("predicate", by("target", NOTHING), "(catches | catches on) fire | ignites"),

  ...table("dealt", {
    "[the] [total] damage [taken/dealt | (it | @other) takes]": "ALL",
    "that/this amount": "",
  }),
  phrase("dealt", "the [amount of] <damageType> damage [taken/dealt | (it | @other) takes]", (type) => type),
  phrase("statement", "@whose hp maximum (be reduced | decreases) by [(a/the |) amount equal to] <dealt>", (type) =>
    withTheBlow({ kind: "drain", type: type || "ALL" }),
  ),
  phrase("predicate", "have its hp maximum reduced by [a amount equal to] <dealt>", (type) =>
    withTheBlow({ kind: "drain", type: type || "ALL" }),
  ),
  ...table("gain", { "regains hp": {}, "gains temporary hp": { temporary: true } }),
  phrase("predicate", "<gain> equal to [<share>] <dealt>", (gain, factor, told) =>
    by("self", (draft) => {
      const type = told || (ofKind(draft.current.others, "drain")?.type ?? "ALL");
      return withTheBlow({ kind: "leech", type, ...gain, ...(factor && { factor }) })(draft);
    }),
  ),
  phrase("predicate", "regains <amount> [healing] hp", (formula) => restores("healing", formula)),
  phrase("predicate", "regains [@number] healing [hp]", () => restores("healing")),
  phrase("predicate", "gains <amount> temporary hp", (formula) => restores("temporaryHp", formula)),
  phrase("predicate", "gains [@number] healing", () => restores("temporaryHp")),
  ...table("ailment", {
    poison: ["poisoned"],
    blindness: ["blinded"],
    deafness: ["deafened"],
    paralysis: ["paralyzed"],
    "curse/disease": [],
  }),
  phrase("ailment", "<condition> [condition]", (condition) => [condition]),
  phrase("ailments", "[of] [any/all/the] <ailment> [(or/and |) <ailments>]", (first, more = []) => [...first, ...more]),
  phrase("predicate", "be (freed from | cured) <ailments> [afflicting it]", (conditions) =>
    does(Then.cure(...conditions)),
  ),

  ...saying("predicate", by("target", does({ kind: "drop" })), "(drops | be reduced) to 0 hp"),
  ...saying("predicate", does({ kind: "kill" }), "dies"),
  ...saying(
    "statement",
    sets({ fatal: true }),
    "(@other | a creature) [dies (and turns to dust |) if (it be |)] reduced to 0 hp by this attack/damage [dies]",
  ),
  phrase(
    "statement",
    "(if this/the [@damageType] damage reduces @other | if @other be reduced | a creature reduced) to 0 hp [by this (@damageType |) attack | by a @self] [@other] be/becomes stable [but/and] [it] [have the] poisoned [condition] for 1 hour [even after regain hp] [and (it |) (be |) <conditions> while poisoned (in |) this way]",
    (more = []) =>
      ({ current }) =>
        (current.spares = ["poisoned", ...more]),
  ),
  phrase(
    "statement",
    "while (poisoned | it have the poisoned condition) @other have the paralyzed condition",
    () => (draft) =>
      draft.current.spares?.push("paralyzed") ??
      draft.current.lasting
        .findLast(({ conditions }) => conditions.includes("poisoned"))
        ?.conditions.push("paralyzed") ??
      false,
  ),

  ...saying("statement", does(Then.cure("poisoned")), "the @thing removes all @chore poisons afflicting @other"),
  ...saying(
    "tail",
    NOTHING,
    "@my choice",
    "of the type @scene [trait]",
    "or (@predicate | @damageTypes damage) @my choice",
  ),
  ...saying("predicate", by("self", NOTHING), "can choose (not to | to not) push a creature/target"),
  ...saying("away", true, "[straight] (away [from @me] | from @me) [in a straight line] [@onwards]", "@onwards"),
  ...saying(
    "onwards",
    true,
    "in a direction (following the cone/line | of @my choice/choosing) | to a unoccupied space @me can see",
  ),
  ...saying("closer", true, "[straight] (toward @me | closer [to @me])"),
  phrase("predicate", "[be] pushed/knocked/flung/shoved [back] [up to] <feet> [@away]", pushes),
  phrase("predicate", "[be] pulled/dragged [up to] <feet> [@closer]", (feet) => pushes(-feet)),
  phrase("predicate", "[can] pushes/moves (@other | it) [up to] <feet> [@away]", (feet) =>
    by("self", all(about("target"), pushes(feet))),
  ),
  phrase("predicate", "[can] pulls/moves (@other | it) [up to] <feet> @closer", (feet) =>
    by("self", all(about("target"), pushes(-feet))),
  ),
  phrase("predicate", "pulls <creatures> [up to] <feet> @closer", (creatures, feet) =>
    by("self", all(aimsAt(creatures), about("target"), pushes(-feet))),
  ),
  phrase("statement", "creatures and flammable objects in the emanation start burning", () =>
    all(about("target"), periodically(BURNING, "turn-start"), endsWith(Until.escape(CERTAIN_ESCAPE))),
  ),
];
