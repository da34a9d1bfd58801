export * as after from "./after.js";
export * as concentration from "./concentration.js";
export * as escape from "./escape.js";
export * as save from "./save.js";
export * as turn from "./turn.js";
export * as unless from "./unless.js";
