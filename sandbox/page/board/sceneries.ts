/** How each kind of place is painted, cell by cell. The numbers are a picture's, chosen by eye. */
import type { Point } from "../../host/canvas/grid.js";
import type { Brush } from "./brush.js";

type Stroke = (brush: Brush, centre: Point, outline: Point[]) => void;

export interface Scenery {
  readonly ground: string;
  readonly rock: string;
  readonly rockEdge: string;
  readonly gridLines: string;
  readonly floor: Stroke;
  /** By the character of the map, from the bottom layer up. */
  readonly features: Readonly<Record<string, Stroke>>;
}

function repeat(count: number, paint: () => void): void {
  for (let index = 0; index < count; index++) paint();
}

function stones(brush: Brush, centre: Point, colours: readonly string[], count: number, size: number): void {
  repeat(count, () => {
    const stone = brush.lump(brush.near(centre, 0.36), brush.between(size / 2, size), 5);
    brush.fill([stone.map((corner) => brush.shifted(corner, 0.02, 0.03))], "#0004");
    brush.fill([stone], brush.oneOf(colours));
  });
}

function foliage(brush: Brush, centre: Point, radius: number, shades: readonly string[]): void {
  shades.forEach((shade, layer) => {
    const crown = brush.shifted(centre, -0.1 * radius * layer, -0.12 * radius * layer);
    const reach = radius * (1 - layer / (shades.length + 0.6));
    for (const tuft of [crown, ...brush.lump(crown, reach * 0.68, 9)])
      brush.disc(tuft, reach * (tuft === crown ? 0.7 : 0.34), shade);
  });
}

const forest: Scenery = {
  ground: "#506b3a",
  rock: "#3b3d38",
  rockEdge: "#74766a",
  gridLines: "#0000001f",
  floor(brush, centre) {
    brush.glow(brush.near(centre, 0.5), brush.between(0.6, 1.3), brush.oneOf(["#627d42", "#415c33", "#58733a"]), "70");
    repeat(4, () => {
      const root = brush.near(centre, 0.5);
      const blades = [-0.05, 0, 0.05].map((lean) => [root, brush.shifted(root, lean, -brush.between(0.06, 0.12))]);
      brush.stroke(blades, 0.018, brush.oneOf(["#7c985066", "#34492a66"]));
    });
  },
  features: {
    ",": (brush, centre) => {
      repeat(3, () => brush.glow(brush.near(centre, 0.25), 0.85, brush.oneOf(["#93794f", "#866d48", "#9a8259"]), "c8"));
      stones(brush, brush.shifted(centre, -0.4, -0.5), ["#b3a283", "#75654b"], 2, 0.05);
    },
    "~": (brush, centre) => {
      brush.glow(centre, 0.75, "#24361f", "aa");
      repeat(6, () => foliage(brush, brush.near(centre, 0.32), 0.22, ["#3a4f24", "#5f7430", "#84943f"]));
      repeat(3, () => brush.disc(brush.near(centre, 0.35), 0.025, "#d9c27a"));
    },
    T: (brush, centre) => {
      brush.glow(brush.shifted(centre, 0.18, 0.24), 1, "#0d160c", "c0");
      foliage(brush, centre, brush.between(0.68, 0.8), ["#1c3520", "#28492a", "#376033", "#4d7a3e"]);
    },
  },
};

const dungeon: Scenery = {
  ground: "#37322f",
  rock: "#1b191d",
  rockEdge: "#8a8073",
  gridLines: "#00000030",
  floor(brush, centre, outline) {
    const slab = outline.map(({ x, y }) =>
      brush.near({ x: centre.x + (x - centre.x) * 0.94, y: centre.y + (y - centre.y) * 0.94 }, 0.012),
    );
    brush.fill([slab], brush.oneOf(["#6b635a", "#665e56", "#70675c", "#625b55"]));
    brush.glow(brush.near(centre, 0.2), 0.4, brush.oneOf(["#857a6b", "#4c4742", "#59604a"]), "38");
    if (brush.between(0, 1) < 0.2)
      brush.stroke([[slab[0]!, brush.near(centre, 0.2), brush.near(centre, 0.35)]], 0.014, "#0005");
  },
  features: {
    "~": (brush, centre) => stones(brush, centre, ["#948a7c", "#7d756b", "#514b47"], 11, 0.15),
    O: (brush, centre) => {
      brush.glow(centre, 2.6, "#ffb45a", "2a");
      brush.withShadow(0.3, () => brush.disc(centre, 0.46, "#3a3532"));
      brush.disc(centre, 0.41, "#938978");
      brush.disc(centre, 0.27, "#332a26");
      brush.glow(centre, 0.3, "#f08a2c");
      brush.glow(centre, 0.14, "#ffe9a6");
    },
  },
};

const ice: Scenery = {
  ground: "#6f8fa3",
  rock: "#17222f",
  rockEdge: "#b9d8e8",
  gridLines: "#0b1c2c26",
  floor(brush, centre) {
    brush.glow(brush.near(centre, 0.5), brush.between(0.7, 1.5), brush.oneOf(["#8fb0c2", "#587a93", "#7c9fb4"]), "66");
    if (brush.between(0, 1) < 0.3)
      brush.stroke([[0.6, 0.3, 0.3, 0.6].map((spread) => brush.near(centre, spread))], 0.012, "#e6f6ff40");
  },
  features: {
    "~": (brush, centre) => {
      repeat(4, () => brush.glow(brush.near(centre, 0.25), 0.55, "#e4f0f5", "b0"));
      stones(brush, centre, ["#ffffff", "#b5d3e3"], 5, 0.09);
    },
    O: (brush, centre) => {
      const corners = brush.lump(centre, 0.55, 7);
      const peak = brush.near(centre, 0.1);
      brush.withShadow(0.3, () => brush.fill([corners], "#4f86a8"));
      corners.forEach((corner, index) =>
        brush.fill([[peak, corner, corners.at(index - 1)!]], brush.oneOf(["#d9f1fb", "#9ccbe3", "#6ea9c9"])),
      );
    },
  },
};

const cave: Scenery = {
  ...dungeon,
  ground: "#6a6154",
  floor(brush, centre) {
    brush.glow(brush.near(centre, 0.5), brush.between(0.6, 1.2), brush.oneOf(["#7d7261", "#574f45", "#66694f"]), "70");
    stones(brush, centre, ["#8b8172", "#4e473f"], 2, 0.05);
  },
};

export const SCENERIES = { forest, dungeon, ice, cave };
