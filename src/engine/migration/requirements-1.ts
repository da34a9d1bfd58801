/** Version 1 wrote requirements as one object, with a key for each. */
import { If } from "../model/build.js";
import type { Requirement } from "../rules/mechanics/requirement.js";
import { as, entriesOf, isLoose, type Loose } from "./loose.js";

const either = (requirement: Requirement) => (wanted: unknown) => (wanted ? requirement : If.not(requirement));

const KEYS: Readonly<Record<string, (wanted: never) => Requirement>> = {
  maxSize: If.size,
  largerThan: (size) => If.not(If.size(size)),
  creatureTypes: (types) => ({ kind: "creatureType", types }),
  notCreatureTypes: (types) => ({ kind: "creatureType", types, not: true }),
  targetHas: If.has,
  targetLacks: (conditions) => If.not(If.has(conditions)),
  selfLacks: (conditions) => If.not(If.has(conditions, "self")),
  targetBears: If.marked,
  selfBears: If.bears,
  grappledBySelf: either(If.grappled()),
  grapplesSelf: either(If.grappled("self")),
  borneByFewerThan: (limit: Loose) => If.marksFewer(as(limit.id), as(limit.count)),
  targetYetToAct: either(If.is("yetToAct")),
  holdsFewerThan: If.holdsFewer,
  targetWounded: either(If.is("wounded")),
  targetBloodied: either(If.bloodied()),
  selfBloodied: either(If.bloodied("self")),
  targetHpAtMost: If.hp,
  targetHpAbove: (hp) => If.not(If.hp(hp)),
  targetIsSource: either(If.is("isSource")),
  targetSeesSelf: either(If.sees()),
  charged: If.charged,
  notCharged: (feet) => If.not(If.charged(feet)),
  advantage: either(If.advantage()),
  allyBesideTarget: either(If.is("allyBeside")),
  sneak: either(If.sneak()),
  attackKind: If.attack,
  weapon: either(If.attack("weapon")),
  properties: (properties) => ({ kind: "properties", properties }),
  magical: either(If.is("magical")),
  abilities: (abilities) => ({ kind: "saveOf", abilities }),
  against: (conditions) => ({ kind: "saveAgainst", conditions }),
  sunlight: either(If.is("sunlight")),
  firstRound: either(If.is("firstRound")),
};

export function requirementsFromVersion1(old: unknown): Requirement[] {
  if (!isLoose(old)) return entriesOf(old);
  return Object.entries(old).flatMap(([key, wanted]) => {
    if (wanted === undefined || wanted === null) return [];
    return Object.hasOwn(KEYS, key) ? KEYS[key]!(as(wanted)) : as({ kind: key });
  });
}
