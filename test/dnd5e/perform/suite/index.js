import { describeEffects } from "./effects.js";
import { describeMessages } from "./messages.js";
import { describeUndo } from "./undo.js";
import { describeUsing } from "./using.js";
import { describeVitals } from "./vitals.js";

/** Everything that needs only the creatures of the bestiary, under the 2014 rules. */
export function describePerforming(open) {
  for (const suite of [describeUsing, describeVitals, describeEffects, describeMessages, describeUndo]) suite(open);
}
