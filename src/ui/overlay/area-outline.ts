import { CONE_SPREAD, halfWidthOfLine } from "../../engine/board/areas.js";
import type { Board } from "../../engine/board/board.js";
import type { AreaPlacement, Point } from "../../engine/board/types.js";

const ARC_SEGMENTS = 12;
const CONE_HALF_ANGLE = Math.atan(CONE_SPREAD);

/** A square of half-edge `half`, grown by `radius` on every side. With no square it is a circle. */
function roundedSquare(centre: Point, half: number, radius: number): Point[] {
  return [0, 1, 2, 3].flatMap((quarter) => {
    const x = centre.x + (quarter === 0 || quarter === 3 ? half : -half);
    const y = centre.y + (quarter < 2 ? half : -half);
    return Array.from({ length: radius > 0 ? ARC_SEGMENTS + 1 : 1 }, (_, segment) => {
      const angle = ((quarter + segment / ARC_SEGMENTS) * Math.PI) / 2;
      return { x: x + radius * Math.cos(angle), y: y + radius * Math.sin(angle) };
    });
  });
}

/** The corners of an area seen from above, in cell widths. */
export function outlineOf(board: Board, { area, origin, direction, pitch = 0, span = 1 }: AreaPlacement): Point[] {
  const size = area.size / board.data.cellFeet;
  const at = (ahead: number, aside: number): Point => ({
    x: origin.x + ahead * Math.cos(direction) - aside * Math.sin(direction),
    y: origin.y + ahead * Math.sin(direction) + aside * Math.cos(direction),
  });
  switch (area.shape) {
    case "sphere":
      return roundedSquare(origin, 0, size);
    case "emanation":
      return roundedSquare(origin, span / 2, size);
    case "cube":
      return roundedSquare(origin, size / 2, 0);
    case "cone": {
      const reach = size * Math.cos(Math.max(0, Math.abs(pitch) - CONE_HALF_ANGLE));
      const rim = Array.from({ length: ARC_SEGMENTS + 1 }, (_, segment) => {
        const angle = CONE_HALF_ANGLE * ((2 * segment) / ARC_SEGMENTS - 1);
        return at(reach * Math.cos(angle), size * Math.sin(angle));
      });
      return [origin, ...rim];
    }
    case "line": {
      const half = halfWidthOfLine(board, area);
      const reach = size * Math.cos(pitch);
      return [at(0, -half), at(reach, -half), at(reach, half), at(0, half)];
    }
  }
}
