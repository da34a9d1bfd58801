/** A mock of Dice So Nice, whose dice roll until a test lets them rest. */
import type { Client, HostPlugin } from "./client.js";
import type { ChatMessage } from "./documents/chat-message.js";
import type { Source } from "./source.js";

export class DiceSoNiceMock implements HostPlugin {
  readonly id = "dice-so-nice";
  /** For each message whose dice are rolling, those who wait for them. */
  readonly rolling = new Map<string, (() => void)[]>();
  /** Without animations it stands for an older version, which never ends the wait for a message that showed none. */
  animates = true;

  install({ globals, hooks }: Client): void {
    hooks.on("createChatMessage", ({ id, rolls }: ChatMessage) => {
      if (this.animates && rolls.some(({ dice }) => dice.length > 0)) this.rolling.set(id, []);
    });
    (globals.game as Source).dice3d = {
      waitFor3DAnimationByMessageID: (id: string) => new Promise<void>((rest) => this.rolling.get(id)?.push(rest)),
    };
  }

  rest(): void {
    for (const waiting of this.rolling.values()) for (const rest of waiting) rest();
    this.rolling.clear();
  }
}
