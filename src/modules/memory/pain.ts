import type { Simulation } from '../../core/bodies/index.ts';
import { EVENT, EVENT_SIZE, slotOf } from '../../core/ecs/index.ts';
import { lengthOf } from '../../core/math/index.ts';
import { Blocks, Sweep } from '../../core/space/index.ts';
import type { Memories } from './memories.ts';
import { CHOICES, DAMAGE } from './memory.ts';

/** A blow tells which way it came from but not how far, so the place remembered is at most this many tiles off. */
const GUESS = 4;
/** Hit again by a foe that it hasn't found, it guesses this far, and so closes in on a sniper. */
const SECOND_GUESS = 16;

/** Makes the system by which those who were hurt become fully aware of whoever did it. */
export function painSystem(sim: Simulation, memories: Memories): () => void {
  const { ecs, events, level, healths, transforms } = sim;
  const { store, agents, fields } = memories;
  const sweep = new Sweep(level);
  sweep.mask = Blocks.Shots;

  const feel = (slot: number, attacker: number, projectile: number): void => {
    const { x, y, headingX, headingY } = transforms.fields;
    const foe = attacker >= 0 && sim.isHostile(slot, attacker) ? attacker : -1;
    const known = foe < 0 ? -1 : memories.find(store.rowOf(slot), foe);
    const again = known >= 0 && fields.alert[known] === 1 && fields.sense[known] === DAMAGE;
    const guess = (again ? SECOND_GUESS : GUESS) * level.tileWidth;
    sweep.x = x[slot]!;
    sweep.y = y[slot]!;
    sweep.dx = sweep.dy = 0;
    if (projectile >= 0) {
      sweep.dx = -guess * headingX[projectile]!;
      sweep.dy = -guess * headingY[projectile]!;
    } else if (foe >= 0 && transforms.has(foe)) {
      const distance = lengthOf(x[foe]! - sweep.x, y[foe]! - sweep.y);
      const share = distance <= GUESS * level.tileWidth ? 1 : guess / distance;
      sweep.dx = share * (x[foe]! - sweep.x);
      sweep.dy = share * (y[foe]! - sweep.y);
    }
    sweep.ignore = ecs.handleAt(slot);
    level.sync();
    sweep.run();
    fields.feltTick[store.rowOf(slot)] = healths.fields.hurtTick[slot]!;
    // An ally's stray blow is no reason to raise the alarm.
    if (attacker !== foe) return;
    memories.noteX = sweep.x + sweep.dx * sweep.time;
    memories.noteY = sweep.y + sweep.dy * sweep.time;
    memories.note(slot, foe, DAMAGE);
    const at = memories.find(store.rowOf(slot), foe);
    if (at >= 0) memories.alarm(at);
  };
  const living = (column: Float64Array, at: number): number => (ecs.isAlive(column[at]!) ? slotOf(column[at]!) : -1);

  /** Each point of damage is one of threat, for an agent that goes by threat or has been given some. */
  const resent = (at: number): void => {
    const slot = living(events.numbers, at + EVENT.target);
    const foe = living(events.numbers, at + EVENT.source);
    if (slot < 0 || foe < 0 || !store.has(slot) || !sim.isHostile(slot, foe)) return;
    if (CHOICES[fields.choose[store.rowOf(slot)]!] === 'threat' || memories.threats.store.has(slot))
      memories.threats.add(slot, ecs.handleAt(foe), events.numbers[at + EVENT.value]!);
  };

  return () => {
    const count = agents.refresh();
    if (count === 0) return;
    for (let i = events.tickStart; i < events.count; i++) {
      if (events.types[i] === 'damaged') resent(i * EVENT_SIZE);
      if (events.types[i] !== 'hit') continue;
      const slot = living(events.numbers, i * EVENT_SIZE + EVENT.target);
      if (slot < 0 || !store.has(slot) || !transforms.has(slot)) continue;
      const shooter = living(events.numbers, i * EVENT_SIZE + EVENT.source);
      feel(slot, shooter, living(events.numbers, i * EVENT_SIZE + EVENT.other));
    }
    const { hurtTick, attacker } = healths.fields;
    const since = Math.max(1, sim.tick - 1);
    const { slots } = agents;
    for (let i = 0; i < count; i++) {
      const slot = slots[i]!;
      if (hurtTick[slot]! >= since && hurtTick[slot] !== fields.feltTick[store.rowOf(slot)])
        feel(slot, living(attacker, slot), -1);
    }
  };
}
