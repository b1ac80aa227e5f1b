import { Transform } from '../core/bodies/index.ts';
import type { Entity } from '../core/ecs/index.ts';
import { checkKeys, FoecraftError, show } from '../core/math/index.ts';
import type { Kind, SpawnOptions, World } from '../core/world/index.ts';
import { bodyOf, boxOf, isDestroyed, type Placed } from './boxes.ts';
import { Link } from './link.ts';
import { matterBodyOf } from './matter.ts';

type Makers<Sprite> = Readonly<Record<string, (entity: Entity) => Sprite>>;

function checkSprite(what: string, sprite: Placed): void {
  if (typeof sprite?.setActive !== 'function' || typeof sprite.x !== 'number') {
    throw new FoecraftError(`${what} must be a sprite or another game object with a place, but is ${show(sprite)}.`);
  }
  if (isDestroyed(sprite)) {
    throw new FoecraftError(`${what} has been destroyed. After a restart, make the scene's sprites again.`);
  }
}

/** Which sprite is which entity, as either side comes and goes. */
export class SpriteRegistry<Sprite extends Placed> {
  readonly #world: World;
  readonly #makers: ReadonlyMap<string, (entity: Entity) => Sprite>;
  readonly #bySprite = new Map<Sprite, Link<Sprite>>();
  readonly #byEntity = new Map<Entity, Link<Sprite>>();
  /** The list of bodies that was last searched for some without a sprite. A world keeps it until it changes. */
  #searched: readonly Entity[] = [];

  constructor(world: World, makers: Makers<Sprite>) {
    const kinds = world.kinds.map(({ name }) => name);
    checkKeys('"sprites"', makers, kinds);
    this.#world = world;
    this.#makers = new Map(Object.entries(makers));
    for (const [kind, maker] of this.#makers) {
      if (typeof maker === 'function') continue;
      throw new FoecraftError(`"sprites.${kind}" must be a function that makes a sprite, but is ${show(maker)}.`);
    }
  }

  /** The links whose sprite and entity both exist. */
  *present(): Generator<Link<Sprite>> {
    for (const link of this.#bySprite.values()) {
      if (link.status === 'present' && this.#world.isAlive(link.entity) && !isDestroyed(link.sprite)) yield link;
    }
  }

  linkOf(sprite: Sprite): Link<Sprite> | undefined {
    return this.#bySprite.get(sprite);
  }

  spriteOf(entity: Entity): Sprite | undefined {
    const sprite = this.#byEntity.get(entity)?.sprite;
    return sprite && !isDestroyed(sprite) ? sprite : undefined;
  }

  add(sprite: Sprite, kind: Kind | string, options: Partial<SpawnOptions>): Entity {
    checkSprite('The first argument of add', sprite);
    const world = this.#world;
    const known = world.lookup.kind(kind);
    checkKeys(`The kind ${show(known.name)}`, options, [...known.keys, ...world.spawnOptions.keys]);
    if ('x' in options || 'y' in options) throw new FoecraftError('The sprite gives "x" and "y". Move it instead.');
    if (options.size && bodyOf(sprite)) {
      throw new FoecraftError('The sprite\'s body gives the "size". Call sprite.body.setSize() instead.');
    }
    const spawn = (): Entity => {
      const { x, y, width, height } = boxOf(sprite);
      const sized = bodyOf(sprite) || matterBodyOf(sprite) || (known.defaults.size && width * height > 0);
      const size = options.size ?? (sized ? ([width, height] as const) : undefined);
      return world.spawn(known, { name: sprite.name, ...options, x, y, size });
    };
    const link = Object.assign(new Link(world, sprite, known.name, false), {
      respawn: spawn,
      fixedSize: Boolean(options.size),
    });
    link.entity = spawn();
    try {
      link.checkBody();
    } catch (error) {
      world.destroyEntity(link.entity);
      throw error;
    }
    if (this.#bySprite.get(sprite)?.status === 'removed') link.setShown(true);
    this.remove(sprite);
    this.#bind(link, link.entity);
    return link.entity;
  }

  remove(sprite: Sprite): void {
    const link = this.#bySprite.get(sprite);
    if (!link) return;
    if (link.status === 'present') this.#world.destroyEntity(link.entity);
    this.#forget(link);
  }

  /** Takes in what the game has done to its sprites: destroyed them, or made them inactive or active again. */
  followSprites(): void {
    for (const link of this.#bySprite.values()) this.followSprite(link);
  }

  followSprite(link: Link<Sprite>): void {
    const { sprite, respawn } = link;
    if (isDestroyed(sprite)) {
      this.remove(sprite);
      return;
    }
    const alive = this.#world.isAlive(link.entity);
    if (link.status === 'present' && (sprite.active ? respawn && link.reused : alive)) {
      if (alive) this.#world.destroyEntity(link.entity);
      link.releaseBody();
      link.status = 'inactive';
    }
    if (link.status === 'inactive' && sprite.active && respawn) this.#bind(link, respawn());
  }

  /** Hides the sprites of entities that are gone, shows those of any that a rewind brought back, and makes new ones. */
  followWorld(): void {
    const world = this.#world;
    for (const link of this.#bySprite.values()) {
      if (isDestroyed(link.sprite)) continue;
      const alive = world.isAlive(link.entity) && world.kindOf(link.entity) === link.kind;
      if (alive && link.status !== 'present') this.#revive(link, link.entity);
      else if (!alive && link.status === 'present') this.#retire(link);
    }
    if (this.#makers.size === 0 || this.#searched === world.query(Transform)) return;
    this.#searched = world.query(Transform);
    for (const entity of this.#searched) {
      const maker = this.#byEntity.get(entity)?.status !== 'present' && this.#makers.get(world.kindOf(entity));
      if (!maker) continue;
      const sprite = maker(entity);
      checkSprite(`What "sprites.${world.kindOf(entity)}" returns`, sprite);
      const link = new Link(world, sprite, world.kindOf(entity), true);
      this.remove(sprite);
      this.#revive(link, entity);
    }
  }

  /** Destroys the sprites that were made for entities that are gone. Their last events have been heard by now. */
  sweep(): void {
    for (const link of this.#bySprite.values()) {
      if (!link.made || link.status === 'present') continue;
      this.#forget(link);
      link.sprite.destroy();
    }
  }

  /**
   * Finds a sprite for each of a loaded world's entities that had one: of the same kind and name, with the same handle
   * if there is one. It changes nothing, and throws if one can neither be found nor made.
   */
  match(entities: readonly Entity[]): Map<Link<Sprite>, Entity> {
    const world = this.#world;
    const pairs = new Map<Link<Sprite>, Entity>();
    const free = [...this.#bySprite.values()].filter(({ sprite }) => !isDestroyed(sprite));
    const fits = (link: Link<Sprite>, entity: Entity): boolean =>
      !pairs.has(link) && link.kind === world.kindOf(entity) && link.name === world.nameOf(entity);
    const others = entities.filter((entity) => {
      const link = this.#byEntity.get(entity);
      return !(link && !isDestroyed(link.sprite) && fits(link, entity) && pairs.set(link, entity));
    });
    for (const entity of others) {
      const link = free.find((each) => fits(each, entity));
      if (link) pairs.set(link, entity);
      else if (!this.#makers.has(world.kindOf(entity))) {
        throw new FoecraftError(
          `The save has ${world.lookup.describe(entity)}, and the scene has no sprite for it. ` +
            `Add one before loading, or give start() a way to make it in "sprites.${world.kindOf(entity)}".`,
        );
      }
    }
    return pairs;
  }

  /** Gives sprites to a loaded world's entities as `match` paired them, and retires the rest. */
  rebind(pairs: ReadonlyMap<Link<Sprite>, Entity>): void {
    this.#byEntity.clear();
    this.#searched = [];
    for (const link of this.#bySprite.values()) {
      link.entity = 0;
      const entity = pairs.get(link);
      if (entity) this.#revive(link, entity);
    }
    this.followWorld();
  }

  /** Leaves the game's sprites as they stand, and destroys those that were made for it. */
  clear(): void {
    for (const link of this.#bySprite.values()) {
      this.#forget(link);
      if (link.made) link.sprite.destroy();
    }
  }

  #bind(link: Link<Sprite>, entity: Entity): void {
    if (this.#byEntity.get(link.entity) === link) this.#byEntity.delete(link.entity);
    // After a rewind, a handle from the future that was cut off can be given out again.
    const former = this.#byEntity.get(entity);
    if (former) former.entity = 0;
    this.#bySprite.set(link.sprite, link);
    this.#byEntity.set(entity, link);
    link.status = 'present';
    link.bind(entity);
  }

  #revive(link: Link<Sprite>, entity: Entity): void {
    if (link.status !== 'present' || !link.sprite.active) link.setShown(true);
    this.#bind(link, entity);
    link.follow();
  }

  #retire(link: Link<Sprite>): void {
    link.releaseBody();
    link.setShown(false);
    link.status = 'removed';
  }

  #forget(link: Link<Sprite>): void {
    link.releaseBody();
    this.#bySprite.delete(link.sprite);
    if (this.#byEntity.get(link.entity) === link) this.#byEntity.delete(link.entity);
  }
}
