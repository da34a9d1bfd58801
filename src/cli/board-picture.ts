/** The part of the map where a plan plays, as text. */
import { catches } from "../engine/board/areas.js";
import { type Board, boardOf } from "../engine/board/board.js";
import { symbolsOf } from "../engine/board/notation.js";
import type { GridPosition } from "../engine/board/types.js";
import type { TurnPath } from "../engine/planning/plan.js";
import type { Combatant, SimulationState } from "../engine/model/state.js";

const MARKS = { actor: "@", path: "*", end: "+", area: ":", fallen: "%", wallBeside: "|", wallBelow: "-" };
const LETTERS = "abcdefghijklmnopqrstuvwxyz";
/** Cells shown around the creatures, and at most along each side. */
const MARGIN = 4;
const MAX_SHOWN = 48;
const ROW_LABEL_WIDTH = 3;

/** The actor is `@`, its side has capital letters and everyone else small ones. */
export function marksOf({ combatants }: SimulationState, actor: Combatant): Map<string, string> {
  const others = combatants.filter((other) => other !== actor);
  const marks = others.map((other, n): [string, string] => {
    const letter = LETTERS[n % LETTERS.length]!;
    return [other.id, other.dead ? MARKS.fallen : other.side === actor.side ? letter.toUpperCase() : letter];
  });
  return new Map([[actor.id, MARKS.actor], ...marks]);
}

function shownRange(places: readonly number[], focus: number, size: number): number[] {
  const first = Math.max(Math.min(...places) - MARGIN, 0);
  const last = Math.min(Math.max(...places) + MARGIN, size - 1);
  const length = Math.min(last - first + 1, MAX_SHOWN);
  const start = Math.min(Math.max(focus - MAX_SHOWN / 2, first), last - length + 1);
  return Array.from({ length }, (_, n) => start + n);
}

function wallBetween(board: Board, x: number, y: number, toX: number, toY: number): boolean {
  if (!board.contains(toX, toY) || !board.isFloor(board.indexOf(x, y))) return false;
  const [from, to] = [board.geometry.centreOfCell(x, y), board.geometry.centreOfCell(toX, toY)];
  return board.isFloor(board.indexOf(toX, toY)) && !(board.isClear(from, to) && board.isClear(to, from));
}

export function boardPicture(
  state: SimulationState,
  actor: Combatant,
  plan: Pick<TurnPath, "steps" | "finalCell">,
): string[] {
  const board = boardOf(state.board);
  const walked = plan.steps.flatMap((step) => (step.type === "move" ? step.path : []));
  const shown = [...state.combatants.map(({ position }) => position), ...walked, plan.finalCell];
  const along = (axis: "x" | "y"): number[] => shown.map((position) => position[axis]);
  const xs = shownRange(along("x"), actor.position.x, state.board.width);
  const ys = shownRange(along("y"), actor.position.y, state.board.height);

  const symbols = symbolsOf(state.board);
  const mark = ({ x, y }: GridPosition, symbol: string): void => void symbols[y]?.splice(x, 1, symbol);
  const cells = ys.flatMap((y) => xs.map((x) => ({ position: { x, y, z: 0 }, span: 1 })));
  for (const placement of plan.steps.flatMap((step) => (step.type === "action" && step.placement) || [])) {
    for (const cell of cells) if (catches(board, placement, cell)) mark(cell.position, MARKS.area);
  }
  for (const position of walked) mark(position, MARKS.path);
  mark(plan.finalCell, MARKS.end);
  const marks = marksOf(state, actor);
  for (const combatant of state.combatants.toSorted((a, b) => Number(b.dead) - Number(a.dead))) {
    for (const cell of board.cellsOf(combatant)) mark(board.positionOf(cell), marks.get(combatant.id)!);
  }

  const header = `${"".padStart(ROW_LABEL_WIDTH)} ${xs.map((x) => x % 10).join(" ")}`;
  const rows = ys.flatMap((y) => {
    const staggered =
      board.geometry.centreX(0, y) > Math.min(board.geometry.centreX(0, 0), board.geometry.centreX(0, 1));
    const indent = staggered ? "  " : " ";
    const row = xs.map((x) => symbols[y]![x]! + (wallBetween(board, x, y, x + 1, y) ? MARKS.wallBeside : " "));
    const below = xs.map((x) => (wallBetween(board, x, y, x, y + 1) ? MARKS.wallBelow : " "));
    const line = String(y).padStart(ROW_LABEL_WIDTH) + indent + row.join("");
    return below.includes(MARKS.wallBelow) ? [line, "".padStart(ROW_LABEL_WIDTH) + indent + below.join(" ")] : [line];
  });
  return [header, ...rows].map((line) => line.trimEnd());
}
