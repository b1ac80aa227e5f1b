import { EVENT, EVENT_SIZE, type Events } from '../core/ecs/index.ts';
import type { Mark } from './history.ts';

/** Adds a mark for each type of event in the tick that has just run. */
export function addMarks(marks: Mark[], events: Events, tick: number): void {
  const first = marks.length;
  for (let i = events.tickStart; i < events.count; i++) {
    const type = events.types[i]!;
    let at = first;
    while (at < marks.length && marks[at]!.type !== type) at++;
    if (at === marks.length) {
      const source = events.numbers[i * EVENT_SIZE + EVENT.source]!;
      const target = events.numbers[i * EVENT_SIZE + EVENT.target]!;
      marks.push({ tick, type, count: 0, source, target, detail: events.details[i]! });
    }
    marks[at]!.count++;
  }
}
