import type Phaser from 'phaser';
import type { WorldEvent } from '../core/ecs/index.ts';
import { FoecraftError, show } from '../core/math/index.ts';

/** An event of the world, with the sprites of those of its entities that have one. */
export interface SpriteEvent<Sprite = Phaser.GameObjects.Sprite> extends WorldEvent {
  sourceSprite: Sprite | undefined;
  targetSprite: Sprite | undefined;
  otherSprite: Sprite | undefined;
}

/** The types of event that can be listened to. A game adds those that it emits by augmenting this interface. */
export interface SpriteEvents {
  spotted: true;
  lost: true;
  heard: true;
  state: true;
  arrived: true;
  stuck: true;
  struck: true;
  fired: true;
  hit: true;
  lodged: true;
  summoned: true;
  phase: true;
  reset: true;
  spawned: true;
  wave: true;
  cleared: true;
  finished: true;
  pacing: true;
  died: true;
  escaped: true;
  damaged: true;
  healed: true;
  blocked: true;
  status: true;
  windup: true;
  released: true;
  bumped: true;
  jumped: true;
  landed: true;
  hazard: true;
  teleported: true;
  dropped: true;
  exploded: true;
  hid: true;
  emerged: true;
  found: true;
  noticed: true;
  opened: true;
  shut: true;
  alarm: true;
  alarmLevel: true;
  bark: true;
  overflow: true;
}

export type Listener<Sprite> = (event: SpriteEvent<Sprite>) => void;

interface Subscription<Sprite> {
  listener: Listener<Sprite>;
  context: unknown;
  once: boolean;
}

/** Holds events until the frame's physics is over, when listeners may do anything to the scene. */
export class EventQueue<Sprite> {
  readonly #subscriptions = new Map<string, Set<Subscription<Sprite>>>();
  readonly #waiting: SpriteEvent<Sprite>[] = [];

  add(type: string, listener: Listener<Sprite>, context: unknown, once: boolean): void {
    if (typeof type !== 'string' || typeof listener !== 'function') {
      throw new FoecraftError(`Listening takes a type and a function, but got ${show(type)} and ${show(listener)}.`);
    }
    this.#subscriptions.set(type, (this.#subscriptions.get(type) ?? new Set()).add({ listener, context, once }));
  }

  remove(type: string, listener?: Listener<Sprite>, context?: unknown): void {
    const subscriptions = this.#subscriptions.get(type);
    for (const each of subscriptions ?? []) {
      if (!listener || (each.listener === listener && (!context || each.context === context))) {
        subscriptions!.delete(each);
      }
    }
  }

  post(events: readonly WorldEvent[], spriteOf: (entity: number) => Sprite | undefined): void {
    for (const event of events) {
      if (!this.#subscriptions.get(event.type)?.size) continue;
      const [sourceSprite, targetSprite, otherSprite] = [event.source, event.target, event.other].map(spriteOf);
      this.#waiting.push({ ...event, sourceSprite, targetSprite, otherSprite });
    }
  }

  /** `isGone` tells of sprites that were destroyed while their event waited, perhaps by an earlier listener. */
  deliver(isGone: (sprite: Sprite) => boolean): void {
    for (let event = this.#waiting.shift(); event; event = this.#waiting.shift()) {
      const subscriptions = this.#subscriptions.get(event.type)!;
      for (const each of [...subscriptions]) {
        if (!(each.once ? subscriptions.delete(each) : subscriptions.has(each))) continue;
        for (const key of ['sourceSprite', 'targetSprite', 'otherSprite'] as const) {
          if (event[key] && isGone(event[key])) event[key] = undefined;
        }
        each.listener.call(each.context, event);
      }
    }
  }

  /** Forgets the events that wait, which after a load belong to another history. */
  discard(): void {
    this.#waiting.length = 0;
  }

  close(): void {
    this.discard();
    for (const subscriptions of this.#subscriptions.values()) subscriptions.clear();
  }
}
