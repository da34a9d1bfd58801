import type { GridPosition, Line } from "../../../src/engine/board/types.js";
import { CONDITIONS } from "../../../src/engine/model/vocabulary.js";
import { parseReplay, type Appearance, type Frame, type Replay } from "../../../src/engine/simulation/replay.js";
import { element } from "../../host/applications/element.js";
import type { Client } from "../../host/client.js";
import type { TokenDocument } from "../../host/documents/token.js";
import { DOOR_STATES } from "../../host/documents/wall.js";
import { escapeHTML } from "../../host/globals.js";
import { delay } from "../../host/habits.js";
import { tokenIdOf } from "../../setup/from-state.js";
import { Layout } from "../../setup/scene-source.js";
import { attempt } from "../chrome/controls.js";
import { say, text } from "../texts.js";

const FRAME_MS = 450;
const UNHINDERED = { autoRotate: false, constrainOptions: { ignoreWalls: true, ignoreTokens: true } };

/** Shows a fight that the arena saved, frame by frame. No rule is applied and no die is rolled. */
export class ReplayBar {
  readonly #client: Client;
  readonly #replay: Replay;
  readonly #layout: Layout;
  readonly #halves = new Map<string, TokenDocument>();
  #shown = 0;
  #playing = false;
  #busy = false;

  constructor(client: Client, saved: string) {
    const scene = client.canvas.scene!;
    this.#client = client;
    this.#replay = parseReplay(saved);
    this.#layout = new Layout(scene.getFlag("sandbox", "rows") as string[], scene.grid);
  }

  show(): void {
    const { frames, winner } = this.#replay;
    const isOver = this.#shown === frames.length;
    const button = (name: string, disabled: boolean, onclick: () => unknown): HTMLElement =>
      element("button", { id: `replay-${name}`, disabled, onclick }, text(name));
    document.querySelector("#action-bar")!.replaceChildren(
      button(this.#playing ? "pause" : "play", isOver, () => this.#run(!this.#playing, !this.#playing)),
      button("step", isOver || this.#busy, () => this.#run(false, true)),
      button("restart", false, () => location.reload()),
      element("span", {}, text("frame", { shown: this.#shown, count: frames.length })),
      element("strong", { id: "replay-outcome" }, isOver && text(`winners.${winner ?? "none"}`)),
    );
  }

  async #run(playing: boolean, advances: boolean): Promise<void> {
    const { frames } = this.#replay;
    this.#playing = playing;
    if (!advances || this.#busy) return this.show();
    this.#busy = true;
    do {
      await attempt(this.#client, () => this.#present(frames[this.#shown++]!));
      this.show();
      if (this.#playing) await delay(FRAME_MS);
    } while (this.#playing && this.#shown < frames.length);
    this.#busy = this.#playing = false;
    this.show();
  }

  /** The half that has split off a creature bears that creature's id and a suffix, and is shown as a copy of it. */
  async #tokenOf(id: string): Promise<TokenDocument> {
    const scene = this.#client.canvas.scene!;
    const known = this.#halves.get(id) ?? scene.tokens.get(tokenIdOf(this.#replay.start, id));
    if (known || !id.includes("/")) return known!;
    const whole = await this.#tokenOf(id.slice(0, id.lastIndexOf("/")));
    const [half] = await scene.createEmbeddedDocuments("Token", [{ ...whole.toObject(), actorLink: false }]);
    this.#halves.set(id, half!);
    return half!;
  }

  async #present({ round, id, step, lines, changes }: Frame): Promise<void> {
    const token = await this.#tokenOf(id);
    const combat = this.#client.combat!;
    if (token.combatant) await combat.update({ round, turn: combat.turns.indexOf(token.combatant) });
    if (step?.type === "door") await this.#open(step.doors);
    for (const change of changes) await this.#apply(change, change.id === id && step?.type === "move" ? step.path : []);
    const content = lines.map((line) => `<p>${escapeHTML(say(line))}</p>`).join("");
    if (content)
      await this.#client.createDocument("ChatMessage", { content, speaker: this.#client.speakerOf({ token }) });
  }

  async #open(doors: readonly Line[]): Promise<void> {
    const ends = doors.map(({ from, to }) =>
      String(
        [from, to]
          .map(({ x, y }) => this.#layout.pixelsOf([x, y]))
          .flatMap(({ x, y }) => [Math.round(x), Math.round(y)]),
      ),
    );
    for (const wall of this.#client.canvas.scene!.walls)
      if (wall.door && ends.includes(String(wall.c))) await wall.update({ ds: DOOR_STATES.OPEN });
  }

  /** A creature that fell on its way has walked only the start of `path`. */
  async #apply({ id, position, hp, dead, conditions }: Appearance, path: readonly GridPosition[]): Promise<void> {
    const token = await this.#tokenOf(id);
    const walked = path.slice(
      0,
      Math.max(
        0,
        path.findIndex(({ x, y }) => x === position.x && y === position.y),
      ),
    );
    const { distance } = token.scene.grid;
    const waypoints = [...walked, position].map(({ x, y, z }) => ({
      ...this.#layout.cornerOf([x, y]),
      elevation: z * distance,
    }));
    await token.move(waypoints, UNHINDERED);
    await token.object?.movementAnimationPromise;
    const actor = token.actor!;
    await actor.update({ "system.attributes.hp.value": hp });
    const borne = new Set([...conditions, ...(dead ? ["dead"] : [])]);
    for (const status of [...CONDITIONS, "dead"]) await actor.toggleStatusEffect(status, { active: borne.has(status) });
  }
}
