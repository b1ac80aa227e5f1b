import { FARTHEST, type Simulation, TargetSelector, Transform } from '../../core/bodies/index.ts';
import { defineComponent, type Query, type Store, slotOf, type Table } from '../../core/ecs/index.ts';
import { type Memories, Memory } from '../memory/index.ts';
import { Look } from '../sight/index.ts';
import type { Visibilities } from '../visibility/index.ts';

declare module '../memory/memory.ts' {
  interface Senses {
    'foecraft:scent': unknown;
  }
}

export const SCENT_SENSE = 'foecraft:scent';

/** Smells foes' trails within `range` world units, unless a wall is between. */
export const Nose = defineComponent(
  'foecraft:Nose',
  { range: 'f32' },
  { module: 'scent', pooled: true, defaults: { range: 48 }, ranges: { range: [0, FARTHEST] } },
);

/** The tick of the freshest mark that a nose has smelled. It heeds only fresher ones, so it never runs a trail backward. */
const Tracking = defineComponent('foecraft:Tracking', { tick: 'f64' }, { module: 'scent' });

/** Seconds between marks, and for which one can be smelled. */
const INTERVAL = 0.25;
export const SCENT_TIME = 12;

const MARKS = { owner: 'entity', x: 'f32', y: 'f32', tick: 'f64' } as const;

/** The trails that players and prey leave while anything has a Nose. */
export class Scents {
  /** The oldest comes first. */
  readonly marks: Table<typeof MARKS>;
  readonly noses: Store<typeof Nose.schema>;
  readonly #sim: Simulation;
  readonly #memories: Memories;
  readonly #visibilities: Visibilities;
  readonly #tracking: Store<typeof Tracking.schema>;
  readonly #sniffers: Query;
  readonly #owners: readonly Query[];
  readonly #look: Look;

  constructor(sim: Simulation, memories: Memories, visibilities: Visibilities) {
    this.#sim = sim;
    this.#memories = memories;
    this.#visibilities = visibilities;
    this.marks = sim.ecs.table('foecraft:Scent marks', MARKS);
    this.noses = sim.ecs.store(Nose);
    this.#tracking = sim.ecs.store(Tracking);
    this.#sniffers = sim.ecs.query([Nose, Memory, Transform]);
    this.#owners = new TargetSelector(sim).groups;
    this.#look = Object.assign(new Look(sim.level), { cosine: -1 });
  }

  /** It may grow the arena. */
  leaveMarks(): void {
    const { marks } = this;
    const { tick, tickRate, transforms, ecs } = this.#sim;
    if (this.noses.size + marks.count === 0 || tick % Math.ceil(INTERVAL * tickRate) !== 0) return;
    let faded = 0;
    while (faded < marks.count && tick - marks.fields.tick[faded]! > SCENT_TIME * tickRate) faded++;
    marks.copyWithin(0, faded, marks.count);
    marks.resize(marks.count - faded);
    if (this.noses.size === 0) return;
    for (const owners of this.#owners) {
      for (let i = 0, count = owners.refresh(); i < count; i++) {
        const slot = owners.slots[i]!;
        const mark = { owner: ecs.handleAt(slot), x: transforms.fields.x[slot]!, y: transforms.fields.y[slot]!, tick };
        marks.write(marks.add(), mark);
      }
    }
  }

  sniff(): void {
    if (this.marks.count === 0) return;
    const tracking = this.#tracking;
    this.#sim.level.sync();
    for (let i = 0, count = this.#sniffers.refresh(); i < count; i++) {
      const slot = this.#sniffers.slots[i]!;
      const row = this.freshest(slot, tracking.has(slot) ? tracking.fields.tick[slot]! : 0);
      if (row < 0) continue;
      const { owner, x, y, tick } = this.marks.fields;
      tracking.fields.tick[tracking.add(slot)] = tick[row]!;
      this.#memories.report(slot, SCENT_SENSE, { entity: owner[row]!, x: x[row]!, y: y[row]!, awareness: 1 });
      if (tick[row] === this.#sim.tick) this.#visibilities.surroundings?.addWitness(slot, slotOf(owner[row]!));
    }
  }

  /** The row of the freshest mark of a foe that a nose can smell, among those left after a tick, or -1. */
  freshest(slot: number, after: number): number {
    const sim = this.#sim;
    const { owner, x, y, tick } = this.marks.fields;
    const look = this.#look;
    look.eyeX = sim.transforms.fields.x[slot]!;
    look.eyeY = sim.transforms.fields.y[slot]!;
    look.range = this.noses.fields.range[this.noses.rowOf(slot)]!;
    for (let row = this.marks.count - 1; row >= 0 && tick[row]! > after; row--) {
      look.targetX = x[row]!;
      look.targetY = y[row]!;
      if (Math.abs(look.targetX - look.eyeX) > look.range || !sim.ecs.isAlive(owner[row]!)) continue;
      if (sim.isHostile(slot, slotOf(owner[row]!)) && look.count(1) > 0) return row;
    }
    return -1;
  }
}
