/** Clauses that say who is affected: the area, the range, and the limits on a target. */
import type { Area } from "../../../engine/board/types.js";
import { clause, type Clause, say, type Sentence } from "./parsed-ability.js";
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
import { If } from "../../../engine/model/build.js";

const SHAPES: Readonly<Record<string, Area["shape"]>> = { cone: "cone", line: "line", cube: "cube" };
const KIND = `(?:(?:${SIZE}|non-${CREATURE_TYPE}|${CONDITION}|willing|living|hostile) ){0,2}(?:creatures?|target|enemy|${CREATURE_TYPE}(?: (?:or|and) ${CREATURE_TYPE})?)`;

/** The words after "the" or "its" that name a creature or a thing. */
const NAME = String.raw`(?: (?!(?:must|makes?|takes?|is|can|and|or|that|within|up|to|in)\b)[\w'-]+){1,3}`;

function limit({ parsed }: Sentence, phrase: string): void {
  say(parsed.target, limitsIn(phrase));
}

function setArea({ parsed }: Sentence, shape: string, size: string, width?: string): void {
  const round = shape === "emanation" || shape === "radius" ? "emanation" : "sphere";
  parsed.aim.area ??= { shape: SHAPES[shape] ?? round, size: Number(size), ...(width && { width: Number(width) }) };
}

const notAnAttack = ({ attack }: Sentence): boolean => !attack;

export const AIM_CLAUSES: readonly Clause[] = [
  clause(String.raw`(?:melee|ranged|melee or ranged) (?:weapon |spell )?attack(?: roll)?:(?: ?[+-]\d+(?: to hit)?)?`),
  clause(String.raw`\breach ?(\d+) feet`, ({ parsed }, [feet]) => (parsed.reach = Number(feet))),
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
  clause(String.raw`\((\w+)s succeed automatically\)`, ({ parsed }, [kind = ""]) =>
    say(parsed.target, [If.not(If.type(kind))]),
  ),
  clause(String.raw`\ba point\b`, ({ parsed }) => (parsed.aim.atPoint = true)),
  clause(String.raw`\bin ${ACTOR}'s space`, ({ parsed }) => (parsed.aim.within = 0)),
  clause(
    String.raw`\bwithin (\d+) feet(?: of (?:it|itself|her|him)\b)?`,
    ({ parsed }, [feet]) => (parsed.aim.within ??= Number(feet)),
    notAnAttack,
  ),
  clause(
    String.raw`\b(?:one )?willing creature, or a creature that is (grappled) by ${ACTOR}, (${CONDITION_LIST})|that is willing or that has the (${CONDITION_LIST}) condition|that has the (${CONDITION_LIST}) condition`,
    ({ parsed }, groups) => say(parsed.target, [If.has(conditionsIn(groups.join()))]),
  ),
  clause(
    String.raw`(?:that is |(?<!\b(?:be|is|become|magically|or) )\b)(${CONDITION_LIST}) by (?:it\b|(?:its|the)${NAME})`,
    ({ parsed }, [list = ""]) =>
      say(parsed.target, list === "grappled" ? [If.grappled()] : [If.has(conditionsIn(list))]),
    ({ attack, parsed, text }) => !attack && (!parsed.save || text.startsWith("that is")),
  ),
  clause(
    String.raw`(?:that|and) ((?:isn't|is not) (?:an? )?(?:${CREATURE_TYPE}|demon)(?: or (?:an? )?${CREATURE_TYPE})?)|that isn't currently affected by this \w+`,
    (sentence, [phrase = ""]) => limit(sentence, phrase),
    ({ attack, parsed }) => !attack && !parsed.save,
  ),
  clause(
    String.raw`\bone or more creatures|\b(?:each|every|any) (${KIND})(?! grappled by it takes)`,
    (sentence, [kind = ""]) => {
      if (sentence.parsed.save) return;
      sentence.parsed.aim.single ??= false;
      if (kind === "" || /enemy|hostile/.test(kind)) sentence.parsed.aim.chosen = true;
      limit(sentence, kind);
    },
  ),
  clause(String.raw`(?<!have only |grapple |grapple only )\bone (${KIND})`, (sentence, [kind = ""]) => {
    if (sentence.parsed.save) return;
    sentence.parsed.aim.single ??= true;
    limit(sentence, kind);
  }),
  clause(
    String.raw`\b(?:that )?(?:it|she|he) is grappling`,
    ({ parsed }) => say(parsed.target, [If.grappled()]),
    ({ parsed, text }) => !parsed.save && !parsed.base && /\b(?:creature|target) (?:that )?\w+ is grappling/.test(text),
  ),
  clause(
    String.raw`(?<!\bis )\ban? (${SIZE} creature)`,
    (sentence, [kind = ""]) => limit(sentence, kind),
    ({ attack, parsed }) => !attack && !parsed.save,
  ),
  clause(String.raw`\bthat has 0 hp(?: and is still alive)?`, ({ parsed }) => say(parsed.target, [If.hp(0)])),
  clause(String.raw`\bnot grappled by the${NAME}`, ({ parsed }) => say(parsed.target, [If.not(If.grappled())])),
  clause(String.raw`\bof (?:its|${ACTOR}'s) choice|\bhostile to\b`, ({ parsed }) => (parsed.aim.chosen = true)),
  clause(
    String.raw`(?:^if the (?:target|creature)|\bthat|\band) can see (?:it\b|the \w+(?:'s true form)?)`,
    ({ parsed }) => say(parsed.target, [If.sees()]),
  ),
  clause(
    String.raw`\b(?:can|able to) hear(?: (?:the|its|her|his)${NAME})?`,
    ({ parsed }) => say(parsed.target, [If.not(If.has(["deafened"]))]),
    notAnAttack,
  ),
  clause(
    String.raw`\bcan move through the spaces of (${SIZE}) creatures if it has room inside itself.*`,
    (sentence, [size = ""]) => {
      limit(sentence, size);
      sentence.parsed.needsRoom = true;
    },
  ),
  clause(String.raw`\bwhose space ${ACTOR} enters for the first time during this move`, undefined, ({ parsed }) =>
    Boolean(parsed.needsRoom),
  ),
  clause(String.raw`\bcan see\b`, ({ parsed }) => (parsed.aim.sight = true)),
  clause(String.raw`provided that it has no creature grappled`, ({ parsed }) => say(parsed.self, [If.holdsFewer(1)])),
  clause(String.raw`(?<!grapple |creature or )\bup to (${COUNT}) (${KIND})s?`, (sentence, [count = "", kind = ""]) => {
    if (sentence.parsed.save) return;
    Object.assign(sentence.parsed.aim, { single: true, count: countOf(count) });
    limit(sentence, kind);
  }),
];
