import { message, TacticianError } from "../../engine/message.js";
import { forPlaceOrders, type Orders, PLACE_ORDERS } from "../../engine/model/state.js";
import { sideOf, tacticsOf } from "../../foundry/flags.js";
import { MODULE_ID, type TokenDoc } from "../../foundry/host/host.js";
import { viewedMap } from "../../foundry/scene/scene-map.js";
import { attempt } from "../../foundry/client.js";
import { TacticianWindow, templatePath, type Field } from "../window.js";
import { tokenEntries } from "../token-names.js";
import { say } from "../wording.js";
import { changeTactics, explainMode, pickTactic, sharedChoices, tacticChoices, type Tactic } from "./tactic-fields.js";
import { valueAt } from "../../dnd5e/read/fields.js";
import type { TacticsHolder } from "../../foundry/host/flags.js";

const ordersOf = (token: TokenDoc): Orders => tacticsOf(token).orders ?? {};

/** Among the choices of a place: the one that is set, and each creature's own. The others are tokens, by UUID. */
const [KEPT, HERE] = ["kept", "here"];

/** Mode, temperament and standing orders for one NPC or several. Every change is saved at once. */
class TacticsWindow extends TacticianWindow {
  static override DEFAULT_OPTIONS = {
    id: "npc-tactician-tactics",
    window: { title: "NPCTACTICIAN.Tactics.title" },
    position: { width: 440, left: 200 },
  };
  static override PARTS = { tactics: { template: templatePath("tactics"), scrollable: [""] } };

  tokens: readonly TokenDoc[] = [];

  /** An unlinked token's own actor is a copy; the choice is meant for all its kind. */
  get #actors(): TacticsHolder[] {
    return [...new Set(this.tokens.flatMap((token) => token.baseActor ?? token.actor ?? []))];
  }

  protected override view(): object {
    const { tokens } = this;
    const orders = tokens.map(ordersOf);
    const isNamed = ({ uuid }: TokenDoc): boolean => orders.some(({ attack, guard }) => [attack, guard].includes(uuid));
    const scene = tokens[0]?.parent?.tokens.contents ?? [];
    const others = scene.filter(
      (token) => token.actor && !tokens.includes(token) && (!token.actor.statuses.has("dead") || isNamed(token)),
    );
    const entriesOf = (among: readonly TokenDoc[]): [string, string][] => tokenEntries(among, tokens[0]!);
    const checkbox = (values: unknown[]): object => ({ checked: values.every(Boolean), some: values.some(Boolean) });
    const allies = others.filter((other) => tokens.some((token) => sideOf(token) === sideOf(other)));
    const enemies = others.filter((other) => tokens.some((token) => sideOf(token) !== sideOf(other)));
    const order = (name: "attack" | "guard", among: readonly TokenDoc[]): object =>
      sharedChoices(
        [["", say("Tactics.nobody")], ...entriesOf(among)],
        orders.map((given) => given[name]),
      );
    return {
      names: tokens.map(({ name }) => name).join(", "),
      inEffect: say("Tactics.inEffect", { modes: [...new Set(tokens.map((token) => explainMode(token)))] }),
      rows: (["mode", "temperament"] as const).map((tactic) => ({
        label: say(`Tactics.${tactic}`),
        fields: [
          { name: `token.${tactic}`, level: say("Tactics.token"), choices: tacticChoices(tactic, tokens) },
          { name: `actor.${tactic}`, level: say("Tactics.actor"), choices: tacticChoices(tactic, this.#actors) },
        ],
      })),
      orders: [
        { name: "attack", label: say("Tactics.attack"), choices: order("attack", enemies) },
        { name: "guard", label: say("Tactics.guard"), choices: order("guard", allies) },
        ...PLACE_ORDERS.map((name) => ({
          name,
          label: say(`Tactics.${name}`),
          choices: sharedChoices(
            [
              ["", say("Tactics.nobody")],
              ...(orders.some((given) => given[name]) ? [[KEPT, say("Tactics.kept")] as [string, string]] : []),
              [HERE, say("Tactics.here")],
              ...entriesOf(scene).map(([uuid, name]): [string, string] => [uuid, say("Tactics.placeOf", { name })]),
            ],
            orders.map((given) => given[name] && KEPT),
          ),
        })),
      ],
      spare: entriesOf(enemies).map(([uuid, name]) => ({
        uuid,
        name,
        ...checkbox(orders.map(({ spare }) => spare?.includes(uuid))),
      })),
      secretDoors: checkbox(tokens.map((token) => tacticsOf(token).secretDoors)),
    };
  }

  protected override async onChange(field: Field): Promise<void> {
    const [level, tactic] = field.name.split(".");
    if (tactic) await pickTactic(tactic as Tactic, level === "token" ? this.tokens : this.#actors, field.value);
    else if (field.name === "secretDoors")
      await changeTactics(this.tokens, () => ({ secretDoors: (field as HTMLInputElement).checked }));
    else await attempt(() => this.#order(field as HTMLInputElement));
    this.present();
  }

  async #order({ name, value, checked }: HTMLInputElement): Promise<void> {
    if (value === KEPT) return;
    const map = value && PLACE_ORDERS.some((order) => order === name) ? await viewedMap() : undefined;
    const marker = map?.scene.tokens.find(({ uuid }) => uuid === value);
    if (marker && !map!.contains(marker)) throw new TacticianError(message("Tactics.offMap", { name: marker.name }));
    await changeTactics(this.tokens, (token) => {
      const orders = ordersOf(token);
      // The newer of two contrary orders stands.
      const spare = orders.spare?.filter((id) => id !== value) ?? [];
      const attack = orders.attack === value ? undefined : orders.attack;
      const changes: Record<string, Orders> = {
        attack: { attack: value || undefined, spare },
        spare: checked ? { attack, spare: [...spare, value] } : { spare },
        guard: { guard: value || undefined },
      };
      // A creature can be in only one place.
      const place = forPlaceOrders((order) => (order === name ? map?.positionOf(marker ?? token) : undefined));
      return { orders: { ...orders, ...(changes[name] ?? place) } };
    });
  }
}

let tactics: TacticsWindow | undefined;

export function openTactics(tokens: readonly TokenDoc[]): void {
  tactics ??= new TacticsWindow();
  tactics.tokens = tokens;
  tactics.present();
}

/** Also hears what another GM changes. */
export function onTacticsChange(listener: () => void): void {
  const onUpdate = (_: unknown, change: object): void => {
    if (valueAt(change, `flags.${MODULE_ID}.tactics`)) listener();
  };
  for (const hook of ["updateToken", "updateActor", "updateCombat"] as const) Hooks.on(hook, onUpdate);
  Hooks.on("updateSetting", listener);
}

export function registerTacticsWindow(): void {
  onTacticsChange(() => tactics?.isPresented && tactics.present());
  Hooks.on("deleteToken", (deleted: TokenDoc) => {
    if (!tactics?.isPresented) return;
    tactics.tokens = tactics.tokens.filter((token) => token !== deleted);
    tactics.present(tactics.tokens.length > 0);
  });
}
