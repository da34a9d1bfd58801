/** Parts of an ability that the schemas allow, but that could never do anything. */
import { distributionOf } from "../../../engine/dice/odds.js";
import type { Repertoire } from "./rows.js";

type Node = Readonly<Record<string, unknown>>;

export interface IdlePart {
  readonly path: readonly string[];
  readonly why: "idle" | "trigger" | "reaction" | "legendary" | "aim" | "value";
}

/** A part that has one of these lists is nothing without an entry in it. */
const NEEDED = ["parts", "types", "to", "ids", "rows", "options", "holds", "abilities"];
/** The number or the dice of these kinds are all that they do. */
const AMOUNTS = ["bonus", "feet"];
const BY_AMOUNT = ["ac", "push", "armor", "addToRoll", "reel", "rush"];

const isEmpty = (value: unknown): boolean => value === undefined || (Array.isArray(value) && value.length === 0);

/** It never comes to more than 0. */
export function isNil(formula: unknown): boolean {
  if (typeof formula !== "string") return false;
  const { min, chances } = distributionOf(formula);
  return min + chances.length - 1 <= 0;
}

function actionFault(action: Node): IdlePart["why"] | undefined {
  const aim = (action.targeting as Node).type;
  if (action.cost === "reaction" && !action.when) return "trigger";
  if (action.cost !== "reaction" && action.when) return "reaction";
  if (action.cost === "legendary" && !JSON.stringify(action.spends ?? []).includes("legact")) return "legendary";
  if (action.attack && aim !== "creatures") return "aim";
  const moves = !isEmpty(action.maneuvers) || action.movement !== undefined || aim === "teleport";
  return isEmpty(action.impacts) && !moves ? "idle" : undefined;
}

function isIdle(node: Node): boolean {
  const { kind } = node;
  if ("outcomes" in node) return isEmpty(node.outcomes) && !node.otherwise;
  if (!kind && "id" in node && "name" in node) return isEmpty(node.conditions) && isEmpty(node.modifiers);
  if (kind !== "table" && isNil(node.formula)) return true;
  if (!kind) return false;
  if (kind === "roll") return !node.mode && !node.bonus && !node.critical;
  if (kind === "speed") return !node.feet && (node.factor ?? 1) === 1;
  if (BY_AMOUNT.includes(kind as string)) return AMOUNTS.some((key) => node[key] === 0);
  if (kind === "zone") {
    const strikes = !isEmpty(node.impacts) && !isEmpty(node.events);
    return (
      !strikes &&
      Object.keys(node).every((key) => ["kind", "area", "affects", "events", "impacts"].includes(key) || !node[key])
    );
  }
  return [...NEEDED, "impacts", "conditions"].some((key) => node[key] !== undefined && isEmpty(node[key]));
}

function faultOf(node: Node, { actions, resources }: Repertoire): IdlePart["why"] | undefined {
  if ("cost" in node && "targeting" in node) return actionFault(node);
  if (node.kind === "use" && !actions.some(([key]) => key === node.key)) return "value";
  if ("resource" in node && !resources.some(([key]) => key === node.resource)) return "value";
  if (node.kind === "gmTask" && node.task === "") return "value";
  return isIdle(node) ? "idle" : undefined;
}

/** The first one in a valid action or trait, apart from those that stand in `known`, a JSON text. */
export function idlePartOf(value: unknown, known: string, repertoire: Repertoire): IdlePart | undefined {
  if (typeof value !== "object" || value === null) return undefined;
  const why = Array.isArray(value) ? undefined : faultOf(value as Node, repertoire);
  if (why && !known.includes(JSON.stringify(value))) return { path: [], why };
  for (const [key, each] of Object.entries(value)) {
    const inner = idlePartOf(each, known, repertoire);
    if (inner) return { ...inner, path: [key, ...inner.path] };
  }
  return undefined;
}
