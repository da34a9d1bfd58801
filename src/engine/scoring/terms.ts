export const TERMS = [
  "damage",
  "kill",
  "control",
  "healing",
  "buff",
  "danger",
  "ally",
  "attraction",
  "opportunity",
  "cost",
] as const;
export type Term = (typeof TERMS)[number];

/** A score as its named parts, each in hit points of damage secured or denied. Losses are negative. */
export type Terms = Record<Term, number>;

export function noTerms(): Terms {
  return {
    damage: 0,
    kill: 0,
    control: 0,
    healing: 0,
    buff: 0,
    danger: 0,
    ally: 0,
    attraction: 0,
    opportunity: 0,
    cost: 0,
  };
}

export function addTerms(into: Terms, terms: Terms, factor = 1): Terms {
  for (const term of TERMS) into[term] += terms[term] * factor;
  return into;
}

export function totalOf(terms: Terms): number {
  let total = 0;
  for (const term of TERMS) total += terms[term];
  return total;
}
