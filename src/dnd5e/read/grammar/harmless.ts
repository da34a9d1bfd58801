/** Phrases that change nothing within a fight, or that the item's own data already holds. */
import { clause, type Clause } from "./parsed-ability.js";
import { ACTOR, CONDITION } from "./words.js";

const AFTER_THE_FIGHT = [
  String.raw`^(?:otherwise, )?(?:the|this) (?:reduction|curse|poison)\b[^,]* lasts until.*`,
  String.raw`^(?:the target|the creature) dies if th(?:is|e) \w+ reduces (?:its|the target's) hp maximum to 0`,
  String.raw`^if (?:the curse reduces )?the target's hp maximum (?:drops )?to 0.*`,
  String.raw`(?:,? and |, )(?:its|the target's) hp maximum (?:decreases by|doesn't return).* every 24 hours.*`,
  String.raw`^(?!the cursed|while cursed|.*\b(?:can't (?:use|do)|takes damage|recharges)\b).*\b(?:every (?:24 hours|10 minutes)|(?:short|long) rests?|hours later|following night).*`,
  String.raw`^while cursed, the target gains no benefit.*|^until the disease is cured, .*|^the disease .*|^after 1 minute, the diseased.*`,
  String.raw`^${ACTOR} can have no more than \w+ \w+ under its control.*`,
  String.raw`^subsequent failures: .*|^a humanoid reduced to 0 hp .* rises .*`,
  String.raw`^if the cursed target drops to 0 hp, it instead becomes.*`,
  String.raw`^if the target is killed by this damage, it is absorbed.*|^its body is then absorbed.*`,
  String.raw`^failure or success: (?:if ${ACTOR} dies outside|${ACTOR} gains the target's memories|being underwater).*`,
  String.raw`^if the save fails by 5 or more, the target also ages.*|^the aging effect.*`,
];

const SCENERY = [
  String.raw`^if the target is a flammable object.*|^the explosion ignites.*`,
  String.raw`, and flammable objects in the aura.*|^being underwater doesn't.*`,
  String.raw`(?:, and|,| and)? (?:is )?(?:at risk of suffocating|suffocating|unable to breathe)(?: unless it can breathe water)?`,
  String.raw`^emptying a \w+ of holy water.*|^the (?:webbing|tentacle) (?:has|can).*|^the effect ends if the webbing.*`,
  String.raw`^if ${ACTOR} sees (?:its reflection|itself reflected).*|begins to turn to stone|, and its area is lightly obscured`,
  String.raw`^(?:another creature can use an action to shake|as an action, a creature within 5 feet of .* can pull).*`,
  String.raw`^a creature within 5 feet of .* can pull .* out of it.*|^if the save is successful, the target is pushed out of .* space$`,
  String.raw`^damaging the tentacle.*|^hit or miss: the \w+ magically returns.*|^success: the \w+ disappears`,
  String.raw`, at which point the \w+ disappears| and each object that isn't being worn or carried`,
];

const IN_THE_DATA = [
  String.raw`\bor <d\d+> (?:if (?:used|wielded) with two hands(?: to make a melee attack)?|in small or medium form|while enlarged)`,
  String.raw`(?:\(?or )?(?:<d\d+> )?with shillelagh(?:\)|, <d\d+>)?`,
  String.raw`^${ACTOR} attacks with its [\w ()-]+$|^as a bonus action, |^\d uses? per day|\(?recharge \d(?:-6)?\)?`,
  String.raw`(?:it is|is) subjected to the following effect|must make the following save|against being magically \w+`,
  String.raw`^${CONDITION}(?= the target must|$)|(?: and doesn't already have an \w+ wound|if it doesn't have one)`,
];

export const HARMLESS_CLAUSES: readonly Clause[] = [...AFTER_THE_FIGHT, ...SCENERY, ...IN_THE_DATA].map((source) =>
  clause(source),
);
