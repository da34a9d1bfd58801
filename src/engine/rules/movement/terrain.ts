import { boardOf, type Board } from "../../board/board.js";
import { lineageOf } from "../../board/doors.js";
import { hasFeature, statsOf } from "../creature/effective-stats.js";
import type { BoardData } from "../../board/types.js";
import type { Combatant, SimulationState } from "../../model/state.js";

type Terrain = Pick<Board, "terrainFactor">;

const known = new WeakMap<BoardData, Map<string, Terrain>>();

function exemptionsOf(creature: Combatant): string[] {
  return [creature.side, ...statsOf(creature).passes, ...(hasFeature(creature, "web-walker") ? ["web"] : [])];
}

/** The same terrain, naming only the exemptions that somebody in the fight has. */
export function terrainAmong({ board, combatants }: SimulationState): BoardData["terrain"] {
  const held = new Set(combatants.flatMap(exemptionsOf));
  return board.terrain.map(({ spares: all, ...patch }) => {
    const spares = all?.filter((spared) => held.has(spared));
    return spares?.length ? { ...patch, spares } : patch;
  });
}

/** The terrain without the patches that spare this creature. */
export function terrainFor(board: BoardData, creature: Combatant): Terrain {
  const data = lineageOf(board).root;
  if (data.terrain.length === 0) return boardOf(data);
  const exemptions = exemptionsOf(creature);
  const key = exemptions.join();
  const byExemptions = known.get(data) ?? new Map<string, Terrain>();
  if (!byExemptions.has(key)) {
    const terrain = data.terrain.filter(({ spares }) => !spares?.some((spared) => exemptions.includes(spared)));
    byExemptions.set(key, boardOf(terrain.length < data.terrain.length ? { ...data, terrain } : data));
    known.set(data, byExemptions);
  }
  return byExemptions.get(key)!;
}
