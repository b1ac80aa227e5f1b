import { labelOf } from '../core/debug/index.ts';
import { type Entity, EVENT, EVENT_SIZE, type Events } from '../core/ecs/index.ts';
import type { World } from '../core/world/index.ts';
import type { Mark } from './history.ts';

/** How many labels are kept at least, and half of the most. */
const KEPT_LABELS = 2048;

/**
 * Turns events into marks. The world forgets a removed entity's name within two ticks, but its arrow may land
 * much later, so the labels of the entities that events last named are kept here.
 */
export class Marker {
  readonly #world: World;
  #labels = new Map<Entity, string>();
  #olderLabels = new Map<Entity, string>();

  constructor(world: World) {
    this.#world = world;
  }

  /** Adds a mark for each type of event in the tick that has just run. */
  addMarks(marks: Mark[], events: Events, tick: number): void {
    const first = marks.length;
    for (let i = events.tickStart; i < events.count; i++) {
      const type = events.types[i]!;
      const source = events.numbers[i * EVENT_SIZE + EVENT.source]!;
      let at = first;
      while (at < marks.length && marks[at]!.type !== type) at++;
      if (at === marks.length) {
        const target = events.numbers[i * EVENT_SIZE + EVENT.target]!;
        const [sourceLabel, targetLabel] = [this.#label(source), this.#label(target)];
        marks.push({ tick, type, count: 0, source, target, detail: events.details[i]!, sourceLabel, targetLabel });
      } else if (type === 'died' || type === 'fired') this.#label(source);
      marks[at]!.count++;
    }
  }

  /** Runs a recorded change, and keeps the labels of the entities that it removes. */
  keepLabelsAcross(change: () => void): void {
    const world = this.#world;
    const entities = world.query();
    const labels = entities.map((entity) => labelOf(world, entity));
    change();
    for (const [i, entity] of entities.entries()) if (!world.isAlive(entity)) this.#keep(entity, labels[i]!);
  }

  #label(entity: Entity): string {
    if (entity === 0) return '';
    const world = this.#world;
    const forgotten = !world.isAlive(entity) && !world.nameOf(entity) && !world.kindOf(entity);
    const kept = forgotten ? (this.#labels.get(entity) ?? this.#olderLabels.get(entity)) : undefined;
    return this.#keep(entity, kept ?? labelOf(world, entity));
  }

  #keep(entity: Entity, label: string): string {
    if (this.#labels.size >= KEPT_LABELS) [this.#labels, this.#olderLabels] = [new Map(), this.#labels];
    this.#labels.set(entity, label);
    return label;
  }
}
