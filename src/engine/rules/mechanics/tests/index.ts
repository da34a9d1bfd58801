export { mechanic as contest } from "./contest.js";
export { mechanic as critical } from "./critical.js";
export { mechanic as failedBy } from "./failed-by.js";
export { mechanic as gaze } from "./gaze.js";
export { mechanic as hits } from "./hits.js";
export { mechanic as hpPool } from "./hp-pool.js";
export { mechanic as save } from "./save.js";
export { mechanic as spellCheck } from "./spell-check.js";
