import type { Condition } from "../model/vocabulary.js";
import type { Term } from "./terms.js";

/** What a temperament, the lethality dial or an experiment can change. */
export interface Weights extends Readonly<Record<Term, number>> {
  /** Share of the kill term that is paid only for the kill itself; the rest is paid for each HP on the way. */
  readonly killJump: number;
  /** Turns of an average ally's damage that count on top of an enemy's HP: its last few still take a whole blow. */
  readonly overkill: number;
  /** 1: wounds make an enemy the better target. 0: they make no difference short of a kill. Below 0: blows are spread. */
  readonly focusFire: number;
  /** Share of each creature's future that is weighted by who is to fall first. */
  readonly precedence: number;
  /** A hit point is worth 1, and this many times its share of the creature's future damage. */
  readonly futureWorth: number;
  /** 1: damage counts only up to the HP that the target has left. */
  readonly hpCap: number;
  /** 1: each enemy chooses between this creature and its allies. 0: every enemy in range attacks it. */
  readonly enemiesChoose: number;
  /** Hit points for hitting an enemy at 0 HP. Negative spares it. */
  readonly fallen: number;
  /** Share of a later use's value that a resource costs now. */
  readonly resourceThreshold: number;
  /** Share of the attraction term that applies while no enemy can hurt this side, in the first round. */
  readonly eagerness: number;
  /** Share of the danger avoided by a turn without an attack that counts, when allies do all the fighting. */
  readonly stalling: number;
  /** Share of an enemy's damage that counts when it needs two turns to arrive. */
  readonly laterThreat: number;
  /** Share of an enemy's spent action that counts, if it may recharge before its turn. At 0 such actions are forgotten. */
  readonly recharging: number;
  /** Share of a turn's damage lost for each turn of movement between a melee creature and its nearest enemy. */
  readonly closeness: number;
  /** The expected length of a fight, as a multiple of the rounds that the stronger side needs at today's rate. */
  readonly horizonFactor: number;
  /** Share of a turn's damage lost for each turn of movement away from the ally that it guards, when not ordered to. */
  readonly escort: number;
  /** Share by which danger grows for one of many allies when it is all that many enemies can deal in a round. */
  readonly singledOut: number;
  /** Share of a turn's damage lost by ending where no ally can come to its aid. */
  readonly cohesion: number;
  /** Share of a turn's damage lost by a turn that does nothing to anyone else. */
  readonly idleness: number;
  /** Share of the danger that is ignored to end a stand-off, once patience has run out. */
  readonly daring: number;
  /** 1 if it takes the Ready and Search actions, and 0 if not. */
  readonly waits: number;
  /** The same for Help, and for waking a sleeper. */
  readonly assists: number;
  /** Turns of its damage that it would give rather than turn its back on an enemy, on top of the blow that it takes. */
  readonly holdsLine: number;
  /** Reluctance to go for an enemy, for each 5 ft that it is farther off than the nearest. See `appeal.ts`. */
  readonly nearness: number;
  /** The same, for each ally that goes for that enemy already. */
  readonly spreading: number;
  /** Turns of its damage lost by ending beside an enemy that it could have shot at from afar. */
  readonly shyness: number;
  /** The same for a creature with nothing to shoot, beside an enemy that no ally keeps busy. */
  readonly timidity: number;
  /** Added to `idleness` while it could attack someone. */
  readonly keenness: number;
  /** Share by which its signature abilities count for more than they do. */
  readonly flair: number;
  /** Share of a turn that each move, and each action on nobody, must gain to be worth the GM's time. */
  readonly fuss: number;
  /** Share of its price that an action costs if it recharges. Keeping one only forgoes the rolls to get it back. */
  readonly hoarding: number;
  /** 1: the blow that drops an enemy earns its whole future, even if another was to fall first. */
  readonly finishing: number;
  /** 1 if it expects the reactions and the disabling areas that it knows its enemies to have, and 0 if not. */
  readonly foresight: number;
}

export const DEFAULT_WEIGHTS: Weights = {
  damage: 1,
  kill: 2.35,
  control: 0.85,
  healing: 1.25,
  buff: 0.45,
  danger: 0.9,
  ally: 0.3,
  attraction: 1,
  opportunity: 1.45,
  cost: 1,
  killJump: 0.16,
  overkill: 0.8,
  focusFire: 1,
  precedence: 1,
  futureWorth: 1.55,
  hpCap: 1,
  enemiesChoose: 1,
  fallen: -1,
  resourceThreshold: 0.6,
  eagerness: 0.35,
  stalling: 0.7,
  laterThreat: 0,
  recharging: 0.5,
  closeness: 0.07,
  horizonFactor: 1.5,
  escort: 0,
  singledOut: 3.4,
  cohesion: 0.4,
  idleness: 0.14,
  daring: 0.45,
  waits: 1,
  assists: 1,
  holdsLine: 0,
  nearness: 0,
  spreading: 0,
  shyness: 0,
  timidity: 0,
  keenness: 0,
  flair: 0,
  fuss: 0.03,
  hoarding: 0.1,
  finishing: 1,
  foresight: 1,
};

/** Rounds. */
export const HORIZON = { min: 1.5, max: 6 } as const;

/** Rounds over which a creature's limited actions are spread when its damage per round is estimated. */
export const SPREAD_ROUNDS = 3;
/** Hit points a round. Even a creature with no attack blocks, helps or heals. */
export const MIN_THREAT = 0.5;
/** Share of its legendary attacks that find a target. */
export const LEGENDARY_USE = 0.7;
/** A side that is nearly down cannot lose a whole round's damage at the worth of its last few HP. */
export const MAX_SIDE_WORTH = 3.2;
/** Chance that an area aimed at one opponent also catches another, which stands within the area's width or not. */
export const CAUGHT = { near: 0.75, far: 0.25 } as const;
/** How strongly an opponent draws a creature's blows, by where it stands. */
export const PULL = { adjacent: 2, inRange: 1, beyond: 0.25 } as const;

export const PRECEDENCE = {
  /** The power to which urgency is raised. At 6, a lead of a fifth makes a creature the first three times in four. */
  sharpness: 6,
  /** Turns of attacks that are wasted on the last hit points. */
  overkill: 0.7,
  /** Share of its damage that an opponent brings to bear when it cannot attack in its next turn. */
  outOfRange: 0.15,
  /**
   * 0: a creature's stake is its own threat. 1: it is the turns that it takes to drop, during which all those after it
   * fight on. Hit points already count for more in a frail creature, so at 0 the order would be counted twice.
   */
  byTime: 0.75,
} as const;

/** Share of a character's threat that an ally's cure keeps in the fight, by what the cure takes. */
export const REVIVAL = { bonusAction: 0.5, action: 0.2 } as const;

/** Only the nearest allies decide how exposed a place is, which keeps a large fight linear. */
export const ALLIES_WEIGHED = 5;

/**
 * Each stride from the nearest ally costs `perStride` of the `cohesion` weight, from `slack` feet up to `feet`. None of it
 * is left once the share `scattersAt` of the enemies' damage comes from those with an area.
 */
export const COHESION = { perStride: 0.45, slack: 10, feet: 60, scattersAt: 0.5 } as const;

/** The chance to be caught in an area aimed at an ally: it falls from `peak`, capped at 1, to 0 at `margin` feet past the area's width. */
export const SPLASH = { peak: 1.5, margin: 10 } as const;

/** The round from which a side no longer waits for the other to come, and caution starts to fade. */
export const IMPATIENT_ROUND = 4;
/** Share of the danger term that is left after each further round. */
export const CAUTION_PER_ROUND = 0.85;

/** Share of the danger avoided by a turn without an attack that counts for a creature on its own. */
export const BREATHER = 0.1;

/** Rounds that a condition lasts when nothing says how it ends. */
export const CONDITION_DURATION: Readonly<Partial<Record<Condition, number>>> = {
  paralyzed: 2.5,
  stunned: 1.5,
  frightened: 3,
  restrained: 2.5,
  petrified: 10,
  unconscious: 3,
};
export const DEFAULT_CONDITION_DURATION = 1.5;
/** Chance that a concentration survives one more round. */
export const CONCENTRATION_HOLDS = 0.8;
/** Share of a control effect's value that is left when the target's last Legendary Resistance will undo it. */
export const RESISTANCE_BURNED = 0.25;
/** Share of its value that counts of being unseen until one attacks, and of breaking free: neither lasts. */
export const HIDING_PAYS = 0.4;
export const STAYS_FREE = 0.4;
/** Hit points charged for each point of healing that is wasted on full HP. */
export const WASTED_HEALING = 0.5;
/** Share of a kill's chance that is left against Relentless Endurance or a feature like it. */
export const ENDURANCE = 0.6;

/** Chance that a creature in an area is still there, or back, a round later. */
export const STAYS_IN_ZONE = 0.5;
/** Share of its turns in which a summoned creature is still up and has someone in reach. */
export const SUMMONS_STRIKE = 0.75;
/** Breaking free costs an action, so it is tried in only this share of turns. */
export const ESCAPE_IS_TRIED = 0.5;
/** The share of the HP that a creature has lost which would have been healed, had its maximum not been drained. */
export const DRAIN_TELLS = 0.2;
/** Chances of a later trigger before the creature's next turn, and the share of the harm that a reaction then stops. */
export const LATER = { enemyLeaves: 0.15, turnsPerAc: 0.05, softens: 0.25, enemyCasts: 0.5 } as const;
/**
 * The chances that an enemy takes its Shield or parry, its Counterspell or its disabling area when that would tell.
 * The first two are lower than in truth, since it loses its reaction and a slot by them.
 */
export const ANSWERED = { guard: 0.7, counter: 0.4, control: 0.7 } as const;
/** The chance to hit of an attack whose numbers are not known. */
export const UNKNOWN_HIT_CHANCE = 0.5;
/** Share of its damage that a creature loses to being slowed to a standstill, or to losing its reaction. */
export const HINDRANCE = { slowed: 0.25, noReaction: 0.05, displaced: 0.1 } as const;

/** Hit points that a slot costs for each level, or a use costs, even when no later use is in sight. */
export const BASE_PRICE = { slotLevel: 0.5, use: 0.5, ammunition: 0.05 } as const;
/** Share of its price that a resource keeps when more of it is left than rounds to use it in. */
export const PLENTY = 0.1;

/** A reaction is used when its value is above this share of what keeping it is worth. */
export const REACTION_THRESHOLD = 0.6;

/** The factor by which a standing order steers the search towards the plans that obey it. */
export const ORDER_WEIGHT = 5;
/** Feet round a place that its defender keeps clear. */
export const DEFENDED_FEET = 30;
/** Share of its life that a creature on its way to an exit risks for each cell. */
export const RISKED_IN_FLIGHT = 0.1;
/** Share of its maximum HP at which a creature's morale can break. Each shock to its side doubles it. */
export const MORALE_BREAKS_AT = { coward: 0.5, others: 0.25 } as const;
/** A leader has at least this many times the maximum HP of those who follow it. */
export const LEADER_HP = 1.5;

/** Share of its worth that a blow keeps against the enemy that a creature is most reluctant to go for. */
export const LEAST_APPEAL = 0.05;
/** The factor on `nearness` for a creature that has an enemy beside it. */
export const ENGAGED = 5;
/** Turns that a limited signature ability is worth at least, for each enemy to whom it does anything. */
export const SHOWING_OFF = 0.75;
/** Turns of everyday attacks beyond which one use of a signature ability counts for no more than it does. */
export const MOST_FLAIR = 2;
/** Feet from an enemy at which a shy creature is at ease. */
export const SHY_FEET = 30;
/** Turns of shyness that are left in any case: enough for a bonus Disengage, and too few for an action or a blow. */
export const SLIPS_AWAY = 0.25;

/** A creature's threat is averaged over this many of its nearest opponents, which keeps a large fight linear. */
export const OPPONENTS_SAMPLED = 4;
/** This many of its strongest limited actions stand for all of them. */
export const SPECIALS_SAMPLED = 3;
/** Uses of a spell that each slot of the next lower level counts as. */
export const LOWER_SLOT = 0.5;
/** An area's size, in multiples of the distance between two opponents that it is likely to catch together. */
export const SIZES_PER_WIDTH = { line: 6, wall: 3, cone: 2, cube: 2, sphere: 1, emanation: 1 } as const;

/** Feet. An enemy with no shorter route counts as out of reach. */
export const LONGEST_ROUTE = 1000;
/** Feet short of an enemy at which a shot round a corner is assumed to open up. */
export const CORNER_SHOT = 15;
/** Rounds lost by ending just too far away to attack in the next turn. */
export const JUST_SHORT = 0.5;
/** Damage a round that a creature hopes to deal to an enemy that it is looking for. */
export const SEARCH_DAMAGE = 10;
/** The least `closeness` with which it heads for the place to search. */
export const SEARCH_CLOSENESS = 0.3;
/** Chances that a readied attack goes off, and that a Search pays. */
export const WAITING = {
  /** An enemy that can come within range in its next turn does. */
  comes: 0.7,
  /** Any other enemy does. */
  unlikely: 0.02,
  /** An enemy that nobody perceives comes within range of a shot, or within reach. */
  strangerInRange: 0.4,
  strangerInReach: 0.1,
  /** The share of a turn that finding an enemy is worth while there are others to fight. */
  findsOneMore: 0.3,
} as const;
export const HELP = {
  /** The chance that the ally attacks the enemy that Help distracts, if it stands beside that enemy already. */
  takenUpBeside: 0.8,
  /** The same for an ally that is elsewhere, and may well pick another. */
  takenUpFromAfar: 0.4,
  /** Share of a round's damage: the most that advantage adds. */
  mostGain: 0.5,
} as const;
/** Share of a turn that an archer loses by starting it beside an enemy. */
export const CROWDED = 0.15;
/** This many of the nearest enemies are tried for a clear shot. */
export const MARKS_TRIED = 3;
/** Share of a melee creature's ranged damage by which it is less drawn to close in. */
export const FALLBACK_EASES = 0.5;

/** This many of the nearest enemies decide how exposed a place is, which keeps a large fight linear. */
export const ENEMIES_WEIGHED = 10;
/** An enemy presses the side with this multiple of the damage that it can deal it now, up to its whole threat. */
export const PRESSING = 2;

/** Share of the danger that drawing blows away from allies can make up for. */
export const MOST_MADE_UP = 0.8;

/** What is assumed by a creature that cannot know an enemy's saving throws and armour. */
export const AVERAGE = { save: 2, ac: 14 } as const;

/** The ability scores at which a temperament is chosen from a stat block. */
export const WITS = { mindless: 4, dull: 7, sharp: 14, timid: 8 } as const;

/** Hit points, too few to outweigh any real difference. They settle ties in favour of doing less. */
export const TRIFLE = { step: 1e-3, foot: 1e-5, earlyGain: 1e-6, overkill: 1e-6 } as const;
/** Hit points that a last move must gain, so that a GM is not shown a shuffle for nothing. */
export const LAST_MOVE_MARGIN = 0.04;

/** Feet added for each slanted step, so that of two equal paths the straighter wins. */
export const CROOKEDNESS = 0.001;
/** Feet added for each move, so that of two equal plans the one with fewer moves wins. */
export const DETOUR = 0.05;

/** Feet. What reaches no farther counts as melee. */
export const MELEE_RANGE = 20;
/** Creatures that an area is assumed to catch when actions are ranked without a board. */
export const USUAL_CATCH = 2;
/** The share of its strength that is ranged from which a creature prefers range. */
export const MOSTLY_RANGED = 0.7;

/** A later use may never come: the creature may fall, or find no good target. */
export const LATER_USE_COMES = 0.5;

/** A side turns on a creature that has become easy to hit, so it gets this many times its usual share of blows. */
export const OPENING_DRAWS = 1.5;
/** A creature is expected to last this many times as long as its HP would at today's rate, and at least this many turns. */
export const LINGERS = 2;
export const MIN_LIFE = 0.75;
/** No effect is worth more than this share of its bearer's life. */
export const MOST_OF_A_LIFE = 0.8;
/** The share of its damage against its charmer that a charmed creature deals to others instead. */
export const CHARMED_SHARE = 0.5;
/** Rounds of damage that the bearer of an effect takes in any case. */
export const MIN_EXPOSURE = 0.5;

/** Shares of an enemy's full damage. */
export const THREAT_SHARE = {
  /** With disadvantage, at the usual chances to hit. */
  hampered: 0.6,
  /** Lost for having to move at all, and again for needing its whole stride. */
  perStride: 0.005,
  /** With advantage. */
  helped: 1.35,
  /** It has to leave an ally's reach, and may not care to. */
  disengaging: 0.7,
  /** It has no clear shot yet, but can walk to the place. */
  roundTheCorner: 0.8,
  /** It has no clear shot yet, and may find none. */
  outOfSight: 0.3,
  /** The same, when it is also a long walk away. */
  farOutOfSight: 0.15,
} as const;
/** Strides beyond its first over which an enemy's threat fades to nothing. */
export const THREAT_FADES = 2;

/** Creatures of each side that are ranked by who falls first, the nearest to the deciding creature. */
export const RANKED = 8;
/** Hit points a round, so that a creature which nobody can hurt still has a place in the order. */
export const LEAST_DAMAGE = 0.5;

/** Share of an ally's damage that it gains from a friend beside its target, through Pack Tactics or Sneak Attack. */
export const SUPPORT = 0.35;
/** Share of a healer's spell that is lost by ending too far from an ally at 0 HP; less for one who is only hurt. */
export const OUT_OF_HEALING_RANGE = 0.5;
/** Feet that an escort may stand from its ward at no cost. */
export const ESCORT_FEET = 10;

/** A Legendary Resistance is worth this share of the creature's turn, divided among those that it has left. */
export const RESISTANCE_PRICE = 0.9;
/** Plain damage counts for less than it is, since a resistance is best kept for what takes turns away. */
export const DAMAGE_RESISTED = 0.3;

/** Hit points: about what a level of a damaging spell deals to one creature. */
export const DAMAGE_PER_SPELL_LEVEL = 7;

/** Each uncertain effect doubles the cases. A turn hardly ever leaves more than this on one creature. */
export const MAX_UNCERTAIN_EFFECTS = 3;
/** The weight of opportunity attacks and hazards for a creature that is made to flee, against one for each foot gained. */
export const SAFEST_ROUTE = 0.02;
/** Turns of its damage that one turn of a controlled creature is worth: its side loses them, and suffers them. */
export const TURNCOAT = 1.5;
/** The chance in a round that a creature takes damage for which it repeats a save, by whose damage counts. */
export const HURT_IN_A_ROUND = { any: 0.4, others: 0.2, sourceSide: 0.2 } as const;
/** Share of its worth that reeling in has for each creature but the one that takes the next blow. */
export const COMES_NEARER = 0.3;
/** Share of its HP that a turn without air costs a creature that has no breath to hold. */
export const CHOKING = 0.15;
