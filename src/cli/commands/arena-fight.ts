import { writeFileSync } from "node:fs";
import { message, TacticianError } from "../../engine/message.js";
import { combatantOf } from "../../engine/rules/creature/creature.js";
import { statsOf } from "../../engine/rules/creature/effective-stats.js";
import type { Combatant } from "../../engine/model/state.js";
import { noTerms } from "../../engine/scoring/terms.js";
import { boutOf, type Match } from "../../engine/simulation/arena.js";
import type { Roster } from "../../engine/simulation/encounters.js";
import { playFight, type Happening } from "../../engine/simulation/fight.js";
import { frameOf, REPLAY_FORMAT, REPLAY_VERSION, type Replay } from "../../engine/simulation/replay.js";
import { boardPicture, marksOf } from "../board-picture.js";
import type { Call } from "../command.js";
import { columns } from "../layout.js";

const placeOf = ({ position: { x, y, z } }: Combatant): string => (z === 0 ? `(${x}, ${y})` : `(${x}, ${y}, ${z})`);

/** The board as the round begins, with capital letters for the first policy's side. */
function roundLines({ say }: Call, { before: state }: Happening, viewerId: string): string[] {
  const viewer = combatantOf(state, viewerId);
  const still = {
    steps: [],
    finalCell: viewer.position,
    totalValue: 0,
    terms: noTerms(),
    reason: message("Arena.round"),
  };
  const marks = marksOf(state, viewer);
  const legend = state.combatants
    .filter(({ dead }) => !dead)
    .map((creature) => {
      const conditions = [...statsOf(creature).conditions].map((condition) => say(message(`Condition.${condition}`)));
      const { id, name, hp, maxHp } = creature;
      return [`  ${marks.get(id)}`, name, placeOf(creature), `${hp}/${maxHp}`, conditions.join(", ")];
    });
  return [
    "",
    say(message("Arena.round", { round: state.round })),
    ...boardPicture(state, viewer, still),
    ...columns(legend),
  ];
}

function logLines(call: Call, happenings: readonly Happening[], viewerId: string): string[] {
  return happenings.flatMap((happening, index) => {
    const { id, what, before, after, lines } = happening;
    const opensRound = before.round !== happenings[index - 1]?.before.round;
    const texts = lines.map((line) => `  ${call.say(line)}`);
    const moved = typeof what === "object" && (what.type === "move" || (what.type === "action" && what.destination));
    if (moved && texts.length > 0) texts.push(`${texts.pop()} ${placeOf(combatantOf(after, id))}`);
    return [
      ...(opensRound ? roundLines(call, happening, viewerId) : []),
      ...(what === "start" ? [call.say(message("Arena.turn", { name: combatantOf(before, id).name }))] : []),
      ...texts,
    ];
  });
}

function save(file: string, replay: Replay): void {
  try {
    writeFileSync(file, JSON.stringify(replay));
  } catch (error) {
    throw new TacticianError(message("Arena.cannotSave", { file, cause: (error as Error).message }));
  }
}

/** Plays one fight of a match, and saves it for the sandbox or else prints it. */
export function showFight(call: Call, roster: Roster, match: Match, fight: number): void {
  const { family, state, side, setup } = boutOf(roster, match, fight);
  const happenings: Happening[] = [];
  const { winner, rounds, illegal } = playFight(state, { ...setup, watch: (happening) => happenings.push(happening) });
  const [monsters, party] = side === "monsters" ? match.policies : match.policies.toReversed();
  const title = call.say(
    message("Arena.fight", { fight, seed: match.seed, family, rules: state.rules, monsters, party }),
  );
  const policy = winner === "monsters" ? monsters : party;
  const ending = call.say(winner ? message("Arena.won", { policy, rounds }) : message("Arena.drawn", { rounds }));

  const file = call.flags.save;
  if (typeof file === "string") {
    const frames = happenings.flatMap((happening) => frameOf(happening) ?? []);
    save(file, { format: REPLAY_FORMAT, version: REPLAY_VERSION, title, start: state, winner, frames });
  }
  if (call.json) return call.print(JSON.stringify({ fight, family, side, winner, rounds, illegal: illegal.length }));
  const viewer = state.combatants.find((creature) => creature.side === side)!;
  const body =
    typeof file === "string" ? [call.say(message("Arena.saved", { file }))] : logLines(call, happenings, viewer.id);
  call.print([title, ...body, "", ending].join("\n"));
}
