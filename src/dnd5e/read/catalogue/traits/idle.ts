/**
 * Features with no bearing on a fight on a battle map: senses and skills, breathing, travel, what happens days later,
 * and what concerns only objects. A trait whose text names no rule at all needs no entry.
 */
const MONSTER_TRAITS = `amphibious limited-amphibiousness hold-breath false-appearance transparent mimicry
  ignited-illumination illusory-appearance echolocation blind-senses web-sense
  iron-scent treasure-sense sense-magic ethereal-sight divine-awareness faultless-tracker
  labyrinthine-recall inscrutable shielded-mind wakeful read-thoughts heart-sight detect training beast-of-burden
  speak-with-beasts-and-plants telepathic-bond vampiric-connection siege-monster destroy-metal immutable-form ephemeral
  ice-walk running-leap jumper elemental-demise spirit-jar
  soul-bag nightmare-haunting wishes troll-spawn succubus-form incubus-form draconic-origin
  confer-fire-resistance shriek ethereal-stride`;

const CHARACTER_FEATURES = `divine-domain bonus-proficiency bonus-proficiencies druidic infernal-legacy sorcerous-origins
  dragon-ancestor trance deft-explorer fighting-style additional-fighting-style stonecunning expertise thieves-cant
  otherworldly-patron expanded-spell-list artificers-lore divine-order magic-initiate resourceful skillful versatile
  skilled primal-order magical-discoveries magical-secrets primal-knowledge giant-ancestry otherworldly-presence
  hunters-lore eldritch-invocations contact-patron mystic-arcanum ritual-adept scholar evocation-savant memorize-spell
  arcane-recovery natural-recovery sorcerous-restoration magical-cunning tinker divine-sense tactical-mind slow-fall
  mask-of-many-faces weapon-mastery paladins-smite faithful-steed metamagic blessed-strikes elemental-fury torch`;

const IDLE = new Set(`${MONSTER_TRAITS} ${CHARACTER_FEATURES}`.split(/\s+/));
const IDLE_FAMILY = /^keen-|^(?:elven|gnomish)-lineage-|-(?:camouflage|restoration|telepathy|spells)$|rejuvenation$/;

export function isIdleTrait(id: string): boolean {
  return IDLE.has(id) || IDLE_FAMILY.test(id);
}
