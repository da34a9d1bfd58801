import type { Message } from "../../engine/message.js";
import type { ExploreOptions, TurnPath } from "../../engine/planning/plan.js";
import { Prompts } from "../prompts/prompts.js";
import { isLeaderTab } from "../turn/leader-tab.js";
import type { Fight } from "../host/host.js";
import { causeOf, Notices } from "../notices.js";
import { Superseded } from "../worker/line.js";
import type { PlanView } from "../worker/planner.js";
import type { Mode } from "../settings.js";
import type { ChosenSteps } from "../turn/choice.js";
import { Authorship } from "./authorship.js";
import { History } from "./history.js";
import { type CommandOffer, offerOf } from "./offer.js";
import { Recoveries } from "./recovery.js";
import { exists, whisper } from "./session.js";
import { Stalemate } from "./stalemate.js";
import { currentTurn, isCurrent, type Turn } from "./tracker.js";

/** What a controller is doing: nothing, planning or keeping up, playing or undoing, or waiting for an answer. */
export type Occupation = "idle" | "thinking" | "running" | "waiting";

/** The turn last looked at. */
export interface TurnState {
  readonly turn: Turn;
  /** The mode that it had then. */
  readonly mode: Mode;
  /** `open`: a suggestion is wanted, even if none could be made yet. `closed`: it is a person's, put away or out of view. */
  readonly stage: "open" | "closed";
  readonly plan?: PlanView;
  /** What is left of a plan that the GM picked over the best one. */
  readonly choice?: ChosenSteps;
  /** The best plan with the action or target that the GM asked about; `path` is missing if there is none. */
  readonly whyNot?: { readonly insist: NonNullable<ExploreOptions["insist"]>; readonly path?: TurnPath };
}

export interface ControllerView extends Pick<TurnState, "whyNot"> {
  readonly activity: Occupation;
  /** Who is thinking or acting, or what is being waited for. */
  readonly status?: Message;
  /** "Run the NPCs until the next player" is on. */
  readonly untilPlayer: boolean;
  /** What is left of the current NPC's turn. */
  readonly suggestion?: PlanView;
  readonly offer?: CommandOffer;
}

/** One piece of a controller's work. */
export interface Session {
  readonly controller: FightController;
  readonly fight: Fight;
  /** Aborts when the GM presses stop. A step that has begun is still finished. */
  readonly signal: AbortSignal;
  /** Aborts when the fight is deleted or passes to another client. Nothing more is done or asked then. */
  readonly tenure: AbortSignal;
  /** What has happened and is not yet whispered. */
  readonly lines: Message[];
  /** The lines concern a creature that the GM has hidden. */
  isSecret?: boolean;
}

/**
 * All that this client holds for one fight. Its work is queued, so that two turns never overlap. What must outlive a
 * reload is in the fight's record instead.
 */
export class FightController {
  readonly fight: Fight;
  readonly notices: Notices;
  readonly prompts: Prompts;
  readonly authorship = new Authorship();
  readonly history: History;
  readonly recoveries = new Recoveries();
  readonly stalemate = new Stalemate();
  /** The turn hook can come well after the tracker has moved, and only it may begin a turn. */
  announcedKey?: string;
  /** The stop signal of the run that is advancing the tracker, so that a stop between two turns is not lost. */
  handover?: AbortSignal;
  /** The creature whose plan is being played. */
  playingId?: string;
  /** A turn that the host announces meanwhile is only the order shifting under the tracker. */
  isReordering = false;

  readonly #onChange: () => void;
  #queue: Promise<void> = Promise.resolve();
  #queued = 0;
  #commandPending = false;
  #stopper = new AbortController();
  #tenure = new AbortController();
  #doing: Pick<ControllerView, "activity" | "status"> = { activity: "idle" };
  #untilPlayer = false;
  #turnState?: TurnState;
  #offer?: CommandOffer;

  constructor(fight: Fight, onChange: () => void) {
    this.fight = fight;
    this.#onChange = onChange;
    this.notices = new Notices(onChange);
    this.prompts = new Prompts(onChange);
    this.history = new History(fight, this.authorship, this.notices);
  }

  get turnState(): TurnState | undefined {
    return this.#turnState;
  }

  /** The current turn, while a suggestion is wanted for it. */
  get openTurn(): TurnState | undefined {
    const state = this.#turnState;
    return state?.stage === "open" && isCurrent(state.turn) ? state : undefined;
  }

  get activity(): Occupation {
    return this.#doing.activity;
  }

  get untilPlayer(): boolean {
    return this.#untilPlayer;
  }

  set untilPlayer(on: boolean) {
    this.#untilPlayer = on;
    this.#onChange();
  }

  get hasWork(): boolean {
    return this.#queued > 0;
  }

  /** Only Stop is accepted while this holds. */
  get isPlaying(): boolean {
    return this.#commandPending || this.#untilPlayer || this.activity === "running" || this.activity === "waiting";
  }

  get view(): ControllerView {
    const { plan, whyNot } = this.openTurn ?? {};
    const turn = this.isPlaying ? undefined : currentTurn(this.fight);
    this.#offer = turn && offerOf(turn, plan, this.history.latest, this.#offer);
    const { activity, status } = this.#doing;
    return { activity, status, untilPlayer: this.#untilPlayer, suggestion: plan, whyNot, offer: this.#offer };
  }

  /** Whether a press for this offer is still meant for what is here. A stale plan is caught when it is played. */
  accepts({ turn, played }: CommandOffer): boolean {
    return isCurrent(turn) && played === this.history.latest;
  }

  /** The GM's choice lasts for as long as the turn is the same. */
  lookAt(turn: Turn, mode: Mode): void {
    const state = this.#turnState;
    this.#turnState = state?.turn.key === turn.key ? { ...state, mode } : { turn, mode, stage: "closed" };
    this.#onChange();
  }

  /** A change that was meant for another turn is dropped. */
  changeTurn({ key }: Turn, change: Partial<Omit<TurnState, "turn">>): void {
    if (this.#turnState?.turn.key !== key) return;
    this.#turnState = { ...this.#turnState, ...change };
    this.#onChange();
  }

  closeSuggestion(): void {
    if (this.#turnState) this.changeTurn(this.#turnState.turn, { stage: "closed", plan: undefined, whyNot: undefined });
  }

  /** It stays so until the piece of work ends. */
  begin(activity: Occupation, status?: Message): void {
    this.#doing = { activity, status };
    this.#onChange();
  }

  /** An activity for as long as the work takes. Planning in the middle of a run is part of that run. */
  async during<Result>(activity: Occupation, status: Message, work: () => Promise<Result>): Promise<Result> {
    const before = this.#doing;
    if (activity === "waiting") this.authorship.rest();
    if (activity !== "thinking" || before.activity !== "running") this.begin(activity, status);
    try {
      return await work();
    } finally {
      this.begin(before.activity, before.status);
    }
  }

  /** Never rejects: the GM is told of whatever goes wrong, and the next piece of work still runs. */
  enqueue(work: (session: Session) => Promise<unknown>, signal = this.#stopper.signal): Promise<void> {
    const session: Session = { controller: this, fight: this.fight, signal, tenure: this.#tenure.signal, lines: [] };
    this.#queued++;
    this.#queue = this.#queue.then(async () => {
      if (isLeaderTab() && exists(this.fight)) await this.attempt(() => work(session));
      await this.attempt(() => whisper(session));
      this.#queued--;
      this.begin("idle");
    });
    return this.#queue;
  }

  /** Work that the GM has asked for. It is dropped while other such work is under way, so that nothing runs twice. */
  async command(work: (session: Session) => Promise<unknown>): Promise<void> {
    if (this.isPlaying) return;
    this.#commandPending = true;
    this.notices.remove(({ fleeting }) => !!fleeting);
    this.#onChange();
    await this.enqueue(work);
    this.#commandPending = false;
    this.#onChange();
  }

  /** Resolves once all the work that is queued now has ended. */
  drained(): Promise<void> {
    return this.#queue;
  }

  /** Whether the work succeeded. If not, the GM has been told why. */
  async attempt(work: () => unknown): Promise<boolean> {
    try {
      await work();
      return true;
    } catch (error) {
      if (!(error instanceof Superseded)) this.notices.add("error", causeOf(error));
      this.untilPlayer = false;
      return false;
    }
  }

  /** Stops the work under way, and all that waits. A step that has begun is still finished. */
  stop(): void {
    this.#stopper.abort();
    this.#stopper = new AbortController();
    this.untilPlayer = false;
  }

  /** The fight is gone, or another client runs it. What that one does from now on could not be undone from here. */
  resign(): void {
    this.#tenure.abort();
    this.#tenure = new AbortController();
    this.#turnState = undefined;
    this.history.clear();
    this.stop();
  }
}
