import { Grant, If, Until } from "../../../model/build.js";
import type { EffectTemplate } from "../../../model/effect.js";
import { kind } from "../../../model/shapes.js";
import { applyEffect } from "../../procedure/effects.js";
import type { OutcomeMechanic } from "../outcome.js";

/** The Help action: until the owner's next turn, the next attack roll that another makes against the target has advantage. */
const schema = kind("distract", {});

export const DISTRACTED: EffectTemplate = {
  id: "help",
  name: "",
  modifiers: [Grant.roll({ on: "attacked", mode: "advantage", if: [If.not(If.is("isSource"))] })],
  ends: [Until.after("attacked"), Until.turn("source", "start")],
};

export const mechanic: OutcomeMechanic<typeof schema> = {
  schema,
  perform: (_, { id, context }) => applyEffect(id, DISTRACTED, context.id),
};
