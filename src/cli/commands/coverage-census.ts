/** Reads every actor of the SRD test data, and notes how much of each was understood. */
import { join } from "node:path";
import * as v from "valibot";
import { readActor, type ActorReading } from "../../dnd5e/read/actor.js";
import { valueAt } from "../../dnd5e/read/fields.js";
import { reviveActor } from "../../dnd5e/read/recording.js";
import { message, TacticianError } from "../../engine/message.js";
import { EDITIONS, type Edition } from "../../engine/model/vocabulary.js";
import { readJson } from "../files.js";
import { agreesWithOracle } from "./coverage-oracle.js";
import { judgePlan, type PlanVerdict } from "./coverage-plan.js";
import { compareWithRecording, type Comparison } from "./coverage-values.js";

const KINDS = ["monster", "summon", "hero"] as const;

const listSchema = v.array(
  v.object({
    slug: v.string(),
    file: v.string(),
    edition: v.pipe(v.number(), v.transform(String), v.picklist(EDITIONS)),
    kind: v.picklist(KINDS),
  }),
);

export interface Specimen {
  readonly slug: string;
  readonly edition: Edition;
  readonly kind: (typeof KINDS)[number];
  /** Absent if reading threw. */
  readonly reading?: ActorReading;
  readonly comparisons: readonly Comparison[];
  readonly oracle?: boolean;
  readonly plan?: PlanVerdict;
}

/** `actors` holds the recordings. The list of creatures and the oracle lie beside it. */
export function takeCensus(actors: string): Specimen[] {
  const listFile = join(actors, "..", "source", "creatures.json");
  const list = v.safeParse(listSchema, readJson(listFile));
  if (!list.success) throw new TacticianError(message("Coverage.badList", { file: listFile }));
  const oracle = readJson(join(actors, "..", "oracle", "2014.json"));
  return list.output.map(({ file, ...label }): Specimen => {
    const recording = readJson(join(actors, file));
    try {
      const reading = readActor(reviveActor(recording), { rules: label.edition });
      const comparisons = compareWithRecording(recording, reading.profile);
      const entry = label.edition === "2014" && label.kind === "monster" ? valueAt(oracle, label.slug) : undefined;
      return { ...label, reading, comparisons, oracle: agreesWithOracle(entry, reading.profile) };
    } catch (error) {
      if (!(error instanceof TacticianError)) throw error;
      return { ...label, comparisons: [] };
    }
  });
}

/** Each monster plans against the first level 1 fighter of its edition. */
export function withPlans(specimens: readonly Specimen[]): Specimen[] {
  return specimens.map((specimen) => {
    const { reading, kind, edition } = specimen;
    const opponent = specimens.find((other) => other.edition === edition && /-fighter-1$/.test(other.slug))?.reading;
    if (kind !== "monster" || !reading || !opponent) return specimen;
    return { ...specimen, plan: judgePlan(reading.profile, opponent.profile, edition) };
  });
}
