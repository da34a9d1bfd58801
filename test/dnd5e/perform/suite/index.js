import { describeEffects } from "./effects.js";
import { describeMessages } from "./messages.js";
import { describeSecrecy } from "./secrecy.js";
import { describeSystemHabits } from "./system-habits.js";
import { describeUndo } from "./undo.js";
import { describeUsing } from "./using.js";
import { describeVitals } from "./vitals.js";
import { describeWasting } from "./wasting.js";

const SUITES = [
  describeUsing,
  describeVitals,
  describeEffects,
  describeMessages,
  describeSecrecy,
  describeUndo,
  describeWasting,
  describeSystemHabits,
];

/** Everything that needs only the creatures of the bestiary, under the 2014 rules. */
export function describePerforming(open) {
  for (const suite of SUITES) suite(open);
}
