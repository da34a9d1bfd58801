/** A mock of Midi-QOL, and of the settings of Gambit's Premades, written from how their source behaves. */
import type { Client, HostPlugin } from "../client.js";
import { Activity as StandInActivity } from "../dnd5e/activity.js";
import { delay } from "../habits.js";
import { getProperty, type Source } from "../source.js";
import { changeActivities, stopsAtDialog } from "./activity.js";
import { DEFAULT_SETTINGS, type MidiSettings } from "./settings.js";
import type { Activity, Actor, Globals, Token } from "./types.js";
import { Workflow } from "./workflow.js";

export { FULL_AUTOMATION } from "./settings.js";

const REACTION_FLAG = "flags.midi-qol.actions.reaction";
const OVERRIDE = 5;

interface MidiUsage extends Source {
  readonly midiOptions: { readonly targetUuids: readonly string[]; readonly workflowOptions: Source };
}

export class MidiMock implements HostPlugin {
  readonly id = "midi-qol";
  readonly settings: MidiSettings;
  /** In `13.0.18`, an attack that is rolled outside a workflow gives no rolls. */
  version = "mock";
  /** How `completeActivityUse` goes wrong, if it does. */
  fault: "missing" | "throws" | "undefined" | "aborted" | undefined;
  /** Milliseconds between the card and the rolls, as when a player is slow to answer. */
  delayMs = 0;
  /** What a target's owner does at the prompt for a reaction. */
  react: (target: Token) => Promise<unknown> = () => Promise.resolve();
  /** The options of each call of `completeActivityUse`. */
  readonly calls: Source[] = [];
  /** Activities that were used in another way. Each starts a workflow that waits for someone to click its card. */
  strayUses = 0;
  readonly #gambits: readonly string[];
  #starting = false;

  /** `gambits` lists the settings of Gambit's Premades that are on. */
  constructor(settings: Partial<MidiSettings> = {}, gambits: readonly string[] = []) {
    this.settings = { ...DEFAULT_SETTINGS, ...settings };
    this.#gambits = gambits;
  }

  install({ globals }: Client): void {
    this.installOn(globals as unknown as Globals, StandInActivity.prototype);
  }

  /** `attackPrototype` is that of the host's attack activities. */
  installOn(globals: Globals, attackPrototype: object): void {
    const { modules, settings } = globals.game;
    modules.set(this.id, { id: this.id, active: true, version: "mock" });
    settings.register(this.id, "EnableWorkflow", { scope: "client", default: true });
    modules.set("gambits-premades", { id: "gambits-premades", active: this.#gambits.length > 0, version: "mock" });
    for (const key of ["Enable Opportunity Attack", "Enable Counterspell"]) {
      settings.register("gambits-premades", key, { scope: "world", default: this.#gambits.includes(key) });
    }
    changeActivities(attackPrototype as Activity);
    globals.Hooks.on("dnd5e.postUseActivity", () => {
      if (!this.#starting) this.strayUses++;
      this.#starting = false;
    });
    const complete = this.#complete.bind(this, globals);
    const api = {
      mock: this,
      configSettings: () => this.settings,
      hasUsedReaction: (actor: Actor) => getProperty(actor, REACTION_FLAG),
      setReactionUsed: (actor: Actor) => this.#setReactionUsed(actor),
    };
    const get = (): unknown => (this.fault === "missing" ? undefined : complete);
    globals.MidiQOL = Object.defineProperty(api, "completeActivityUse", { get });
  }

  /** It does nothing for an actor whose reactions are not enforced. */
  async #setReactionUsed(actor: Actor): Promise<void> {
    if (!["all", "displayOnly", actor.type].includes(this.settings.enforceReactions)) return;
    const changes = [{ key: REACTION_FLAG, mode: OVERRIDE, value: "true" }];
    await actor.createEmbeddedDocuments("ActiveEffect", [{ name: "Reaction used", changes }]);
  }

  async #complete(
    globals: Globals,
    activity: Activity,
    usage: MidiUsage,
    dialog: Source,
    message: Source,
  ): Promise<Workflow | undefined> {
    const { targetUuids, workflowOptions: options } = usage.midiOptions;
    this.calls.push(options);
    if (this.fault === "throws") throw new Error("the workflow broke");
    this.#starting = true;
    const used = await activity.use(usage, dialog, message);
    // The real call gives `undefined` after 90 seconds, with the resources spent and the workflow still open.
    if (!used || this.fault === "undefined" || stopsAtDialog(activity)) return undefined;
    const { scaling } = used.message.system;
    const item = scaling ? activity.item.clone({ "flags.dnd5e.scaling": scaling }, { keepId: true }) : activity.item;
    const targets = targetUuids.map((uuid) => globals.fromUuidSync(uuid) as Token);
    const { settings, react } = this;
    const workflow = new Workflow({
      activity: item.system.activities.get(activity.id),
      targets,
      settings,
      options,
      react,
    });
    if (this.delayMs > 0) await delay(this.delayMs);
    if (this.fault === "aborted") workflow.aborted = true;
    else await workflow.run();
    return workflow;
  }
}
