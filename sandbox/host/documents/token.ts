import type { Offset, Point } from "../canvas/grid.js";
import { Mover, movementTo, type Movement, type MoveOptions, type Position, type Waypoint } from "../canvas/mover.js";
import type { Token } from "../canvas/token.js";
import type { Collection } from "../collection.js";
import { expandObject, mergeObject, type Source } from "../source.js";
import { type DocumentName, listOf } from "../store.js";
import type { Actor } from "./actor.js";
import type { LightData } from "./ambient-light.js";
import type { Combatant } from "./combatant.js";
import { DISPOSITIONS } from "./dispositions.js";
import { Document, type OWNERSHIP_LEVELS } from "./document.js";
import type { Region } from "./region.js";
import { DEFAULT_LEVEL, type Scene } from "./scene.js";
import type { User } from "./user.js";

/** An unlinked token holds a whole actor of its own, where the host holds the differences from the base actor. */
export class TokenDocument extends Document {
  static override readonly documentName = "Token";
  static override readonly embedded: readonly DocumentName[] = ["Actor"];
  static override readonly defaults: Source = {
    actorId: null,
    actorLink: false,
    disposition: DISPOSITIONS.HOSTILE,
    hidden: false,
    x: 0,
    y: 0,
    elevation: 0,
    rotation: 0,
    width: 1,
    height: 1,
    light: {},
    ring: {},
    _movementHistory: [],
  };

  declare actorId: string | null;
  declare actorLink: boolean;
  declare disposition: number;
  declare hidden: boolean;
  declare elevation: number;
  declare rotation: number;
  declare light: LightData;
  declare width: number;
  declare height: number;
  movement: Movement = movementTo(this.position, []);
  readonly #mover = new Mover(this);

  get actors(): Collection<Actor> {
    return this.collection("Actor");
  }

  get scene(): Scene {
    return this.parent as Scene;
  }

  get x(): number {
    return this.#shownAt.x;
  }

  get y(): number {
    return this.#shownAt.y;
  }

  /** Where the token really is. Only the stand-in has this; a module reads `_source`. */
  get position(): Position {
    const { x, y, elevation, width, height } = this._source as unknown as Position;
    return { x, y, elevation, width, height };
  }

  get level(): string | undefined {
    return this.client.habits.generation >= 14 ? ((this._source.level as string) ?? DEFAULT_LEVEL) : undefined;
  }

  get baseActor(): Actor | null {
    return this.client.collection("Actor").get(this.actorId ?? "") ?? null;
  }

  get actor(): Actor | null {
    return this.actorLink || !this.baseActor ? this.baseActor : (this.actors.contents[0] ?? null);
  }

  /** Only for a token that is yet to be created, whose actor then takes these changes. */
  get delta(): { updateSource(changes: Source): void } {
    return { updateSource: (changes) => void (this._source.delta = changes) };
  }

  get object(): Token | null {
    return this.client.canvas.tokens.objectOf(this);
  }

  get combatant(): Combatant | null {
    return this.client.combat?.combatants.find(({ token }) => token === this) ?? null;
  }

  get movementHistory(): Waypoint[] {
    return this._source._movementHistory as Waypoint[];
  }

  get #shownAt(): Point {
    return (this.client.habits.laggingCoordinates && this.object?.motion?.points[0]) || this.position;
  }

  override testUserPermission(user: User, level: keyof typeof OWNERSHIP_LEVELS | number): boolean {
    return user.isGM || this.actor?.testUserPermission(user, level) === true;
  }

  hasStatusEffect(statusId: string): boolean {
    return this.actor?.statuses.has(statusId) ?? false;
  }

  getSize(): { width: number; height: number } {
    return { width: this.width * this.scene.grid.sizeX, height: this.height * this.scene.grid.sizeY };
  }

  getCenterPoint({ x = this.x, y = this.y, elevation = this.elevation }: Partial<Position> = {}): Point & Source {
    const { width, height } = this.getSize();
    return { x: x + width / 2, y: y + height / 2, elevation };
  }

  getOccupiedGridSpaceOffsets({ x = this.x, y = this.y }: Partial<Position> = {}): Offset[] {
    return this.scene.grid.offsetsUnder({ x, y, ...this.getSize() });
  }

  testInsideRegion(region: Region, position: Partial<Position> = this.position): boolean {
    return region.testPoint(this.getCenterPoint(position));
  }

  move(waypoints: Partial<Waypoint> | Partial<Waypoint>[], options: MoveOptions = {}): Promise<boolean> {
    return this.#mover.move([waypoints].flat(), options);
  }

  async clearMovementHistory(): Promise<void> {
    if (this.movementHistory.length > 0) await this.update({ _movementHistory: [] });
  }

  override _preCreate(): void {
    if (this.actorLink || !this.baseActor || this.actors.size > 0) return;
    const { effects = [], items = [], ...changes } = expandObject((this._source.delta ?? {}) as Source);
    const actor = mergeObject({ ...this.baseActor.toObject(), flags: {} }, changes);
    listOf(actor, "ActiveEffect").push(...(effects as Source[]));
    for (const change of items as Source[]) {
      const item = listOf(actor, "Item").find(({ _id }) => _id === change._id);
      if (item) mergeObject(item, expandObject(change));
    }
    this._source.actors = [actor];
  }

  /** A plain change of position counts as movement too. */
  override _preUpdate(changes: Source, options: Source): boolean {
    const { position } = this;
    const moves = (["x", "y", "elevation"] as const).some((key) => key in changes && changes[key] !== position[key]);
    if (!moves || options.stretch) return true;
    options.stretch = movementTo(position, [{ ...position, ...(changes as Partial<Position>), action: "walk" }]);
    return this.client.hooks.call("preMoveToken", this, options.stretch, options);
  }

  override _onUpdate(_changes: Source, options: Source, userId: string): void {
    if (!options.stretch) return;
    this.movement = options.stretch as Movement;
    this.object?.animate([this.movement.origin, ...this.movement.passed.waypoints]);
    this.client.hooks.callAll("moveToken", this, this.movement, options, this.client.users.get(userId));
  }
}
