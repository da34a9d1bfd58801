import { bestiaryActor } from "../bestiary/index.js";
import { actorSource } from "../host/dnd5e/index.js";
import { effectIdOf, STATUS_EFFECTS } from "../host/dnd5e/statuses.js";
import { OWNERSHIP_LEVELS } from "../host/documents/document.js";
import { DISPOSITIONS } from "../host/documents/dispositions.js";
import { USER_ROLES } from "../host/documents/user.js";
import { diffObject, expandObject, mergeObject, overTheWire, type Source } from "../host/source.js";
import { listOf, type WorldData } from "../host/store.js";
import { lightDataOf, rotationOf } from "./light-source.js";
import { Layout, sceneSource } from "./scene-source.js";
import { rowsOf, type TableSpec, type TokenSpec } from "./table-spec.js";

const SIDE_DISPOSITIONS = {
  monsters: DISPOSITIONS.HOSTILE,
  party: DISPOSITIONS.FRIENDLY,
  neutral: DISPOSITIONS.NEUTRAL,
};

/** The first combatant's. Those after it count down, past the 20 at which a lair acts. */
const TOP_INITIATIVE = 22;

function baseActorOf({ actor }: TokenSpec, rules: string): Source | undefined {
  if (actor === undefined) return undefined;
  return overTheWire(actorSource(typeof actor === "string" ? bestiaryActor(actor, rules) : actor));
}

function statusSource(id: string): Source {
  const { name = id, statuses = [] } = STATUS_EFFECTS.find((status) => status.id === id) ?? {};
  return { _id: effectIdOf(id), name, statuses: [id, ...statuses] };
}

function asItStands(base: Source, { hp, statuses = [], effects = [], owner }: TokenSpec): Source {
  const actor = structuredClone(base);
  if (hp !== undefined) mergeObject(actor, expandObject({ "system.attributes.hp.value": hp }));
  if (owner) actor.ownership = { [owner]: OWNERSHIP_LEVELS.OWNER };
  listOf(actor, "ActiveEffect").push(...statuses.map(statusSource), ...effects);
  return actor;
}

/** Copies of one unlinked actor share a base actor, and so an actor id. */
function placeToken(spec: TokenSpec, rules: string, layout: Layout, actors: Map<unknown, Source>): Source {
  const base = baseActorOf(spec, rules);
  const { width = 1, height = 1 } = (base?.prototypeToken ?? {}) as Source;
  const isCharacter = base?.type === "character";
  const token: Source = {
    _id: spec.id,
    name: spec.name ?? base?.name ?? spec.id,
    ...layout.cornerOf(spec.at),
    elevation: (spec.at[2] ?? 0) * layout.grid.distance,
    width: spec.span ?? width,
    height: spec.span ?? height,
    disposition: SIDE_DISPOSITIONS[spec.side ?? (isCharacter ? "party" : "monsters")],
    hidden: spec.hidden ?? false,
    actorLink: spec.linked ?? isCharacter,
    flags: spec.flags ?? {},
    ...(spec.light && { light: lightDataOf(spec.light), rotation: rotationOf(spec.light) }),
    ...(spec.fields && overTheWire(spec.fields)),
  };
  if (!base) return token;
  const standing = asItStands(base, spec);
  if (token.actorLink) {
    actors.set(spec.id, { ...standing, _id: spec.id });
    return { ...token, actorId: spec.id };
  }
  const shared = actors.get(base._id) ?? base;
  const flags = diffObject((shared.flags ?? {}) as Source, (base.flags ?? {}) as Source);
  actors.set(base._id, shared);
  return { ...token, actorId: base._id, actors: [{ ...standing, flags }] };
}

/** A world with one scene and one combat. */
export function worldData(spec: TableSpec): WorldData {
  const { rules = "2014", users = ["gm"] } = spec;
  const layout = new Layout(rowsOf(spec), spec.grid);
  const actors = new Map<unknown, Source>();
  const tokens = spec.tokens.map((token) => placeToken(token, rules, layout, actors));
  const scene: Source = { ...sceneSource(spec, layout), tokens };
  const combatants = tokens.map(({ _id, actorId, hidden }, index) => {
    return { _id, tokenId: _id, sceneId: scene._id, actorId, hidden, initiative: TOP_INITIATIVE - 2 * index };
  });
  const progress = spec.turn && { round: spec.turn.round, turn: tokens.findIndex(({ _id }) => _id === spec.turn?.id) };
  const settings = {
    "dnd5e.rulesVersion": rules === "2024" ? "modern" : "legacy",
    "core.gridDiagonals": spec.grid?.diagonals ?? 0,
    ...spec.settings,
  };
  return {
    settings: Object.entries(settings).map(([key, value]) => ({ _id: key, key, value: JSON.stringify(value) })),
    users: users.map((id) => ({
      _id: id,
      name: id,
      role: id.startsWith("gm") ? USER_ROLES.GAMEMASTER : USER_ROLES.PLAYER,
    })),
    actors: [...actors.values()],
    scenes: [scene],
    combats: [
      { _id: "combat", scene: scene._id, active: true, combatants, flags: spec.combatFlags ?? {}, ...progress },
    ],
    messages: [],
  };
}
