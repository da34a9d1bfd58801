import { TacticianError } from "../../engine/message.js";
import { controllerOf } from "../client.js";
import { show } from "../display.js";
import { fightOf } from "../fight/read-fight.js";
import { isNpc } from "../flags.js";
import type { TokenDoc } from "../host/host.js";
import { Superseded } from "../worker/line.js";
import { previewsOf } from "./previews.js";
import { isScratch } from "../self-check/scratch-flag.js";
import { setting } from "../settings.js";

/** Plans for every NPC while the table is at rest, so that the pointer finds its plan ready. */
export async function preparePreviews(): Promise<void> {
  const fight = game.combat;
  const hasNpc = fight?.turns.some(({ token }) => token && isNpc(token) && !isScratch(token.parent));
  if (fight && hasNpc && canvas.ready && setting("hover") !== "off") await quietly(() => previewsOf(fight).planAhead());
}

/** Whatever stops a preview also stops the creature's turn. The GM is told then, not at every pass of the pointer. */
async function quietly(work: () => Promise<void>): Promise<void> {
  try {
    await work();
  } catch (error) {
    if (!(error instanceof Superseded || error instanceof TacticianError)) console.warn(error);
  }
}

/** The token under the pointer, and its preview. */
class Hover {
  #token?: TokenDoc;
  #keyHeld = false;
  #latest = 0;

  point(token: TokenDoc, entered: boolean): void {
    if (!entered && this.#token !== token) return;
    this.#token = entered ? token : undefined;
    show({ preview: undefined });
    void this.update();
  }

  holdKey(held: boolean): void {
    this.#keyHeld = held;
    void this.update();
  }

  clear(): void {
    if (this.#token) this.point(this.#token, false);
  }

  /** Plans for the NPC under the pointer, with no roll and no write. */
  async update(): Promise<void> {
    const request = ++this.#latest;
    const token = this.#token;
    const wanted = setting("hover") === "always" || (setting("hover") === "key" && this.#keyHeld);
    const fight = game.user.isGM && wanted && token && isNpc(token) && fightOf(token);
    // The creature whose turn it is has its plan on show already.
    if (!fight || controllerOf(fight).openTurn?.plan?.id === token.uuid) return show({ preview: undefined });
    await quietly(async () => {
      const preview = await previewsOf(fight).planOf("hover", token);
      if (request === this.#latest) show({ preview });
    });
  }
}

export const hover = new Hover();
