import { LIGHT_LEVELS } from "../../../board/lighting.js";
import { list, oneOf } from "../../../model/shapes.js";
import { lightOn } from "../../perception/light.js";
import { negatable, who, whoIn } from "../requirement-parts.js";
import type { RequirementMechanic } from "../requirement.js";

/** The creature is in one of these. Magical darkness is `dark`, and a typical round is `bright`. */
const schema = negatable("light", { levels: list(oneOf(LIGHT_LEVELS)), who });

export const mechanic: RequirementMechanic<typeof schema> = {
  schema,
  holds({ levels, who }, situation) {
    const light = situation.typical ? "bright" : lightOn(situation.state, whoIn(situation, who));
    return levels.includes(light === "magical-darkness" ? "dark" : light);
  },
};
