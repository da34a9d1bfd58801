import type { ModifierEvaluator } from "./evaluator.js";
import { cover } from "./cover.js";
import { dodging } from "./dodging.js";
import { effectRolls, illusions } from "./effect-rolls.js";
import { exhaustion } from "./exhaustion.js";
import { exposedTarget } from "./exposed-target.js";
import { flanking } from "./flanking.js";
import { hamperedAttacker } from "./hampered-attacker.js";
import { higherGround } from "./higher-ground.js";
import { longRange } from "./long-range.js";
import { packTactics } from "./pack-tactics.js";
import { proneTarget } from "./prone-target.js";
import { rangedInMelee } from "./ranged-in-melee.js";
import { sheetMode } from "./sheet-mode.js";
import { squeezing } from "./squeezing.js";
import { underwater } from "./underwater.js";
import { unseenAttacker, unseenTarget } from "./unseen.js";

export const BUILT_IN_MODIFIERS: readonly ModifierEvaluator[] = [
  cover,
  dodging,
  effectRolls,
  illusions,
  exhaustion,
  exposedTarget,
  flanking,
  hamperedAttacker,
  higherGround,
  longRange,
  packTactics,
  proneTarget,
  rangedInMelee,
  sheetMode,
  squeezing,
  underwater,
  unseenAttacker,
  unseenTarget,
];
