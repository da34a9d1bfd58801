/** What an action's text says besides its rules: how it looks, what it does to objects, and what comes long after. */
import { countOfDeeds, type Step } from "../parsed-ability.js";
import { type Phrase, phrase, saying, topic } from "../phrase.js";
import { by, imposes, NOTHING } from "../steps.js";

/** By itself, such a remark is not an ability. */
const besideARule: Step = ({ ability }) => countOfDeeds(ability) > 0;
/** For a summoning it would be a limit. */
const notSummoned: Step = (draft) => !draft.ability.summonings && besideARule(draft);

export const ASIDES: readonly Phrase[] = [
  ...saying("tail", NOTHING, "as @scene"),
  ...saying("tail", by("self", NOTHING), "(@pause | by) @participle @scene"),
  phrase(
    "predicate",
    "be/become/falls <conditions> (by/with [a/the/its] | of [the] | in [a]) [invisible] @thing [of @thing]",
    (conditions) => imposes(...conditions),
  ),
  topic(
    /^(?!.*\b(?:creature|humanoid|ally|save|hp|can))(?:(?:if the target be |.* ignite )?(?:a |each |any )?(?:\S+ )?|.* damage to )(?:object|structure|vehicle)\b/,
    besideARule,
  ),
  topic(/^(?!.*\b(?:must|creature|#dice)).* origin and destination/, ({ ability }) => ability.teleport !== undefined),
  topic(/\b(?:slain|die|killed|reduced)\b.* rise .*\b(?:(?:hour|day|minute) later|following)/, besideARule),
  topic(/^(?:\S+ ){1,5}can (?:control|have no more than \d+ .* under) .* at (?:a|1) time$/, notSummoned),
  topic(/^(?:the \S+|it) die .*if (?:the|this) .*hp maximum to 0$/, besideARule),
];
