export * as contest from "./contest.js";
export * as failedBy from "./failed-by.js";
export * as save from "./save.js";
export * as spellCheck from "./spell-check.js";
