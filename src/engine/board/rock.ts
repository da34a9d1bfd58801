import { type Geometry, shifted } from "./geometry.js";
import type { BoardData, Point, Wall } from "./types.js";

/** The faces of the rock as walls, so that one ray test serves both. Faces in a straight run become one wall. */
export function rockFaces(data: BoardData, geometry: Geometry, isRock: (centre: Point) => boolean): Wall[] {
  const { corners, sides } = geometry;
  const faces: Wall[] = [];
  sides.forEach((side, n) => {
    const start = corners[n]!;
    const end = corners[(n + 1) % corners.length]!;
    const onwards = data.grid.kind === "square" ? sides[(n + 1) % sides.length] : undefined;
    const exposed = (centre: Point): boolean => isRock(centre) && !isRock(shifted(centre, side));
    for (const cell of data.rock) {
      const first = geometry.centreOfCell(cell % data.width, Math.floor(cell / data.width));
      if (!exposed(first) || (onwards && exposed(shifted(first, onwards, -1)))) continue;
      let last = first;
      while (onwards && exposed(shifted(last, onwards))) last = shifted(last, onwards);
      faces.push({ from: shifted(first, start), to: shifted(last, end), solid: true, sight: "blocked" });
    }
  });
  return faces;
}
