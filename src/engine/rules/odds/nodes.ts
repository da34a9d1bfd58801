/** An ability's impacts, compiled once into the flat list that the odds are worked out on. */
import type { AreaPlacement, Cover } from "../../board/types.js";
import type { Impact } from "../../model/ability.js";
import { damageIn, healingIn, ofKind } from "../../model/parts.js";
import type { DamagePart, Formula } from "../../model/vocabulary.js";
import { outcomeMechanic } from "../mechanics/outcome.js";
import type { Situation } from "../mechanics/requirement.js";
import { chanceToTakeHold, type TestPlace } from "../mechanics/test.js";
import { applies } from "./impacts.js";

export interface ImpactNode {
  readonly impact: Impact;
  /** Its place in the list. The ability's own impacts come first, and each other one after its parent. */
  readonly index: number;
  readonly parent?: ImpactNode;
  /** It is its parent's `otherwise`. */
  readonly isOtherwise: boolean;
  /** Of the fork that leads to it. */
  readonly chance: number;
  readonly onMiss: boolean;
  /** No saving throw stands above it, so a critical hit is still one here. */
  readonly keepsCritical: boolean;
  readonly damage: readonly DamagePart[];
  readonly healing: Formula | undefined;
  /** Of each, at most one happens. */
  readonly forks: ImpactNode[][];
  otherwise: ImpactNode | undefined;
}

const compiled = new WeakMap<readonly Impact[], readonly ImpactNode[]>();

function compile(impacts: readonly Impact[]): ImpactNode[] {
  const nodes: ImpactNode[] = [];
  const addNode = (impact: Impact, parent?: ImpactNode, chance = 1, isOtherwise = false): ImpactNode => {
    const node = {
      impact,
      index: nodes.length,
      parent,
      isOtherwise,
      chance,
      onMiss: parent ? parent.onMiss : impact.onMiss === true,
      keepsCritical: !parent || (parent.keepsCritical && passesOnCritical(parent.impact)),
      damage: damageIn(impact),
      healing: healingIn(impact),
      forks: [],
      otherwise: undefined,
    };
    nodes.push(node);
    return node;
  };
  for (const impact of impacts) addNode(impact);
  for (const node of nodes) {
    const { outcomes, test, otherwise } = node.impact;
    for (const outcome of outcomes) {
      const fork = outcomeMechanic(outcome).forks?.(outcome);
      if (fork) node.forks.push(fork.map(({ impact, chance }) => addNode(impact, node, chance)));
    }
    if (test && otherwise) node.otherwise = addNode(otherwise, node, 1, true);
  }
  return nodes;
}

export function nodesOf(impacts: readonly Impact[]): readonly ImpactNode[] {
  let nodes = compiled.get(impacts);
  if (!nodes) compiled.set(impacts, (nodes = compile(impacts)));
  return nodes;
}

/** It falls on the ability's owner, as it or an impact above it says. */
export function fallsOnOwner({ impact, parent }: ImpactNode): boolean {
  return impact.on === "self" || (parent !== undefined && fallsOnOwner(parent));
}

export function rootOf(node: ImpactNode): ImpactNode {
  return node.parent ? rootOf(node.parent) : node;
}

/** Whether a critical hit is still one for what the impact brings. */
export function passesOnCritical({ test }: Impact): boolean {
  return test?.kind !== "save" && test?.kind !== "critical";
}

/** Whether a critical hit doubles its dice. */
export function isDoubled(impact: Impact): boolean {
  return passesOnCritical(impact) && !ofKind(impact.outcomes, "heal") && !ofKind(impact.outcomes, "temporaryHp");
}

export interface HoldRules {
  /** Whether an impact can happen at all. */
  readonly admits?: (impact: Impact, situation: Situation) => boolean;
  readonly coverOf?: (impact: Impact) => Cover | undefined;
  readonly placement?: AreaPlacement;
}

/** For each node, the chance that its test takes hold once it is reached; negative if it cannot happen. */
export function holdsOf(
  nodes: readonly ImpactNode[],
  situation: Situation,
  { admits = applies, coverOf, placement }: HoldRules = {},
): number[] {
  const holds: number[] = [];
  for (const node of nodes) {
    const { impact, parent } = node;
    // What falls on the owner has its requirements tested against the target, and all that it holds against the owner.
    const given = parent && fallsOnOwner(parent) ? { ...situation, target: situation.self } : situation;
    if ((parent && holds[parent.index]! < 0) || !admits(impact, given)) holds.push(-1);
    else if (!impact.test) holds.push(1);
    else if (fallsOnOwner(node)) {
      holds.push(chanceToTakeHold({ ...situation, target: situation.self }, placeOf(node)));
    } else holds.push(chanceToTakeHold(situation, placeOf(node, coverOf, placement)));
  }
  return holds;
}

function placeOf(
  { impact, parent, isOtherwise }: ImpactNode,
  coverOf?: HoldRules["coverOf"],
  placement?: AreaPlacement,
): TestPlace {
  const enclosing = parent && !isOtherwise ? placeOf(parent, coverOf) : undefined;
  return { impact, cover: coverOf?.(impact), placement, enclosing };
}

export interface Reached {
  readonly node: ImpactNode;
  readonly impact: Impact;
  /** That its test is made. */
  readonly tried: number;
  /** That it takes full hold. */
  readonly chance: number;
}

/** Each impact that can happen, with its chances. `hit` and `miss` are those of an attack roll. */
export function reachedOf(nodes: readonly ImpactNode[], holds: readonly number[], hit = 1, miss = 0): Reached[] {
  const tries: number[] = [];
  const reached: Reached[] = [];
  for (const node of nodes) {
    const { impact, index, parent } = node;
    const above = parent && holds[parent.index]!;
    const tried = parent
      ? tries[parent.index]! * (node.isOtherwise ? 1 - above! : above!) * node.chance
      : node.onMiss
        ? miss
        : hit;
    tries.push(tried);
    if (holds[index]! >= 0) reached.push({ node, impact, tried, chance: holds[index]! * tried });
  }
  return reached;
}

/** The same for impacts that need no attack roll. */
export function reachedBy(impacts: readonly Impact[], situation: Situation): Reached[] {
  const nodes = nodesOf(impacts);
  return reachedOf(nodes, holdsOf(nodes, situation));
}
