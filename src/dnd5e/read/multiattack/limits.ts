/** Characters of plain text. */
export const MAX_MULTIATTACK_LENGTH = 1000;
/** In one routine. */
export const MAX_ATTACKS = 20;
export const MAX_ROUTINES = 32;
