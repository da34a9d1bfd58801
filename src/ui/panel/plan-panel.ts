import type { TurnPath } from "../../engine/planning/plan.js";
import { combatantOf } from "../../engine/rules/creature/creature.js";
import * as commands from "../../foundry/commands.js";
import { display, watchDisplay, type Display } from "../../foundry/display.js";
import type { Command, CommandOffer } from "../../foundry/fight/offer.js";
import { findToken, localize, type TokenDoc } from "../../foundry/host/host.js";
import { readingOf } from "../../foundry/fight/readings.js";
import { canPress, pressIfEnabled, watchPresses } from "../controls/presses.js";
import { openCorrections } from "../corrections/corrections-window.js";
import { disagreementsView, pressFix } from "../corrections/disagreements.js";
import { attempt } from "../../foundry/client.js";
import { dangerGrades } from "../overlay/draw-danger.js";
import { hoveredPlan, peek } from "../overlay/overlay.js";
import { besideSidebar, countHidden, screenPointsOf } from "../placement.js";
import { TacticianWindow, templatePath, type Field } from "../window.js";
import { planCard, plansOnOffer, weighingCard } from "./plan-card.js";
import { assumptionsOf, openSceneSettings } from "../controls/scene-window.js";

function planAt(target: EventTarget | null): TurnPath | undefined {
  const { suggestion, whyNot } = display();
  const index = (target as Element | null)?.closest<HTMLElement>("[data-plan]")?.dataset.plan;
  return suggestion && index ? plansOnOffer(suggestion, whyNot)[Number(index)] : undefined;
}

function actingToken(): TokenDoc | undefined {
  const { suggestion } = display();
  const token = suggestion && findToken(suggestion.id);
  return token?.actor ? token : undefined;
}

function withActingToken(work: (token: TokenDoc) => unknown): Promise<void> {
  return attempt(() => {
    const token = actingToken();
    return token && work(token);
  });
}

async function fix(token: TokenDoc, button: HTMLElement): Promise<void> {
  await pressFix(token.actor!, readingOf(token).disagreements, button);
  panel?.present();
}

export function isPlaying({ activity, untilPlayer }: Display): boolean {
  return untilPlayer || activity === "running" || activity === "waiting";
}

/** A plan that is only being brought up to date stays as it is, or the panel would blink at every change. */
function isBusy(now: Display): boolean {
  return isPlaying(now) || (now.activity === "thinking" && !now.suggestion);
}

class PlanPanel extends TacticianWindow {
  static override DEFAULT_OPTIONS = {
    id: "npc-tactician-panel",
    window: { title: "NPCTACTICIAN.Panel.title" },
    actions: {
      runAll: PlanPanel.#press,
      runNextStep: PlanPanel.#press,
      moveOnly: PlanPanel.#press,
      skipTurn: PlanPanel.#press,
      stop: (): unknown => commands.stop(),
      undoStep: PlanPanel.#press,
      undoTurn: PlanPanel.#press,
      exportPosition: (): unknown => commands.exportPosition(),
      toggleDanger: (): unknown => commands.showDanger(!display().dangerShown),
      dismissNotice: (_: Event, button: HTMLElement): unknown => commands.dismissNotice(Number(button.dataset.notice)),
      correct: (): unknown => withActingToken((token) => openCorrections(token.actor!)),
      fix: (_: Event, button: HTMLElement): unknown => withActingToken((token) => fix(token, button)),
      scene: (): unknown => openSceneSettings(display().suggestion?.map.scene),
      choose: PlanPanel.#choose,
    },
  };
  static override PARTS = { panel: { template: templatePath("panel"), scrollable: [".scroller"] } };

  /** Choosing a plan puts another one under the pointer, which the GM has not asked to see. */
  #justChose = false;
  #settledOn: Pick<Display, "suggestion" | "whyNot" | "danger"> = {};
  /** What the buttons were drawn for. */
  #drawnOffer?: CommandOffer;

  static #press(this: PlanPanel, _: Event, button: HTMLElement): void {
    if (this.#drawnOffer) pressIfEnabled(button.dataset.action as Command, this.#drawnOffer);
  }

  static #choose(this: PlanPanel, _: Event, button: HTMLElement): void {
    const path = planAt(button);
    this.#justChose = true;
    if (path) void commands.choosePlan(path);
  }

  protected override view(): object {
    const now = display();
    const { suggestion, danger } = now;
    const busy = isBusy(now);
    const { commands = [], played } = now.offer ?? {};
    const token = actingToken();
    const unread = suggestion ? combatantOf(suggestion.state, suggestion.id).profile.unread : [];
    return {
      status: busy && now.status && localize(now.status),
      busy,
      untilPlayer: now.untilPlayer,
      can: Object.fromEntries(commands.map((command) => [command, !busy && canPress(command)])),
      undone: played && { step: localize(played.names.step), turn: localize(played.names.turn) },
      plan: suggestion && planCard(suggestion),
      assumed: suggestion && assumptionsOf(suggestion.state, suggestion.map),
      weighing: suggestion && !busy && weighingCard(suggestion, now.whyNot),
      unread: unread.map(({ name, why }) => ({ name, why: localize(why) })),
      disagreements: token && disagreementsView(token.actor!, readingOf(token).disagreements),
      dangerShown: now.dangerShown,
      legend: danger && dangerGrades(danger).map((values) => [...new Set([values[0], values.at(-1)])].join("–")),
      notices: now.notices.map(({ id, level, text }) => ({ id, level, text: localize(text) })),
    };
  }

  protected override _onRender(): Promise<void> {
    const root = this.element;
    root.onpointerover = ({ target }): void => {
      const path = planAt(target);
      this.#justChose &&= path !== undefined;
      peek(this.#justChose ? undefined : path);
    };
    root.onpointerleave = (): void => peek();
    root.onkeyup = ({ target, key }): void => (key === "Tab" ? peek(planAt(target)) : undefined);
    return super._onRender();
  }

  /** The panel moves only for a new creature's plan or the danger map, and never while Stop may be needed. */
  protected override onSettled(): void {
    const [before, now] = [this.#settledOn, display()];
    this.#drawnOffer = now.offer;
    this.#settledOn = now;
    const isNew = now.suggestion?.id !== before.suggestion?.id;
    if (now.suggestion && !isPlaying(now) && (isNew || !now.danger !== !before.danger)) {
      if (isNew) this.element.querySelector(".scroller")?.scrollTo(0, 0);
      this.stepAside(now.suggestion, now.danger ? "both" : "upper");
    }
    const drawn = hoveredPlan(now) ?? now.suggestion;
    const hidden = drawn ? countHidden(this.element.getBoundingClientRect(), screenPointsOf(drawn)) : 0;
    this.element.classList.toggle("in-the-way", hidden > 0);
    if (now.whyNot && now.whyNot !== before.whyNot) {
      this.element.querySelector("[data-section=why-not]")?.scrollIntoView({ block: "nearest" });
    }
  }

  protected override onChange({ name, value }: Field): void {
    const insist = { ...display().whyNot?.insist, [name]: value || undefined };
    void commands.askWhyNot(insist.actionId || insist.targetId ? insist : undefined);
  }

  protected override onDismiss(): void {
    void commands.dismissSuggestion();
  }
}

let panel: PlanPanel | undefined;

export function openPanel(): void {
  (panel ??= new PlanPanel({ position: besideSidebar() })).present();
}

function hasContent(now: Display): boolean {
  return (
    Boolean(now.suggestion) ||
    now.activity !== "idle" ||
    now.untilPlayer ||
    !!now.offer?.played ||
    now.notices.length > 0
  );
}

/** A panel that the GM has closed comes back for a new plan, a new notice or a turn under way. */
function hasNews(now: Display, before: Display): boolean {
  return (
    (now.suggestion !== undefined && now.suggestion !== before.suggestion) ||
    (isBusy(now) && !isBusy(before)) ||
    now.notices.some((notice) => !before.notices.includes(notice))
  );
}

/** Bridges the gap between two NPCs' turns, in which there is briefly nothing to show. */
const LINGER_MS = 600;

export function registerPanel(): void {
  let closing: ReturnType<typeof setTimeout> | undefined;
  watchPresses(() => panel?.isPresented && panel.present());
  watchDisplay((now, before) => {
    if (!game.user.isGM || !(panel?.isPresented || hasNews(now, before))) return;
    openPanel();
    if (hasContent(now)) clearTimeout(closing);
    else if (hasContent(before)) closing = setTimeout(() => panel?.present(false), LINGER_MS);
  });
}
