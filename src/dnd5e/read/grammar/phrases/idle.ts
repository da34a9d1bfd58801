/** What changes nothing within a fight on a battle map: senses, travel, disguises, objects, and what comes days later. */
import type { Step } from "../parsed-ability.js";
import { type Phrase, saying, topic } from "../phrase.js";
import { labelled, outlasts } from "./endings.js";
import { all, by, IDLE, NOTHING } from "../steps.js";

const AFTERMATH: Step = all(IDLE, (draft) => (draft.aftermath = true));
const inAftermath: Step = ({ aftermath }) => aftermath === true;

declare module "../meanings.js" {
  interface Meanings {
    longAfter: true;
    malady: true;
  }
}

const TRAITS: readonly Phrase[] = [
  ...saying(
    "predicate",
    by("self", IDLE),
    "be immune to [all] diseases",
    "can pinpoint [by scent] the location of @purpose",
    "can breathe air and water",
    "doesn't require [to] air/food/sleep",
    "be immune to (any spell or effect | spells and effects) [other than @flavour trait] that would alter its form [except @thing]",
    "deals/does double damage to objects and/or structures [and triple damage @lore] [made of @lore]",
    "can [telepathically] communicate @purpose",
    "can't (wear or carry anything | shape shift)",
    "(must | needs to) be submerged @lore suffocating [@thing]",
    "be immune to @lore emotions @rest",
    "can see @feet into the ethereal plane [@lore]",
    "can command/control @lore telepathy",
    "knows @lore @last",
    "can't use its blindsight while deafened and @lore",
  ),
  ...saying(
    "statement",
    IDLE,
    "only a wish spell can @rest",
    "the new body appears @rest",
    "@my jump distance be determined using @lore",
    "while invisible @me leaves no @lore",
    "magic can't put @me to sleep",
    "with a @feet running start @me can long jump @lore",
  ),
  topic(
    /^(?!.*\b(?:attack|save|damage|advantage|invisible|speed))(?:.* )?(?:be|appear) (?:otherwise )?indistinguishable from/,
    IDLE,
  ),
];

const AFTERWARDS: readonly Phrase[] = [
  ...saying(
    "longAfter",
    true,
    "(every | for every/each | after) @amount hours",
    "(at the end of each/a | when (it | @other | a @noun | the @thing target/creature) finishes a) long rest",
  ),
  ...saying(
    "statement",
    // What a trait itself comes to after hours may well bear on a fight.
    (draft) => (draft.kind !== "trait" || !!draft.ability.save || draft.idle === true) && AFTERMATH(draft),
    "@first @longAfter @rest",
  ),
  ...saying("malady", true, "[a/the] [@thing | @item] disease/lycanthropy/plague/fever/rot", "[the] @item"),
  ...saying(
    "predicate",
    by("target", all(AFTERMATH, labelled("cursed"))),
    "(contracts @scene | (contracts | be/become infected/cursed with) @malady) [see @chore | described in @rest]",
    "be/become diseased",
  ),
  ...saying(
    "statement",
    NOTHING,
    "[otherwise] the/this reduction [to @other 's hp maximum] lasts until @lore [spell @lore] @last",
  ),
  topic(
    /^(?!.* (?:turn(?! to)|round|action)\b).*\b(?:disease|symptom|aging|curse (?:reduce|take effect)|succeed on \d+ save)\b/,
    inAftermath,
  ),
  ...saying(
    "statement",
    IDLE,
    "(if/when @me (dies | be killed) | if destroyed | [if it have a @thing] a destroyed @self) [outside/in @thing] [@lore] (gains a new body | returns to life | revives/reforms) @rest",
    "if/when @me dies its body disintegrates/crumbles @lore @last",
  ),
  ...saying(
    "statement",
    by("target", NOTHING),
    "@whose hp maximum (decreases by @amount [for] every 24 hours | doesn't return) [@lore]",
    "subsequent failures @rest",
    "if @other be killed by this damage it be absorbed into @me",
    "its body be then absorbed into @me @lore",
  ),
  ...saying(
    "predicate",
    by("target", AFTERMATH),
    "ages @amount [x @number] years",
    "gains no benefit from finishing [a] short [or long] rests",
  ),
  ...saying("statement", all(AFTERMATH, outlasts), "it repeats the save every 24 hours @rest"),
  ...saying("predicate", NOTHING, "gains @other 's memories @rest"),
];

const SCENERY: readonly Phrase[] = [
  ...saying(
    "statement",
    NOTHING,
    "flammable objects in @lore ignite",
    "[unprotected/nonmagical] flames [such as @thing] in the area be extinguished @rest",
    "any equipment @me (wears or carries | be wearing or carrying) (be/become invisible with @me | isn't transformed)",
  ),
  ...saying("qualifier", {}, "and each object that isn't be worn or carried"),
];

export const IDLE_PHRASES: readonly Phrase[] = [...TRAITS, ...AFTERWARDS, ...SCENERY];
