import type { Source } from "../source.js";
import type { MidiSettings } from "./settings.js";
import type { Activity, Roll, Token } from "./types.js";

const QUIET = { configure: false };
const NO_CARD = { create: false };

export interface WorkflowSetup {
  readonly activity: Activity;
  readonly targets: readonly Token[];
  readonly settings: MidiSettings;
  readonly options: Source;
  /** Stands for the prompt that a target's owner gets when it is hit. */
  readonly react: (target: Token) => Promise<unknown>;
}

/** One use of an activity after its card is posted. Each stage runs only if its own setting is on. */
export class Workflow {
  aborted = false;
  isCritical = false;
  hitTargets: Set<Token>;
  readonly saves = new Set<Token>();
  damageRolls: Roll[] = [];
  otherDamageRolls: Roll[] = [];
  readonly #setup: WorkflowSetup;

  constructor(setup: WorkflowSetup) {
    this.#setup = setup;
    this.hitTargets = new Set(setup.targets);
  }

  async run(): Promise<void> {
    const { activity } = this.#setup;
    if (activity.type === "attack") await this.#attack();
    if (this.hitTargets.size === 0) return;
    this.damageRolls = await this.#rollDamage(activity, this.isCritical);
    this.otherDamageRolls = await this.#rollDamage(activity.otherActivity, false);
    for (const target of this.hitTargets) {
      await this.#save(target);
      await this.#applyDamage(target);
      await this.#applyEffects(target);
    }
  }

  async #attack(): Promise<void> {
    const { activity, targets, settings, options, react } = this.#setup;
    const { advantage, disadvantage, attackMode } = options;
    const [roll] =
      (await activity.rollAttack({ advantage, disadvantage, attackMode, workflow: { attackMode } }, QUIET, {
        ...NO_CARD,
      })) ?? [];
    if (!roll || settings.autoCheckHit === "none") return;
    this.isCritical = roll.isCritical === true;
    const hits = ({ actor }: Token): boolean =>
      this.isCritical || (!roll.isFumble && roll.total >= actor.system.attributes.ac.value);
    for (const target of targets.filter(hits)) if (settings.gmDoReactions !== "none") await react(target);
    this.hitTargets = new Set(targets.filter(hits));
  }

  async #rollDamage(activity: Activity | undefined, isCritical: boolean): Promise<Roll[]> {
    if (!activity || activity.type === "utility" || activity.getDamageConfig({}).rolls.length === 0) return [];
    const { attackMode } = this.#setup.options;
    return (await activity.rollDamage({ isCritical, workflow: { attackMode } }, QUIET, { ...NO_CARD })) ?? [];
  }

  async #save(target: Token): Promise<void> {
    const { activity, settings } = this.#setup;
    const save = activity.save ?? activity.otherActivity?.save;
    if (!save || settings.autoCheckSaves === "none") return;
    const [ability] = save.ability;
    const [roll] = (await target.actor.rollSavingThrow({ ability }, QUIET, { ...NO_CARD })) ?? [];
    if (roll && roll.total >= save.dc.value) this.saves.add(target);
  }

  /** The damage of both activities arrives in one update. */
  async #applyDamage(target: Token): Promise<void> {
    const { activity, settings } = this.#setup;
    const spared = settings.autoApplyDamage === "yesCardNPC" && target.actor.type === "character";
    if (!settings.autoApplyDamage.startsWith("yes") || spared) return;
    const partsOf = (rolls: readonly Roll[], from: Activity | undefined): Source[] => {
      const saved = from?.save !== undefined && this.saves.has(target);
      const share = !saved ? 1 : from.damage?.onSave === "half" ? 0.5 : 0;
      return rolls.map(({ total, options: { type, properties } }) => ({
        value: Math.floor(total * share),
        type,
        properties: new Set(properties),
      }));
    };
    const damage = [...partsOf(this.damageRolls, activity), ...partsOf(this.otherDamageRolls, activity.otherActivity)];
    if (damage.length > 0) await target.actor.applyDamage(damage, {});
  }

  async #applyEffects(target: Token): Promise<void> {
    const { activity, settings } = this.#setup;
    if (settings.autoItemEffects === "off" || this.saves.has(target)) return;
    const [concentration] = activity.actor.concentration.effects;
    const copies = [activity, activity.otherActivity]
      .flatMap((from) => from?.applicableEffects ?? [])
      .map((effect) => ({
        ...effect.toObject(),
        disabled: false,
        flags: { dnd5e: { dependentOn: concentration?.uuid } },
      }));
    await target.actor.createEmbeddedDocuments("ActiveEffect", copies);
  }
}
