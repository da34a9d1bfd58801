/** Version 1 of each file differs from version 2 only in its abilities. */
import { effectFromVersion1, profileFromVersion1 } from "./abilities-1.js";
import { converting, each } from "./loose.js";

const tokenOf = converting((token) => ({ ...token, effects: each(token.effects, effectFromVersion1) }));

export const scenarioFromVersion1 = converting(({ profiles, tokens, ...rest }) => ({
  ...rest,
  version: 2,
  tokens: each(tokens, tokenOf),
  profiles: converting((all) =>
    Object.fromEntries(Object.entries(all).map(([key, profile]) => [key, profileFromVersion1(profile)])),
  )(profiles),
}));

const combatantOf = converting((combatant) =>
  tokenOf({ ...combatant, profile: profileFromVersion1(combatant.profile) }),
);

export const replayFromVersion1 = converting((replay) => ({
  ...replay,
  version: 2,
  start: converting((state) => ({ ...state, combatants: each(state.combatants, combatantOf) }))(replay.start),
}));
