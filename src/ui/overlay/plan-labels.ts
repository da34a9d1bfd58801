import type { Point } from "../../engine/board/types.js";
import type { SceneMap } from "../../foundry/scene/scene-map.js";
import { label, LABEL_HEIGHT } from "./label.js";
import { PALETTE } from "./palette.js";
import type { Marker } from "./picture.js";

/** Share of a creature's width. */
const LABEL_OFFSET = 0.42;

/** Given by its middle. */
interface Box extends Point {
  readonly width: number;
  readonly height: number;
}

function overlaps(a: Box, b: Box): boolean {
  return 2 * Math.abs(a.x - b.x) < a.width + b.width && 2 * Math.abs(a.y - b.y) < a.height + b.height;
}

/** The numbers sit on their rings. Each caption takes the nearest place around its ring where it covers nothing. */
export function labelsOf(spots: readonly Marker[], map: SceneMap, scale: number): PIXI.Container[] {
  const row = LABEL_HEIGHT * scale;
  const rings = spots.map((spot) => ({
    ...spot,
    ...map.toCanvas(spot.centre),
    offset: spot.span * map.cellPixels * LABEL_OFFSET,
  }));
  const pills = rings.flatMap(({ x, y, offset, steps, role, provoked }) =>
    [...steps, ...(provoked ? "!" : "")].map((text, index, { length }) => {
      const at = { x: x + (index - (length - 1) / 2) * row, y: y - offset };
      return label(String(text), at, { fill: PALETTE[text === "!" ? "provoked" : role], color: PALETTE.ink, scale });
    }),
  );
  const taken: Box[] = [
    ...pills,
    ...rings.map(({ x, y, offset }) => ({ x, y, width: 2 * offset, height: 2 * offset })),
  ];
  for (const { x, y, offset, captions } of rings) {
    for (const text of captions) {
      const pill = label(text, { x, y }, { fill: PALETTE.ink, color: PALETTE.ally, scale });
      const { width, height } = pill;
      const [across, down] = [offset + width / 2 + 1, offset + height / 2 + 1];
      const places = [0, 1, 2, 3].flatMap((rows) =>
        [
          [0, down],
          [across, 0],
          [-across, 0],
          [0, -down - row],
        ].map(([dx, dy]) => ({ x: x + dx!, y: y + dy! + (dy! < 0 ? -rows : rows) * (height + 1), width, height })),
      );
      const place = places.find((each) => !taken.some((other) => overlaps(each, other))) ?? places[0]!;
      pill.position.copyFrom(place);
      taken.push(place);
      pills.push(pill);
    }
  }
  return pills;
}
