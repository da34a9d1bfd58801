import { type Geometry, shifted } from "./geometry.js";
import type { BoardData, Point, Wall } from "./types.js";

/** Cells that are solid up to the same height. */
export interface Mass {
  readonly cells: readonly number[];
  /** Feet. Rock has none. */
  readonly top?: number;
  holds(centre: Point): boolean;
  /** Whether the cell is solid to at least that height, and so hides the face beside it. */
  hides(centre: Point): boolean;
}

/** The faces of rock or of a ledge as walls, so that one ray test serves all. Faces in a straight run become one wall. */
export function facesOf(data: BoardData, geometry: Geometry, mass: Mass): Wall[] {
  const { corners, sides } = geometry;
  const faces: Wall[] = [];
  sides.forEach((side, n) => {
    const start = corners[n]!;
    const end = corners[(n + 1) % corners.length]!;
    const onwards = data.grid.kind === "square" ? sides[(n + 1) % sides.length] : undefined;
    const exposed = (centre: Point): boolean => mass.holds(centre) && !mass.hides(shifted(centre, side));
    for (const cell of mass.cells) {
      const first = geometry.centreOfCell(cell % data.width, Math.floor(cell / data.width));
      if (!exposed(first) || (onwards && exposed(shifted(first, onwards, -1)))) continue;
      let last = first;
      while (onwards && exposed(shifted(last, onwards))) last = shifted(last, onwards);
      faces.push({ from: shifted(first, start), to: shifted(last, end), solid: true, sight: "blocked", top: mass.top });
    }
  });
  return faces;
}
