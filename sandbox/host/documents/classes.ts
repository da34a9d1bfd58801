import { ActiveEffect } from "./active-effect.js";
import { Actor } from "./actor.js";
import { AmbientLight } from "./ambient-light.js";
import { ChatMessage } from "./chat-message.js";
import { Combat } from "./combat.js";
import { Combatant } from "./combatant.js";
import { Item } from "./item.js";
import { MeasuredTemplate } from "./measured-template.js";
import { Region, RegionBehavior } from "./region.js";
import { Scene } from "./scene.js";
import { Setting } from "./setting.js";
import { TokenDocument } from "./token.js";
import { User } from "./user.js";
import { Wall } from "./wall.js";

export const DOCUMENT_CLASSES = {
  ActiveEffect,
  Actor,
  AmbientLight,
  ChatMessage,
  Combat,
  Combatant,
  Item,
  MeasuredTemplate,
  Region,
  RegionBehavior,
  Scene,
  Setting,
  Token: TokenDocument,
  User,
  Wall,
};

export type Documents = { [Type in keyof typeof DOCUMENT_CLASSES]: InstanceType<(typeof DOCUMENT_CLASSES)[Type]> };
