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
    "can breathe [both] (air and water | water and air | underwater | in any environment)",
    "doesn't (require | need) [to] air/food/drink/sleep/eat/breathe",
    "be immune to (any spell or effect | spells and effects) [other than @flavour trait] that would alter its form [except @thing]",
    "deals/does double/triple damage to objects and/or structures [and triple damage to objects and structures] [made of @lore]",
    "can [telepathically] communicate @purpose",
    "can't (wear or carry anything | shape shift)",
    "(must be | needs to be) submerged at least once every @number hours to avoid suffocating [outside water]",
    "be immune to [scrying and to] any effect that would sense its emotions @rest",
    "can see @feet into the ethereal plane [@lore]",
    "can command/control [any] @thing within @feet of @me using a @thing telepathy",
    "knows @lore @last",
    "can't use its blindsight while deafened and unable to smell",
    "leaves [behind] no tracks @purpose",
  ),
  ...saying(
    "statement",
    IDLE,
    "only a wish spell can prevent this trait from functioning",
    "the new body appears @rest",
    "@my jump distance be determined using @lore",
    "while invisible @me leaves no physical evidence @lore",
    "magic can't put @me to sleep",
    "with a @feet running start @me can long jump up to @feet",
    "any spell or effect that would alter @my form [only] alters it [for] [only] (1 round | until the end of @my next turn)",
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
    "(every | for every/each | after | within | at the end of each/every) @amount hours/days/weeks",
    "(at the end of each/a | after each/a | when (it | @other | a @noun | the @thing target/creature) finishes a) long rest",
    "@amount hours/days later",
  ),
  ...saying(
    "statement",
    // What a trait itself comes to after hours may well bear on a fight.
    (draft) => (draft.kind !== "trait" || !!draft.ability.save || draft.idle === true) && AFTERMATH(draft),
    "@first @longAfter @rest",
  ),
  ...saying("malady", true, "[a/the] [@thing | @item] disease/lycanthropy/plague/fever/rot", "[the] @item [disease]"),
  ...saying(
    "predicate",
    by("target", all(AFTERMATH, labelled("cursed"))),
    "(contracts @scene | (contracts | be/become infected/cursed/afflicted with) @malady) [see @chore | described in @rest]",
    "be/become diseased",
  ),
  ...saying(
    "statement",
    NOTHING,
    "[otherwise] the/this reduction [to @other 's hp maximum] lasts until @lore [spell @lore] @last",
  ),
  topic(/^(?!.* (?:turn|round|action)\b).*\b(?:disease|symptom|aging|curse reduce|succeed on \d+ save)\b/, inAftermath),
  ...saying(
    "statement",
    IDLE,
    "(if/when @me (dies | be destroyed/killed/slain) | if destroyed | [if it have a @thing] a destroyed @self) [outside/in @thing] [@lore] (gains a new body | returns to life | comes back to life | revives/reforms) @rest",
    "if/when @me dies its body disintegrates/dissolves/crumbles @lore @last",
  ),
  ...saying(
    "statement",
    by("target", NOTHING),
    "@whose hp maximum (decreases by @amount [for] every 24 hours [that elapse] | doesn't return to normal when finishing a long rest)",
    "subsequent failures @rest",
    "if @other be killed by this damage it be absorbed into @me",
    "its body be then absorbed into @me @lore",
  ),
  ...saying(
    "predicate",
    by("target", AFTERMATH),
    "ages @amount [x/times @number] years",
    "gains no benefit from finishing [a] short [or long] rests",
  ),
  ...saying("statement", all(AFTERMATH, outlasts), "it repeats the save every 24 hours @rest"),
  ...saying("predicate", NOTHING, "gains @other 's memories @rest"),
];

const SCENERY: readonly Phrase[] = [
  ...saying(
    "statement",
    NOTHING,
    "flammable objects in the @thing that isn't be worn or carried ignite",
    "(its | the) area [within @feet of @me] be lightly obscured [by (the |) @thing]",
    "[unprotected/nonmagical] flames [such as @thing] in the area be extinguished @rest",
    "(the @thing | it) spreads around corners",
    "(the @thing | it) ignites [any/all] flammable objects [in the/that area] [that isn't be worn or carried]",
    "any equipment @me (wears or carries | be wearing or carrying) (be/become/turns invisible with @me | isn't transformed)",
  ),
  ...saying("qualifier", {}, "and each object that isn't be worn or carried"),
];

export const IDLE_PHRASES: readonly Phrase[] = [...TRAITS, ...AFTERWARDS, ...SCENERY];
