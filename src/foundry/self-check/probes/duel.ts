/** The two scratch tokens, as the adapter reads them and the executor plays them. */
import { withoutWorkflows } from "../../../dnd5e/midi/index.js";
import type { SystemToken } from "../../../dnd5e/perform/documents.js";
import { readEffects } from "../../../dnd5e/perform/effects/effects.js";
import { type MessageFacts, readMessage } from "../../../dnd5e/perform/messages.js";
import { createSystemTable, type SystemTable } from "../../../dnd5e/perform/table.js";
import { readActor } from "../../../dnd5e/read/actor.js";
import { type Message, message, TacticianError } from "../../../engine/message.js";
import type { Action } from "../../../engine/model/action.js";
import { newCombatant } from "../../../engine/rules/creature/creature.js";
import type { Combatant } from "../../../engine/model/state.js";
import type { ActionStep } from "../../../engine/model/turn.js";
import { rulesEdition } from "../../host/host.js";
import { demand, overhear } from "../probe.js";
import type { Stage } from "../scratch.js";
import { systemToken } from "../../host/documents.js";

export class Duel {
  readonly attackerId: string;
  readonly targetId: string;
  readonly tokens: readonly SystemToken[];
  readonly table: SystemTable;
  /** What the table has for the GM's summary. */
  readonly lines: Message[] = [];

  constructor({ attacker, target }: Pick<Stage, "attacker" | "target">) {
    this.attackerId = attacker.uuid;
    this.targetId = target.uuid;
    this.tokens = [attacker, target].map(systemToken);
    const table = createSystemTable({ tokenOf: this.tokenOf, report: (line) => this.lines.push(line) });
    this.table = withoutWorkflows(table, this.tokenOf);
  }

  readonly tokenOf = (id: string): SystemToken | undefined => this.tokens.find(({ uuid }) => uuid === id);

  creature(id: string): Combatant {
    const actor = this.tokenOf(id)?.actor;
    const { profile, vitals } = readActor(actor, { rules: rulesEdition() });
    const place = { id, side: "monsters", profile, position: { x: 0, y: 0, z: 0 } } as const;
    return newCombatant({ ...place, ...vitals, effects: readEffects(actor) });
  }

  action(id: string, spellLevel?: number): Action {
    const { actions } = this.creature(this.attackerId).profile;
    const action = actions.find((candidate) => candidate.id === id && candidate.spellLevel === spellLevel);
    if (!action) throw new TacticianError(message("SelfCheck.unread", { id }));
    return action;
  }

  stepOf({ key, id, cost }: Action): ActionStep {
    return { type: "action", key, id, cost, targets: [this.targetId] };
  }

  async begin(action: Action): Promise<void> {
    demand({ use: [await this.table.begin({ id: this.attackerId, action, step: this.stepOf(action) }), "begun"] });
  }
}

/** What was posted to chat while `work` ran. A message that the module cannot read has no facts. */
export async function chatDuring(work: () => Promise<unknown>): Promise<(MessageFacts | undefined)[]> {
  return (await overhear(["createChatMessage"], work)).map(({ details: [posted] }) => readMessage(posted as object));
}
