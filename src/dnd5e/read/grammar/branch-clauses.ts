/** Clauses that say when something happens: on a failed save, to a small enough target, after a charge. */
import type { AbilityScore } from "../../../engine/model/vocabulary.js";
import { beginOutcome, clause, type Clause, isBlank, newOutcome, say, type Sentence } from "./parsed-ability.js";
import { ACTOR, CIRCUMSTANCE, circumstanceIn, conditionsIn, CREATURE_TYPE, DAMAGE, limitsIn, SIZE } from "./words.js";
import { If } from "../../../engine/model/build.js";
import { allOfKind, ofKind } from "../../../engine/model/parts.js";
import type { Requirements } from "../../../engine/rules/mechanics/requirement.js";
import { amending } from "../catalogue/traits/building.js";

const TYPE_OR_ELF = `(?:an? )?(?:${CREATURE_TYPE}|elf)`;
const TARGET_KIND = String.raw`(?:an? )?(?:(?:${SIZE}|non-${CREATURE_TYPE})(?: creature)?|creature|${CREATURE_TYPE})(?: (?:other than|that isn't) ${TYPE_OR_ELF}(?: or ${TYPE_OR_ELF})?| or a flammable object(?: that isn't being worn or carried)?)?`;

/** A limit opens a new outcome, so that it does not reach back to what earlier sentences said. */
function branch({ parsed }: Sentence, when: Requirements): void {
  if (isBlank(parsed.current) && parsed.outcomes.length > 1) say(parsed.current.when, when);
  else if (when.length > 0 || !parsed.current.saved) {
    beginOutcome(parsed, parsed.current.saved, amending(parsed.current.saved ? parsed.current.when : [], when));
  }
}

function beginSave({ parsed }: Sentence, [dc, abilities = ""]: readonly string[]): void {
  const stated = dc && abilities ? { dc: Number(dc), abilities: abilities.split("/") as AbilityScore[] } : {};
  parsed.save = { ...stated, half: false };
  if (isBlank(parsed.current) && parsed.outcomes.length > 1) parsed.current.saved = true;
  else beginOutcome(parsed, true);
}

function worsen({ parsed }: Sentence): void {
  parsed.current = parsed.current.worse = newOutcome(true);
}

/** Before the clauses that say whom an action is aimed at. */
export const LIMIT_CLAUSES: readonly Clause[] = [
  clause(
    String.raw`^(?:the target|a creature) dies(?: and turns to dust)? if (?:it is )?reduced to 0 hp by this (?:attack|damage)$`,
    ({ parsed }) => (parsed.fatal = true),
  ),
  clause(
    String.raw`^(?:if (?:th\w+ (?:poison )?damage reduces the target|the target is reduced)|a creature reduced) to 0 hp.* stable\b.* poisoned .*`,
    ({ parsed, text }) => (parsed.current.spares = [...new Set(conditionsIn(text))]),
  ),
  clause(
    String.raw`^while (?:poisoned|it has the poisoned condition), the target (?:also )?has the paralyzed condition$`,
    ({ parsed }) => parsed.current.spares?.push("paralyzed"),
    ({ parsed }) => parsed.current.spares !== undefined,
  ),
  clause(
    String.raw`(?:^|\bhit: ?)${DAMAGE}`,
    ({ parsed, damages }, [index]) => (parsed.base = damages[Number(index)]),
    ({ parsed, attack }) => attack && !parsed.base && !parsed.save,
  ),
  clause(
    String.raw`\(with advantage (?:if (${CIRCUMSTANCE})|during the first round of each combat)\)`,
    ({ parsed }, [phrase]) => {
      parsed.advantage = phrase ? circumstanceIn(phrase) : [If.is("firstRound")];
    },
  ),
  clause(
    String.raw`\bor ${DAMAGE}(?: if (${CIRCUMSTANCE})| (at range))`,
    ({ parsed, damages }, [index, phrase = ""]) => {
      const damage = damages[Number(index)];
      if (damage) parsed.instead = { damage, when: phrase ? circumstanceIn(phrase) : [If.attack("ranged")] };
    },
  ),
  clause(String.raw`\bplus ${DAMAGE} if (${CIRCUMSTANCE})`, ({ parsed, damages }, [index, phrase = ""]) => {
    parsed.outcomes.unshift({ ...newOutcome(false, circumstanceIn(phrase)), damage: damages[Number(index)] });
  }),
  clause(
    String.raw`\bif (?:the target|the creature|it)(?: is a creature that)? has (\d+) hp or fewer`,
    (sentence, [hp]) => branch(sentence, [If.hp(Number(hp))]),
  ),
  clause(
    String.raw`^(?:it )?otherwise\b`,
    ({ parsed }) => beginOutcome(parsed, parsed.current.saved, allOfKind(parsed.current.when, "hp").map(If.not)),
    ({ parsed }) => allOfKind(parsed.current.when, "hp").some(({ not }) => !not),
  ),
  clause(
    String.raw`\bif (?:the target|it) is (${TARGET_KIND})(?: and (${CIRCUMSTANCE}))?(?=,| and|$)`,
    (sentence, [kind = "", phrase = ""]) => branch(sentence, [...limitsIn(kind), ...circumstanceIn(phrase)]),
  ),
  clause(
    String.raw`^if (${CIRCUMSTANCE}) and then hits it with [\w<> ]+? on the same turn`,
    (sentence, [phrase = ""]) => branch(sentence, circumstanceIn(phrase)),
  ),
];

function failBadly({ parsed }: Sentence, [margin = "", result]: readonly string[]): void {
  const { ends } = parsed.current;
  const outcome = { ...newOutcome(true), ends: allOfKind(ends, "turn") };
  parsed.current.badly = { by: result ? (parsed.save?.dc ?? 0) - Number(result) : Number(margin), outcome };
  parsed.current = outcome;
}

export const SAVE_CLAUSES: readonly Clause[] = [
  clause(
    String.raw`^(?:if (?:the save fails|the target fails the save)|failure) by (\d+) or more:?|^if its save result is (\d+) or lower`,
    failBadly,
    ({ parsed }) => parsed.current.saved,
  ),
  clause(String.raw`(?<=is )instead (?=poisoned for)|for the same duration`),
  clause(String.raw`\bdc (?:(\d+) )?((?:\w{3}/)?\w{3})? ?save\b`, beginSave, ({ parsed }) => !parsed.save),
  clause(String.raw`^second failure:|instead of the \w+ condition$`, (sentence) => {
    if (!sentence.parsed.outcomes.includes(sentence.parsed.current)) return;
    worsen(sentence);
  }),
  clause(
    String.raw`^on a failure\b`,
    worsen,
    ({ parsed }) => parsed.current.saved && ofKind(parsed.current.ends, "turn")?.count === 1,
  ),
  clause(
    String.raw`^(?:first )?failure:|\bon a fail(?:ed save|ure)\b|^on a success, the effect ends`,
    undefined,
    ({ parsed, text }) => Boolean(parsed.save ?? text.includes(" save")),
  ),
  clause(
    String.raw`or half as much(?: damage)? on a success(?:ful (?:one|save))?|^success: half damage(?: only)?(, and .*)?$|^(?:on a success(?:ful save)?|if the save is successful), (?:(?:the|a) \w+|it) takes (?:only )?half (?:the |as much )?(?:\w+ )?damage(?:(?:,| and| but) isn't [\w ]+)?`,
    ({ parsed, text }, [more]) => {
      if (parsed.save) parsed.save.half = true;
      // What else a success brings must not be taken for part of the failure.
      if (more) parsed.unread.push(text);
    },
  ),
  clause(
    String.raw`^(?:success:|if [\w' ]+ save is successful|on a success|a target that succeeds|if the target successfully saves).* immune to .*`,
    ({ parsed }) => parsed.save && (parsed.save.grantsImmunity = true),
  ),
  clause(
    String.raw`^(?:failure or success: )?${ACTOR} can't take this action again until the start of its next turn`,
    ({ parsed }) => {
      parsed.oncePerRound = true;
    },
  ),
  clause(
    String.raw`${ACTOR} can make one <i(\d+)> attack against it$`,
    ({ parsed }, [link]) => (parsed.followUp = Number(link)),
  ),
];
