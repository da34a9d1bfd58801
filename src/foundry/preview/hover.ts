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

let hovered: TokenDoc | undefined;
let keyHeld = false;
let latest = 0;

export function onHover(token: TokenDoc, entered: boolean): void {
  if (entered) hovered = token;
  else if (hovered === token) hovered = undefined;
  else return;
  show({ preview: undefined });
  void updatePreview();
}

export function onPreviewKey(held: boolean): void {
  keyHeld = held;
  void updatePreview();
}

export function clearHover(): void {
  if (hovered) onHover(hovered, false);
}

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

/** Plans for the NPC under the pointer, with no roll and no write. */
export async function updatePreview(): Promise<void> {
  const request = ++latest;
  const token = hovered;
  const wanted = setting("hover") === "always" || (setting("hover") === "key" && keyHeld);
  const fight = game.user.isGM && wanted && token && isNpc(token) && fightOf(token);
  // The creature whose turn it is has its plan on show already.
  if (!fight || controllerOf(fight).openTurn?.plan?.id === token.uuid) return show({ preview: undefined });
  await quietly(async () => {
    const preview = await previewsOf(fight).planOf("hover", token);
    if (request === latest) show({ preview });
  });
}
