import { existsSync, readdirSync, statSync } from "node:fs";
import { join, resolve } from "node:path";
import * as v from "valibot";
import { readActor } from "../../dnd5e/read/actor.js";
import { reviveActor } from "../../dnd5e/read/recording.js";
import { message, TacticianError } from "../../engine/message.js";
import type { CombatProfile } from "../../engine/model/profile.js";
import type { Edition } from "../../engine/model/vocabulary.js";
import type { Roster } from "../../engine/simulation/encounters.js";
import type { Call } from "../command.js";
import { readJson } from "../files.js";

const DEFAULT_ACTORS = "../shared/srd/live";

type Reader = Pick<Call, "actorsFolder" | "progress" | "say">;

/** A summon has no challenge rating, and its numbers depend on a summoner. */
const summon = v.object({ type: v.literal("npc"), system: v.object({ details: v.object({ cr: v.null() }) }) });

function profilesIn({ progress, say }: Reader, folder: string, rules: Edition): CombatProfile[] {
  if (!existsSync(folder) || !statSync(folder).isDirectory()) return [];
  const names = readdirSync(folder).filter((name) => name.toLowerCase().endsWith(".json"));
  return names.sort().flatMap((name) => {
    const file = join(folder, name);
    try {
      const recording = readJson(file);
      return v.is(summon, recording) ? [] : readActor(reviveActor(recording), { rules }).profile;
    } catch (error) {
      if (!(error instanceof TacticianError)) throw error;
      progress(say(message("Arena.skipped", { file, cause: error.detail })));
      return [];
    }
  });
}

export function readRoster(call: Reader): Roster {
  const folder = resolve(call.actorsFolder ?? DEFAULT_ACTORS);
  const edition = (rules: Edition): CombatProfile[] =>
    ["monsters", "heroes"].flatMap((kind) => profilesIn(call, join(folder, `${kind}-${rules}`), rules));
  const roster = { 2014: edition("2014"), 2024: edition("2024") };
  if (roster[2014].length + roster[2024].length === 0) throw new TacticianError(message("Arena.noActors", { folder }));
  return roster;
}
