import { parseReplay, type Replay, REPLAY_FORMAT } from "../../../src/engine/simulation/replay.js";
import { parseJson } from "../../../src/scenario/json.js";
import type { Source } from "../../host/source.js";
import { isExportedScene, tableFromExport } from "../../setup/from-export.js";
import { tableFromScenario } from "../../setup/from-scenario.js";
import { tableFromState } from "../../setup/from-state.js";
import { text } from "../texts.js";
import { newSession, type Session } from "./session.js";

const PARTS_NAMED = 12;

async function fetchRecording(actor: string): Promise<Source> {
  const response = await fetch(`actors/${actor.replaceAll("\\", "/").replace(/\.json$/i, "")}.json`);
  if (!response.ok) throw new Error(text("noActor", { actor }));
  return (await response.json()) as Source;
}

/** A creature that joins the fight bears the id of the one that it came from, and a suffix. */
function checkCreatures({ start, frames }: Replay): void {
  const known = new Set(start.combatants.map(({ id }) => id));
  const isKnown = (id: string): boolean => known.has(id) || known.has(id.replace(/(\/\d+)+$/, ""));
  const id = frames.flatMap((frame) => [frame, ...frame.changes]).find((each) => !isKnown(each.id))?.id;
  if (id !== undefined) throw new Error(text("unknownCreature", { id }));
}

/** Throws, with the cause, if the file is no scenario, saved fight or scene. */
export async function sessionFromFile(file: File): Promise<Session> {
  const content = await file.text();
  if (content.includes(`"${REPLAY_FORMAT}"`)) {
    const replay = parseReplay(content);
    const { start, frames } = replay;
    checkCreatures(replay);
    const { spec } = tableFromState(start, frames[0]?.id ?? "");
    return { ...newSession(file.name, { ...spec, habits: { moveResolves: "end" } }), replay: content };
  }
  const json = parseJson(content);
  if (isExportedScene(json))
    return { ...newSession(file.name, tableFromExport(json)), warning: text("noActorsInScene") };
  const { spec, inexact } = await tableFromScenario(content, fetchRecording);
  const parts = inexact.length > PARTS_NAMED ? [...inexact.slice(0, PARTS_NAMED), "…"] : inexact;
  return { ...newSession(file.name, spec), warning: parts.length > 0 ? text("inexact", { parts }) : undefined };
}
