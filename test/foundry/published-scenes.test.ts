import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, it } from "vitest";
import { tableFromExport } from "../../sandbox/setup/from-export.js";
import { boardOf } from "../../src/engine/board/board.js";
import { bendsOf } from "../../src/engine/board/passages.js";
import { exploreTurn } from "../../src/engine/planning/explorer.js";
import { freshBudget } from "../../src/engine/rules/economy/budget.js";
import { runSync } from "../../src/engine/rules/procedure/run.js";
import { performStep } from "../../src/engine/rules/procedure/step.js";
import { Random } from "../../src/engine/simulation/random.js";
import { Referee } from "../../src/engine/simulation/referee.js";
import { describeWith, SHARED } from "../support/needs.js";
import { openFight } from "../table-cases/support.js";

const PLACEMENTS = Number(process.env.PLACEMENTS ?? 8);
/** Points to a cell's width, and the cell widths that a dragged token keeps from every wall. */
const FINE = 5;
const CLEARANCE = 0.21;

function distanceTo({ from, to }, { x, y }) {
  const [dx, dy] = [to.x - from.x, to.y - from.y];
  const share = Math.min(1, Math.max(0, ((x - from.x) * dx + (y - from.y) * dy) / (dx * dx + dy * dy || 1)));
  return Math.hypot(from.x + dx * share - x, from.y + dy * share - y);
}

/** Numbers the rooms of a map by a flood over points that knows nothing of cells. It gives 0 in or at a wall. */
function roomsOf(walls, board) {
  const extent = board.geometry.centreOfCell(board.data.width, board.data.height);
  const [width, height] = [extent.x, extent.y].map((cells) => Math.ceil(cells * FINE));
  const rooms = Int32Array.from(
    { length: width * height },
    (_, at) =>
      -board.isFloor(board.cellAt({ x: ((at % width) + 0.5) / FINE, y: (Math.floor(at / width) + 0.5) / FINE })),
  );
  for (const wall of walls) {
    const range = (axis, limit) => [
      Math.max(0, Math.floor((Math.min(wall.from[axis], wall.to[axis]) - 1) * FINE)),
      Math.min(limit, (Math.max(wall.from[axis], wall.to[axis]) + 1) * FINE),
    ];
    const [[left, right], [top, bottom]] = [range("x", width), range("y", height)];
    for (let y = top; y < bottom; y++)
      for (let x = left; x < right; x++)
        if (distanceTo(wall, { x: (x + 0.5) / FINE, y: (y + 0.5) / FINE }) < CLEARANCE) rooms[y * width + x] = 0;
  }
  for (let seed = 0; seed < rooms.length; seed++) {
    if (rooms[seed] >= 0) continue;
    rooms[seed] = seed + 1;
    for (const open = [seed]; open.length > 0;) {
      const at = open.pop();
      for (const next of [at - width, at + width, at % width > 0 ? at - 1 : -1, (at + 1) % width > 0 ? at + 1 : -1])
        if (rooms[next] < 0) {
          open.push(next);
          rooms[next] = seed + 1;
        }
    }
  }
  return ({ x, y }) => rooms[Math.floor(y * FINE) * width + Math.floor(x * FINE)];
}

function crosses({ from, to }, a, b) {
  const side = (p, q, r) => Math.sign(Math.round(1e6 * ((q.x - p.x) * (r.y - p.y) - (q.y - p.y) * (r.x - p.x))));
  return side(a, b, from) * side(a, b, to) < 0 && side(from, to, a) * side(from, to, b) < 0;
}

/** A goblin and a hero in one room, once the unlocked doors are open, and 5 to 12 cells apart. */
function* placements({ board: data }) {
  const board = boardOf(data);
  const lasting = data.walls.filter(({ solid, door, secret }) => solid && (door !== "closed" || secret));
  const roomAt = roomsOf(lasting, board);
  const roomOf = (position) =>
    board.isFloor(board.indexOf(position.x, position.y)) && roomAt(board.centreOf({ position, span: 1 }));
  const random = Random.seeded(17);
  const doors = data.walls.filter(({ door }) => door);
  for (;;) {
    // Near a door or a wall, since most of a map may be the blank around its rooms.
    const anchor = board.geometry.cellAt(random.pick(doors.length > 0 ? doors : data.walls).from);
    const [a, b] = [0, 1].map(() => ({
      x: anchor.x + random.between(-6, 6),
      y: anchor.y + random.between(-6, 6),
      z: 0,
    }));
    const apart = Math.max(Math.abs(a.x - b.x), Math.abs(a.y - b.y));
    if (apart >= 5 && [a, b].every(({ x, y }) => board.contains(x, y)) && roomOf(a) && roomOf(a) === roomOf(b))
      yield [a, b];
  }
}

describeWith("shared", "a goblin on a published scene", () => {
  const folder = join(SHARED, "scenes");
  const files = readdirSync(folder, { recursive: true }).filter((name) => name.endsWith(".json"));

  it.each(files)(
    "has a route on %s, crosses no wall and ends on the ground",
    async (file) => {
      const table = await openFight(tableFromExport(JSON.parse(readFileSync(join(folder, file), "utf8"))));
      const read = await table.state();
      const cast = [/goblin/i, /fighter/i].map((name) =>
        read.combatants.find(({ profile }) => name.test(profile.name)),
      );
      const faults = [];
      const counts = { placements: 0, doors: 0, steps: 0, bent: 0 };
      for (const places of placements(read)) {
        if (counts.placements++ === PLACEMENTS) break;
        const combatants = cast.map((creature, index) => ({
          ...creature,
          position: places[index],
          lastSeenAt: undefined,
        }));
        const state = { ...read, options: { ...read.options, knowsPositions: true }, lighting: undefined, combatants };
        const { id } = combatants[0];
        const { steps, reason, finalCell } = exploreTurn(state, id, { alternatives: 0 }).bestPath;
        const fault = (what) => faults.push(`${what} from ${JSON.stringify(places)}`);
        if (/noRoute|Door\.bars/.test(JSON.stringify(reason))) fault("no route");
        if (finalCell.z !== 0) fault("in the air");
        const referee = new Referee(
          state,
          () => 1,
          () => ({ react: () => null, resist: () => false }),
        );
        let budget = freshBudget();
        for (const step of steps) {
          const board = boardOf(referee.state.board);
          for (const [index, to] of (step.path ?? []).entries()) {
            const from = step.path[index - 1] ?? referee.state.combatants[0].position;
            const bends = bendsOf(board, from, to);
            const way = [
              board.centreOf({ position: from, span: 1 }),
              ...bends,
              board.centreOf({ position: to, span: 1 }),
            ];
            const inTheWay = board.data.walls.filter(
              ({ solid, blocksFrom, top = Infinity }) => solid && !blocksFrom && top > 5 * Math.max(from.z, to.z),
            );
            if (way.slice(1).some((point, n) => inTheWay.some((wall) => crosses(wall, way[n], point))))
              fault("through a wall");
            counts.steps++;
            counts.bent += Number(bends.length > 0);
          }
          const result = runSync(performStep(id, step, budget), referee);
          if (result.refusal && step.type !== "action") fault(result.refusal.key);
          counts.doors += Number(step.type === "door");
          budget = result.budget;
        }
      }
      if (process.env.PLACEMENTS) console.log(file, { ...counts, placements: PLACEMENTS, faults: faults.length });
      expect(faults).toEqual([]);
    },
    120_000,
  );
});
