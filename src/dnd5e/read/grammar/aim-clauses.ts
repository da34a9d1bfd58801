/** Clauses that say who is affected: the area, the range, and the limits on a target. */
import type { Area } from "../../../engine/board/types.js";
import { clause, type Clause, type Sentence } from "./parsed-ability.js";
import {
  ACTOR,
  CONDITION,
  CONDITION_LIST,
  conditionsIn,
  COUNT,
  countOf,
  CREATURE_TYPE,
  limitsIn,
  SIZE,
} from "./words.js";

const SHAPES: Readonly<Record<string, Area["shape"]>> = { cone: "cone", line: "line", cube: "cube" };
const KIND = `(?:(?:${SIZE}|non-${CREATURE_TYPE}|${CONDITION}|willing|living|hostile) ){0,2}(?:creatures?|target|enemy|${CREATURE_TYPE}(?: (?:or|and) ${CREATURE_TYPE})?)`;

/** The words after "the" or "its" that name a creature or a thing. */
const NAME = String.raw`(?: (?!(?:must|makes?|takes?|is|can|and|or|that|within|up|to|in)\b)[\w'-]+){1,3}`;

function limit({ draft }: Sentence, phrase: string): void {
  Object.assign(draft.target, limitsIn(phrase));
}

function setArea({ draft }: Sentence, shape: string, size: string, width?: string): void {
  const round = shape === "emanation" || shape === "radius" ? "emanation" : "sphere";
  draft.aim.area ??= { shape: SHAPES[shape] ?? round, size: Number(size), ...(width && { width: Number(width) }) };
}

const notAnAttack = ({ attack }: Sentence): boolean => !attack;

export const AIM_CLAUSES: readonly Clause[] = [
  clause(String.raw`(?:melee|ranged|melee or ranged) (?:weapon |spell )?attack(?: roll)?:(?: ?[+-]\d+(?: to hit)?)?`),
  clause(String.raw`\breach ?(\d+) feet`, ({ draft }, [feet]) => (draft.reach = Number(feet))),
  clause(String.raw`\brange \d+(?: feet)?(?: ?/ ?\d+)? feet`),
  clause(String.raw`(\d+) feet long,? (?:and )?(\d+) feet wide(?: line)?`, (sentence, [size = "", width]) =>
    setArea(sentence, "line", size, width),
  ),
  clause(
    String.raw`(\d+) feet (?:radius(?:, \d+ feet (?:high|tall))? )?(cone|line|cube|sphere|cylinder|emanation|radius)(?: that is (\d+) feet wide)?`,
    (sentence, [size = "", shape = "", width]) => setArea(sentence, shape, size, width),
    notAnAttack,
  ),
  clause(
    String.raw`\b(?:each|every|any) creature within (\d+) feet of (?:that point|the flash)`,
    (sentence, [size = ""]) => setArea(sentence, "sphere", size),
  ),
  clause(String.raw`\((\w+)s succeed automatically\)`, ({ draft }, [kind]) =>
    Object.assign(draft.target, { notCreatureTypes: [kind] }),
  ),
  clause(String.raw`\ba point\b`, ({ draft }) => (draft.aim.atPoint = true)),
  clause(String.raw`\bin ${ACTOR}'s space`, ({ draft }) => (draft.aim.within = 0)),
  clause(
    String.raw`\bwithin (\d+) feet(?: of (?:it|itself|her|him)\b)?`,
    ({ draft }, [feet]) => (draft.aim.within ??= Number(feet)),
    notAnAttack,
  ),
  clause(
    String.raw`\b(?:one )?willing creature, or a creature that is (grappled) by ${ACTOR}, (${CONDITION_LIST})|that is willing or that has the (${CONDITION_LIST}) condition|that has the (${CONDITION_LIST}) condition`,
    ({ draft }, groups) => Object.assign(draft.target, { targetHas: conditionsIn(groups.join()) }),
  ),
  clause(
    String.raw`(?:that is |(?<!\b(?:be|is|become|magically|or) )\b)(${CONDITION_LIST}) by (?:it\b|(?:its|the)${NAME})`,
    ({ draft }, [list = ""]) =>
      Object.assign(draft.target, list === "grappled" ? { grappledBySelf: true } : { targetHas: conditionsIn(list) }),
    ({ attack, draft, text }) => !attack && (!draft.save || text.startsWith("that is")),
  ),
  clause(
    String.raw`(?:that|and) ((?:isn't|is not) (?:an? )?(?:${CREATURE_TYPE}|demon)(?: or (?:an? )?${CREATURE_TYPE})?)|that isn't currently affected by this \w+`,
    (sentence, [phrase = ""]) => limit(sentence, phrase),
    ({ attack, draft }) => !attack && !draft.save,
  ),
  clause(
    String.raw`\bone or more creatures|\b(?:each|every|any) (${KIND})(?! grappled by it takes)`,
    (sentence, [kind = ""]) => {
      if (sentence.draft.save) return;
      sentence.draft.aim.single ??= false;
      if (kind === "" || /enemy|hostile/.test(kind)) sentence.draft.aim.chosen = true;
      limit(sentence, kind);
    },
  ),
  clause(String.raw`(?<!have only |grapple |grapple only )\bone (${KIND})`, (sentence, [kind = ""]) => {
    if (sentence.draft.save) return;
    sentence.draft.aim.single ??= true;
    limit(sentence, kind);
  }),
  clause(
    String.raw`\b(?:that )?(?:it|she|he) is grappling`,
    ({ draft }) => Object.assign(draft.target, { grappledBySelf: true }),
    ({ draft, text }) => !draft.save && !draft.base && /\b(?:creature|target) (?:that )?\w+ is grappling/.test(text),
  ),
  clause(
    String.raw`(?<!\bis )\ban? (${SIZE} creature)`,
    (sentence, [kind = ""]) => limit(sentence, kind),
    ({ attack, draft }) => !attack && !draft.save,
  ),
  clause(String.raw`\bthat has 0 hp(?: and is still alive)?`, ({ draft }) =>
    Object.assign(draft.target, { targetHpAtMost: 0 }),
  ),
  clause(String.raw`\bnot grappled by the${NAME}`, ({ draft }) =>
    Object.assign(draft.target, { grappledBySelf: false }),
  ),
  clause(String.raw`\bof (?:its|${ACTOR}'s) choice|\bhostile to\b`, ({ draft }) => (draft.aim.chosen = true)),
  clause(
    String.raw`(?:^if the (?:target|creature)|\bthat|\band) can see (?:it\b|the \w+(?:'s true form)?)`,
    ({ draft }) => Object.assign(draft.target, { targetSeesSelf: true }),
  ),
  clause(
    String.raw`\b(?:can|able to) hear(?: (?:the|its|her|his)${NAME})?`,
    ({ draft }) => Object.assign(draft.target, { targetLacks: ["deafened"] }),
    notAnAttack,
  ),
  clause(
    String.raw`\bcan move through the spaces of (${SIZE}) creatures if it has room inside itself.*`,
    (sentence, [size = ""]) => {
      limit(sentence, size);
      sentence.draft.needsRoom = true;
    },
  ),
  clause(String.raw`\bwhose space ${ACTOR} enters for the first time during this move`, undefined, ({ draft }) =>
    Boolean(draft.needsRoom),
  ),
  clause(String.raw`\bcan see\b`, ({ draft }) => (draft.aim.sight = true)),
  clause(String.raw`provided that it has no creature grappled`, ({ draft }) =>
    Object.assign(draft.self, { holdsFewerThan: 1 }),
  ),
  clause(String.raw`(?<!grapple |creature or )\bup to (${COUNT}) (${KIND})s?`, (sentence, [count = "", kind = ""]) => {
    if (sentence.draft.save) return;
    Object.assign(sentence.draft.aim, { single: true, count: countOf(count) });
    limit(sentence, kind);
  }),
];
