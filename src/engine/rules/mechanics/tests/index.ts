export * as contest from "./contest.js";
export * as critical from "./critical.js";
export * as failedBy from "./failed-by.js";
export * as gaze from "./gaze.js";
export * as hits from "./hits.js";
export * as hpPool from "./hp-pool.js";
export * as save from "./save.js";
export * as spellCheck from "./spell-check.js";
