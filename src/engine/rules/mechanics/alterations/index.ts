export * as addToRoll from "./add-to-roll.js";
export * as armor from "./armor.js";
export * as disadvantage from "./disadvantage.js";
export * as negate from "./negate.js";
export * as redirect from "./redirect.js";
export * as reduceDamage from "./reduce-damage.js";
export * as scaleDamage from "./scale-damage.js";
export * as stopDamage from "./stop-damage.js";
