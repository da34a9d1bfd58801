import type { Term } from "./terms.js";

/** One factor for each term of the score. */
export type Weights = Readonly<Record<Term, number>>;
