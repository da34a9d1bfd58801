/** Moving, the basic actions, and the use of the creature's other actions. */
import { If } from "../../../../engine/model/build.js";
import type { MovementMode } from "../../../../engine/model/vocabulary.js";
import { isBlank, type Step, type Use } from "../parsed-ability.js";
import { type Phrase, phrase, saying, table } from "../phrase.js";
import { about, all, by, happens, sets } from "../steps.js";
import { ofKind } from "../../../../engine/model/parts.js";

/** What the creature does as part of the whole ability cannot have a proviso of its own. */
function plainly(step: Step): Step {
  return by(
    "self",
    (draft) => (draft.sentence.when.length === 0 || !happens(draft)) && !draft.sentence.continues && step(draft),
  );
}

function moves(share: number, mode: MovementMode | undefined): Step {
  return plainly(({ ability, context: { block } }) => {
    const speed = mode ? block.speeds[mode] : block.speeds.walk || block.speeds.fly || block.speeds.swim;
    const feet = Math.floor(speed * share);
    // Of two ways to move, the shorter is within both.
    return (ability.movement = { ...ability.movement, feet: Math.min(feet, ability.movement?.feet ?? feet) });
  });
}

function moving(how: { safe?: true; approach?: true }): Step {
  return ({ ability }) =>
    ability.movement ? (ability.movement = { ...ability.movement, ...how }) : ability.teleport !== undefined;
}

function uses(use: Use, atTarget = false): Step {
  return (draft) => {
    const { ability, sentence, kind } = draft;
    if ((draft.subject !== "self" && !sentence.pronoun) || sentence.continues || sentence.result) return false;
    draft.subject = "self";
    const follows = kind === "attack" || ability.onHit !== undefined;
    // The same words knock the target prone, which is still there to be seen after the hit.
    const fells =
      sentence.when.length > 0 && draft.current.lasting.some(({ conditions }) => conditions.includes("prone"));
    if (ofKind(sentence.when, "critical")) return false;
    if (follows)
      return atTarget && ability.uses.push({ ...use, sameTarget: fells ? [If.has(["prone"])] : [...sentence.when] });
    const isPlain = ability.outcomes.every((outcome) => outcome.on === "self" || isBlank(outcome));
    const isRetort = sentence.when.every(({ kind }) => kind === "foiled");
    return (
      isPlain &&
      isRetort &&
      ability.uses.push({
        ...use,
        first: !ability.movement && !ability.teleport,
        ...(sentence.when.length > 0 && { sameTarget: [...sentence.when] }),
      })
    );
  };
}

declare module "../meanings.js" {
  interface Meanings {
    use: Use;
    share: number;
    gait: MovementMode;
    gear: true;
  }
}

const MOVEMENT: readonly Phrase[] = [
  ...table("share", { "half [of]": 0.5, twice: 2 }),
  ...table("gait", {
    "fly/flying": "fly",
    "swim/swimming": "swim",
    burrow: "burrow",
    "climb/climbing": "climb",
    walking: "walk",
  }),
  phrase(
    "predicate",
    "[can] [then] moves/flies/swims [up to] [<share>] its [full] [<gait>] speed [or @gait speed]",
    (share = 1, mode) => moves(share, mode),
  ),
  phrase("tail", "or [moves/flies] [up to] [<share>] [its] [<gait>] speed [if in the water]", (share = 1, mode) =>
    moves(share, mode),
  ),
  phrase("predicate", "[can] [then] moves/flies/leaps [up to] <feet>", (feet) => plainly(sets({ movement: { feet } }))),
  phrase("predicate", "jumps up to <feet> by spending <feet> of movement", (leap, price) =>
    plainly(sets({ movement: { feet: leap - price } })),
  ),
  ...saying("tail", moving({ safe: true }), "without provoking [a/any] opportunity [attacks]"),
  ...saying(
    "statement",
    moving({ safe: true }),
    "(this move/movement | when @me moves in this way it) doesn't provoke [a] opportunity attacks",
  ),
  ...saying(
    "tail",
    moving({ approach: true }),
    "[straight] toward a (enemy | [hostile/living] creature) [that] it can see/sense",
  ),
  ...saying("gear", true, "[along] with any/all [of its] equipment [(that |) @me be wearing or/and carrying]"),
  phrase(
    "predicate",
    "[can] [@flavour and] teleports [itself] [or a willing @noun within @feet of itself] [@gear] [up to] <feet> [@gear] [to a (unoccupied |) space (@me can see |)]",
    (teleport) => plainly(sets({ teleport })),
  ),
  phrase(
    "predicate",
    "[can] teleports [@gear] to a unoccupied space [(that |) @me can see] within <feet> [of @me]",
    (teleport) => plainly(sets({ teleport })),
  ),
  ...saying("lead", ({ ability }) => ability.teleport !== undefined, "before or after teleporting"),
  ...saying("lead", ({ ability }) => ability.movement !== undefined, "at the end of this movement"),
];

export const USES: readonly Phrase[] = [
  ...MOVEMENT,
  ...table("maneuver", { dash: "dash", disengage: "disengage", hide: "hide", dodge: "dodge" }),
  phrase("maneuvers", "[the] <maneuver> [action] [(or |) <maneuvers>]", (first, more = []) => [first, ...more]),
  phrase("predicate", "[can] takes/uses <maneuvers>", (choices) =>
    plainly(sets({ maneuvers: choices.map((each) => [each]) })),
  ),
  phrase("predicate", "[can] takes the <maneuver> and <maneuver> actions", (a, b) =>
    plainly(sets({ maneuvers: [[a, b]] })),
  ),

  phrase("use", "makes [a | <number>] <items> attack", (count, items) => ({ items, count })),
  phrase("use", "makes a/1 <item>", (items) => ({ items })),
  phrase("use", "makes a/1/another attack with <items>", (items) => ({
    items,
  })),
  ...table("use", {
    "makes a/1 attack": {},
    "makes a/1 [single] melee [weapon] attack": { kind: "melee" },
    "makes a/1 ranged [weapon] attack": { kind: "ranged" },
    "makes a/1 weapon attack": { kind: "weapon" },
    "casts a/1 cantrip": { kind: "cantrip" },
    "uses spellcasting": { kind: "spell" },
    "casts a/1 spell [from its list of @thing spells] [@thing a (spell slot | daily use | use of the spell) as normal]":
      { kind: "spell" },
  }),
  phrase("use", "uses/casts <items> [action/spell]", (items) => ({ items })),
  phrase("use", "uses @item to cast <items> on itself", (items) => ({ items, onSelf: true })),
  phrase("predicate", "[can] [then] <use> [if it be available]", (use) => uses(use)),
  phrase("predicate", "[can] [then] <use> against/on/at (it | @other)", (use) => uses(use, true)),
  phrase("unit", "or [it] <use>", (use) => ({
    step: all(
      about("self"),
      ({ ability }) => ability.uses.length > 0 || ability.movement !== undefined,
      uses(use),
      sets({ either: true }),
    ),
  })),
  phrase(
    "predicate",
    "[can] makes a/1 <items> attack against/at <creatures>",
    (items, { aim = {}, if: wanted = [], event }) =>
      event || aim.count
        ? undefined
        : all(
            uses({ items }),
            ({ ability }) => ability.target.push(...wanted, ...(aim.within ? [If.within(aim.within)] : [])) + 1,
          ),
  ),
  phrase("lead", "if (the/that attack | it) hits | on a hit", () => (draft) => {
    const isAttack =
      draft.kind !== "attack" && draft.ability.uses.length === 1 && !draft.ability.onHit && !draft.ability.trigger;
    return isAttack && Object.assign(draft, { aimed: true, subject: "target" }) && (draft.ability.onUse = true);
  }),
  phrase("lead", "when @me reduces a creature to 0 hp with <attack> [on its turn]", (kind) =>
    all(about("self"), sets({ priorAction: { outcome: "kill", ...(kind.length > 0 && { attackKind: "melee" }) } })),
  ),
  phrase(
    "predicate",
    "[@flavour and] reappears/reappearing in a unoccupied space [that] @me can see within <feet> [of @me]",
    (teleport) => plainly(sets({ teleport })),
  ),
];
