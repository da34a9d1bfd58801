/** Armour and weapons that corrode. The GM is told to mark the item. */
import { type Phrase, saying } from "../phrase.js";
import { If } from "../../../../engine/model/build.js";
import { ofKind } from "../../../../engine/model/parts.js";
import { CORROSION } from "../../../../engine/model/idioms.js";
import { about, all, does, NOTHING, on } from "../steps.js";
import { type Step } from "../parsed-ability.js";

const corrodes: Step = ({ ability }) => ability.outcomes.some(({ others }) => ofKind(others, "gmTask"));

export const CORROSION_PHRASES: readonly Phrase[] = [
  ...saying(
    "statement",
    all(about("target"), does(CORROSION)),
    "(nonmagical armor worn by @other | if @other be wearing nonmagical metal armor) @chore - 1 penalty to the ac it offers",
  ),
  ...saying(
    "statement",
    all(
      on("struck", [If.attack("melee"), If.attack("weapon")]),
      about("target"),
      does({ kind: "gmTask", task: "corrodeWeapon" }),
    ),
    "any nonmagical [@damageTypes] weapon (@lore hits @self @flavour | takes a cumulative - 1 penalty @rest) @last",
  ),
  ...saying(
    "statement",
    corrodes,
    "(after dealing damage the weapon takes a permanent | the armor/weapon be destroyed if | if its penalty drops | the penalty can be removed) @rest",
  ),
  ...saying(
    "statement",
    NOTHING,
    "nonmagical ammunition [@lore hits @self] be destroyed @rest",
    "@me can eat through @rest",
  ),
];
