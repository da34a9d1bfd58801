import type { Point } from "../../host/canvas/grid.js";
import type { Motion, Token } from "../../host/canvas/token.js";
import { hitPointsOf, nameOfStatus } from "../play/system.js";
import { PIXI } from "./pixi.js";
import { portraitOf } from "./portrait.js";

const COLOURS = {
  turn: 0xffd76a,
  selected: 0xffffff,
  dark: 0x17141a,
  health: 0x8fd3a8,
  hurt: 0xf0b44c,
};
/** Lengths on a token are in hundredths of a cell. */
const UNITS = 100;
const LABEL_STYLE = {
  fontFamily: "sans-serif",
  fontSize: 22,
  fill: 0xffffff,
  stroke: COLOURS.dark,
  strokeThickness: 6,
};
const CORNERS = [
  [1, 1],
  [1, -1],
  [-1, 1],
  [-1, -1],
] as const;
/** The bar of hit points already shows these. */
const UNLISTED_STATUSES = ["bloodied", "dead"];

function pointOn({ points, start, duration }: Motion): Point {
  const progress = (duration ? Math.min(1, (performance.now() - start) / duration) : 1) * (points.length - 1);
  const [from, to, share] = [points[Math.floor(progress)]!, points[Math.ceil(progress)]!, progress % 1];
  return { x: from.x + (to.x - from.x) * share, y: from.y + (to.y - from.y) * share };
}

/** The picture of one token. */
export class TokenView {
  readonly container = new PIXI.Container();
  readonly #token: Token;
  readonly #portrait = this.container.addChild(new PIXI.Sprite());
  readonly #marks = this.container.addChild(new PIXI.Graphics());
  readonly #label = this.container.addChild(new PIXI.Text("", { ...LABEL_STYLE, align: "center", lineJoin: "round" }));

  constructor(token: Token) {
    this.#token = token;
    this.#portrait.anchor.set(0.5);
    this.#label.anchor.set(0.5, 0);
  }

  /** Called for every frame. */
  place(): void {
    const { document, motion } = this.#token;
    const { x, y } = document.getCenterPoint(motion ? pointOn(motion) : document.position);
    this.container.position.set(x, y);
  }

  draw(): void {
    const { document, actor } = this.#token;
    const radius = (document.width * UNITS) / 2;
    const isDown = actor !== null && (actor.statuses.has("dead") || hitPointsOf(actor).value === 0);
    this.container.scale.set(document.scene.grid.size / UNITS);
    this.container.visible = !document.hidden || document.client.user.isGM;
    this.container.alpha = document.hidden || isDown ? 0.55 : 1;
    this.container.zIndex = isDown ? 0 : 1 + Number(this.#token.controlled);
    this.#portrait.texture = PIXI.Texture.from(portraitOf(document));
    this.#portrait.width = this.#portrait.height = 2 * radius;
    this.#portrait.tint = isDown ? 0x808080 : 0xffffff;
    this.#marks.clear();
    this.#drawRing(radius);
    if (isDown) this.#drawCross(radius / 2);
    else this.#drawHitPoints(radius);
    this.#label.y = radius;
    this.#label.text = this.#caption();
  }

  #drawRing(radius: number): void {
    const token = this.#token;
    const { client, combatant } = token.document;
    const hasTurn = combatant?.combat.started && combatant.combat.combatant === combatant;
    if (hasTurn) this.#marks.lineStyle(14, COLOURS.turn, 0.3).drawCircle(0, 0, radius + 3);
    if (hasTurn || token.controlled)
      this.#marks.lineStyle(5, hasTurn ? COLOURS.turn : COLOURS.selected).drawCircle(0, 0, radius - 1);
    if (client.user.targets.has(token)) this.#drawTargetArrows(radius);
  }

  #drawTargetArrows(radius: number): void {
    this.#marks.lineStyle(3, COLOURS.dark).beginFill(COLOURS.selected);
    for (const [x, y] of CORNERS) {
      const [tip, tail] = [0.62 * radius, 0.62 * radius + 24];
      this.#marks.drawPolygon([x * tip, y * tip, x * tail, y * (tip + 8), x * (tip + 8), y * tail]);
    }
    this.#marks.endFill();
  }

  #drawCross(arm: number): void {
    this.#marks.lineStyle(9, COLOURS.dark).moveTo(-arm, -arm).lineTo(arm, arm).moveTo(arm, -arm).lineTo(-arm, arm);
  }

  #drawHitPoints(radius: number): void {
    const { actor } = this.#token;
    if (!actor?.isOwner) return;
    const { value, max } = hitPointsOf(actor);
    const [left, top, length] = [-0.65 * radius, radius - 11, 1.3 * radius];
    this.#marks
      .lineStyle(0)
      .beginFill(COLOURS.dark)
      .drawRoundedRect(left - 2, top - 2, length + 4, 12, 5);
    this.#marks.beginFill(2 * value > max ? COLOURS.health : COLOURS.hurt);
    this.#marks.drawRoundedRect(left, top, length * Math.min(1, value / max), 8, 3).endFill();
  }

  #caption(): string {
    const { document, actor, name } = this.#token;
    const { client, elevation, scene } = document;
    const statuses = client.config.statusEffects
      .filter(({ id }) => actor?.statuses.has(id) && !UNLISTED_STATUSES.includes(id))
      .map((status) => nameOfStatus(client, status));
    const isDead = actor?.statuses.has("dead");
    const lines = [
      client.canvas.tokens.hover === this.#token && name,
      elevation !== 0 && `↑ ${elevation} ${scene.grid.units}`,
    ];
    return [...lines, !isDead && statuses[0] && statuses[0] + (statuses.length > 1 ? " …" : "")]
      .filter(Boolean)
      .join("\n");
  }
}
