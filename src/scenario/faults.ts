import type { BaseIssue } from "valibot";
import { type Message, message } from "../engine/message.js";

const MAX_QUOTED = 60;

const KINDS: Readonly<Record<string, Message>> = {
  string: message("Scenario.kind.text"),
  number: message("Scenario.kind.number"),
  integer: message("Scenario.kind.wholeNumber"),
  boolean: message("Scenario.kind.flag"),
  array: message("Scenario.kind.list"),
  strict_object: message("Scenario.kind.object"),
  custom: message("Scenario.kind.object"),
  record: message("Scenario.kind.object"),
  check: message("Scenario.kind.formula"),
};

function quoted(value: unknown): string {
  const json = typeof value === "number" ? String(value) : JSON.stringify(value);
  return json.length > MAX_QUOTED ? `${json.slice(0, MAX_QUOTED)}…` : json;
}

/** Such as `tokens[2].at`. */
function placeOf({ path }: BaseIssue<unknown>): string {
  const parts = (path ?? []).map(({ key }) => (typeof key === "number" ? `[${key}]` : `.${String(key)}`));
  return parts.join("").replace(/^\./, "");
}

/** What a schema found wrong, as a sentence that names the place and the value. */
export function faultOf(issue: BaseIssue<unknown>): Message {
  const place = placeOf(issue);
  if (issue.expected === "never") return message("Scenario.unknownKey", { place });
  if (issue.input === undefined) return message("Scenario.missingKey", { place });

  const found = quoted(issue.input);
  const limit = String(issue.requirement);
  switch (issue.type) {
    case "min_value":
      return message("Scenario.tooSmall", { place, found, limit });
    case "max_value":
      return message("Scenario.tooLarge", { place, found, limit });
    case "min_length":
      return message("Scenario.tooShort", { place, count: issue.received, limit });
    case "max_length":
      return message("Scenario.tooLong", { place, count: issue.received, limit });
    case "non_empty":
      return message("Scenario.empty", { place });
  }
  const choices = (issue.expected ?? "").replace(/^\(|\)$/g, "").split(" | ");
  const expected = KINDS[issue.type] ?? message("Scenario.kind.choice", { choices });
  return message("Scenario.wrongValue", { place, found, expected });
}
