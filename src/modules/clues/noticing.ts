import { type Simulation, Transform } from '../../core/bodies/index.ts';
import { defineComponent, EVENT, type Query, type Store, slotOf } from '../../core/ecs/index.ts';
import { F32_MAX, Vector } from '../../core/math/index.ts';
import { type Memories, Memory, RECORDS } from '../memory/index.ts';
import { type Eyes, Sight } from '../sight/index.ts';
import type { Visibilities } from '../visibility/index.ts';
import { BODY, CLUE_TYPES, type Clues, MISSING, TRAIL } from './clues.ts';

declare module '../memory/memory.ts' {
  interface Senses {
    'foecraft:clue': unknown;
  }
}

export const CLUE_SENSE = 'foecraft:clue';

/**
 * How much an agent is on its guard, from 0 to 1. Awareness of what it sees fills faster by `level` times its best rate.
 * A full level drains in `fadeTime` seconds.
 */
export const Wariness = defineComponent(
  'foecraft:Wariness',
  { level: 'f32', fadeTime: 'f32' },
  { module: 'clue', defaults: { fadeTime: 180 }, ranges: { level: [0, 1], fadeTime: [1, F32_MAX] } },
);

/** What a clue other than a body raises awareness to, and adds to wariness. A body fills both. */
const SUSPICION = 0.5;
const UNEASE = 0.25;

/** Has agents notice the clues in their cones, and keeps them wary afterwards. */
export class Noticing {
  readonly wariness: Store<typeof Wariness.schema>;
  readonly #sim: Simulation;
  readonly #clues: Clues;
  readonly #eyes: Eyes;
  readonly #memories: Memories;
  readonly #visibilities: Visibilities;
  readonly #observers: Query;
  readonly #wary: Query;
  readonly #place = new Vector();

  constructor(sim: Simulation, clues: Clues, eyes: Eyes, memories: Memories, visibilities: Visibilities) {
    this.#sim = sim;
    this.#clues = clues;
    this.#eyes = eyes;
    this.#memories = memories;
    this.#visibilities = visibilities;
    this.wariness = sim.ecs.store(Wariness);
    this.#observers = sim.ecs.query([Sight, Memory, Transform]);
    this.#wary = sim.ecs.query([Wariness, Memory]);
  }

  run(): void {
    const clues = this.#clues;
    if (clues.store.size + clues.table.count + this.wariness.size === 0) return;
    for (let i = 0, count = this.#wary.refresh(); i < count; i++) this.#stayWary(this.#wary.slots[i]!);
    clues.update();
    this.#sim.level.sync();
    const count = this.#observers.refresh();
    for (let row = 0; row < clues.table.count; row++) {
      for (let i = 0; i < count && clues.table.fields.shows[row]; i++) {
        const slot = this.#observers.slots[i]!;
        if (this.#heeds(slot, row) && this.#sees(slot, row)) this.#notice(slot, row);
      }
    }
  }

  #stayWary(slot: number): void {
    const memories = this.#memories;
    const { tickRate } = this.#sim;
    const { level, fadeTime } = this.wariness.fields;
    const { count, seen, awareness, noticeTime } = memories.fields;
    const row = memories.store.rowOf(slot);
    for (let at = RECORDS * row; at < RECORDS * row + count[row]! && level[slot]! > 0; at++) {
      if (!seen[at]) continue;
      awareness[at]! += level[slot]! / (noticeTime[row]! * tickRate);
      if (awareness[at]! >= 1) memories.alarm(at);
    }
    level[slot] = Math.max(0, level[slot]! - 1 / (fadeTime[slot]! * tickRate));
  }

  /** A foe's footprints matter, and its own side's things. One that is alert stops for nothing but a body. */
  #heeds(slot: number, row: number): boolean {
    const sim = this.#sim;
    const { type, team, source, x, y } = this.#clues.table.fields;
    const { range, nearRadius } = this.#eyes.store.fields;
    const reach = Math.max(range[slot]!, nearRadius[slot]!);
    const at = sim.transforms.fields;
    if (Math.abs(x[row]! - at.x[slot]!) > reach || Math.abs(y[row]! - at.y[slot]!) > reach) return false;
    const hostile = ((sim.globals.fields.hostility[sim.teamOf(slot)]! >> team[row]!) & 1) === 1;
    if (hostile !== (type[row] === TRAIL) || source[row] === sim.ecs.handleAt(slot)) return false;
    if (!this.#eyes.looksNow(slot) || (type[row] !== BODY && this.#memories.isAlert(slot))) return false;
    return !this.#clues.hasNoticed(slot, row);
  }

  #sees(slot: number, row: number): boolean {
    const { type, source, x, y } = this.#clues.table.fields;
    const visibilities = this.#visibilities;
    const isPlace = type[row] === TRAIL || type[row] === MISSING;
    const thing = slotOf(source[row]!);
    const look = this.#eyes.aim(slot, isPlace ? slot : thing, false);
    const needed = this.#eyes.store.fields.minRays[slot]!;
    if (isPlace) {
      look.targetX = this.#place.x = x[row]!;
      look.targetY = this.#place.y = y[row]!;
      look.radius = 0;
    }
    // Most clues are outside the cone, and that is cheaper to learn than the light on them.
    if (look.count(needed) < needed || (!isPlace && visibilities.screenOf(look, thing) !== 0)) return false;
    look.range *= isPlace ? (visibilities.surroundings?.lightAt(this.#place, 0) ?? 1) : visibilities.of(thing);
    return look.count(needed) >= needed;
  }

  #notice(slot: number, row: number): void {
    const sim = this.#sim;
    const { type, source, x, y } = this.#clues.table.read(row);
    if (!this.#memories.report(slot, CLUE_SENSE, { x, y, awareness: type === BODY ? 1 : SUSPICION })) return;
    const { wariness } = this;
    if (!wariness.has(slot)) wariness.table.write(wariness.add(slot), Wariness().values);
    const { level } = wariness.fields;
    // A trail counts as one clue, however many footprints it has.
    const raised = type === TRAIL ? Math.max(level[slot]!, UNEASE) : level[slot]! + UNEASE;
    level[slot] = type === BODY ? 1 : Math.min(1, raised);
    const event = sim.emit('noticed', slot, -1, CLUE_TYPES[type]);
    sim.events.numbers[event + EVENT.target] = source;
    sim.events.numbers[event + EVENT.x] = x;
    sim.events.numbers[event + EVENT.y] = y;
    this.#clues.markNoticed(slot, row);
  }
}
