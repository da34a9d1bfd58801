/** How a creature gets about: walls, webs, rock, water and difficult ground. */
import { Grant } from "../../../../engine/model/build.js";
import type { Feature } from "../../../../engine/model/features.js";
import type { Step } from "../parsed-ability.js";
import { type Phrase, phrase, saying, table } from "../phrase.js";
import { all, by, grants, IN_DATA, NOTHING } from "../steps.js";

const has = (feature: Feature): Step => by("self", grants(Grant.feature(feature)));

export const TERRAIN: readonly Phrase[] = [
  ...table("predicate", {
    "can climb difficult surfaces [including (upside down on | along) ceilings] without (needing to make | making) a ability check":
      has("spider-climb"),
    "ignores movement restrictions caused by webs/webbing": all(
      has("web-walker"),
      grants({ kind: "blocks", ids: ["web"] }),
    ),
    "can breathe (only underwater | only water | underwater only)": has("water-breathing"),
    "can burrow through ([any] [nonmagical] unworked earth and/or stone | solid rock/stone [at half its burrow/burrowing speed])":
      has("earth-glide"),
    "leaves a @number feet (diameter | wide @number feet high) tunnel in its wake": NOTHING,
    // Only ground that the GM has marked slows anyone, and the sheet lists the kinds that do not.
    "can move across and climb icy surfaces without (needing to make | making) a ability check": IN_DATA,
  }),
  ...saying(
    "statement",
    NOTHING,
    "while doing so @me (doesn't disturb the material it moves through | can choose whether to leave the material it moves through undisturbed @rest)",
  ),
  phrase(
    "statement",
    "@my long jump be up to @feet and its high jump be up to <feet> with or without a running start",
    (high) => by("self", grants({ kind: "leap", high })),
  ),
];
