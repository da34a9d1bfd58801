/** Several heads, and more reactions than one. */
import type { Heads } from "../../../../engine/rules/mechanics/modifiers/heads.js";
import type { Step } from "../parsed-ability.js";
import { phrase, type Phrase, saying } from "../phrase.js";
import { by } from "../steps.js";
import { always } from "./triggers.js";

type Open<Shape> = { -readonly [Key in keyof Shape]: Open<Shape[Key]> };

declare module "../parsed-ability.js" {
  interface Draft {
    /** The modifier that the sentences about heads fill in. */
    heads?: Open<Heads>;
  }
}

declare module "../meanings.js" {
  interface Meanings {
    forOpportunity: true;
  }
}

const ofHeads =
  (change: (heads: Open<Heads>) => unknown): Step =>
  ({ heads }) =>
    heads !== undefined && change(heads);

const MOST = 100;
const extra = (count: number | undefined, opportunityOnly: true | undefined): Step | undefined =>
  count !== undefined && (count < 1 || count > MOST)
    ? undefined
    : always({ kind: "extraReactions", ...(count && { count }), ...(opportunityOnly && { opportunityOnly }) });
const severs = (damage: number): Step => ofHeads((heads) => damage > 0 && (heads.severedBy = damage));

export const HEADS: readonly Phrase[] = [
  phrase("predicate", "have <number> [@thing] heads", (count) =>
    count > 1 && count <= MOST
      ? by("self", (draft) => always((draft.heads = { kind: "heads", count }))(draft))
      : undefined,
  ),
  ...saying(
    "fact",
    (who, draft) => (who === "self" && draft?.heads ? [{ kind: "manyHeaded" }] : undefined),
    "have more than 1 head",
  ),
  phrase(
    "statement",
    "when/if @me takes <number> (or more damage | damage or more) in/on a single turn 1 of its heads (dies | be severed)",
    severs,
  ),
  ...saying(
    "statement",
    ofHeads(() => true),
    "if all [of] its heads die @me dies",
    "@me dies if all [of] its heads be dead",
  ),
  phrase(
    "statement",
    "at the end of [each of] its turns [when it have at least 1 living head] @me grows/regrows <number> heads for each of its heads that died since its last turn [unless it have taken <damageTypes> damage since its last turn]",
    (each, unless = []) =>
      each >= 1 && each <= 10 ? ofHeads((heads) => (heads.regrows = { each, unless: [...unless] })) : undefined,
  ),
  phrase("predicate", "regains <number> hp for each head regrown [in this way]", (hp) =>
    ofHeads(({ regrows }) => !!regrows && (regrows.healsEach = hp)),
  ),
  phrase("predicate", "regains <number> hp when it grows new heads", (hp) =>
    ofHeads(({ regrows }) => !!regrows && (regrows.heals = hp)),
  ),

  ...saying("forOpportunity", true, "that [can] (be used only | only be used) (for | to make) opportunity attacks"),
  phrase(
    "statement",
    "for each head @me have beyond 1 @me gets/have/gains a/1 extra reaction [<forOpportunity>]",
    (only) => extra(undefined, only),
  ),
  phrase("predicate", "gets/have/gains (a | <number>) extra reactions [<forOpportunity>]", (count, only) =>
    extra(count ?? 1, only),
  ),
];
