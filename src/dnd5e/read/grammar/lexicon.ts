/** The words that may not be passed over. */
import { CONDITIONS } from "../../../engine/model/vocabulary.js";
import { wordSet } from "./phrase.js";

/** The conditions of the rules, as the source of a regular expression. */
export const CONDITION = `(?:${CONDITIONS.slice(0, CONDITIONS.indexOf("surprised")).join("|")})`;

const FIGHT = `#dice #damage ${CONDITION} surprised surprise exhaustion grapple grappling damage hp ac advantage
  disadvantage speed save attack attacked attacking attacker hit miss critical initiative round reaction bonus penalty score
  immune immunity resistance resistant vulnerable vulnerability cover heal healed healing regain cast casting spell
  teleport teleporting swallowed engulf engulfed attach attached possess possessed obey dominated controlled obscured
  difficult concentration concentrating roll reroll summon summoned conjure knocked pushed pulled flung dazed slowed disarm
  disarmed provoke provoking dash disengage dodge hide hidden squeezing movement ethereal invisibility dispel dispelled
  suppressed blindsight darkvision truesight tremorsense antimagic turned legendary lair recharge temporary silenced
  duplicate madness confused banished suffocating suffocate`;

/** A sentence with one of these bears on a fight. */
export const FIGHT_WORDS = wordSet(
  `${FIGHT} turn move fly climb burrow swim jump leap walk die drop lose push pull throw shove drag darkness dim bright
  sunlight illuminate space occupy reach weapon wield armor shield terrain split explode destroyed killed slain flee control
  command animate create transform polymorph increase reduce reduced double halved extra trait mounted mount rider ally`,
);

/** Where something is described before it takes effect, these would say whom it affects, when, or how. */
export const RULE_WORDS = wordSet(
  `${FIGHT} #link creature target enemy ally humanoid victim foe opponent anyone if when while until unless only must can
  can't doesn't isn't not no provided instead once twice after before during each every dc action turn feet minute hour day
  half double halved extra reduce reduced increase lose die drop destroyed killed require need choose choice following effect
  check trait ability underwater submerged corpse dead transform polymorph cursed diseased disease curse speed last remain occupy`,
);

const PROVISO = "if unless until while when only must can't instead provided";

/** Description may speak of creatures, but with one of these it would do something to them, or set a limit. */
export const SCENE_STOPS = wordSet(
  `${FIGHT} ${PROVISO} #link no not isn't doesn't except effect affect after once per each move fly die lose drop fall halved double reduce increase push pull kill`,
);

/** What someone does to end an effect may name conditions, but none of these. */
export const CHORE_STOPS = wordSet(
  `${PROVISO} #dice #damage damage save hp advantage disadvantage dc str dex con int wis cha check`,
);

/** One of these shows what a text without rules is about. Without any, it is not taken to be idle. */
export const IDLE_TOPICS = wordSet(
  `communicate communication telepathy telepathically telepathic language speak understand know learn sense detect discern
  pinpoint locate track tracked tracking smell scent recall remember memory mimic imitate voice indistinguishable disguise
  resemble appear appearance breathe breath sleep food drink eat age lie truth dream travel traveling proficiency proficient
  asleep awake stealthily carrying capacity check thought mind divination alignment read week month year mile`,
);
