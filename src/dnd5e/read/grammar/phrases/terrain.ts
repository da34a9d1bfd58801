/** How a creature gets about: walls, webs, rock, water, difficult ground and the landscape. */
import { Grant } from "../../../../engine/model/build.js";
import type { Feature } from "../../../../engine/model/features.js";
import type { Step } from "../parsed-ability.js";
import { type Phrase, phrase, saying, table } from "../phrase.js";
import { about, all, by, grants, IN_DATA, NOTHING } from "../steps.js";
import type { Landscape } from "../../../../engine/model/vocabulary.js";

declare module "../meanings.js" {
  interface Meanings {
    unchecked: true;
    /** Kinds of difficult terrain, by dnd5e's keys. */
    soil: readonly string[];
    ground: readonly string[];
    landscape: readonly Landscape[];
    landscapes: readonly Landscape[];
  }
}

const has = (feature: Feature): Step => by("self", grants(Grant.feature(feature)));

export const TERRAIN: readonly Phrase[] = [
  ...table("predicate", {
    "can climb [difficult] [stone | earth or stone] surfaces [including @lore ceilings] @unchecked":
      has("spider-climb"),
    "ignores [all] movement restrictions caused by webs/webbing": all(
      has("web-walker"),
      grants({ kind: "blocks", ids: ["web"] }),
    ),
    "can breathe only underwater": has("water-breathing"),
    "[can] leaves a @lore tunnel in its wake": NOTHING,
    // Only ground that the GM has marked slows anyone, and no check is rolled for it.
    "can move across [and climb] @thing @unchecked": IN_DATA,
  }),
  ...saying("unchecked", true, "without (needing/have to make | making) a ability check"),
  ...table("soil", {
    ice: ["ice"],
    snow: ["snow"],
    plants: ["plants"],
    "rocks/rocky/stone": ["rocks"],
    mud: ["mud"],
    sand: ["sand"],
    "shallow water": ["liquid"],
    "any/earth/solid/magical/nonmagical/unworked/loose/gravel/debris/water/coral": [],
  }),
  phrase("ground", "<soil> [(and/or |) <ground>]", (first, more = []) => [...new Set([...first, ...more])]),
  // Any burrower gets through loose ground.
  phrase("predicate", "can burrow through <ground> [at half its burrow/burrowing speed]", (kinds) =>
    kinds.includes("rocks") ? has("earth-glide") : (draft) => draft.context.block.speeds.burrow > 0 && IN_DATA(draft),
  ),
  phrase(
    "statement",
    "difficult terrain composed/made/covered of/in <ground> doesn't cost @me extra movement",
    (terrain) => all(about("self"), grants({ kind: "passes", terrain })),
  ),
  ...table("landscape", {
    "forest/forested/jungle": ["forest"],
    grassland: ["grass"],
    "swamp/swampy/marsh/marshland": ["swamp"],
    "sandy/desert": ["sand"],
    "snow/snowy/ice/icy": ["snow"],
    rocky: ["rock", "cave"],
    cave: ["cave"],
  }),
  phrase("landscapes", "[a] <landscape> [terrain] [(and/or |) <landscapes>]", (first, more = []) => [
    ...new Set([...first, ...more]),
  ]),
  phrase("whereabouts", "in/on <landscapes>", (among) => () => [{ kind: "landscape", among }]),
  ...table("whereabouts", {
    flying: (who) => [{ kind: "aloft", who }],
    "(on | standing on | touching | in contact with) the ground": (who) => [{ kind: "aloft", who, not: true }],
  }),
  ...saying("statement", NOTHING, "while doing so @lore material it moves through [undisturbed @rest]"),
  phrase(
    "statement",
    "@my long jump be up to @feet and its high jump be up to <feet> with or without a running start",
    (high) => by("self", grants({ kind: "leap", high })),
  ),
];
