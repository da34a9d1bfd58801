import { boardOf } from "../../../src/engine/board/board.js";
import { exploreTurn } from "../../../src/engine/planning/explorer.js";
import { fight, weapon } from "../../support/creatures.js";

export const bow = weapon("bow", { range: 80, longRange: 320 });
export const archer = { actions: [bow] };
export const slow = { speed: 20 };

/** The first creature's plan. `outline` names each step, with `bonus-` before a bonus maneuver. */
export function plan(creatures, table, options) {
  const state = fight(creatures, table);
  const result = exploreTurn(state, creatures[0].id, options);
  const { steps, finalCell, reason, terms } = result.bestPath;
  const actions = steps.filter(({ type }) => type === "action");
  return {
    ...result,
    steps,
    finalCell,
    terms,
    actions,
    cause: (reason.values?.cause ?? reason).key.split(".").at(-1),
    outline: steps.map((step) => step.key ?? step.type),
    targets: actions.flatMap(({ targets }) => targets),
    provokes: steps.flatMap(({ provokes = [] }) => provokes),
    feetFrom: (id) =>
      boardOf(state.board).distance(
        { position: finalCell, span: creatures[0].span },
        creatures.find((each) => each.id === id),
      ),
  };
}
