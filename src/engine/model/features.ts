export const FEATURES = [
  "pack-tactics",
  /** Provokes no opportunity attack while it flies. */
  "flyby",
  /** Provokes no opportunity attack. */
  "agile",
  "evasion",
  /** Evasion, on a save of any ability. */
  "avoidance",
  /** While it is not blinded, an attacker gains nothing from having an ally beside it. */
  "unflankable",
  /** Sees through zones that obscure. */
  "sees-through-fog",
  /** Shares the space of other creatures. */
  "swarm",
  /** Moves through creatures, walls and doors as difficult terrain. */
  "incorporeal",
  /** Climbs any wall, and along the ceiling. */
  "spider-climb",
  /** Webs do not slow it. */
  "web-walker",
  /** Breathes only water, and so does not leave it. */
  "water-breathing",
  /** Burrows through rock, and under walls. */
  "earth-glide",
  /** Passes any gap without squeezing. */
  "amorphous",
  "ignores-difficult-terrain",
  /** Falls unconscious at 0 HP, where a monster would die. */
  "outlives-zero",
  "sees-invisible",
  /** Has its reaction again on every turn. */
  "reactive",
  "no-reactions",
  "no-healing",
  "no-spells",
  /** Casts no spell with a verbal component, as if it were silenced. */
  "no-verbal-spells",
  /** Does nothing on its turn, without being incapacitated. */
  "loses-turn",
  /** Takes an action or a bonus action, not both, and makes one attack. */
  "slowed",
  /** Has one more action, for one weapon attack, Dash, Disengage or Hide. */
  "hasted",
  /** Has disadvantage on saves to keep concentrating. */
  "distracted",
  /** Is inside its source, moves with it, and comes out prone. */
  "swallowed",
  /** Its source has attached itself, and moves with it. */
  "clung-to",
  /** Is attached to a creature that it has made `clung-to`, for as long as that lasts. */
  "clinging",
  /** Is grappled by a source that drags it along. */
  "dragged",
  /** Once the effect has ended, the bearer is immune to the action that gave it. */
  "immune-afterwards",
  "no-bonus-actions",
  /** Cannot see the source of the effect. */
  "averts-eyes",
  /** Is inside its source and moves with it, until it gets out or the source dies. */
  "engulfed",
  /** Cannot breathe, and holds its breath for as long as it can. */
  "breathless",
  /** Has run out of breath. */
  "suffocating",
  /** Attacks the nearest creature that it can see, friend or foe. */
  "berserk",
] as const;
/** A rule that needs no numbers. */
export type Feature = (typeof FEATURES)[number];
