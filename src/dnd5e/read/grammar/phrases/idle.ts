/** What changes nothing within a fight on a battle map: senses, travel, disguises, objects, and what comes days later. */
import type { Step } from "../parsed-ability.js";
import { type Phrase, phrase, saying } from "../phrase.js";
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
    "can hold its breath for @lore",
    "can (smell | detect | sense) [the presence of] @lore within @feet [of @me] @purpose",
    "be immune to [all] diseases",
    "can pinpoint [by scent] the location of @purpose",
    "can breathe [both] (air and water | water and air | underwater | in any environment)",
    "needs to be submerged at least once every @number hours to avoid suffocating",
    "doesn't (require | need) [to] (air/food/drink/sleep/eat/breathe) @lore",
    "doesn't (require | need) [to] air/food/drink/sleep/eat/breathe",
    "be immune to (any spell or effect | spells and effects) that would alter its form",
    "deals double damage to objects and/or structures",
    "(be/appears [otherwise] indistinguishable from | looks like) @rest",
    "can (pinpoint | sense | smell | detect | track) @lore @last",
    "can [magically/telepathically] communicate @purpose",
    "can't (wear or carry anything | shape shift)",
    "(must be | needs to be) submerged at least once every @number hours to avoid suffocating [outside water]",
    "be immune to [scrying and to] any effect that would sense its emotions @rest",
    "senses magic within @feet of @me [at will]",
    "can see @feet into the ethereal plane @lore",
    "can magically command/control [any] @thing within @feet of @me using a @thing telepathy",
    "knows @lore @last",
  ),
  ...saying(
    "statement",
    IDLE,
    "@skills checks [made] to @lore (have | be made with) disadvantage",
    "this trait otherwise works like the detect magic spell @lore",
    "only a wish spell can prevent this trait from functioning",
    "the new body appears @rest",
    "@my jump distance be determined using @lore",
    "while invisible @me leaves no physical evidence @lore",
    "no magic can observe @me remotely @lore",
    "used @thing regrow when @me finishes a long rest",
    "magic can't put @me to sleep",
    "a creature that hears the sounds/voice can tell it be imitations with @check",
  ),
  phrase(
    "statement",
    "(while/when/if) @lore [fly/flying/move/moving/hidden @lore] @me be indistinguishable from @rest",
    () => IDLE,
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
    AFTERMATH,
    "@first @longAfter @rest",
    "@first a creature infected with this disease manifests symptoms @rest",
  ),
  ...saying(
    "statement",
    inAftermath,
    "@first (this reduction lasts until the disease | symptoms | the/a infected/diseased creature @lore @longAfter) @rest",
  ),
  ...saying("malady", true, "[a/the] [@thing | @item] (disease/lycanthropy/plague/fever/rot)", "[the] @item [disease]"),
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
  phrase(
    "statement",
    "@first (the/this disease | until the disease be cured | if the disease/curse reduces | a creature that succeeds on @number saves) @rest",
    () => inAftermath,
  ),
  ...saying(
    "statement",
    IDLE,
    "(if/when @me (dies | be destroyed/killed/slain) | if destroyed | [if it have a @thing] a destroyed @self) [outside/in @thing] [@lore] (gains a new body | returns to life | comes back to life | revives/reforms) @rest",
    "if/when @me dies its body (disintegrates/dissolves/crumbles) @lore @last",
  ),
  ...saying(
    "statement",
    by("target", NOTHING),
    "its hp maximum (decreases by @amount [for] every 24 hours [that elapse] | doesn't return to normal when finishing a long rest)",
    "@other 's hp maximum doesn't return to normal when finishing a long rest",
    "subsequent failures @rest",
    "if @other be killed by this damage it be absorbed into @me",
    "its body be then absorbed into @me @lore",
  ),
  ...saying(
    "predicate",
    by("target", AFTERMATH),
    "[also] ages @amount [x/times @number] years",
    "gains no benefit from finishing [a] short [or long] rests",
  ),
  ...saying(
    "statement",
    inAftermath,
    "the aging effect @rest",
    "if @other 's hp maximum drops to 0 as a result of this disease @rest",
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
    "any equipment @me (wears or carries | be wearing or carrying) (be/become/turns invisible with @me | isn't transformed)",
  ),
  ...saying("qualifier", {}, "and each object that isn't be worn or carried"),
];

export const IDLE_PHRASES: readonly Phrase[] = [...TRAITS, ...AFTERWARDS, ...SCENERY];
