import { DISPOSITIONS } from "../../host/documents/dispositions.js";
import type { TokenDocument } from "../../host/documents/token.js";
import { getProperty } from "../../host/source.js";
import { EMBLEMS } from "./emblems.js";

const EDGE = 160;
const EMBLEM_UNITS = 100;
const PLAIN_GROUND = "#5b5560";
const INK = "#f4ead2";
const NEUTRAL_RING = "#cfc9bb";
const RINGS: Record<number, string> = { [DISPOSITIONS.HOSTILE]: "#d9603b", [DISPOSITIONS.FRIENDLY]: "#66b7f0" };

const portraits = new Map<string, { picture: HTMLCanvasElement; url: string }>();

/** By a word of the name, a class or the creature type. Failing those, the token shows its initials. */
function emblemNameOf({ actor, name }: TokenDocument): string {
  const classes = actor?.items.filter(({ type }) => type === "class").map((item) => item.name) ?? [];
  const words = [actor?.name, ...classes, getProperty(actor, "system.details.type.value")].join(" ").toLowerCase();
  return words.split(" ").find((word) => Object.hasOwn(EMBLEMS, word)) ?? name.slice(0, 2).toUpperCase();
}

function paint(emblemName: string, ring: string): HTMLCanvasElement {
  const picture = Object.assign(document.createElement("canvas"), { width: EDGE, height: EDGE });
  const brush = picture.getContext("2d", { willReadFrequently: true })!;
  const emblem = EMBLEMS[emblemName];
  const disc = (radius: number, fill: string | CanvasGradient): void => {
    brush.beginPath();
    brush.arc(50, 50, radius, 0, 2 * Math.PI);
    brush.fillStyle = fill;
    brush.fill();
  };
  brush.scale(EDGE / EMBLEM_UNITS, EDGE / EMBLEM_UNITS);
  Object.assign(brush, { shadowColor: "#000a", shadowBlur: 6, shadowOffsetY: 3 });
  disc(46, "#17141a");
  brush.shadowColor = "transparent";
  disc(44.5, ring);
  const shading = brush.createRadialGradient(42, 34, 12, 50, 50, 44);
  shading.addColorStop(0, "#0000");
  shading.addColorStop(1, "#0009");
  disc(39, emblem?.ground ?? PLAIN_GROUND);
  disc(39, shading);
  brush.transform(0.74, 0, 0, 0.74, 13, 13);
  Object.assign(brush, { fillStyle: INK, shadowColor: "#0008", font: "bold 48px serif", textAlign: "center" });
  if (emblem) brush.fill(new Path2D(emblem.path), "evenodd");
  else brush.fillText(emblemName, 50, 66);
  return picture;
}

function portraitEntryOf(token: TokenDocument): { picture: HTMLCanvasElement; url: string } {
  const [emblemName, ring] = [emblemNameOf(token), RINGS[token.disposition] ?? NEUTRAL_RING];
  if (!portraits.has(emblemName + ring)) {
    const picture = paint(emblemName, ring);
    portraits.set(emblemName + ring, { picture, url: picture.toDataURL() });
  }
  return portraits.get(emblemName + ring)!;
}

export function portraitOf(token: TokenDocument): HTMLCanvasElement {
  return portraitEntryOf(token).picture;
}

export function portraitUrlOf(token: TokenDocument): string {
  return portraitEntryOf(token).url;
}
