import { Canvas } from "./canvas/canvas.js";
import type { Token } from "./canvas/token.js";
import { Collection } from "./collection.js";
import { createConfig, type Config } from "./config.js";
import { Connection } from "./connection.js";
import { Database } from "./database.js";
import type { Dice } from "./dice.js";
import type { Documents } from "./documents/classes.js";
import type { Combat } from "./documents/combat.js";
import type { Document } from "./documents/document.js";
import type { TokenDocument } from "./documents/token.js";
import type { Actor } from "./documents/actor.js";
import { Users, type User } from "./documents/user.js";
import { createGlobals } from "./globals.js";
import type { Habits } from "./habits.js";
import { Hooks } from "./hooks.js";
import { Keybindings } from "./keybindings.js";
import { Localization } from "./localization.js";
import { Notifications } from "./notifications.js";
import { Settings } from "./settings.js";
import type { Source } from "./source.js";
import { listOf, partsOf, WORLD_DOCUMENTS, type DocumentName } from "./store.js";
import type { Link } from "./world.js";

/** A game system or another module. It is installed before `init`, when no document exists yet. */
export interface HostPlugin {
  readonly id: string;
  install(client: Client): void;
}

export interface ClientOptions {
  readonly userId: string;
  readonly link: Link;
  readonly habits: Habits;
  readonly dice: Dice;
  readonly plugins: readonly HostPlugin[];
  /** Makes the client's globals current during `work`, where several clients share one process. */
  readonly enter?: <Result>(client: Client, work: () => Result) => Result;
}

/** One user's session, with its own copy of every document. It needs no DOM. */
export class Client {
  readonly userId: string;
  readonly habits: Habits;
  readonly dice: Dice;
  /** The names of the host calls made so far. */
  readonly calls: string[] = [];
  readonly hooks = new Hooks((work) => this.run(work));
  readonly i18n = new Localization();
  readonly settings = new Settings(this);
  readonly keybindings = new Keybindings(this);
  readonly notifications = new Notifications(this);
  readonly modules = new Collection<{ id: string; active: boolean; version?: string; flags?: Source; api?: unknown }>();
  readonly users = new Users();
  readonly canvas = new Canvas(this);
  readonly config: Config;
  readonly connection: Connection;
  readonly database: Database;
  /** What the host puts on `globalThis`. */
  readonly globals: Source;
  ready = false;
  readonly #options: ClientOptions;
  readonly #documents = new WeakMap<Source, Document>();
  readonly #collections = new Map<DocumentName, Collection<Document>>();

  constructor(options: ClientOptions) {
    this.#options = options;
    this.userId = options.userId;
    this.habits = options.habits;
    this.dice = options.dice;
    for (const type of WORLD_DOCUMENTS) this.#collections.set(type, type === "User" ? this.users : new Collection());
    this.connection = new Connection(this, options.link);
    this.database = new Database(this, options.link.data);
    this.config = createConfig(this);
    this.globals = createGlobals(this);
    for (const plugin of options.plugins) plugin.install(this);
  }

  get user(): User {
    return this.users.get(this.userId)!;
  }

  /** The encounter that the tracker shows. */
  get combat(): Combat | null {
    const here = this.collection("Combat").filter(({ scene }) => !scene || scene === this.canvas.scene);
    return here.findLast(({ active }) => active) ?? here[0] ?? null;
  }

  /** Goes through the host's start-up. `loadModules` runs first, as a module's script does. */
  start(loadModules?: () => unknown): Promise<void> {
    return this.run(async () => {
      await loadModules?.();
      this.#load("Setting");
      this.hooks.callAll("init");
      this.hooks.callAll("i18nInit");
      for (const type of WORLD_DOCUMENTS.slice(1)) this.#load(type);
      this.connection.open();
      // Lets the first packets in, which say who else is connected.
      await Promise.resolve();
      this.hooks.callAll("setup");
      this.canvas.view(this.collection("Scene").find(({ active }) => active) ?? null);
      this.ready = true;
      this.hooks.callAll("ready");
    });
  }

  run<Result>(work: () => Result): Result {
    return this.#options.enter ? this.#options.enter(this, work) : work();
  }

  /** Counts a call, and throws if it is the one that `habits.faultAt` names. */
  hostCall(name: string): void {
    if (this.calls.push(name) === this.habits.faultAt) throw new Error(`Injected fault in ${name}`);
  }

  collection<Type extends DocumentName>(type: Type): Collection<Documents[Type]> {
    return (this.#collections.get(type) ?? new Collection()) as Collection<Documents[Type]>;
  }

  /** The one document of this source. A new one takes a `reset`, of itself or of what it is prepared with. */
  instantiate(type: DocumentName, source: Source, parent: Document | null): Document {
    const document =
      this.#documents.get(source) ??
      new this.config[type].documentClass(source, { client: this, parent, deferred: true });
    this.#documents.set(source, document);
    return document;
  }

  async createDocument<Type extends DocumentName>(
    type: Type,
    data: Source,
    options: Source = {},
  ): Promise<Documents[Type] | undefined> {
    const [document] = await this.database.create(type, null, [data], options);
    return document as Documents[Type] | undefined;
  }

  fromUuid(uuid: string): Document | null {
    const within = (outer: Document | Client | undefined, [type, id]: [DocumentName, string]): Document | undefined =>
      outer?.collection(type).get(id);
    return (partsOf(uuid).reduce(within, this) as Document | undefined) ?? null;
  }

  /** Given only an actor, the speaker is its own token, or else the first of its tokens on the scene. */
  speakerOf({ actor, token }: { actor?: Actor | null; token?: TokenDocument | Token | null } = {}): Source {
    const named = token && "document" in token ? token.document : token;
    const speaking = named ?? actor?.token ?? this.canvas.scene?.tokens.find((placed) => placed.actor === actor);
    return {
      scene: speaking?.parent?.id ?? null,
      token: speaking?.id ?? null,
      actor: (actor ?? speaking?.actor)?.id ?? null,
      alias: speaking?.name ?? actor?.name ?? this.user.name,
    };
  }

  #load(type: DocumentName): void {
    const collection: Collection<Document> = this.collection(type);
    for (const source of listOf(this.#options.link.data, type)) {
      const document = this.instantiate(type, source, null);
      collection.set(document.id, document);
      document.reset();
    }
  }
}
