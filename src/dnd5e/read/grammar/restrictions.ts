/**
 * Tells the unread words that hold an ability back from those that would only add to it. It errs towards the first:
 * an ability that is withheld in vain costs the GM a tick, and one that is played too freely may cost a character.
 */
import { CONDITION } from "./lexicon.js";

export interface Restriction {
  readonly kind: "trigger" | "requirement" | "limit" | "cost" | "ending";
  /** What it holds back: any use, all but an attack's plain hit, or only the effects that last. */
  readonly over: "use" | "riders" | "effects";
  readonly sentence: string;
}

const TRIGGER =
  /\b(?:when|whenever|after|upon|each (?:time|day|hour|round)|the first time|in response|(?:starts?|ends?|begins?) (?:its|their|a) turn|at the (?:start|end|beginning) of)\b|^trigger:/;
const REQUIREMENT = /\b(?:if|unless|while|provided|as long as|during|only(?! half))\b/;
const LIMITED_USE = new RegExp(
  [
    String.raw`\bcan't (?:\w+ )?(?:use|take|make|do) (?:this|that|it|so)\b|\bcan't (?:use|be used|attack)\b|^to do so\b.*\bmust [^,]*\w`,
    String.raw`\b(?:use|uses|used|make|take|do) (?:this|it|so)\b.*\b(?:only|once|twice)\b|\bcan (?:only (?:use|make|take|be used)|be used only)`,
    String.raw`\b(?:must|needs?|has to)\b.* (?:to|before (?:it can )?)(?: ?use| ?using| ?make| ?take| ?do) (?:this|it|so)\b`,
    String.raw`\b(?:once|twice|times) (?:per|a|each|every) (?:turn|round|minute|hour|day)|\brecharges after|\b(?:doesn't|don't|ceases to) (?:function|work)`,
    String.raw`\bthis (?:action|attack|ability|trait|feature) (?:requires|works only|only works)|\breload`,
  ].join("|"),
);
/** A limit of this kind lapses with the hold that it belongs to. */
const WHILE_HOLDING = /grappl|attached|swallow|restrain|another target|other targets/i;
const EXEMPTION = new RegExp(
  [
    String.raw`\b(?:is|are|becomes?) (?:then |also )?(?:immune|unaffected)|\b(?:doesn't|don't|can't) (?:affect|target|be affected)`,
    String.raw`\b(?:isn't|aren't|not) affected|\bno effect\b|\bonly affects?|\baffects? only|\baverts?\b|\bavoid\b`,
    String.raw`\bautomatically succeed|\bsucceeds? automatically|\badvantage on (?:the|this|that|its) save|\bsave with advantage`,
    String.raw`^(?:on a success|success:|a \w+ that succeeds).*\b(?:gains?|advantage|no longer)\b`,
  ].join("|"),
);
const CAPACITY =
  /\bat (?:a|one) time\b|\b(?:can't|doesn't)\b.* (?:another|other|different) (?:target|creature)|\bno more than\b|\b(?:further|sixth) level|\bcan (?:\w+ )?only\b|\bcan (?:have|hold|grapple) up to\b/;
const ENDING =
  /\b(?:until|ends?(?! its turn)(?! of)|ending|lasts? \w+|repeats?|(?<!checks made to )escap\w+|wakes?|awakens?|closes|free[ds]?|releas\w+|remov\w+|no longer|as long as|for \S+ (?:rounds?|turns?|minutes?)|concentrat\w+|(?:take|use|spend)s? (?:an|its) action|as an action|can (?:make|attempt) .*check|attacked and destroyed|while in)\b/;
const SELF_HARM = String.raw`(?:then |also |immediately )?(?:takes \d|takes (?:half|the same|\w+ damage)|dies|is destroyed|loses|drops to|suffers|expends|must spend|(?:is|becomes|falls) (?:knocked )?(?:${CONDITION}|pushed|pulled))`;

const HARMS_SOMEONE = new RegExp(SELF_HARM);

/** For the unread words that come before the ability's first effect, or with it. */
export function restrictionOnUse(rest: string, sentence: string): Restriction | undefined {
  if (TRIGGER.test(rest)) return { kind: "trigger", over: "use", sentence };
  return REQUIREMENT.test(rest) ? { kind: "requirement", over: "use", sentence } : undefined;
}

/** For unread words anywhere in the text. */
export function restrictionsIn(rest: string, sentence: string): Restriction[] {
  const found: Omit<Restriction, "sentence">[] = [];
  if (LIMITED_USE.test(rest)) found.push({ kind: "limit", over: WHILE_HOLDING.test(sentence) ? "riders" : "use" });
  if (EXEMPTION.test(rest)) found.push({ kind: "limit", over: "riders" });
  if (CAPACITY.test(rest)) found.push({ kind: "limit", over: "effects" });
  if (ENDING.test(rest)) found.push({ kind: "ending", over: "effects" });
  return found.map((restriction) => ({ ...restriction, sentence }));
}

/** For a text that is not read clause by clause. */
export function limitOnUse(rest: string, sentence: string): Restriction | undefined {
  return restrictionsIn(rest, sentence).find(({ over }) => over === "use");
}

/** A limit that an item's uses count, if it has any. */
export function isDailyLimit({ kind, sentence }: Restriction): boolean {
  return kind === "limit" && /\b(?:per|a|each) day\b|\b(?:short|long) rest\b/i.test(sentence);
}

/** The clauses would take the creature's harm to itself for harm to its target. `name` is the creature's. */
export function costIn(sentence: string, name: string): Restriction | undefined {
  if (!HARMS_SOMEONE.test(sentence)) return undefined;
  const names = ["monster", ...(name.toLowerCase().match(/[a-z]{3,}/g) ?? [])].join("|");
  const harm = new RegExp(String.raw`(?:^|, |\b(?:and|then|but) )the (?:[\w-]+ ){0,2}(?:${names}) ${SELF_HARM}`);
  if (!harm.test(sentence) || /^(?:if|when) the [\w -]+ (?:dies|takes)|\buntil\b/.test(sentence)) return undefined;
  return { kind: "cost", over: WHILE_HOLDING.test(sentence) ? "riders" : "use", sentence };
}
