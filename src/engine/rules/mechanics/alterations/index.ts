export { mechanic as addToRoll } from "./add-to-roll.js";
export { mechanic as armor } from "./armor.js";
export { mechanic as disadvantage } from "./disadvantage.js";
export { mechanic as negate } from "./negate.js";
export { mechanic as redirect } from "./redirect.js";
export { mechanic as reduceDamage } from "./reduce-damage.js";
export { mechanic as scaleDamage } from "./scale-damage.js";
export { mechanic as stopDamage } from "./stop-damage.js";
