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
  // Spelled out, as a loop over the names is the slowest line of the search.
  into.damage += terms.damage * factor;
  into.kill += terms.kill * factor;
  into.control += terms.control * factor;
  into.healing += terms.healing * factor;
  into.buff += terms.buff * factor;
  into.danger += terms.danger * factor;
  into.ally += terms.ally * factor;
  into.attraction += terms.attraction * factor;
  into.opportunity += terms.opportunity * factor;
  into.cost += terms.cost * factor;
  return into;
}

export function totalOf(terms: Terms): number {
  const { damage, kill, control, healing, buff, danger, ally, attraction, opportunity, cost } = terms;
  return damage + kill + control + healing + buff + danger + ally + attraction + opportunity + cost;
}
