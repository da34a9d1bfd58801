/** What a death leaves behind, and what feeds on one. */
import { type Phrase, phrase, saying } from "../phrase.js";
import { Then } from "../../../../engine/model/build.js";
import { ofKind } from "../../../../engine/model/parts.js";
import { IDLE } from "../steps.js";
import { rolledBy } from "../../items/rolls.js";

export const REMAINS: readonly Phrase[] = [
  phrase("unit", "(if @other dies | and) @self regains (@amount | healing) [hp]", () => ({
    step({ current, item }) {
      const formula = item.activities.map((activity) => rolledBy(activity).healing).find(Boolean);
      return (
        !!formula &&
        !!ofKind(current.others, "kill") &&
        current.others.push(Then.branch({ on: "self", outcomes: [Then.heal(formula)] }))
      );
    },
  })),
  ...saying(
    "statement",
    IDLE,
    "@self that dies @lore [hp] in #dice days @rest",
    "the @thing be a tiny object that have ac @rest",
  ),
];
