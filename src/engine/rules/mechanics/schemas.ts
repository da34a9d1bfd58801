/** The schemas of whole abilities and effects, with every mechanic in them. Whatever validates one takes it from here. */

import { impactSchema } from "../../model/ability.js";
import { effectRulesSchema, effectTemplateSchema } from "../../model/effect.js";
import * as alterations from "./alterations/index.js";
import * as endings from "./endings/index.js";
import * as modifiers from "./modifiers/index.js";
import * as outcomes from "./outcomes/index.js";
import * as requirements from "./requirements/index.js";
import * as tests from "./tests/index.js";
import { bindSchemas } from "../../model/lazy.js";
import { list } from "../../model/shapes.js";
import { schemaOfKinds } from "./kinds.js";

export { actionSchema } from "../../model/action.js";
export { effectRulesSchema, effectSchema, effectTemplateEntries } from "../../model/effect.js";

bindSchemas({
  alteration: schemaOfKinds(alterations),
  effect: effectTemplateSchema,
  effectRules: effectRulesSchema,
  ending: schemaOfKinds(endings),
  impact: impactSchema,
  modifier: schemaOfKinds(modifiers),
  outcome: schemaOfKinds(outcomes),
  requirements: list(schemaOfKinds(requirements)),
  test: schemaOfKinds(tests),
});
