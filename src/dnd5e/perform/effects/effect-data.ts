/** The data of a new ActiveEffect, in the shape of the Foundry and dnd5e that are running. */
import { message } from "../../../engine/message.js";
import { concentrationOf, CONCENTRATING } from "../concentration.js";
import { valueAt, type Data, type SystemActor } from "../documents.js";
import { changesFor } from "./effect-changes.js";
import { effectFlag, type StoredEffect } from "./effect-flag.js";
import { isCondition } from "./effects.js";
import { host, isSystemSix, localize, statusDefinition, type StatusDefinition, isFoundryFourteen } from "../host.js";
import { ofKind } from "../../../engine/model/parts.js";
import { needsConcentration } from "../../../engine/rules/mechanics/endings/concentration.js";
import { asMessage, nameOfEffect } from "../../../engine/rules/creature/names.js";
import { READY } from "../../../engine/rules/economy/ready.js";

const DEFAULT_ICON = "icons/svg/aura.svg";
/** Foundry 14's `ACTIVE_EFFECT_SHOW_ICON.ALWAYS` and `NEVER`. */
const ALWAYS_SHOW_ICON = 2;
const NEVER_SHOW_ICON = 0;

/**
 * The rules end an effect at the exact moment. The host's own duration is never shorter, and clears the effect away if
 * the fight stops first.
 */
function timeOf({ ends }: StoredEffect): Data {
  const turn = ofKind(ends, "turn");
  const rounds = turn && turn.count + (turn.edge === "end" ? 1 : 0);
  const { implementation } = host().ActiveEffect;
  if (!implementation.getEffectStart) {
    return { duration: { ...implementation.getInitialDuration().duration, ...(rounds && { rounds }) } };
  }
  const duration = rounds ? { value: rounds, units: "rounds" } : {};
  return { start: implementation.getEffectStart(), duration, showIcon: ALWAYS_SHOW_ICON };
}

/** The items of dnd5e 6 have kinds of change that could not be told from the effect's rules again, so there none is copied. */
function changesOf(effect: StoredEffect, original: Data | undefined): Data {
  if (isSystemSix()) return { changes: changesFor(effect) };
  const copied = valueAt(original, "system.changes");
  if (copied) return { system: { changes: copied } };
  return { changes: original?.changes ?? changesFor(effect) };
}

/** What the bearer's sheet shows of an effect that does not tell where it comes from: its condition and no more. */
function anonymous(status: StatusDefinition | undefined): Data {
  const name = status ? host().game.i18n.localize(status.name) : localize(message("Execution.unknownEffect"));
  return { name, img: status?.img ?? DEFAULT_ICON, description: "", origin: null };
}

/** `secret` keeps the giver from the bearer's players. */
export function effectData(
  bearer: SystemActor,
  effect: StoredEffect,
  giver: SystemActor | undefined,
  secret = false,
): Data {
  const { conditions = [], source, ends } = effect;
  const item = giver?.items.get(source?.itemId ?? "");
  const original = item?.effects.get(source?.effectId ?? "");
  const originalData = original?.toObject();
  const markers = [...(original?.statuses ?? [])].filter((id) => !isCondition(id) && id !== CONCENTRATING);
  const statuses = [...conditions.flatMap((id) => [id, ...(statusDefinition(id)?.statuses ?? [])]), ...markers];
  const status = statusDefinition(conditions[0] ?? "");
  const concentration = needsConcentration(effect) && giver ? concentrationOf(giver) : undefined;
  // The token HUD shows and toggles a condition only under its own id.
  const ownId = conditions.length === 1 && status?._id && !bearer.effects.get(status._id) ? status._id : undefined;
  // A token and the tracker show an icon for an effect with a duration, which would give an ambush away.
  const isUnmarked = effect.id === READY;
  const name = nameOfEffect(effect);
  // In dnd5e 6 the flag keeps an effect from expiring. One with a duration is temporary without it.
  const isTemporary = (!ofKind(ends, "turn") || !isFoundryFourteen()) && !isUnmarked;
  return {
    ...(ownId && { _id: ownId }),
    name: effect.name || (status ? host().game.i18n.localize(status.name) : localize(asMessage(name))),
    img: status?.img ?? originalData?.img ?? item?._source.img ?? DEFAULT_ICON,
    description: originalData?.description ?? "",
    origin: (concentration ?? item ?? giver)?.uuid,
    ...(secret && anonymous(status)),
    statuses: [...new Set(statuses)],
    ...changesOf(effect, originalData),
    ...(isUnmarked ? isFoundryFourteen() && { showIcon: NEVER_SHOW_ICON } : timeOf(effect)),
    flags: {
      ...effectFlag(effect),
      dnd5e: { ...(isTemporary && { isTemporary }), ...(concentration && { dependentOn: concentration.uuid }) },
    },
  };
}
