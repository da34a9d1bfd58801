/** How hard the turn explorer looks, and how far it trusts its bounds. What a plan is worth is in the weights. */

/** Share of the best projection below which a candidate is dropped. */
export const DEFAULT_THRESHOLD = 0.5;
/** The usual limits. `SearchLimits` gives the unit of each. */
export const PRUNED = { beam: 3, variety: 3, breadth: 2, cells: 80, work: 20_000 } as const;
/** Added to the beam for a Multiattack of different attacks, whose orders would fill it. */
export const MIXED_ROUTINE_BEAM = 2;
/** Candidates beyond which a search is refused. */
export const MOST_CANDIDATES = 200_000;

/** Among this many creatures, all work takes twice as long as on an empty board, and so half as much is done. */
export const CROWD = 40;
/** Work for scoring one use, in cells reached. */
export const WORK_PER_USE = 40;
/** A leg gives up on cells beyond this many, which only the fastest flyers reach. */
export const MOST_CELLS = 30_000;
/** Once the work is spent, a candidate tries this many next steps. */
export const STEPS_ONCE_SPENT = 6;
/** And any but the most promising moves only to this many cells. */
export const SHORT_LEG = 150;
/** So many cells take as much memory as one candidate may. A flyer runs out of room for cells first. */
export const CELLS_PER_CANDIDATE = 25;

/** Share of the bound on the rest of a turn that is counted on. It only orders candidates. */
export const USUAL_SHARE = 0.4;
/** The danger that an action removes is taken to be at most this share of its own value. */
export const RELIEF = 0.5;
/** Share of its bound that a step is trusted to reach, once it can only lead to an alternative. */
export const RUNNER_UP_TRUST = 0.5;
/** Share of their bound that the steps after an untried one are trusted to reach. */
export const LATER_TRUST = 0.6;

/** Feet from a creature within which every cell counts: reach, cover and flanking change from one to the next. */
export const CLOSE_QUARTERS = 15;
/** This many of the nearest creatures are looked at for that. */
export const CREATURES_WATCHED = 8;

/** Of a leg, for an action that reaches beyond close quarters. */
export const PLACES_TO_SHOOT_FROM = 200;
/** Arrivals that give the first impression of a frontier. */
export const SAMPLE_SIZE = 16;

/** The most that a position adds to an attack roll, through a house rule or another module's modifier. */
export const BEST_POSITION_BONUS = 2;
/** The share of the slack of the blows so far that a pruned search expects later blows to make good. */
export const USUAL_FINISHING = 0.5;
/** Of each side. In a crowd, those beyond are aimed at only when they are badly hurt or a prize. */
export const NEAREST_CONSIDERED = 8;
/** Of the enemies beyond those, the ones whose hit points are worth most. */
export const PRIZES_CONSIDERED = 2;
/** Every creature can shove, and it is rarely the best choice, so it is tried on few. */
export const NEAREST_WRESTLED = 1;

/** Areas are placed around this many of the most promising creatures. Any others are still counted when caught. */
export const MAX_WANTED = 8;

/** Share of the worth of an area's best catch below which another is not tried. */
export const LEAST_CATCH = 0.5;

/** A cone or line is first tried from as many places as allow this many pairs of creatures to be compared. */
export const PAIRS_SURVEYED = 20_000;
export const LEAST_SURVEYED = 96;
/** Of that survey. Each after the first closes in on the best place so far. */
export const SURVEY_ROUNDS = 4;
/** Hit points added to the creature that "why not?" asks about, only to have it aimed at first. */
export const INSISTED = 1e6;

/** A volley or a blessing is shared out among this many of the most promising creatures. */
export const MAX_PROSPECTS = 8;

/** Cells. A longer teleport is searched only this far, which is out of any fight. */
export const MAX_LEAP = 12;

/** Feet of walking that a creature would give to spare itself one hit point, on its way to a door or a ledge. */
export const FEET_PER_TOLL = 10;
/** Feet. A grappler gains nothing by dragging its captive farther from help, and water is worth as much as this distance. */
export const DRAG = { farEnough: 45, intoWater: 45 } as const;
