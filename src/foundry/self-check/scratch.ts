/** The scene, actor and fight that exist only while the self-check runs. */
import { message, TacticianError } from "../../engine/message.js";
import { type Fight, localize, type TokenDoc } from "../host/host.js";
import { until } from "../../dnd5e/perform/waiting.js";
import { dummyData } from "./dummy.js";
import { isScratch, SCRATCH_FLAGS } from "./scratch-flag.js";
import { embed, create } from "../host/documents.js";

export const CELL_PIXELS = 100;
export const CELLS_ACROSS = 12;
export const CELL_FEET = 5;
const SQUARE_GRID = 1;
const DRAW_MS = 20_000;

/** Two unlinked tokens of one actor, hostile to each other, side by side in cells (1, 1) and (2, 1). */
export interface Stage {
  readonly scene: Scene.Implementation;
  readonly fight: Fight;
  readonly attacker: TokenDoc;
  readonly target: TokenDoc;
}

/** The top-left corner of a cell in pixels, past the scene's padding. */
export function cornerOf({ dimensions }: Scene.Implementation, x: number, y: number): { x: number; y: number } {
  return { x: dimensions.sceneX + x * CELL_PIXELS, y: dimensions.sceneY + y * CELL_PIXELS };
}

export async function view(scene: Scene.Implementation): Promise<void> {
  // A world's first scene is activated as soon as it exists, and Foundry refuses a second draw while one is under way.
  await until(() => !canvas.loading, DRAW_MS);
  if (canvas.scene !== scene) await scene.view();
  const shown = await until(() => canvas.ready && canvas.scene === scene, DRAW_MS);
  if (!shown) throw new TacticianError(message("SelfCheck.notDrawn"));
}

export async function buildStage(): Promise<Stage> {
  const name = localize(message("SelfCheck.scratchName"));
  const actor = await create("Actor", dummyData(name));
  const flags = SCRATCH_FLAGS;
  const size = CELLS_ACROSS * CELL_PIXELS;
  const grid = { type: SQUARE_GRID, size: CELL_PIXELS, distance: CELL_FEET, units: "ft" };
  const scene = await create("Scene", {
    flags,
    name,
    width: size,
    height: size,
    grid,
    navigation: false,
    tokenVision: false,
  });
  await view(scene);
  const place = (x: number, disposition: number): Promise<TokenDoc> =>
    embed(scene, "Token", {
      name: `${name} ${x}`,
      actorId: actor.id,
      actorLink: false,
      disposition,
      ...cornerOf(scene, x, 1),
    });
  const attacker = await place(1, CONST.TOKEN_DISPOSITIONS.HOSTILE);
  const target = await place(2, CONST.TOKEN_DISPOSITIONS.FRIENDLY);
  const fight = await create("Combat", { flags, scene: scene.id });
  for (const [initiative, token] of [target, attacker].entries()) {
    await embed(fight, "Combatant", { tokenId: token.id, sceneId: scene.id, actorId: actor.id, initiative });
  }
  return { scene, fight, attacker, target };
}

export function isScratchMessage({ speaker }: { readonly speaker: { readonly actor?: string | null } }): boolean {
  return isScratch(game.actors.get(speaker.actor ?? ""));
}

/**
 * Deletes all that any self-check has made, even one that a reload cut short. Each deletion is tried, and the first
 * failure is thrown at the end.
 */
export async function clearScratch(): Promise<void> {
  const doomed: { delete(): Promise<unknown> }[] = [
    ...game.combats.filter(isScratch),
    ...game.scenes.filter(isScratch),
    ...game.messages.filter(isScratchMessage),
    ...game.actors.filter(isScratch),
  ];
  const failures: unknown[] = [];
  for (const document of doomed) await document.delete().catch((error: unknown) => failures.push(error));
  if (failures.length > 0) throw failures[0];
}
